"""A map being drawn: its cells, its rooms, and the places that a mission needs."""

from collections.abc import Sequence
from typing import NamedTuple

from game.content.generator.brief import Toml
from game.content.generator.rolls import Rolls
from game.model.assets import asset
from game.model.geometry import Area, Cell

OPEN = "._-:;"
"""Ground with nothing on it."""
DOORS = "+/X"


class Room(NamedTuple):
    """A place with a purpose from sites.toml, indoors or out. The area is its floor."""

    purpose: str
    area: Area

    @property
    def kind(self) -> Toml:
        kind: Toml = asset("sites.toml")["room"][self.purpose]
        return kind

    @property
    def walled(self) -> bool:
        return not self.kind.get("open")

    @property
    def hub(self) -> bool:
        return bool(self.kind.get("hub"))


class WayIn(NamedTuple):
    """A way into a room from outside: its kind, the cell that is passed or broken, and the one before it."""

    kind: str
    room: Room
    at: Cell
    outside: Cell


class Notice(NamedTuple):
    """Lettering that wants a stretch of wall somewhere in an area."""

    text: str
    colour: str
    area: Area


def inset(area: Area, by: int = 1) -> Area:
    return Area(area.left + by, area.top + by, area.right - by, area.bottom - by)


def size(area: Area) -> tuple[int, int]:
    return area.right - area.left + 1, area.bottom - area.top + 1


def bounds(areas: Sequence[Area]) -> Area:
    """The least area that holds them all."""
    lefts, tops, rights, bottoms = zip(*map(corners, areas), strict=True)
    return Area(min(lefts), min(tops), max(rights), max(bottoms))


def corners(area: Area) -> list[int]:
    """An area as a scenario writes it."""
    return [area.left, area.top, area.right, area.bottom]


def edge(area: Area, side: str) -> Area:
    """One side of an outline, "n", "e", "s" or "w", without its corners."""
    inner = inset(area)
    y, x = area.top if side == "n" else area.bottom, area.left if side == "w" else area.right
    return Area(inner.left, y, inner.right, y) if side in "ns" else Area(x, inner.top, x, inner.bottom)


def party_wall(one: Room, other: Room) -> list[Cell]:
    """The cells that have one room on one side and the other on the other."""
    a, b = one.area, other.area
    if a.right + 2 == b.left or b.right + 2 == a.left:
        return [(min(a.right, b.right) + 1, y) for y in range(max(a.top, b.top), min(a.bottom, b.bottom) + 1)]
    if a.bottom + 2 == b.top or b.bottom + 2 == a.top:
        return [(x, min(a.bottom, b.bottom) + 1) for x in range(max(a.left, b.left), min(a.right, b.right) + 1)]
    return []


