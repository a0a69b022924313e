"""How learners pass a network's weights and labels, and hand back its gradient."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, product
from typing import Any

import numpy as np

from mlcourse.grader.conventions import Binding, Conventions, Layout, Parts
from mlcourse.grader.networks.references import rolled, unrolled
from mlcourse.grader.probes import Probe
from mlcourse.grader.regression import conventions as regression
from mlcourse.grader.regression.references import addIntercept

NAMES = {
    "X": regression.NAMES["X"] + "|.*xflat.*|row",
    "y": regression.NAMES["y"] + "|y(onehot|matrix|encoded)",
    "lam": regression.NAMES["lam"] + "|learningrate",
    "Theta1": r".*(theta|w|t)1",
    "Theta2": r".*(theta|w|t)2",
    "params": r"(?!.*[12]$).*(theta|param|weights).*",
    "Thetas": r"(my)?(thetas|weights|layers)",
    "input_layer_size": r".*input.*(size|layer|units)|n?inputs?size|nin(put)?s?|s1",
    "hidden_layer_size": r".*hid.*|s2",
    "num_labels": regression.NAMES["num_labels"] + "|.*out(put)?.*|s3",
    "L_in": r".*in(put)?(s|size)?|.*prev.*",
    "L_out": r".*out(put)?(s|size)?|.*next.*",
    "epsilon": r".*eps.*",
    "A": r"(a|x)(in|prev)?|inputs?",
    "W": r"w|weights",
    "g": r"g|act.*",
}
# By the note that describes each.
LABELS = {"": "from 0", "labelsFromOne": "from 1", "oneHotLabels": "one-hot"}


@dataclass(frozen=True, kw_only=True, eq=False)
class Unrolling(Layout):
    """A layout that also says how the weights are unrolled, and how the labels are coded."""

    order: Any = "C"
    labels: str = "from 0"


def unrollings() -> Iterator[Unrolling]:
    """Every habit that has been seen, likeliest first."""
    tables: dict[str, Any] = {
        "": np.asarray,
        "withOnes": addIntercept,
        "flatX": lambda X: addIntercept(X).ravel(),
    }
    shapes = [regression.flat, regression.column]
    for table, order, labels, shape in product(tables, "CF", LABELS, shapes):
        if labels == "oneHotLabels" and shape is regression.column:
            continue
        notes = [table, "byColumns" if order == "F" else "", labels]
        yield Unrolling(
            note=" ".join(filter(None, notes)),
            forms={"X": tables[table]} | ({} if labels == "oneHotLabels" else {"y": shape}),
            needs="params" if order == "F" else "",
            evidence="(?i)flat" if table == "flatX" else "",
            order=order,
            labels=LABELS[labels],
        )


class Networks(Conventions):
    """The names that the whole family uses, with any layouts."""

    names = NAMES
    by_name_only = ("m", "epsilon")
    vague = ("zeroOutput", "weightShape")
    legitimate = (
        *("onActivation", "sigmoidItself", "noActivation", "noExponent", "notNormalised"),
        *("noRandom", "onlyPositive", "noBiasColumn", "tooLarge"),
    )

    def defaults(self, probe: Probe) -> dict[str, Any]:
        """No penalty, and the sigmoid."""
        return {"lam": 0, "g": getattr(probe, "usual", None)}

    def value(self, role: str, probe: Probe, roles: set[str], layout: Layout) -> Any:
        """The weights as one vector or as a list, and the labels in the layout's coding."""
        habit = layout if isinstance(layout, Unrolling) else Unrolling()
        if role == "epsilon":
            return 0.12
        if role == "params":
            return unrolled([probe.Theta1, probe.Theta2], habit.order)
        if role == "Thetas":
            return [probe.Theta1.copy(), probe.Theta2.copy()]
        if role == "y" and habit.labels == "one-hot":
            return np.eye(probe.num_labels)[probe.y]
        if role == "y" and habit.labels == "from 1":
            return probe.y + 1
        return super().value(role, probe, roles, layout)

    def groupings(
        self, parts: Parts, probe: Probe, binding: Binding, layout: Layout
    ) -> Iterator[Parts]:
        """A gradient in two matrices, or unrolled by columns, as one vector unrolled by rows."""
        if not isinstance(layout, Unrolling):
            yield parts
            return
        shapes, size = (
            (probe.Theta1.shape, probe.Theta2.shape),
            probe.Theta1.size + probe.Theta2.size,
        )
        for at, (one, two) in enumerate(pairwise(parts)):
            if one is not None and two is not None and (one.shape, two.shape) == shapes:
                yield [*parts[:at], unrolled([one, two]), *parts[at + 2 :]]
        yield [
            part
            if part is None or part.size != size
            else unrolled(rolled(part, probe, layout.order))
            for part in parts
        ]
