"""The kinds of ground, and a map of them."""

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from game.model.base import Data
from game.model.geometry import Cell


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


class Ground(Data, frozen=True, cache_hash=True):
    """The map, as one string of terrain characters for each row. Beyond the edge is wall."""

    rows: tuple[str, ...]

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[1] < len(self.rows) and 0 <= cell[0] < len(self.rows[0])

    def __getitem__(self, cell: Cell) -> Terrain:
        (x, y), rows = cell, self.rows
        return TERRAINS[rows[y][x]] if 0 <= y < len(rows) and 0 <= x < len(rows[0]) else WALL

    def changed(self, tiles: Iterable[tuple[Cell, str]]) -> "Ground":
        rows = list(self.rows)
        for (x, y), char in tiles:
            rows[y] = rows[y][:x] + TERRAINS[char].char + rows[y][x + 1 :]
        return Ground(tuple(rows))
