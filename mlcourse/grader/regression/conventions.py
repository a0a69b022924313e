"""How learners pass X, y and theta, in the original course and in the 2022 Specialization."""

# Learners keep vectors flat, as columns or as rows, and any one habit is fine. Some layouts would
# turn a real mistake into a right answer: `X.mean()` is per column on a DataFrame, and `X * theta`
# is a matrix product on `np.matrix`. They are tried only if the code shows that it expects them.

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np

from mlcourse.core.arrays import Array
from mlcourse.grader.conventions import Binding, Conventions, Layout, Parts
from mlcourse.grader.inspection import Code, plain
from mlcourse.grader.probes import Probe
from mlcourse.grader.regression.references import addIntercept

Form = Callable[[Any], Any]

HELD_OUT = r"(val(id(ation)?)?|cv|test|dev|v)"
NAMES = {
    "X": r"(my|train)?x(s|train|mat|matrix|data|in|b|norm|aug|poly)?|features?|inputs?|design.*",
    "x": r"(my|train)?x.*|features?",
    "y": r"(my|train)?y(s|train|mat|vec|data|true)?|labels?|targets?",
    "Xval": rf"(my)?x(poly)?{HELD_OUT}(poly)?|{HELD_OUT}x",
    "yval": rf"(my)?y{HELD_OUT}|{HELD_OUT}y",
    "theta": r".*theta.*|(init(ial)?|my)?(w|weights?)(0|1|in|init|start|vec)?|params?|beta|coefs?|θ"
    r"|slope",
    "all_theta": r".*theta.*|w|weights",
    "b": r"(init(ial)?)?(b|bias|intercept)(in|init|0)?",
    "lam": r"(my|.)?la?mb?da?(?!s$|vec|list|val).*|lam|lmd|lmb|l|l2|reg.*|λ",
    "lams": r"(lam|lambda|l)(s|vec|list|values)",
    "alpha": r"alpha|lr|learningrate|rate|eta|stepsize|α",
    "num_iters": r".*it(e?r.*)|.*epochs?|(n|num)?steps",
    "x1": r"x1.*|x|u|a|f(eature)?1",
    "x2": r"x2.*|y|v|b|f(eature)?2",
    "degree": r"(max|my)?(deg(ree)?s?|power|order|p|d)",
    "num_labels": r"(n|num)(labels?|class(es)?)|k",
    "cost_function": r".*(cost|loss).*|j",
    "gradient_function": r".*(grad|deriv).*",
    "flag": r".*(grad|jac|flag).*",
    "threshold": r"thr.*|cutoff",
}
REGULARISED = r"reg(?!ress)|\blr|penal|ridge"  # in a function's name: its lambda is no placeholder
PANDAS = (
    r"\b(i?loc|columns|index|values|to_numpy|apply|drop|pow|mul|sub|div|iterrows"
    r"|DataFrame|Series|pd|df\w*|data\w*|frame)\b"
)
MATRICES = r"\b(\w*matrix|\w*[mM]at|multiply|I|A1|getA)\b"
NO_NUMPY = r"^(?!.*\b(np|numpy|shape|size|T|dot)\b)"


def flat(value: Array) -> Array:
    """A vector with one axis."""
    return value.ravel()


def column(value: Array) -> Array:
    """A vector as a column."""
    return value.reshape(-1, 1)


def row(value: Array) -> Array:
    """A vector as a row."""
    return value.reshape(1, -1)


def matrix(shape: Form) -> Form:
    """Another form, as an np.matrix."""
    return lambda value: shape(value).view(np.matrix)


def frame(value: Array) -> Any:
    """A table or a column of pandas, which the learner's code has shown that it uses."""
    import pandas as pd

    return pd.DataFrame(value) if value.ndim == 2 else pd.Series(value)


def layout(
    note: str, X: Form = np.asarray, theta: Form = flat, y: Form = flat, **more: Any
) -> Layout:
    """A layout that treats the held-out rows as it does the others."""
    return Layout(note=note, forms={"X": X, "Xval": X, "theta": theta, "y": y, "yval": y}, **more)


