"""Work out what a function's parameters mean, and run it safely on fresh copies."""

# A parameter whose name says what it is gets that role. The others are tried in every remaining
# role, the course's order first.
#
# Learners keep vectors flat, as columns or as rows, and any one habit is fine. Two layouts would
# turn a real mistake into a right answer: `X.mean()` is per column on a DataFrame, and `X * theta`
# is a matrix product on `np.matrix`. They are tried only if the code shows that it expects them.

import contextlib
import copy
import dis
import inspect
import io
import itertools
import re
import sys
import traceback
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from types import CodeType, FrameType
from typing import Any, NamedTuple

import numpy as np

from mlcourse.core.arrays import Array
from mlcourse.grader.exercise import Probe

Learner = Callable[..., Any]


NAMES = {
    "X": r"x(s|train|mat|matrix|data|in|b|norm|aug|poly)?|features?|inputs?|designmatrix",
    "y": r"y(s|train|mat|vec|data|true)?|labels?|targets?",
    "theta": r"(init(ial)?|my)?(thetas?|w|weights?)(0|in|init|start|vec)?|params?|beta|coefs?|θ",
    "lam": r".?la?mb?da?.*|lam|lmd|lmb|l|l2|reg.*|λ",
    "alpha": r"alpha|lr|learningrate|rate|eta|stepsize|α",
    "num_iters": r".*it(e?r.*)|.*epochs?|(n|num)?steps",
    "b": r"b(in|init)?|bias",
    "x1": r"x1.*",
    "x2": r"x2.*",
    "degree": r"(max)?(deg(ree)?s?|power|order)",
    "flag": r".*(grad|jac|flag).*",
}
# Given only to a parameter that asks by name. So is n, but it may also mean steps or a degree.
EXTRAS = ["m", "flag"]


def plain(name: str) -> str:
    """A name without its letter case and underscores."""
    return name.replace("_", "").lower()


def parameters(fun: Learner) -> list[inspect.Parameter]:
    """The function's parameters; *args for a built-in that does not tell."""
    try:
        return list(inspect.signature(fun).parameters.values())
    except (TypeError, ValueError):
        return parameters(lambda *args: None)


