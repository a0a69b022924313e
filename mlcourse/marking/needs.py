"""Which of a submission's statements a function rests on. The others are never run."""

import ast
import dis
from collections.abc import Iterable, Iterator
from types import CodeType
from typing import NamedTuple

from mlcourse.marking.source import Statement

ANYTHING = "*"  # what a star import binds


class Names(NamedTuple):
    """The global names that a statement involves."""

    reads: set[str]
    binds: set[str]
    stores: set[str]  # as in W[0] = 1 or np.float = float
    prods: set[str]  # as in rows.append(x), which may change rows
    declares: set[str]  # what a function may change, once it is called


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


def running(node: ast.AST) -> Iterator[ast.AST]:
    """The parts of a statement that run at once, unlike the body of a function."""
    if not isinstance(node, ast.FunctionDef | ast.ClassDef | ast.Lambda):
        yield node
        for child in ast.iter_child_nodes(node):
            yield from running(child)


def owners(parts: Iterable[ast.AST]) -> set[str]:
    """The variables that some parts, such as a.b[0], belong to."""
    found = set()
    for part in parts:
        while isinstance(part, ast.Attribute | ast.Subscript):
            part = part.value
        if isinstance(part, ast.Name):
            found.add(part.id)
    return found


def storedIn(nodes: Iterable[ast.AST]) -> set[str]:
    """The variables of which an entry or an attribute is set."""
    parts = [x for x in nodes if isinstance(x, ast.Attribute | ast.Subscript)]
    return owners(x for x in parts if isinstance(x.ctx, ast.Store))


def prodded(nodes: Iterable[ast.AST]) -> set[str]:
    """The variables of which a method is called for its effect alone."""
    calls = [x.value for x in nodes if isinstance(x, ast.Expr) and isinstance(x.value, ast.Call)]
    return owners(x.func for x in calls if isinstance(x.func, ast.Attribute))


def namesIn(statement: Statement) -> Names:
    """What a statement reads and writes."""
    try:
        code = compiled(statement)
    except SyntaxError:  # which may be found only now, as a `return` outside a function is
        binds = {*statement.meant, getattr(statement.node, "name", "")}
        return Names(reads=set(), binds=binds, stores=set(), prods=set(), declares=set())
    assert statement.node
    every = list(instructions(code))
    binds = {
        x.argval for x in dis.get_instructions(code) if x.opname in ("STORE_NAME", "STORE_GLOBAL")
    }
    if any(isinstance(x, ast.alias) and x.name == ANYTHING for x in ast.walk(statement.node)):
        binds.add(ANYTHING)
    reads = {x.argval for x in every if x.opname in ("LOAD_NAME", "LOAD_GLOBAL")}
    inside = list(ast.walk(statement.node)) if isinstance(statement.node, ast.FunctionDef) else []
    altered = (storedIn(inside) | prodded(inside)) & reads  # the others are its own variables
    return Names(
        reads=reads,
        binds=binds,
        stores=storedIn(running(statement.node)),
        prods=prodded(running(statement.node)),
        declares=altered | {x.argval for x in every if x.opname == "STORE_GLOBAL"},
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
            for name in names.binds | names.stores | ((names.prods | through_calls) - modules):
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
