"""The exercises on neural networks, and their conventions."""
