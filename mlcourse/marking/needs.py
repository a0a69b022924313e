"""Which of a submission's statements a function rests on. The others are never run."""

import ast
import dis
from collections.abc import Iterator
from types import CodeType
from typing import NamedTuple

from mlcourse.marking.source import Statement

ANYTHING = "*"  # what a star import binds


class Names(NamedTuple):
    """The global names that a statement involves."""

    reads: set[str]
    binds: set[str]
    alters: set[str]  # as in W[0] = 1 or rows.append(x)
    declares: set[str]  # what a function sets with `global`, once it is called


def compiled(statement: Statement) -> CodeType:
    """A statement, ready to run."""
    if statement.node is None:
        raise SyntaxError(statement.error)
    return compile(ast.Module([statement.node], []), statement.cell, "exec", dont_inherit=True)


def instructions(code: CodeType) -> Iterator[dis.Instruction]:
    """Those of some code and of the functions inside it."""
    yield from dis.get_instructions(code)
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from instructions(inner)


def altered(node: ast.AST) -> Iterator[str]:
    """The variables whose contents a statement may change when it runs."""
    if isinstance(node, ast.FunctionDef | ast.ClassDef | ast.Lambda):
        return
    target: ast.AST | None = None
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        target = node.value.func if isinstance(node.value.func, ast.Attribute) else None
    elif isinstance(node, ast.Attribute | ast.Subscript) and isinstance(node.ctx, ast.Store):
        target = node
    while isinstance(target, ast.Attribute | ast.Subscript):
        target = target.value
    if isinstance(target, ast.Name):
        yield target.id
    for child in ast.iter_child_nodes(node):
        yield from altered(child)


def namesIn(statement: Statement) -> Names:
    """What a statement reads and writes."""
    try:
        code = compiled(statement)
    except SyntaxError:  # which may be found only now, as a `return` outside a function is
        binds = {*statement.meant, getattr(statement.node, "name", "")}
        return Names(reads=set(), binds=binds, alters=set(), declares=set())
    assert statement.node
    every = list(instructions(code))
    binds = {
        x.argval for x in dis.get_instructions(code) if x.opname in ("STORE_NAME", "STORE_GLOBAL")
    }
    if any(isinstance(x, ast.alias) and x.name == ANYTHING for x in ast.walk(statement.node)):
        binds.add(ANYTHING)
    return Names(
        reads={x.argval for x in every if x.opname in ("LOAD_NAME", "LOAD_GLOBAL")},
        binds=binds,
        alters=set(altered(statement.node)),
        declares={x.argval for x in every if x.opname == "STORE_GLOBAL"},
    )


class Needs:
    """The dependencies among a submission's statements."""

    def __init__(self, statements: list[Statement]) -> None:
        self.names = [namesIn(statement) for statement in statements]
        self.writers: dict[str, list[int]] = {}
        pairs = list(zip(statements, self.names, strict=True))
        # ml.check(f) and plt.show() look like rows.append(x), but change nothing that we need.
        modules = {name for x, names in pairs if isImport(x) for name in names.binds}
        setters = {name: names.declares for names in self.names for name in names.binds}
        for k, names in enumerate(self.names):
            through_calls = {name for called in names.reads for name in setters.get(called, ())}
            for name in names.binds | (names.alters - modules) | through_calls:
                self.writers.setdefault(name, []).append(k)

    def of(self, name: str) -> set[int]:
        """The places of the statements that make a name what it is."""
        wanted, found = [name, ANYTHING], set[int]()
        for each in wanted:
            for k in set(self.writers.get(each, [])) - found:
                found.add(k)
                wanted += self.names[k].reads
        return found


def isImport(statement: Statement) -> bool:
    """Whether a statement imports, perhaps inside a `try`."""
    inner = ast.walk(statement.node) if isinstance(statement.node, ast.Try) else [statement.node]
    return any(isinstance(node, ast.Import | ast.ImportFrom) for node in inner)
