"""Read a network that net.save wrote, checking every field."""

from typing import Any

import numpy as np

from mlcourse.core import checked
from mlcourse.deep import Network
from mlcourse.reader.saved_fields import codingOf, listOf, numbers, require


def networkOf(fields: dict[str, Any]) -> Network:
    """The network that some fields describe."""
    classes, names, width = fields["classes"], fields["names"], len(fields["mu"])
    require(listOf(str, classes) or listOf(int | float, classes), "classes")
    require(len(set(classes)) == len(classes) > 1, "classes")
    require(names is None or (listOf(str, names) and len(names) == width), "names")
    Thetas, inputs = [], width
    for values in fields["layers"]:
        Thetas.append(numbers({"layers": values}, "layers", (len(values), inputs + 1)))
        inputs = len(values)
    require(Thetas and inputs == len(classes), "layers")
    coding = None
    if fields["coding"] is not None:
        coding = codingOf(fields["coding"], None)
        require(coding.names() == names, "coding")
    return Network(
        Thetas=Thetas,
        mu=numbers(fields, "mu", (width,)),
        gain=numbers(fields, "gain", (width,)),
        limit=numbers(fields, "limit", (width,)),
        classes=np.array(classes),
        history=checked.vector(fields["history"], "history"),
        names=names,
        coding=coding,
    )
