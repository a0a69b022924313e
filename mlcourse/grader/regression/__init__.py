"""The exercises of linear and logistic regression, and their conventions."""
