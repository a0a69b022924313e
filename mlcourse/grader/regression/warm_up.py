"""The course's first function, which only shows how an answer is written and checked."""

import numpy as np

from mlcourse.grader.declaring import exercise
from mlcourse.grader.probes import given

EXERCISES = [
    exercise(
        "warmUpExercise",
        arguments="",
        inputs=given(),
        reference=lambda p: np.eye(5),
        mistakes={"allOnes": lambda p: np.ones((5, 5))},
    )
]
