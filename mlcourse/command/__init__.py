"""The mlcourse command: `main` dispatches to one module for each verb."""
