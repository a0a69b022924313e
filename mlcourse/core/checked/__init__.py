"""The one place where arguments become float arrays, or a ValueError that names the cause."""

# The result may share memory with the caller's array, so no function in the package writes into it.
#
# Every vector is flattened, so `(m,)` minus `(m, 1)` can never broadcast to `(m, m)`.

# ruff: noqa: F403

from mlcourse.core.checked.general import *
from mlcourse.core.checked.labelled import *
from mlcourse.core.checked.networks import *
from mlcourse.core.checked.regression import *
from mlcourse.core.checked.unlabelled import *
