"""Let strict nbval compare the outputs of cleaned notebooks."""

import os

# A desktop backend would keep figures out of the notebooks' outputs.
os.environ.pop("MPLBACKEND", None)
# The test workers already fill the cores. Tests of threading raise this for themselves.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def pytest_collection_modifyitems(items):
    for item in items:
        if hasattr(item, "cell"):
            # nbdev-clean nulls the counts, and nbval then takes the cell as never run.
            item.cell.execution_count = 1
