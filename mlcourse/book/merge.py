"""Tell a learner's cells from the book's, and carry them into a newer copy of the page."""

from dataclasses import dataclass
from typing import Any
from uuid import uuid4

from mlcourse.book.translations import Notebook, stamp


@dataclass
class Work:
    """A learner's notebook, beside the record of what the book put in it."""

    cells: list[tuple[str | None, Notebook]]  # each after the id of the book's cell that it was
    own: list[Notebook]  # written or changed
    deleted: set[str]

    @property
    def edited(self) -> bool:
        """Whether the learner has done more than run it."""
        return bool(self.own or self.deleted)


def findWork(notebook: Notebook, record: dict[str, Any]) -> Work:
    """Which cells are the learner's. They are matched by id or, if an editor drops ids, by text."""
    unseen: dict[str, str] = record["code"] | record["markdown"]
    origins: dict[int, str] = {}
    # Jupyter adds an empty cell when the last one is run.
    cells = [cell for cell in notebook.cells if cell.source.strip()]
    for at, cell in enumerate(cells):
        if cell.get("id") in unseen:
            origins[at] = cell.id
            del unseen[cell.id]
    own = []
    for at, cell in enumerate(cells):
        text, kind = stamp(cell.source), record.get(cell.cell_type, {})
        if at not in origins and (same := [name for name in kind if unseen.get(name) == text]):
            origins[at] = same[0]
            del unseen[same[0]]
        if kind.get(origins.get(at)) != text:
            own.append(cell)
    traced = [(origins.get(at), cell) for at, cell in enumerate(cells)]
    return Work(cells=traced, own=own, deleted=set(unseen))


def touchesCode(work: Work, record: dict[str, Any]) -> bool:
    """Whether the learner wrote, changed or deleted any code."""
    wrote = any(cell.cell_type == "code" for cell in work.own)
    return wrote or bool(work.deleted & set(record["code"]))


def slotOrder(work: Work, book: list[str]) -> list[str]:
    """The book's order, or the learner's if that would lift code above their code before it."""
    places, own = {name: k for k, name in enumerate(book)}, set(map(id, work.own))
    place, lowest = -1, -1  # of the present slot, and of the lowest one with the learner's code
    for name, cell in work.cells:
        place = places.get(name or "", place)
        if cell.cell_type == "code" and place < lowest:
            break
        if cell.cell_type == "code" and id(cell) in own:
            lowest = place
    else:
        return book
    order = [name for name, _ in work.cells if name and name in places]
    for k, name in enumerate(book):
        if name not in order:  # a new cell follows the one that it does in the book
            order.insert(order.index(book[k - 1]) + 1 if k else 0, name)
    return order


def merge(work: Work, record: dict[str, Any], fresh: Notebook) -> list[Notebook]:
    """The fresh page's cells, with the learner's in their places."""
    book = {cell.id: cell for cell in fresh.cells}
    # Each of the book's cells heads a slot, and the learner's additions follow the one above them.
    slots = {name: [] if name in work.deleted else [cell] for name, cell in book.items()}
    top: list[Notebook] = []
    slot, own = top, set(map(id, work.own))
    for name, cell in work.cells:
        mine = id(cell) in own
        if name not in book:
            if mine:
                slot.append(cell)
            continue
        slot = slots[name]
        corrected = record["markdown"].get(name) not in (None, stamp(book[name].source))
        if mine and corrected:  # both the correction and the learner's note must stay
            cell.id = None
            slot.append(cell)
        elif mine or cell.source == book[name].source:  # the latter keeps its outputs
            cell.id = name
            slot[0] = cell
    cells = [*top, *(cell for name in slotOrder(work, list(book)) for cell in slots[name])]
    taken = set()
    for cell in cells:
        if not cell.get("id") or cell.id in taken:
            cell.id = uuid4().hex[:8]
        taken.add(cell.id)
    return cells
