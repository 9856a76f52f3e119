"""A map being drawn: its cells, its rooms, and the places that a mission needs."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from game.content.generator.rolls import Rolls
from game.model.geometry import Area, Cell

WIDTH, HEIGHT = 56, 32
OPEN = "._-:;"
"""Ground with nothing on it."""
DOORS = "+/X"


class Room(NamedTuple):
    """A place with a purpose from sites.toml, indoors or out. The area is its floor."""

    purpose: str
    area: Area


class Notice(NamedTuple):
    """Lettering that wants a stretch of wall somewhere in an area."""

    text: str
    colour: str
    area: Area


def inset(area: Area, by: int = 1) -> Area:
    return Area(area.left + by, area.top + by, area.right - by, area.bottom - by)


def size(area: Area) -> tuple[int, int]:
    return area.right - area.left + 1, area.bottom - area.top + 1


def corners(area: Area) -> list[int]:
    """An area as a scenario writes it."""
    return [area.left, area.top, area.right, area.bottom]


def edge(area: Area, side: str) -> Area:
    """One side of an outline, "n", "e", "s" or "w", without its corners."""
    inner = inset(area)
    y, x = area.top if side == "n" else area.bottom, area.left if side == "w" else area.right
    return Area(inner.left, y, inner.right, y) if side in "ns" else Area(x, inner.top, x, inner.bottom)


def beside(cell: Cell) -> tuple[Cell, ...]:
    x, y = cell
    return (x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)


class Plot:
    def __init__(self, rolls: Rolls, owner: str) -> None:
        self.rolls, self.owner = rolls, owner.upper()
        self.cells: dict[Cell, str] = {}
        self.width = self.height = 0
        self.rooms: list[Room] = []
        self.notices: list[Notice] = []
        self.lamps: list[Cell] = []
        self.cars: list[Area] = []
        self.gates: list[Area] = []
        """Where people come onto the map. The crew comes by the first."""
        self.prize = Room("", Area(0, 0, 0, 0))
        """The room that is worth fighting for."""
        self.grow(WIDTH, HEIGHT)

    def __getitem__(self, cell: Cell) -> str:
        return self.cells.get(cell, "#")

    @property
    def inside(self) -> Area:
        """All but the border."""
        return Area(1, 1, self.width - 2, self.height - 2)

    def rows(self) -> list[str]:
        return ["".join(self.cells[x, y] for x in range(self.width)) for y in range(self.height)]

    def grow(self, width: int, height: int) -> None:
        """Add solid ground to the east and south."""
        self.width, self.height = width, height
        self.cells = {(x, y): self[x, y] for y in range(height) for x in range(width)}

    def put(self, cell: Cell, char: str) -> None:
        if 0 < cell[0] < self.width - 1 and 0 < cell[1] < self.height - 1:
            self.cells[cell] = char

    def fill(self, area: Area, pattern: str) -> None:
        """Cover an area with one character, or with several in turn along it. A space leaves a cell alone."""
        for x, y in area.cells():
            if (char := pattern[(x - area.left + y - area.top) % len(pattern)]) != " ":
                self.put((x, y), char)

    def outline(self, area: Area, pattern: str = "#") -> None:
        left, top, right, bottom = area.left, area.top, area.right, area.bottom
        for y in (top, bottom):
            self.fill(Area(left, y, right, y), pattern)
        for x in (left, right):
            self.fill(Area(x, top, x, bottom), pattern)

    def stamp(self, at: Cell, picture: Sequence[str]) -> None:
        for down, row in enumerate(picture):
            self.fill(Area(at[0], at[1] + down, at[0] + len(row) - 1, at[1] + down), row)

    def scatter(self, area: Area, chars: str, count: int, over: str = OPEN) -> None:
        for _ in range(count):
            if self[cell := self.rolls.cell(area)] in over:
                self.put(cell, self.rolls.pick(chars))

    def blob(self, area: Area, char: str, over: str = "") -> None:
        """A ragged oval, laid over anything or only over the given ground."""
        (width, height), rolls = size(area), self.rolls
        for x, y in area.cells():
            across = 100 * (2 * x - area.left - area.right) // width
            down = 100 * (2 * y - area.top - area.bottom) // height
            if across**2 + down**2 <= rolls.between(7500, 11000) and (not over or self[x, y] in over):
                self.put((x, y), char)

    def place(self, purpose: str, area: Area, floor: str = "") -> Room:
        """Give open ground a purpose."""
        if floor:
            self.fill(area, floor)
        self.rooms.append(Room(purpose, area))
        return self.rooms[-1]

    def room(self, purpose: str, walls: Area, doors: str = "", floor: str = ":") -> Room:
        """Wall in a room, with a door on each side named. What was already let into those walls stays."""
        kept = [(cell, self[cell]) for side in "nesw" for cell in edge(walls, side).cells() if self[cell] in "+/|"]
        self.outline(walls)
        self.cells.update(kept)
        for side in doors:
            self.door(walls, side)
        return self.place(purpose, inset(walls), floor)

    def door(self, walls: Area, side: str) -> None:
        cells = list(edge(walls, side).cells())
        self.put(self.rolls.pick([*cells[1:2], *cells[-2:-1]] or cells), "+")

    def opening(self, walls: Area, side: str, picture: str) -> None:
        """Draw something in the middle of a wall, such as "||++||"."""
        cells = list(edge(walls, side).cells())
        for cell, char in zip(cells[max(0, (len(cells) - len(picture)) // 2) :], picture, strict=False):
            self.put(cell, char)

    def glaze(self, walls: Area, sides: str, pattern: str = "#||#") -> None:
        """Put windows along outer walls, wherever there is floor on both sides."""
        for side in sides:
            for index, cell in enumerate(edge(walls, side).cells()):
                faces = beside(cell)[side in "ew" :: 2]
                if self[cell] == "#" and all(self[face] not in "#|+" for face in faces):
                    self.put(cell, pattern[index % len(pattern)])

    def bays(self, area: Area, count: int, *, upright: bool = False) -> Iterator[Area]:
        """Cut an outline into nearly equal ones that share their walls, side by side or one above another."""
        low, high = (area.top, area.bottom) if upright else (area.left, area.right)
        play = int(high - low >= 6 * count)
        cuts = [low + (high - low) * n // count + self.rolls.between(-play, play) for n in range(1, count)]
        for start, end in zip([low, *cuts], [*cuts, high], strict=True):
            yield Area(area.left, start, area.right, end) if upright else Area(start, area.top, end, area.bottom)

    def suite(self, area: Area, purposes: Sequence[str], doors: str, floor: str = ":") -> list[Room]:
        """A row of rooms in any order, which open to the sides named."""
        bays = self.bays(area, len(purposes), upright=doors[0] in "ew")
        order = self.rolls.shuffled(purposes)
        return [self.room(purpose, bay, doors, floor) for purpose, bay in zip(order, bays, strict=True)]

    def sign(self, text: str, colour: str, area: Area) -> None:
        self.notices.append(Notice(text, colour, area))

    def mirror(self, *, across: bool, down: bool) -> None:
        """Swap east and west, north and south, both or neither."""

        def opposite(cell: Cell) -> Cell:
            return self.width - 1 - cell[0] if across else cell[0], self.height - 1 - cell[1] if down else cell[1]

        def flipped(area: Area) -> Area:
            (x, y), (other_x, other_y) = opposite((area.left, area.top)), opposite((area.right, area.bottom))
            return Area(min(x, other_x), min(y, other_y), max(x, other_x), max(y, other_y))

        self.cells = {cell: self.cells[opposite(cell)] for cell in self.cells}
        self.rooms = [Room(purpose, flipped(area)) for purpose, area in self.rooms]
        self.prize = Room(self.prize.purpose, flipped(self.prize.area))
        self.notices = [notice._replace(area=flipped(notice.area)) for notice in self.notices]
        self.lamps = list(map(opposite, self.lamps))
        self.cars, self.gates = list(map(flipped, self.cars)), list(map(flipped, self.gates))