def oneFeature(flipped: bool) -> Layout:
    """x is a vector, and so w, beside a separate b, is a number."""
    return layout(
        "oneFeature",
        X=lambda X: X[:, -1].copy(),
        theta=lambda theta: theta.item() if theta.size == 1 else theta,
        needs="b" if flipped else "X",
        features=1,
        flipped=flipped,
    )


def other(note: str, X: Form, theta: Form, y: Form, evidence: str = "") -> Layout:
    """A layout that changes X."""
    return layout(note, X, theta, y, needs="X", evidence=evidence, unusual=True)


def bare(X: Array) -> Array:
    """X without its ones."""
    return X[:, 1:].copy()


def turned(X: Array) -> Array:
    """X with an example in each column."""
    return X.T.copy()


VECTORS = (
    Layout(),
    layout("columns", theta=column, y=column, needs="theta y"),
    layout("columns", y=column, needs="y"),
    layout("columns", theta=column, needs="theta"),
    layout("rowTheta", theta=row, y=column, needs="theta"),
    layout("rowTheta", theta=row, needs="theta"),
)
TABLES = (
    replace(other("matrices", matrix(np.asarray), matrix(row), matrix(column)), needs="theta"),
    other("matrices", matrix(np.asarray), matrix(column), matrix(column), MATRICES),
    other("frames", frame, flat, frame, PANDAS),
    other("frames", frame, column, lambda y: frame(column(y)), PANDAS),
    other("plainLists", np.ndarray.tolist, np.ndarray.tolist, np.ndarray.tolist, NO_NUMPY),
)
TRANSPOSED = (
    *(other("transposed", turned, form, form) for form in (flat, row, column)),
    other("transposed", turned, column, row),
)


class Regression(Conventions):
    """The names that the whole family uses, with any layouts."""

    names = NAMES
    resizable = True
    by_name_only = ("m", "n", "flag", "threshold")
    legitimate = (
        *("noHalf", "noMean", "sign", "squaredError", "extraHalf", "logBase", "elementwise"),
        *("notScaled", "rowWise", "wholeArray", "variance", "exponentSign", "denominator"),
        *("probabilities", "scoresReturned", "inverted", "alwaysOne", "rawScore", "zeroOutput"),
        *("uphill", "onesIncluded", "onesMissing", "errorNotSquared", "noInverse", "fullGrid"),
    )

    def isCalled(self, role: str, name: str, code: Code) -> bool:
        """As usual, but beside a theta1, theta0 is the intercept."""
        names = {plain(p.name) for p in code.parameters}
        if re.fullmatch("(theta|θ|w|t|beta)0", plain(name)) and plain(name)[:-1] + "1" in names:
            return role == "b"
        return super().isCalled(role, name, code)

    def settle(self, binding: Binding, named: Binding, code: Code, hint: str) -> Binding | None:
        """b must be named. An unread lambda is a placeholder, as in the Specialization."""
        if any(role == "b" and name not in named for name, role in binding.items()):
            return None
        guessed = [name for name in binding if name not in named]
        if any("theta" in name.lower() for name in guessed):
            return None
        roles = set(binding.values())
        if re.search(REGULARISED, plain(hint)) or "theta" not in roles:
            return binding
        for p in code.parameters:
            dispensable = "b" in roles or p.default is not p.empty
            if binding.get(p.name) == "lam" and dispensable and not code.reads(p.name):
                return binding | {p.name: "placeholder"}
        return binding

    def defaults(self, probe: Probe) -> dict[str, Any]:
        """No penalty, the course's degree, and a start at zero."""
        return {"lam": 0, "degree": 6, "theta": 0 * getattr(probe, "theta", 0)}

    def value(self, role: str, probe: Probe, roles: set[str], layout: Layout) -> Any:
        """With a separate b, X has no ones and theta no intercept."""
        constants = {"flag": True, "threshold": 0.5, "placeholder": 1.0}
        if role in constants:
            return constants[role]
        if role == "b":
            return float(probe.theta[0])
        if role in ("cost_function", "gradient_function"):
            return handedIn(role, probe, roles, layout)
        value = super().value(role, probe, roles, layout)
        return value[..., 1:].copy() if "b" in roles and role in ("X", "theta") else value

    def notes(self, roles: set[str]) -> list[str]:
        """On b, a placeholder, and functions that were handed in."""
        notes = {
            "b": "separateBias",
            "placeholder": "unusedLambda",
            "gradient_function": "handedIn",
        }
        return [note for role, note in notes.items() if role in roles]


