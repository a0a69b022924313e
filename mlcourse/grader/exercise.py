"""What the grader needs to know about one function."""

# Every formula in a declaration takes a probe. A mistake is the formula of what a learner who made
# it would return. Its key is also the key of its message in each language's `grader.toml`.

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from types import FrameType
from typing import Any

import numpy as np

from mlcourse.core.arrays import Array
from mlcourse.grader.conventions import Conventions, Parts
from mlcourse.grader.probes import SIZES, Formula, Maker, Probe

Mistakes = dict[str, Any]  # key -> a formula, or a list of forms that the one mistake takes
Change = Callable[[Probe], dict[str, Any]]  # new values for some of a probe's roles
PLAIN = Conventions()


@dataclass(frozen=True, kw_only=True, eq=False)
class Exercise:
    """One function that check() can grade."""

    # The task. A name such as "ex1.plotData" is for a function whose own name is taken.
    name: str
    signature: str  # roles in order; "?" marks optional ones and "|" separates alternatives
    make: Maker  # (rng, rows, features, probe number) -> the value of each role
    reference: Formula  # a tuple if there are several outputs; masked entries may be anything
    outputs: Mapping[str, Mistakes]  # in the order they are returned
    conventions: Conventions = PLAIN
    sizes: Sequence[tuple[int, int]] = SIZES
    tolerance: Mapping[str, float] = field(default_factory=dict)
    floors: dict[str, float] = field(default_factory=dict)  # for outputs that are always small
    draws: Callable[[list[Any]], Array] | None = None  # its result, from the figures that it made
    observe: Callable[[Array, Probe], Any] | None = None  # what to compare, of a random result
    adapt: Callable[[Probe, Parts], dict[str, Any]] | None = None  # values that the function chose
    spy: Callable[[FrameType], Any] | None = None  # what to note, as probe.seen, of library calls

    # Recognising it. With no hint, it is found only by its exact name or alias.
    aliases: str = ""  # names that mean this exercise, though perhaps others too
    hint: str = ""  # a pattern for names that suggest it, in lower case without underscores
    unless: str = ""  # a pattern for calls that show the function to be meant as something else

    # What is tolerated in code from elsewhere.
    optional: str = ""  # outputs that may be left out
    ordered: str = ""  # outputs that look alike, so that only their order tells them apart
    surplus: bool = False  # whether it may return further values
    readings: Sequence[tuple[str, Formula]] = ()  # (note, formula of another right answer)
    tidy: Callable[[Array], Array] | None = None  # takes out differences that only earn a note
    may_change: str = ""  # an argument whose change earns advice, not failure
    larger: Sequence[Maker] = ()  # probes for code that divides by zero on the small ones
    typed: Mapping[int, Maker] = field(default_factory=dict)  # probes for code that names a size

    # Explaining the verdict.
    apart: bool = False  # whether the outputs are computed apart, and so fail apart
    errors: Mapping[str, str] = field(default_factory=dict)  # key -> pattern of an exception
    clues: Mapping[str, Change] = field(default_factory=dict)  # key -> what makes a fault vanish
    stress: Mapping[str, Change] = field(default_factory=dict)  # key -> an input that earns advice
    keeps_shape: Mapping[str, Change] = field(default_factory=dict)  # key -> an awkward input
    on_warning: str = ""  # the key of advice for code that makes NumPy warn
    positions: bool = False  # whether the result is used as an index, and so should be of integers
    effect: Callable[[Probe, Array], Array] | None = None  # what a stress test compares

    # The book's own task: arguments in order, every output, exact shapes.
    strict: bool = False
    strictly: Mapping[str, Any] = field(default_factory=dict)  # the fields that then differ
    ours: bool = True  # false for a teacher's own
    borrowed: str = ""  # the package's functions that are the answer, besides its namesake

    @property
    def title(self) -> str:
        """The name of the function that is asked for."""
        return self.name.rpartition(".")[2]

    @cached_property
    def task(self) -> "Exercise":
        """The exercise as the book sets it."""
        if self.strict:
            return self
        roles = [role for role in self.signature.split("|")[0].split() if "?" not in role]
        strict = {"signature": " ".join(roles), "optional": "", "surplus": False, "readings": ()}
        return replace(self, strict=True, **{**strict, **self.strictly})

    def probe(self, m: int, n: int, k: int) -> Probe:
        """The k-th probe at one size; the same every time."""
        return makeProbe(self.make, m, n, k)

    def probes(self, features: int | None = None, rows: int | None = None) -> list[Probe]:
        """The probes that decide the verdict."""
        return [self.probe(rows or m, features or n, k) for k, (m, n) in enumerate(self.sizes)]

    def answers(self) -> list[tuple[str, Formula]]:
        """Every right answer with its note, the reference first."""
        return [("", self.reference), *self.readings]


@cache
def makeProbe(make: Maker, m: int, n: int, k: int) -> Probe:
    """A seeded probe. It is kept, with the answers that have been worked out for it."""
    return Probe(**{"m": m, "memos": {}} | make(np.random.default_rng([m, n, k]), m, n, k))


def forms(mistake: Formula | list[Formula]) -> list[Formula]:
    """The formulas of one mistake."""
    return mistake if isinstance(mistake, list) else [mistake]


def pooled(*groups: Mistakes) -> Mistakes:
    """Several groups of mistakes as one. A key that recurs keeps all its forms."""
    pool: Mistakes = {}
    for group in groups:
        for key, mistake in group.items():
            pool[key] = [*pool.get(key, []), *forms(mistake)]
    return pool
