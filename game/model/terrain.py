"""The kinds of ground, and a map of them."""

from collections.abc import Hashable, Iterable
from enum import IntEnum
from functools import cached_property
from typing import Any, NamedTuple

from game.model.base import Data
from game.model.geometry import Cell
from game.model.shelf import Shelf


class Cover(IntEnum):
    NONE = 0
    LOW = 1
    HIGH = 2


class Terrain(NamedTuple):
    char: str
    name: str
    cover: Cover = Cover.NONE
    wall: bool = False
    """Blocks sight and fire."""
    rough: bool = False
    flimsy: int = 0
    """The sides of its armour die, if it only slows bullets and then breaks."""
    opens_to: str = ""
    shuts_to: str = ""
    locked: bool = False

    @property
    def obstacle(self) -> bool:
        """Gives cover without blocking sight, and can be climbed."""
        return bool(self.cover) and not self.wall

    @property
    def solid(self) -> bool:
        return self.wall and not self.opens_to


FLOOR = Terrain(".", "floor")
WALL = Terrain("#", "wall", Cover.HIGH, wall=True)
DOOR = Terrain("+", "door", Cover.HIGH, wall=True, opens_to="/")
LOCKED_DOOR = Terrain("X", "locked door", Cover.HIGH, wall=True, opens_to="/", locked=True)
OPEN_DOOR = Terrain("/", "open door", shuts_to="+")
WINDOW = Terrain("|", "window", Cover.HIGH)
WATER = Terrain("~", "water", rough=True)
RUBBLE = Terrain(",", "rubble", rough=True)

TERRAINS = {
    terrain.char: terrain
    for terrain in (
        FLOOR,
        Terrain("_", "road"),
        Terrain("-", "road marking"),
        Terrain(":", "tiled floor"),
        Terrain(";", "grass"),
        RUBBLE,
        WATER,
        WALL,
        DOOR,
        LOCKED_DOOR,
        OPEN_DOOR,
        Terrain("=", "low cover", Cover.LOW),
        Terrain("%", "high cover", Cover.HIGH),
        WINDOW,
        Terrain("T", "tree", Cover.HIGH),
        Terrain("o", "flimsy low cover", Cover.LOW, flimsy=4),
        Terrain("&", "flimsy high cover", Cover.HIGH, flimsy=4),
    )
}


SHELF_BYTES = 64_000_000
SHELF_BYTES_A_CELL = 1500
"""A map's shelf holds whichever of these is more."""
MOST_CHANGES = 1000
"""A ground that differs from the first of its map in more cells than this counts as a new map."""

LOWERED = {TERRAINS[high]: TERRAINS[low] for high, low in ("%=", "T=", "&o", "=,", "o,")}
"""What each kind of cover becomes when it gives way."""


class Ground(Data, frozen=True, cache_hash=True, dict=True, gc=True):
    """The map, as one string of terrain characters for each row. Beyond the edge is wall.

    It carries the caches of `rules.space.caches`, which are no part of its value and are never saved or pickled.
    """

    rows: tuple[str, ...]

    @cached_property
    def shelf(self) -> Shelf:
        """Shared with every ground that is made from this one."""
        return Shelf(max(SHELF_BYTES, SHELF_BYTES_A_CELL * self.width * self.height))

    @cached_property
    def notes(self) -> dict[Hashable, Any]:
        """This ground's own."""
        return {}

    @cached_property
    def changes(self) -> dict[Cell, str]:
        """What each changed cell was in the first ground of those that share the shelf."""
        return {}

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[1] < len(self.rows) and 0 <= cell[0] < len(self.rows[0])

    def __getitem__(self, cell: Cell) -> Terrain:
        x, y = cell
        try:
            return TERRAINS[self.rows[y][x]] if x >= 0 and y >= 0 else WALL
        except IndexError:
            return WALL

    def changed(self, tiles: Iterable[tuple[Cell, str]]) -> "Ground":
        rows, changes = list(self.rows), self.changes.copy()
        for (x, y), char in tiles:
            changes.setdefault((x, y), rows[y][x])
            rows[y] = rows[y][:x] + TERRAINS[char].char + rows[y][x + 1 :]
        ground = Ground(tuple(rows))
        if len(changes) <= MOST_CHANGES:
            vars(ground).update(shelf=self.shelf, changes=changes)
        return ground

    def first(self) -> "Ground":
        """As it was before any change, and without the caches."""
        return Ground(self.changed(self.changes.items()).rows)
