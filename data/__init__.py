"""The data sets of the book, installed as `mlcourse.data`."""
