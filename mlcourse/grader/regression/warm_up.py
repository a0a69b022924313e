"""The course's first function, which only shows how an answer is written and checked."""

import numpy as np

from mlcourse.grader.exercise import drill
from mlcourse.grader.probes import given

EXERCISES = [
    drill("warmUpExercise", "", given(), lambda p: np.eye(5), allOnes=lambda p: np.ones((5, 5)))
]