class Plot:
    def __init__(self, rolls: Rolls, width: int, height: int) -> None:
        self.rolls = rolls
        self.cells: dict[Cell, str] = {}
        self.width = self.height = 0
        self.rooms: list[Room] = []
        self.grounds: list[Room] = []
        """The open places round the rooms."""
        self.links: list[tuple[Room, Room]] = []
        """The pairs of rooms that open into each other."""
        self.entries: list[WayIn] = []
        """The front comes first."""
        self.notices: list[Notice] = []
        self.lamps: list[Cell] = []
        self.cars: list[Area] = []
        self.kept: set[Cell] = set()
        """Cells that must stay as they are, such as paths and the walls of a crawlway."""
        self.gates: list[Area] = []
        """Where people come onto the map. The crew comes by the first, and the site's reserve by the second."""
        self.chase: list[Area] = []
        """If the road runs on into streets: where a chase starts, behind that, ahead of it, the drop and the finish."""
        self.road: list[Area] = []
        """The stretches that are kept clear for driving, from the crew's end to the far exit."""
        self.parking = self.far_exit = Area(0, 0, 0, 0)
        """A free bay by the road for the crew's car, and where the road leaves the map."""
        self.prize = Room("", Area(0, 0, 0, 0))
        """The room that is worth fighting for."""
        self.grow(width, height)

    def __getitem__(self, cell: Cell) -> str:
        return self.cells.get(cell, "#")

    @property
    def whole(self) -> Area:
        return Area(0, 0, self.width - 1, self.height - 1)

    def rows(self) -> list[str]:
        return ["".join(self.cells[x, y] for x in range(self.width)) for y in range(self.height)]

    def grow(self, width: int, height: int) -> None:
        """Add solid ground to the east and south."""
        self.width, self.height = width, height
        self.cells = {(x, y): self[x, y] for y in range(height) for x in range(width)}

    def put(self, cell: Cell, char: str) -> None:
        if cell in self.cells:
            self.cells[cell] = char

    def fill(self, area: Area, pattern: str) -> None:
        """Cover an area with one character, or with several in turn along it. A space leaves a cell alone."""
        for x, y in area.cells():
            if (char := pattern[(x - area.left + y - area.top) % len(pattern)]) != " ":
                self.put((x, y), char)

    def outline(self, area: Area) -> None:
        """Wall it round."""
        left, top, right, bottom = area.left, area.top, area.right, area.bottom
        for y in (top, bottom):
            self.fill(Area(left, y, right, y), "#")
        for x in (left, right):
            self.fill(Area(x, top, x, bottom), "#")

    def stamp(self, at: Cell, picture: Sequence[str]) -> None:
        for down, row in enumerate(picture):
            self.fill(Area(at[0], at[1] + down, at[0] + len(row) - 1, at[1] + down), row)

    def scatter(self, area: Area, chars: str, count: int) -> None:
        for _ in range(count):
            if self[cell := self.rolls.cell(area)] in OPEN and cell not in self.kept:
                self.put(cell, self.rolls.pick(chars))

    def blob(self, area: Area, char: str, over: str = "") -> None:
        """A ragged oval, laid over anything or only over the given ground."""
        (width, height), rolls = size(area), self.rolls
        for x, y in area.cells():
            across = 100 * (2 * x - area.left - area.right) // width
            down = 100 * (2 * y - area.top - area.bottom) // height
            if across**2 + down**2 <= rolls.between(7500, 11000) and (not over or self[x, y] in over):
                self.put((x, y), char)

    def wander(self, start: Cell, end: Cell, ground: str = ".", bore: int = 2, over: str = "") -> None:
        """Lay a way that staggers from one cell to another, over anything or only over the given ground."""
        x, y = start
        while True:
            for cell in Area(x, y, x + bore - 1, y + bore - 1).cells():
                if not over or self[cell] in over:
                    self.put(cell, ground)
            across, down = end[0] - x, end[1] - y
            if not across and not down:
                return
            if self.rolls.between(1, abs(across) + abs(down)) <= abs(across):
                x += 1 if across > 0 else -1
            else:
                y += 1 if down > 0 else -1

    def let_in(self, wall: Sequence[Cell], picture: str) -> None:
        """Draw something in the middle of a stretch of wall, such as "||++||". A long picture loses its ends."""
        spare = len(wall) - len(picture)
        for cell, char in zip(wall[max(0, spare // 2) :], picture[max(0, -spare // 2) :], strict=False):
            self.put(cell, char)

    def neighbours(self, room: Room) -> list[Room]:
        """The rooms that one opens into."""
        return [one if other == room else other for one, other in self.links if room in (one, other)]

    def sign(self, text: str, colour: str, area: Area) -> None:
        self.notices.append(Notice(text, colour, area))

    def mirror(self, *, across: bool, down: bool) -> None:
        """Swap east and west, north and south, both or neither."""

        def opposite(cell: Cell) -> Cell:
            return self.width - 1 - cell[0] if across else cell[0], self.height - 1 - cell[1] if down else cell[1]

        def flipped(area: Area) -> Area:
            (x, y), (other_x, other_y) = opposite((area.left, area.top)), opposite((area.right, area.bottom))
            return Area(min(x, other_x), min(y, other_y), max(x, other_x), max(y, other_y))

        def moved(room: Room) -> Room:
            return Room(room.purpose, flipped(room.area))

        self.cells = {cell: self.cells[opposite(cell)] for cell in self.cells}
        self.rooms, self.grounds = list(map(moved, self.rooms)), list(map(moved, self.grounds))
        self.prize, self.links = moved(self.prize), [(moved(one), moved(other)) for one, other in self.links]
        self.entries = [WayIn(kind, moved(room), opposite(at), opposite(out)) for kind, room, at, out in self.entries]
        self.notices = [notice._replace(area=flipped(notice.area)) for notice in self.notices]
        self.lamps, self.kept = list(map(opposite, self.lamps)), set(map(opposite, self.kept))
        self.cars, self.gates = list(map(flipped, self.cars)), list(map(flipped, self.gates))
        self.road, self.parking = list(map(flipped, self.road)), flipped(self.parking)
        self.far_exit, self.chase = flipped(self.far_exit), list(map(flipped, self.chase))
