"""The notebooks and their translations, installed as `mlcourse.nbs`."""
