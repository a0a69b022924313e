"""Run a function on the probes under one calling convention, and compare what comes back."""

from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from mlcourse.core.arrays import Array
from mlcourse.grader.calling import Code, Layout, Learner, Outcome, asArray, call
from mlcourse.grader.exercise import Exercise, Formula, Probe, changed, forms


class Trial(NamedTuple):
    """One probe, and the function's answer for each output that it gave."""

    probe: Probe
    outcome: Outcome
    got: dict[str, Array | None]


class Attempt:
    """A function, an exercise and one way of calling."""

    def __init__(
        self, exercise: Exercise, fun: Learner, code: Code, binding: dict[str, str], layout: Layout
    ) -> None:
        self.exercise, self.fun, self.code = exercise, fun, code
        self.binding, self.layout, self.roles = binding, layout, set(binding.values())
        self.trials: list[Trial] = []

    def run(self, probe: Probe) -> Trial:
        """Call the function. An optional role that it lacks takes the value it must assume."""
        assumed = {"lam": 0, "degree": 6, "theta": np.zeros(probe.n)}
        lacks = {k: v for k, v in assumed.items() if hasattr(probe, k) and k not in self.roles}
        memo = probe.memos.setdefault(tuple(lacks), {})  # right answers, shared by attempts
        probe = changed(probe, **lacks, roles=self.roles, memo=memo)
        outcome = call(self.fun, self.code, self.binding, self.layout, probe)
        return Trial(probe, outcome, {} if outcome.error else self.split(outcome.result, probe))

    def finish(self, probes: list[Probe]) -> "Attempt":
        """Run the probes that have not been run, and forget conclusions drawn without them."""
        if rest := probes[len(self.trials) :]:
            self.trials += map(self.run, rest)
            for conclusion in ("reading", "failures", "mistakes"):
                vars(self).pop(conclusion, None)
        return self

    def split(self, result: Any, probe: Probe) -> dict[str, Array | None]:
        """Match the parts of a result to the exercise's outputs."""
        names = list(self.exercise.outputs)
        several = isinstance(result, tuple | list) and len(result) > 0
        if several and (len(names) == 1 or isinstance(result, list)):
            whole = asArray(result)  # a list of numbers is one output
            several = whole is None or whole.ndim > (1 if isinstance(result, tuple) else 2)
        parts = [asArray(part) for part in result] if several else [asArray(result)]
        at = names.index("grad") if "grad" in names else 0
        if "b" in self.roles and len(pair := [p for p in parts[at : at + 2] if p is not None]) == 2:
            parts[at : at + 2] = [np.hstack([p.ravel() for p in sorted(pair, key=np.ndim)])]
        if len(parts) > len(names) or (self.exercise.any_order and len(parts) > 1):
            wants = self.expected(self.exercise.reference, probe)
            for k, name in enumerate(names[: len(parts)]):
                hits = [j for j in range(k, len(parts)) if self.same(name, parts[j], wants[name])]
                parts.insert(k, parts.pop(hits[0] if hits else k))
                if k and not hits and len(parts) > len(names):
                    return dict(zip(names[:k], parts, strict=False))
        return dict(zip(names, parts, strict=False))

    def expected(self, formula: Formula, probe: Probe) -> dict[str, Any]:
        """A right answer for each output."""
        known = probe.memo
        if formula not in known:
            known[formula] = formula(probe)
        answer, names = known[formula], self.exercise.outputs
        return dict(zip(names, answer if len(names) > 1 else [answer], strict=True))

    def same(self, name: str, got: Array | None, want: Any, tidy: bool = True) -> bool:
        """Whether two values agree, whatever axes of length one they have."""
        if got is None or want is None:
            return False
        got, want = got.squeeze(), np.asarray(want, float).squeeze()
        if got.shape != want.shape:
            return False
        if tidy and self.exercise.tidy:
            got, want = self.exercise.tidy(got), self.exercise.tidy(want)
        slack = self.exercise.tolerance.get(name, 1e-6) * (
            np.abs(np.nan_to_num(want, posinf=0, neginf=0)) + 0.1
        )
        return bool(
            ((np.abs(got - want) <= slack) | (got == want) | (np.isnan(got) & np.isnan(want))).all()
        )

    def wrong(self, trial: Trial, formula: Formula | None = None) -> list[str]:
        """The outputs that are wrong in one trial, or required and absent."""
        wants = self.expected(formula or self.reading[1], trial.probe)
        return [
            name
            for k, name in enumerate(wants)
            if (name in trial.got or k < self.exercise.required)
            and not self.same(name, trial.got.get(name), wants[name])
        ]

    @cached_property
    def reading(self) -> tuple[str, Formula]:
        """The note and formula of the right answer that the function comes closest to."""
        best, fewest = ("", self.exercise.reference), np.inf
        for reading in self.exercise.answers():
            misses = sum(len(self.wrong(trial, reading[1])) for trial in self.trials)
            if misses < fewest:
                best, fewest = reading, misses
            if not misses:
                break
        return best

    @cached_property
    def failures(self) -> dict[str, Trial]:
        """For each output that is ever wrong, the smallest trial in which it is."""
        found = {name: trial for trial in reversed(self.trials) for name in self.wrong(trial)}
        return {name: found[name] for name in self.exercise.outputs if name in found}

    @cached_property
    def mistakes(self) -> dict[str, str]:
        """For each wrong output, the known mistake that reproduces it in every trial."""
        found: dict[str, str] = {}
        for name in self.failures:
            for key, slip in self.exercise.outputs[name].items():
                if name not in found and any(
                    all(self.same(name, t.got.get(name), form(t.probe)) for t in self.trials)
                    for form in forms(slip)
                ):
                    found[name] = key
        return found

    def merit(self) -> tuple[int, ...]:
        """Higher for the convention that the learner more likely meant."""
        answered = [trial for trial in self.trials if not trial.outcome.error]
        if not answered:
            return (0, 0, 0)
        right = sum(len(trial.got) - len(self.wrong(trial)) for trial in answered)
        known = [key for key in self.mistakes.values() if key != "zeroOutput"]
        understood = len(set(answered[0].got) - set(self.failures)) + len(known)
        # Merely not raising is weak evidence for an unusual layout, where bugs can broadcast.
        return (understood, right, len(answered) if self.layout.X == "plain" else 0)
