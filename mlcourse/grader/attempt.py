"""Run a function on the probes under one calling convention."""

from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from mlcourse.core.arrays import Array
from mlcourse.grader.calling import Outcome, call
from mlcourse.grader.conventions import Binding, Layout
from mlcourse.grader.exercise import Exercise, forms
from mlcourse.grader.inspection import Code
from mlcourse.grader.matching import Match, asArray, likeness, matchBest, matchTask, partsOf, same
from mlcourse.grader.probes import Formula, Probe, changed, holdsIntegers


class Trial(NamedTuple):
    """One probe, and what the function made of it."""

    probe: Probe
    outcome: Outcome
    match: Match

    @property
    def got(self) -> dict[str, Array | None]:
        """The answer for each output that it gave."""
        return self.match.got


class Attempt:
    """A function, an exercise and one way of calling."""

    def __init__(self, exercise: Exercise, code: Code, binding: Binding, layout: Layout) -> None:
        self.exercise, self.code, self.family = exercise, code, exercise.conventions
        self.binding, self.layout, self.roles = binding, layout, set(binding.values())
        self.probes = exercise.probes(layout.features, layout.rows)
        self.trials: list[Trial] = []

    def arguments(self, probe: Probe) -> dict[str, Any]:
        """A fresh value for each parameter."""
        given = {}
        for name, role in self.binding.items():
            value = self.family.value(role, probe, self.roles, self.layout)
            given[name] = self.layout.forms[role](value) if role in self.layout.forms else value
        return given

    def run(self, probe: Probe) -> Trial:
        """Call the function once."""
        exercise, lacks = self.exercise, self.family.assumed(probe, self.roles)
        memo = probe.memos.setdefault(frozenset(self.roles), {})  # answers, shared by attempts
        probe = changed(probe, **lacks, roles=self.roles, memo=memo)
        outcome = call(self.code, self.arguments(probe), exercise.draws, exercise.spy)
        probe.seen, probe.layout = outcome.seen, self.layout
        if outcome.error:
            return Trial(probe, outcome, Match(got={}))
        if exercise.observe and (values := asArray(outcome.result)) is not None:
            outcome.result = exercise.observe(values, probe)
        readings = list(partsOf(outcome.result))
        if exercise.adapt and (chosen := exercise.adapt(probe, max(readings, key=len))):
            probe = changed(probe, **chosen)
        wants = self.expected(exercise.reference, probe)
        if exercise.strict:
            return Trial(probe, outcome, matchTask(exercise, outcome.result, wants))
        groupings = (
            grouping
            for parts in readings
            for grouping in self.family.groupings(parts, probe, self.binding, self.layout)
        )
        return Trial(probe, outcome, matchBest(exercise, groupings, wants))

    def advance(self, count: int | None = None) -> "Attempt":
        """Run so many probes in all, or every one; forget conclusions drawn without them."""
        if rest := self.probes[len(self.trials) : count]:
            self.trials += map(self.run, rest)
            for conclusion in ("reading", "failures", "mistakes"):
                vars(self).pop(conclusion, None)
        return self

    def expected(self, formula: Formula, probe: Probe) -> dict[str, Any]:
        """A right answer for each output."""
        if formula not in probe.memo:
            probe.memo[formula] = formula(probe)
        answer, names = probe.memo[formula], self.exercise.outputs
        return dict(zip(names, answer if len(names) > 1 else [answer], strict=True))

    def same(self, name: str, got: Array | None, want: Any) -> bool:
        """Whether two values agree, whatever axes of length one they have."""
        return same(self.exercise, name, got, want)

    def wrong(self, trial: Trial, formula: Formula | None = None) -> list[str]:
        """The outputs that are wrong in one trial, or required and absent."""
        found, exercise = [], self.exercise
        for name, want in self.expected(formula or self.reading[1], trial.probe).items():
            got = trial.got.get(name)
            if name not in trial.got and name in exercise.optional.split():
                continue
            misshapen = exercise.strict and got is not None and got.shape != np.shape(want)
            if misshapen or trial.match.fault or not self.same(name, got, want):
                found.append(name)
        return found

    def isRight(self, probe: Probe) -> bool:
        """Whether the function gives some right answer on another probe."""
        trial = self.run(probe)
        return any(not self.wrong(trial, formula) for _, formula in self.exercise.answers())

    @cached_property
    def reading(self) -> tuple[str, Formula]:
        """The note and formula of the right answer that the function comes closest to."""
        best, fewest = ("", self.exercise.reference), np.inf
        for reading in self.exercise.answers():
            misses = sum(len(self.wrong(trial, reading[1])) for trial in self.trials)
            if misses < fewest:
                best, fewest = reading, misses
            if not misses or not any(trial.got for trial in self.trials):
                break
        return best

    @cached_property
    def failures(self) -> dict[str, Trial]:
        """For each output that is ever wrong, the smallest trial in which it is."""
        found = {name: trial for trial in reversed(self.trials) for name in self.wrong(trial)}
        return {name: found[name] for name in self.exercise.outputs if name in found}

    def explains(self, name: str, form: Formula, trials: list[Trial]) -> bool:
        """Whether a mistake's formula reproduces an output in every one of some trials."""
        for trial in trials:
            if form not in trial.probe.memo:
                trial.probe.memo[form] = form(trial.probe)
            if not self.same(name, trial.got.get(name), trial.probe.memo[form]):
                return False
        return True

    def mistake(self, name: str) -> str | None:
        """The known mistake that reproduces a wrong output."""
        # Integers may be truncated on top of the mistake, so failing all else they are excused.
        decimal = [trial for k, trial in enumerate(self.trials) if not holdsIntegers(k)]
        for trials in (self.trials, decimal):
            truths = [self.expected(self.reading[1], trial.probe)[name] for trial in trials]
            answers = [trial.got.get(name) for trial in trials]
            if any(got is None for got in answers) or any(t.match.fault for t in trials):
                continue
            if all(map(self.same, [name] * len(trials), answers, truths)):
                continue  # the values are right, so whatever is wrong is no mistake in a formula
            for key, slip in self.exercise.outputs[name].items():
                if any(self.explains(name, form, trials) for form in forms(slip)):
                    return key
        return None

    @cached_property
    def mistakes(self) -> dict[str, str]:
        """For each wrong output, its known mistake if it has one."""
        return {name: key for name in self.failures if (key := self.mistake(name))}

    def understood(self) -> int:
        """How many outputs are right, or wrong in a known way."""
        given = {name for trial in self.trials for name in trial.got}
        known = {name for name, key in self.mistakes.items() if key not in self.family.vague}
        found = (given - set(self.failures)) | known
        # Unless they are computed apart, a lesser output means nothing without the first.
        return (
            len(found) if self.exercise.apart or next(iter(self.exercise.outputs)) in found else 0
        )

    def shapely(self) -> float:
        """The share of the trials whose every output has the right shape."""

        def fits(trial: Trial) -> bool:
            wants = self.expected(self.reading[1], trial.probe)
            shapes = [likeness(self.exercise, k, got, wants[k]) for k, got in trial.got.items()]
            return bool(shapes) and all(shapes) and not trial.match.fault

        return sum(map(fits, self.trials)) / len(self.trials)

    def merit(self) -> tuple[float, ...]:
        """Higher for the convention that the learner more likely meant."""
        answered = [trial for trial in self.trials if not trial.outcome.error]
        right = sum(len(set(trial.got) - set(self.wrong(trial))) for trial in answered)
        # Being right on one column says nothing against the others.
        if self.layout.features or self.layout.rows:
            right = 0
        # Merely not raising is weak evidence for an unusual layout, where bugs can broadcast.
        if self.layout.unusual and answered:
            return self.understood(), right, 0, 0, 0
        # Of two errors, the later is the learner's; the earlier may be due to our input.
        reached = 0 if answered else min(len(trial.outcome.reached) for trial in self.trials)
        return self.understood(), right, self.shapely(), len(answered) / len(self.trials), reached
