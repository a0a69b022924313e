"""Work out what a function's parameters mean."""

# A parameter whose name says what it is gets that role. The others are tried in every remaining
# role, the course's order first.

import itertools
from typing import NamedTuple

from mlcourse.grader.conventions import Binding
from mlcourse.grader.exercise import Exercise
from mlcourse.grader.inspection import Code

MOST_WAYS = 120  # every order of five arguments


class Way(NamedTuple):
    """One way to give roles to the parameters."""

    binding: Binding
    guessed: int  # how many of them no name settled


def rolesByName(code: Code, exercise: Exercise, roles: list[str]) -> Binding:
    """The parameters whose names ask for a role."""
    family, named = exercise.conventions, dict[str, str]()
    for p, role in itertools.product(code.parameters, [*roles, *family.by_name_only]):
        wanted = role in roles or p.default is p.empty or p.default is False
        free = p.name not in named and role not in named.values()
        if wanted and free and family.isCalled(role, p.name, code):
            named[p.name] = role
    return named


def waysFor(code: Code, exercise: Exercise, signature: list[str], hint: str) -> list[Way]:
    """The ways to call the function with one of the exercise's alternatives."""
    needed = {role for role in signature if not role.endswith("?")}
    roles = [role.rstrip("?") for role in signature]
    named, family = rolesByName(code, exercise, roles), exercise.conventions
    others = [p for p in code.parameters if p.name not in named]
    rest = [p.name for p in others if p.default is p.empty]
    if any(family.isCalled(role, name, code) for role in named.values() for name in rest):
        return []  # two parameters claim one role, as a network's Theta1 and Theta2 do
    lacking = len(needed - set(named.values())) - len(rest)
    if code.variadic:
        rest += [f"*{k}" for k in range(lacking)]
    else:
        rest += [p.name for p in others if type(p.default) in (int, float)][: max(0, lacking)]
    order = [*(p.name for p in code.parameters), *(name for name in rest if name[0] == "*")]
    free, ways = [role for role in roles if role not in named.values()], []
    for chosen in itertools.islice(itertools.permutations(free, len(rest)), MOST_WAYS):
        found = named | dict(zip(rest, chosen, strict=True))
        binding = {name: found[name] for name in order if name in found}
        if needed <= set(found.values()) and (final := family.settle(binding, named, code, hint)):
            ways.append(Way(binding=final, guessed=len(rest)))
    return ways


def taskWay(code: Code, exercise: Exercise) -> list[Way]:
    """The one way that the book's task allows, if the function can be called so."""
    roles = exercise.signature.split()
    names = [p.name for p in code.parameters if p.kind != p.KEYWORD_ONLY][: len(roles)]
    if code.variadic:
        names += [f"*{k}" for k in range(len(roles) - len(names))]
    unfilled = [p for p in code.parameters if p.name not in names and p.default is p.empty]
    if len(names) < len(roles) or unfilled:
        return []
    binding = dict(zip(names, roles, strict=True))
    if any(name in roles and role != name for name, role in binding.items()):
        return []
    return [Way(binding=binding, guessed=len(set(names) - set(roles)))]


def ways(code: Code, exercise: Exercise, hint: str) -> list[Way]:
    """The ways to call the function that its names support best, likeliest first."""
    if exercise.strict:
        return taskWay(code, exercise)
    alternatives = map(str.split, exercise.signature.split("|"))
    found = [way for roles in alternatives for way in waysFor(code, exercise, roles, hint)]
    fewest = min((way.guessed for way in found), default=0)
    return [way for way in found if way.guessed == fewest][:MOST_WAYS]
