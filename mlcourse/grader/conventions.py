"""How the functions of one family of exercises may be called. The engine knows no role by name."""

import copy
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from mlcourse.core.arrays import Array
from mlcourse.grader.inspection import Code, plain
from mlcourse.grader.probes import Probe

Binding = dict[str, str]  # the role of each parameter
Parts = list[Array | None]  # the values that a function returned; None for what is not numbers


@dataclass(frozen=True, kw_only=True, eq=False)
class Layout:
    """A habit of storing the arguments, such as vectors as columns."""

    note: str = ""  # the key of the message that describes it
    forms: Mapping[str, Callable[[Any], Any]] = field(default_factory=dict)  # by role
    needs: str = ""  # roles, one of which the function must have
    evidence: str = ""  # a pattern that the code's names must show
    unusual: bool = False  # so that bugs may run in it without an error, by broadcasting
    features: int | None = None  # if it holds only so many
    rows: int | None = None  # likewise
    flipped: bool = False  # whether a pair of values that look alike comes in the other order


class Conventions:
    """Plain arguments, with one layout. A family overrides what its learners vary."""

    names: Mapping[str, str] = {}  # role -> a pattern for the names that learners give it
    by_name_only: Sequence[str] = ()  # roles that any function may ask for, by name
    resizable = False  # whether its probes come in any number of rows and features
    vague: Sequence[str] = ("zeroOutput",)  # mistakes that a function of any purpose may match
    legitimate: Sequence[str] = ()  # mistakes that, under another name, are functions of their own

    def __init__(self, *layouts: Layout) -> None:
        self.all_layouts = layouts or (Layout(),)

    def isCalled(self, role: str, name: str, code: Code) -> bool:
        """Whether a parameter's name asks for a role."""
        return bool(re.fullmatch(self.names.get(role, plain(role)), plain(name)))

    def settle(self, binding: Binding, named: Binding, code: Code, hint: str) -> Binding | None:
        """The binding to use, or None to refuse it. `named` is the part that names settled."""
        return binding

    def layouts(self, code: Code, roles: set[str]) -> list[Layout]:
        """The layouts to try, likeliest first."""
        words = " ".join([code.words, *(helper.calls for helper in code.helpers)])
        return [
            layout
            for layout in self.all_layouts
            if re.search(layout.evidence, words)
            and (not layout.needs or roles & set(layout.needs.split()))
        ]

    def defaults(self, probe: Probe) -> dict[str, Any]:
        """What each optional role is taken to be by a function that lacks it."""
        return {}

    def assumed(self, probe: Probe, roles: set[str]) -> dict[str, Any]:
        """The defaults that apply to a function with these roles."""
        defaults = self.defaults(probe).items()
        return {
            role: value for role, value in defaults if hasattr(probe, role) and role not in roles
        }

    def value(self, role: str, probe: Probe, roles: set[str], layout: Layout) -> Any:
        """A fresh argument, before the layout shapes it."""
        return copy.deepcopy(getattr(probe, role))

    def groupings(
        self, parts: Parts, probe: Probe, binding: Binding, layout: Layout
    ) -> Iterator[Parts]:
        """The ways to turn what a function returned into outputs."""
        yield parts

    def notes(self, roles: set[str]) -> list[str]:
        """The keys of messages on how these roles differ from the book's."""
        return []

    def outsiders(self, code: Code) -> list[str]:
        """Notebook variables, holding data, that the code reads."""
        found = []
        for name, value in code.outside.items():
            data = isinstance(value, int | list) or hasattr(value, "__array__")
            setting = isinstance(value, float) and any(
                self.isCalled(role, name, code) for role in self.names
            )
            if (data or setting) and not callable(value):
                found.append(name)
        return found
