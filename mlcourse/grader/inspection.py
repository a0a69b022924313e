"""What a function's own code shows about it, without running it."""

import ast
import dis
import inspect
import re
import textwrap
from collections.abc import Callable
from functools import cached_property
from itertools import pairwise
from types import CodeType
from typing import Any

Learner = Callable[..., Any]

LARGEST_SIZE = 500  # a typed-in number of rows or columns that is worth a probe
SIZES_TRIED = 6
VERBS = r"\b(dot|matmul|mean|std|sum|exp|expit|solve|lstsq|pinv|round|column_stack|hstack)\b"


def plain(name: str) -> str:
    """A name without its letter case and underscores."""
    return name.replace("_", "").lower()


def parameters(fun: Learner) -> list[inspect.Parameter]:
    """The function's parameters; *args for a built-in that does not tell."""
    try:
        return list(inspect.signature(fun).parameters.values())
    except (TypeError, ValueError):
        return parameters(lambda *args: None)


def innermost(fun: Learner) -> Any:
    """The function inside any partial, np.vectorize or decorator."""
    return inspect.unwrap(getattr(fun, "func", getattr(fun, "pyfunc", fun)))


class Code:
    """The names, constants and operations in a function, its inner functions included."""

    def __init__(self, fun: Learner) -> None:
        every, inner = parameters(fun), innermost(fun)
        self.fun, self.name = fun, str(getattr(inner, "__name__", "")).replace("<lambda>", "")
        self.parameters = [p for p in every if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
        self.seconds = 0.0  # spent in running it so far
        self.variadic = any(p.kind == p.VAR_POSITIONAL for p in every)
        codes = [inner.__code__] if hasattr(inner, "__code__") else []
        for code in codes:
            codes += [item for item in code.co_consts if isinstance(item, CodeType)]
        self.globals: dict[str, Any] = getattr(inner, "__globals__", {})
        self.steps = [step for code in codes for step in dis.get_instructions(code)]
        self.calls = " ".join(name for code in codes for name in code.co_names)
        local = " ".join(name for code in codes for name in code.co_varnames)
        self.words = f"{self.calls} {local} {getattr(inner, '__annotations__', '')}"

    @cached_property
    def outside(self) -> dict[str, Any]:
        """The notebook's variables that the code reads."""
        names = [step.argval for step in self.steps if step.opname == "LOAD_GLOBAL"]
        return {name: self.globals[name] for name in names if name in self.globals}

    @cached_property
    def helpers(self) -> list["Code"]:
        """The learner's other functions that this one calls, directly or not, nearest first."""
        found = [self]
        for code in found:
            for value in code.outside.values():
                own = inspect.isfunction(value) and innermost(value).__globals__ is self.globals
                if own and all(value is not other.fun for other in found):
                    found.append(Code(value))
        return found[1:]

    def mentions(self, pattern: str) -> bool:
        """Whether it, or a helper, calls something with such a name."""
        return any(re.search(pattern, code.calls) for code in [self, *self.helpers])

    def reads(self, parameter: str) -> bool:
        """Whether a parameter is ever used."""
        loads = [s.argval for s in self.steps if re.search("LOAD_(FAST|DEREF|CLOSURE)", s.opname)]
        pairs = [name for names in loads if isinstance(names, tuple) for name in names]
        return not self.steps or parameter in loads + pairs

    def constants(self) -> list[float]:
        """The numbers that are typed into the code."""
        values = [step.argval for step in self.steps if re.search("CONST|SMALL_INT", step.opname)]
        values += [x for v in values if isinstance(v, tuple) for x in v]
        return [value for value in values if type(value) in (int, float)]

    def assumes(self, size: int) -> bool:
        """Whether it, or a helper, has this number typed in, as a default or in a global."""
        for code in [self, *self.helpers]:
            fixed = [*code.outside.values(), *(p.default for p in code.parameters)]
            if size in [*code.constants(), *(value for value in fixed if type(value) is int)]:
                return True
        return False

    def hasCaret(self) -> bool:
        """Whether the source uses ^. Python may have folded it away, as in 10 ^ -6."""
        try:
            tree = ast.parse(textwrap.dedent(inspect.getsource(self.fun)))
        except (OSError, TypeError, SyntaxError):
            return False
        return any(isinstance(node, ast.BitXor) for node in ast.walk(tree))

    def sizes(self) -> list[int]:
        """Whole numbers in the code that could be a number of rows or columns."""
        positive = [value for value in self.constants() if value > 0]
        # Python folds 2 * 97 and 1 / 97 into one constant.
        guesses = [x for v in positive for x in (v, v / 2, 1 / v, 0.5 / v) if 3 < x < LARGEST_SIZE]
        return sorted({round(x) for x in guesses if abs(x - round(x)) < 1e-9})[:SIZES_TRIED]

    def computes(self) -> bool:
        """Whether there is any arithmetic: a template's scaffolding has none."""
        operations = [s for s in self.steps if s.opname in ("BINARY_OP", "COMPARE_OP")]
        arithmetic = any(step.argrepr != "[]" for step in operations)
        return arithmetic or not self.steps or bool(re.search(VERBS, self.calls))

    def isEmpty(self) -> bool:
        """Whether the code calls nothing, and does nothing with its arguments."""
        idle = not any(self.reads(p.name) for p in self.parameters) and not self.computes()
        return idle and set(self.calls.split()) <= {"NotImplementedError"}

    def hasGaps(self) -> bool:
        """Whether None stands where a value should, as in the Specialization's templates."""
        return any(
            step.opname == "LOAD_CONST"
            and step.argval is None
            and re.match("STORE|BINARY|LOAD_FAST", after.opname)
            for step, after in pairwise(self.steps)
        )