def bindings(fun: Learner, signature: str) -> list[dict[str, str]]:
    """Ways to give roles to the function's parameters, likeliest first."""
    every = parameters(fun)
    params = [p for p in every if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    found = []
    for roles in map(str.split, signature.split("|")):
        needed = [role for role in roles if not role.endswith("?")]
        roles = [role.rstrip("?") for role in roles]
        extra = []
        if any(p.kind == p.VAR_POSITIONAL for p in every):
            extra = [f"*{k}" for k in range(len(needed) - len(params))]
        named: dict[str, str] = {}
        for p, role in itertools.product(params, [*roles, *EXTRAS]):
            fits = re.fullmatch(NAMES.get(role, plain(role)), plain(p.name))
            asks = role not in EXTRAS or p.default is p.empty or p.default is False
            if fits and asks and p.name not in named and role not in named.values():
                named[p.name] = role

        rest = [p.name for p in params if p.name not in named and p.default is p.empty] + extra
        if "theta" in signature and any("theta" in name.lower() for name in rest):
            continue  # it belongs to an alternative that has a theta
        numeric = [
            p.name for p in params if p.name not in named and type(p.default) in (int, float)
        ]
        rest += numeric[: max(0, len(set(needed) - set(named.values())) - len(rest))]
        free = [role for role in roles if role not in named.values()]
        if "n" in rest:
            free.append("n")
        for chosen in itertools.permutations(free, len(rest)):
            binding = named | dict(zip(rest, chosen, strict=True))
            if set(needed) <= set(binding.values()) and ("b" in roles) == ("b" in named.values()):
                found.append(
                    {n: binding[n] for n in [*(p.name for p in params), *extra] if n in binding}
                )
    return found[:120]


class Code:
    """The names, constants and operations in a function, its inner functions included."""

    def __init__(self, fun: Learner) -> None:
        self.parameters = [p.name for p in parameters(fun) if p.kind < p.VAR_POSITIONAL]
        fun = inspect.unwrap(getattr(fun, "func", getattr(fun, "pyfunc", fun)))
        codes = [fun.__code__] if hasattr(fun, "__code__") else []
        for code in codes:
            codes += [item for item in code.co_consts if isinstance(item, CodeType)]
        self.globals: dict[str, Any] = getattr(fun, "__globals__", {})
        self.steps = [step for code in codes for step in dis.get_instructions(code)]
        self.words = " ".join(name for code in codes for name in code.co_names + code.co_varnames)
        self.words += f" {getattr(fun, '__annotations__', '')}"

    def sizes(self) -> list[int]:
        """Whole numbers in the code that could be a number of rows or columns."""
        values = [step.argval for step in self.steps if re.search("CONST|SMALL_INT", step.opname)]
        values += [x for v in values if isinstance(v, tuple) for x in v]
        # Python folds 2 * 97 and 1 / 97 into one constant.
        guesses = [
            x
            for v in values
            if type(v) in (int, float) and v > 0
            for x in (v, v / 2, 1 / v, 0.5 / v)
        ]
        return sorted({round(x) for x in guesses if 3 < x < 500 and abs(x - round(x)) < 1e-9})[:6]

    def outsiders(self) -> list[str]:
        """Notebook variables, holding data, that the code reads."""
        names = dict.fromkeys(step.argval for step in self.steps if step.opname == "LOAD_GLOBAL")
        values = {name: self.globals.get(name) for name in names}
        return [
            name
            for name, v in values.items()
            if (hasattr(v, "__array__") and not callable(v)) or isinstance(v, int | list)
            or (isinstance(v, float) and any(re.fullmatch(p, plain(name)) for p in NAMES.values()))
        ]  # fmt: skip

    def computes(self) -> bool:
        """Whether there is any arithmetic: an untouched template has none."""
        operators = any(
            s.opname in ("BINARY_OP", "COMPARE_OP") and s.argrepr != "[]" for s in self.steps
        )
        verbs = (
            r"\b(dot|matmul|mean|std|sum|exp|expit|solve|lstsq|pinv|round|column_stack|hstack)\b"
        )
        return operators or not self.steps or bool(re.search(verbs, self.words))


class Layout(NamedTuple):
    """A habit of storing X, y and theta. `note` is the key of the message that describes it."""

    note: str = ""
    theta: tuple[int, ...] = (-1,)
    y: tuple[int, ...] = (-1,)
    X: str = "plain"
    evidence: str = ""


FLAT, COLUMN, ROW = (-1,), (-1, 1), (1, -1)
PANDAS = r"\b(i?loc|columns|values|to_numpy|apply|drop|DataFrame|Series|pd|df\w*|data\w*|frame)\b"
LAYOUTS = [
    Layout(),
    Layout("columns", COLUMN, COLUMN),
    Layout("columns", FLAT, COLUMN),
    Layout("columns", COLUMN, FLAT),
    Layout("rowTheta", ROW, COLUMN),
    Layout("rowTheta", ROW, FLAT),
    Layout("matrices", ROW, COLUMN, "matrix"),
    Layout("matrices", COLUMN, COLUMN, "matrix", r"\b(\w*matrix|\w*[mM]at|multiply|I|A1|getA)\b"),
    Layout("frames", FLAT, FLAT, "frame", PANDAS),
    *(Layout("transposed", shape, shape, "transposed") for shape in (FLAT, ROW, COLUMN)),
    Layout("transposed", COLUMN, ROW, "transposed"),
    *(Layout("noOnes", shape, shape, "bare") for shape in (FLAT, COLUMN)),
]  # fmt: skip


def layouts(code: Code, roles: set[str], probe: Probe) -> list[Layout]:
    """The layouts that make sense for these roles."""
    ones = "X" in roles and bool((probe.X[:, 0] == 1).all()) and "b" not in roles
    return [
        layout
        for layout in LAYOUTS
        if re.search(layout.evidence, code.words)
        and (layout.X == "plain" or ones or (layout.X == "frame" and roles & {"X", "x1"}))
        and (layout.X != "plain" or not layout.note or roles & {"theta", "y"})
    ]


def argument(role: str, probe: Probe, layout: Layout, split: bool) -> Any:
    """A fresh value for one role. With `split`, the intercept is a separate argument b."""
    if role == "flag":
        return True
    if role == "b":
        return float(probe.theta[0])
    value = copy.deepcopy(getattr(probe, role))
    if role == "X":
        value = value[:, 1:].copy() if split or layout.X == "bare" else value
        value = value.T.copy() if layout.X == "transposed" else value
    elif role in ("theta", "y"):
        value = value[1:] if split and role == "theta" else value
        value = value.reshape(getattr(layout, role))
    if layout.X == "matrix" and role in ("X", "theta", "y"):
        return value.view(np.matrix)
    if layout.X == "frame" and role != "theta" and np.ndim(value):
        import pandas as pd

        return pd.DataFrame(value) if np.ndim(value) == 2 else pd.Series(value)
    return value


class Endless(BaseException):
    """Ends a loop that would not end. `except Exception` in the learner's code lets it pass."""


@dataclass
class Outcome:
    """What one call did."""

    result: Any = None
    error: BaseException | None = None
    changed: list[str] = field(default_factory=list)  # roles whose argument was written to
    warned: bool = False

    def line(self, code: Code) -> str:
        """The learner's last line before the error."""
        frames = list(traceback.walk_tb(self.error.__traceback__ if self.error else None))
        own = [(frame, n) for frame, n in frames if frame.f_globals is code.globals]
        return next((s.line or "" for s in traceback.StackSummary.extract(own[-1:])), "")


@contextlib.contextmanager
def limited(code: Code, lines: int = 60_000) -> Iterator[None]:
    """Raise Endless once the learner's own code has run this many lines."""
    counter, before = itertools.count(), sys.gettrace()

    def trace(frame: FrameType, event: str, _: object) -> Any:
        if next(counter) > lines:
            raise Endless
        return trace

    sys.settrace(lambda frame, *_: trace if frame.f_globals is code.globals else None)
    try:
        yield
    finally:
        sys.settrace(before)


def call(
    fun: Learner, code: Code, binding: dict[str, str], layout: Layout, probe: Probe
) -> Outcome:
    """Run the function once, in silence."""
    split, outcome = "b" in binding.values(), Outcome()
    given = {name: argument(role, probe, layout, split) for name, role in binding.items()}
    arrays = {name: np.array(v) for name, v in given.items() if hasattr(v, "__array__")}
    # By position where no parameter is skipped, since some functions take no keywords.
    in_order = code.parameters[: len(given)] == [name for name in given if name[0] != "*"]
    quiet = contextlib.redirect_stdout(io.StringIO())
    with (
        quiet,
        warnings.catch_warnings(record=True) as caught,
        np.errstate(all="warn", under="ignore"),
    ):
        warnings.simplefilter("always")
        try:
            with limited(code):
                outcome.result = fun(*given.values()) if in_order else fun(**given)
        except (Exception, SystemExit) as error:
            outcome.error = error
    outcome.warned = any(issubclass(item.category, RuntimeWarning) for item in caught)
    outcome.changed = [
        binding[name]
        for name, before in arrays.items()
        if np.array(given[name]).tobytes() != before.tobytes()
    ]
    return outcome


def asArray(value: Any) -> Array | None:
    """A result as floats, or None if it is not made of numbers."""
    try:
        array = np.asarray(value)
        return None if value is None or array.dtype.kind in "USc" else array.astype(float)
    except Exception:  # a learner's object can fail in any way
        return None
