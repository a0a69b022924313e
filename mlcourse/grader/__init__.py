"""check(): run a learner's function, and explain what is wrong with it."""
