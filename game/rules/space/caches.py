"""Keeping what is worked out from a map, with the map, so that it goes when the last fight or setup on it does.

A ground and all that are made from it by `changed` share one shelf. A key on it says how the ground differs from the
first of them in the one aspect that matters, so a change in any other costs nothing.

Nothing that is kept may refer to the ground that keeps it: the cycle would hold the memory until a full collection.
"""

from collections.abc import Callable, Hashable
from functools import cache, lru_cache, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from game.model.geometry import Cell, neighbours
from game.model.terrain import TERRAINS, Ground, Terrain

P = ParamSpec("P")
T = TypeVar("T")
Aspect = Callable[[Terrain], Hashable]
Differences = frozenset[tuple[Cell, Hashable]]

MOST_NOTES = 48
MOST_CELLS = 20_000
_USUAL_BYTES = 2_000_000
"""What a table by cell is reckoned to take. Only the cells that fighters come near are ever filled in."""


def noted(work_out: Callable[Concatenate[Ground, P], T]) -> Callable[Concatenate[Ground, P], T]:
    """Keeps the last few answers with this very ground. It is for what is asked often and is quick to make again."""

    def note(ground: Ground, key: Hashable, *args: Any) -> Any:
        if len(ground.notes) >= MOST_NOTES:
            ground.notes.clear()
        found = ground.notes[key] = cast(Any, work_out)(ground, *args)
        return found

    def of_ground(ground: Ground) -> Any:
        found = ground.notes.get(work_out)
        return note(ground, work_out) if found is None else found

    def of_more(ground: Ground, *args: Any) -> Any:
        found = ground.notes.get((work_out, args))
        return note(ground, (work_out, args), *args) if found is None else found

    return cast(Any, wraps(work_out)(of_ground if work_out.__code__.co_argcount == 1 else of_more))  # type: ignore[no-any-return]


def shared(ground: Ground, key: Hashable, work_out: Callable[[], T], size: Callable[[T], int]) -> T:
    """From the map's shelf. The key names all that the answer depends on, and `size` reckons its bytes."""
    found: T | None = ground.shelf.get(key)
    if found is None:
        found = work_out()
        ground.shelf.keep(key, found, size(found))
    return found


@noted
def differences(ground: Ground, aspect: Aspect) -> Differences:
    """Where a ground is unlike the first of its map in one aspect, and what it is there."""
    rows, values = ground.rows, _by_character(aspect)
    changes = ground.changes.items()
    return frozenset([(cell, now) for cell, was in changes if (now := values[rows[cell[1]][cell[0]]]) != values[was]])


@cache
def _by_character(aspect: Aspect) -> dict[str, Hashable]:
    return {char: aspect(terrain) for char, terrain in TERRAINS.items()}


def nearby(changes: Differences, cell: Cell, radius: int) -> Differences:
    """Those within a square."""
    x, y = cell
    return changes and frozenset([c for c in changes if abs(c[0][0] - x) <= radius >= abs(c[0][1] - y)])


class _ByCell(dict[Cell, T]):
    def __init__(self, ground: Ground, work_out: Callable[[Ground, Cell], T]) -> None:
        self._ground, self._work_out = Ground(ground.rows), work_out
        self.first: _ByCell[T] | None = None
        self.affected: set[Cell] = set()

    def __missing__(self, cell: Cell) -> T:
        if len(self) >= MOST_CELLS:
            self.clear()
        first = None if cell in self.affected else self.first
        found = self._work_out(self._ground, cell) if first is None else first[cell]
        self[cell] = found
        return found


@lru_cache(maxsize=1024)
def _with_neighbours(cell: Cell) -> frozenset[Cell]:
    return frozenset((cell, *neighbours(cell)))


def by_cell(ground: Ground, key: Hashable, aspect: Aspect, work_out: Callable[[Ground, Cell], T]) -> dict[Cell, T]:
    """A table, filled as it is asked, of what depends on one aspect of a cell and its neighbours. Away from its
    changes, a ground takes the answers of the first."""
    first = shared(ground, key, lambda: _ByCell(ground.first(), work_out), lambda _: _USUAL_BYTES)
    changes = differences(ground, aspect)
    if not changes:
        return first
    table = _ByCell(ground, work_out)
    table.first, table.affected = first, set[Cell]().union(*[_with_neighbours(cell) for cell, _ in changes])
    return table
