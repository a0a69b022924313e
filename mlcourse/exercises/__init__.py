"""The declarations of the drills, exported from the notebooks in nbs/exercises."""
