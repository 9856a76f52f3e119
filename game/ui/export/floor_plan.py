"""A map for paper, to scale: on one sheet if it fits, and otherwise in pieces to be laid edge to edge."""

from collections.abc import Iterator
from itertools import groupby, product
from typing import NamedTuple

from game.model.errors import BadInput
from game.model.geometry import Area
from game.model.terrain import Ground

SHORT_SIDE, LONG_SIDE = 178, 246
"""The millimetres left for the ground, on both A4 and Letter, beside its rulers."""
CAPTION = 24
"""The millimetres that the title and the key take from its height."""
SMALLEST_CELL, LARGEST_CELL = 2, 10
"""The range of a cell's side, in millimetres, when no scale is asked for."""
MOST_SHEETS = 200


class TerrainRun(NamedTuple):
    """Cells in a row that are all of one terrain."""

    char: str
    x: int
    y: int
    length: int


class MapPiece(NamedTuple):
    area: Area
    across: int
    down: int
    stretches: list[TerrainRun]


class PaperMap(NamedTuple):
    cell: int
    """The side of a cell, in millimetres."""
    sideways: bool
    leaves: list[MapPiece]


def _stretches(ground: Ground, area: Area) -> Iterator[TerrainRun]:
    for y in range(area.top, area.bottom + 1):
        x = area.left
        for char, run in groupby(ground.rows[y][area.left : area.right + 1]):
            length = len(list(run))
            yield TerrainRun(char, x, y, length)
            x += length


def _room(cell: int, *, sideways: bool) -> tuple[int, int]:
    """The cells across and down one sheet."""
    width, height = (LONG_SIDE, SHORT_SIDE) if sideways else (SHORT_SIDE, LONG_SIDE)
    return width // cell, (height - CAPTION) // cell


def _sheets(ground: Ground, cell: int, *, sideways: bool) -> int:
    across, down = _room(cell, sideways=sideways)
    return -(-ground.width // across) * -(-ground.height // down)


def floor_plan(ground: Ground, cell: int | None) -> PaperMap:
    """Lay out a map on sheets. If `cell` is None, use the largest whole scale that fits on one sheet."""
    if cell is None:
        scales = range(LARGEST_CELL, SMALLEST_CELL, -1)
        fits = (size for size in scales if any(_sheets(ground, size, sideways=way) == 1 for way in (False, True)))
        cell = next(fits, SMALLEST_CELL)
    sheets, sideways = min((_sheets(ground, cell, sideways=way), way) for way in (False, True))
    if sheets > MOST_SHEETS:
        raise BadInput(f"--cell {cell}: the map would take {sheets} sheets, and the most is {MOST_SHEETS}")
    across, down = _room(cell, sideways=sideways)
    leaves = []
    for top, left in product(range(0, ground.height, down), range(0, ground.width, across)):
        area = Area(left, top, min(ground.width, left + across) - 1, min(ground.height, top + down) - 1)
        leaves.append(MapPiece(area, area.right - left + 1, area.bottom - top + 1, list(_stretches(ground, area))))
    return PaperMap(cell, sideways, leaves)
