"""Cells and distances. One cell is one metre, and the rules measure in whole centimetres."""

from collections.abc import Iterator
from math import isqrt

from game.model.base import Data

Cell = tuple[int, int]

METRE = 100
DIAGONAL = 141
_SQUARE_METRE = METRE * METRE
DIRECTIONS: tuple[Cell, ...] = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
COMPASS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")


class Area(Data, frozen=True):
    """A rectangle of cells, both corners included."""

    left: int
    top: int
    right: int
    bottom: int

    def __contains__(self, cell: Cell) -> bool:
        return self.left <= cell[0] <= self.right and self.top <= cell[1] <= self.bottom

    @property
    def centre(self) -> Cell:
        return (self.left + self.right) // 2, (self.top + self.bottom) // 2

    @property
    def window(self) -> tuple[slice, slice]:
        """Its part of an array that is indexed [y, x]."""
        return slice(self.top, self.bottom + 1), slice(self.left, self.right + 1)

    def cells(self) -> Iterator[Cell]:
        return ((x, y) for y in range(self.top, self.bottom + 1) for x in range(self.left, self.right + 1))


def distance(a: Cell, b: Cell) -> int:
    """The straight distance in centimetres, rounded down."""
    dx, dy = a[0] - b[0], a[1] - b[1]
    return isqrt((dx * dx + dy * dy) * _SQUARE_METRE)


def within(a: Cell, b: Cell, metres: int) -> bool:
    dx, dy = a[0] - b[0], a[1] - b[1]
    return dx * dx + dy * dy <= metres * metres


def touching(a: Cell, b: Cell) -> bool:
    """Whether the cells are the same or neighbours."""
    return -1 <= a[0] - b[0] <= 1 and -1 <= a[1] - b[1] <= 1


def neighbours(cell: Cell) -> list[Cell]:
    """In the order of DIRECTIONS."""
    x, y = cell
    west, east, north, south = x - 1, x + 1, y - 1, y + 1
    return [(x, north), (east, north), (east, y), (east, south), (x, south), (west, south), (west, y), (west, north)]


def beside(cell: Cell) -> tuple[Cell, ...]:
    """The four cells that share a side with it: north, east, south and west."""
    x, y = cell
    return (x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)


def square(centre: Cell, radius: int) -> Area:
    x, y = centre
    return Area(x - radius, y - radius, x + radius, y + radius)


def bearing(origin: Cell, target: Cell) -> int:
    """The index in DIRECTIONS that points most nearly from origin to target."""
    dx, dy = target[0] - origin[0], target[1] - origin[1]

    def alignment(index: int) -> int:
        x, y = DIRECTIONS[index]
        return (x * dx + y * dy) * (100 if x and y else 141)

    return max(range(8), key=alignment)


def ceil_div(number: int, divisor: int) -> int:
    return -(-number // divisor)
