"""The editions of the book, and the learner's folder of notebooks."""