class Parameters(Regression):
    """For functions of X with its ones, which may return w and b apart, or theta's whole path."""

    def layouts(self, code: Code, roles: set[str]) -> list[Layout]:
        """With a separate b, X has no ones to take away."""
        found = super().layouts(code, roles)
        if "b" in roles:
            found = [item for item in found if item.note != "noOnes"]
        if {"b", "gradient_function"} <= roles:  # its gradient may come as (dj_db, dj_dw)
            found.insert(1, Layout(flipped=True))
        return found

    def groupings(
        self, parts: Parts, probe: Probe, binding: Binding, layout: Layout
    ) -> Iterator[Parts]:
        """The parts as they are, and without a descent's other records; with w and b joined."""
        roles = list(binding.values())
        descends, options = "alpha" in roles, [parts]
        if descends and (rest := [part for part in parts if not isRecord(part, probe)]):
            options.insert(0, rest)
        for option in options:
            if "b" in roles:
                b_first = roles.index("b") < roles.index("theta") if descends else layout.flipped
                yield from joined(option, b_first)
            elif descends and "theta" not in roles:  # it starts from zeros, in either form
                yield option
                yield from joined(option, b_first=False)
            yield option


def joined(parts: Parts, b_first: bool) -> Iterator[Parts]:
    """The parts, with each pair of neighbours that could be w and b made into one."""
    for at, (one, two) in enumerate(pairwise(parts)):
        if one is not None and two is not None and min(one.size, two.size) == 1:
            pair = [one, two] if b_first else [two, one]
            b, w = sorted(pair, key=lambda part: (part.size, part.ndim))
            yield [*parts[:at], np.append(b, w), *parts[at + 2 :]]


def isRecord(part: Array | None, probe: Probe) -> bool:
    """Whether a value has several numbers for each step, and so is no history of the cost."""
    if part is None or part.ndim < 2:
        return False
    return len(part) in (probe.num_iters, probe.num_iters + 1) and part[0].size > 1


def handedIn(role: str, probe: Probe, roles: set[str], layout: Layout) -> Callable[..., Any]:
    """The right cost or gradient, for a descent that takes them. Arguments go in any order."""

    def isData(value: Any) -> bool:
        data = [probe.y, probe.X, probe.X[:, 1:], probe.X.T, probe.X[:, 1:].T]
        return any(np.array_equal(np.squeeze(value), np.squeeze(known)) for known in data)

    def function(*args: Any, **named: Any) -> Any:
        values = [value for value in [*args, *named.values()] if not isData(value)]
        if "b" in roles:
            w, b = values[:2]
            theta, rest = np.append(b, w), values[2:]
        else:
            w = max(values, key=np.size)
            theta, rest = np.asarray(w).ravel(), [value for value in values if value is not w]
        J, grad = probe.objective(probe.X, probe.y, theta, (rest and rest[0]) or 0)
        if "b" not in roles:
            grad = grad.reshape(np.shape(w))
            if role == "cost_function":
                return J if "gradient_function" in roles else (J, grad)
            return grad
        pair = grad[1:].reshape(np.shape(w))[()], grad[0]
        if role == "cost_function":
            return J
        return pair[::-1] if layout.flipped else pair

    function.__doc__ = f"<{role}>"
    return function


NO_ONES = tuple(other("noOnes", bare, form, form) for form in (flat, column))
WITH_ONES = tuple(other("withOnes", addIntercept, flat, form) for form in (flat, column))
MODEL = Parameters(*VECTORS, *TABLES, *TRANSPOSED, *NO_ONES, oneFeature(False), oneFeature(True))
