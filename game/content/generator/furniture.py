"""Furnishing each room for its purpose, and hanging the signs."""

from collections.abc import Iterator, Sequence

from game.content.generator.brief import Toml
from game.content.generator.plot import DOORS, OPEN, Notice, Plot, Room, inset, size
from game.model.geometry import Area, Cell, beside

Picture = Sequence[str]
CELLS_A_PIECE = 22
"""The floor that each strewn piece has to itself."""
CLUTTER: list[Picture] = [["oo"], ["=="], ["%"]]
"""For a room in which none of its own furniture found a place."""


def _spaced(low: int, high: int, length: int, gap: int) -> range:
    """Where to start things of one length so that as many as fit are centred between two bounds."""
    count = (high - low + 1 + gap) // (length + gap)
    first = low + (high - low + 1 - count * (length + gap) + gap) // 2
    return range(first, first + count * (length + gap), length + gap)


class Furnisher:
    def __init__(self, plot: Plot) -> None:
        self.plot, self.rolls = plot, plot.rolls
        self.clear = {near for cell, char in plot.cells.items() if char in DOORS for near in beside(cell)}
        """Cells to keep free: doorways, parking places, gates, and round whatever has been strewn."""
        self.clear.update(cell for area in (*plot.cars, *plot.gates) for cell in area.cells())
        for cell in sorted(self.clear):
            if plot[cell] in "=%o&T":
                plot.put(cell, next((plot[near] for near in beside(cell) if plot[near] in OPEN), "."))
        self.clear |= plot.kept

    def _set(self, picture: Picture, at: Cell, room: Area) -> bool:
        cells = list(Area(*at, at[0] + len(picture[0]) - 1, at[1] + len(picture) - 1).cells())
        fits = all(cell in room and cell not in self.clear and self.plot[cell] in OPEN for cell in cells)
        if fits:
            self.plot.stamp(at, picture)
        return fits

    def _pictures(self, kind: Toml, key: str) -> list[Picture]:
        return [picture.split("/") for picture in kind.get(key, ())]

    def furnish(self, room: Room) -> None:
        kind, area, rolls = room.kind, room.area, self.rolls
        width, height = size(area)
        for picture in rolls.shuffled(self._pictures(kind, "centre")):
            middle = (area.left + (width - len(picture[0])) // 2, area.top + (height - len(picture)) // 2)
            if self._set(picture, middle, inset(area)):
                break
        if choices := self._pictures(kind, "rows"):
            picture, (across, down), inner = rolls.pick(choices), kind.get("gap", (2, 1)), inset(area)
            for y in _spaced(inner.top, inner.bottom, len(picture), down):
                for x in _spaced(inner.left, inner.right, len(picture[0]), across):
                    self._set(picture, (x, y), inner)
        for picture in self._pictures(kind, "walls"):
            across, down = len(picture[0]), len(picture)
            places = rolls.shuffled(_along_walls(area, picture)) if across < width and down < height else []
            at = next((at for at in places if self._set(picture, at, area)), None)
            if at and min(width, height) < 4:
                self.clear.update(Area(at[0] - 2, at[1] - 2, at[0] + across + 1, at[1] + down + 1).cells())
        bare = width * height > CELLS_A_PIECE and all(self.plot[cell] in OPEN for cell in inset(area).cells())
        if choices := self._pictures(kind, "strewn") or CLUTTER * (bare and min(width, height) > 3):
            for _ in range(1 + width * height // CELLS_A_PIECE):
                picture, (x, y) = rolls.pick(choices), rolls.cell(area)
                if self._set(picture, (x, y), area):
                    self.clear.update(Area(x - 1, y - 1, x + len(picture[0]), y + len(picture)).cells())


def _along_walls(area: Area, picture: Picture) -> Iterator[Cell]:
    """A wide piece stands against the north or south wall, and a tall one against the east or west."""
    right, bottom = area.right - len(picture[0]) + 1, area.bottom - len(picture) + 1
    if len(picture[0]) >= len(picture):
        return ((x, y) for y in (area.top, bottom) for x in range(area.left, right + 1))
    return ((x, y) for x in (area.left, right) for y in range(area.top, bottom + 1))


def furnish(plot: Plot) -> None:
    furnisher = Furnisher(plot)
    for room in plot.rooms:
        furnisher.furnish(room)
    furnisher.clear.update(cell for room in plot.rooms for cell in inset(room.area, -1).cells())
    for place in plot.grounds:
        furnisher.furnish(place)


def label_rooms(plot: Plot) -> None:
    """A room's sign goes on its north wall, or on its south one if that is no other room's."""
    for room in plot.rooms:
        kind, area, shown = room.kind, room.area, [notice.text for notice in plot.notices]
        if fresh := [text for text in kind.get("signs", ()) if text not in shown]:
            shared = any((area.centre[0], area.bottom + 2) in other.area for other in plot.rooms)
            walls = Area(area.left, area.top - 1, area.right, area.top - 1 if shared else area.bottom + 1)
            plot.sign(plot.rolls.pick(fresh), plot.rolls.pick(kind.get("colours", ["green"])), walls)


def _stretches(plot: Plot, notice: Notice) -> Iterator[list[Cell]]:
    area, length = notice.area, len(notice.text)
    for y in range(area.top, area.bottom + 1):
        starts = range(area.left, area.right - length + 2)
        for left in sorted(starts, key=lambda x: abs(2 * x + length - 1 - area.left - area.right)):
            if all(plot.cells.get((x, y)) == "#" for x in range(left, left + length)):
                yield [(x, y) for x in range(left, left + length)]


def signs(plot: Plot) -> list[Toml]:
    """Each notice that has bare wall enough, as near the middle of its area as can be."""
    hung: list[Toml] = []
    lettered: set[Cell] = set()
    for notice in plot.notices:
        if cells := next((cells for cells in _stretches(plot, notice) if lettered.isdisjoint(cells)), None):
            hung.append({"at": list(cells[0]), "text": notice.text, "colour": notice.colour})
            lettered.update(near for cell in cells for near in beside(cell))
    return hung
