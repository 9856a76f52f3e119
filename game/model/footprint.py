"""The cells that a vehicle fills at each of its eight headings.

A vehicle is placed by its anchor, a cell of its back row, so that a turn swings the nose and leaves the tail.
"""

from functools import cache

from game.model.geometry import DIRECTIONS, Cell


@cache
def offsets(width: int, length: int, heading: int) -> tuple[Cell, ...]:
    """From the anchor: front row first, and in each row the left first."""
    dx, dy = DIRECTIONS[heading]
    # Diagonal rows lie 0.71 m apart, so there are more of them each way.
    along, across = ((size * 141 + 50) // 100 if dx and dy else size for size in (length, width))
    left, reach = -((across - 1) // 2), range(-length - width, length + width + 1)
    turned = {(x * dx + y * dy, y * dx - x * dy): (x, y) for x in reach for y in reach}
    inside = ((ahead, aside) for ahead in reversed(range(along)) for aside in range(left, left + across))
    return tuple(turned[spot] for spot in inside if spot in turned)


def footprint(at: Cell, width: int, length: int, heading: int) -> list[Cell]:
    x, y = at
    return [(x + dx, y + dy) for dx, dy in offsets(width, length, heading)]


def seat_cell(cells: list[Cell], width: int, seats: int, index: int) -> Cell:
    """Seats fill a footprint from the front, behind a bonnet if there is room for one."""
    bonnet = width if len(cells) >= seats + width else 0
    return cells[(bonnet + index) % len(cells)]
