"""The exercises of ex6 to ex8."""
