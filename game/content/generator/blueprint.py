"""Turning an arrangement's diagram into rooms of some size."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from game.content.generator.brief import Toml
from game.content.generator.plot import Room, bounds, inset
from game.content.generator.rolls import Rolls
from game.content.generator.stagger import staggered, stretches
from game.model.assets import asset
from game.model.geometry import Area, Cell

FRONT, PRIZE, GROUNDS, UPRIGHT = "E*.|"
LEAST, LEAST_HEWN = (6, 5), (8, 7)
"""The least from one wall to the next, across and down."""


def _cuts(rolls: Rolls, breadths: Sequence[int], total: int, least: int) -> list[int]:
    """Where the walls fall. A passage has its breadth, and the other rows or columns share the rest unevenly."""
    pitches = [breadth + 1 if breadth else least for breadth in breadths]
    takers = [index for index, breadth in enumerate(breadths) if not breadth for _ in range(rolls.between(1, 3))]
    for _ in range(total - sum(pitches)):
        pitches[rolls.pick(takers)] += 1
    return list(accumulate(pitches, initial=0))


def _blocks(diagram: Sequence[str]) -> Iterator[tuple[str, Area]]:
    """The diagram as rectangles of one letter each."""
    left = {(x, y): letter for y, row in enumerate(diagram) for x, letter in enumerate(row)}
    while left:
        (x, y), letter = next(iter(left.items()))
        right, bottom = x, y
        while left.get((right + 1, y)) == letter:
            right += 1
        while all(left.get((column, bottom + 1)) == letter for column in range(x, right + 1)):
            bottom += 1
        for cell in (block := Area(x, y, right, bottom)).cells():
            del left[cell]
        yield letter, block


def _divided(rolls: Rolls, walls: Area, least: Cell) -> list[Area]:
    """An outline cut until no part could hold two rooms."""
    left, top, right, bottom = walls.left, walls.top, walls.right, walls.bottom
    if right - left >= 2 * least[0]:
        x = rolls.between(left + least[0], right - least[0])
        halves = Area(left, top, x, bottom), Area(x, top, right, bottom)
    elif bottom - top >= 2 * least[1]:
        y = rolls.between(top + least[1], bottom - least[1])
        halves = Area(left, top, right, y), Area(left, y, right, bottom)
    else:
        return [walls]
    return [part for half in halves for part in _divided(rolls, half, least)]


class Blueprint:
    """The rooms of a site, before anything is drawn. Neighbours share the wall between them."""

    def __init__(self, rolls: Rolls, style: Toml, arrangement: str, corner: Cell, extent: Cell) -> None:
        self.rolls, self.style = rolls, style
        self._decks: dict[str, list[str]] = {}
        diagram: list[str] = style["arrangements"][arrangement].split("/")
        if rolls.chance(50):
            diagram = [row[::-1] for row in diagram]
        least = LEAST_HEWN if "hewn" in style else LEAST
        columns = [self._breadth(UPRIGHT) if UPRIGHT in column else 0 for column in zip(*diagram, strict=True)]
        rows = [max(self._breadth(letter) for letter in row if letter != UPRIGHT) for row in diagram]
        xs, ys = _cuts(rolls, columns, extent[0], least[0]), _cuts(rolls, rows, extent[1], least[1])
        rooms: list[Room] = []
        gaps, lettered = [], {}
        for letter, block in _blocks(diagram):
            walls = Area(xs[block.left], ys[block.top], xs[block.right + 1], ys[block.bottom + 1])
            if letter == GROUNDS:
                gaps.append(inset(walls))
            elif isinstance(purpose := style["rooms"][letter], str):
                lettered[letter] = len(rooms)
                rooms.append(Room(purpose, inset(walls)))
            else:
                rooms += [Room(self._deal(letter), inset(part)) for part in _divided(rolls, walls, least)]
        for index, room in enumerate(rooms[:]):
            if room.walled and "breadth" in room.kind:
                rooms[index], *more = stretches(room, rooms)
                rooms += more
        rooms = staggered(rolls, rooms, lettered[FRONT], least)
        whole = inset(bounds([room.area for room in rooms]), -1)

        def placed(area: Area) -> Area:
            across, down = corner[0] - whole.left, corner[1] - whole.top
            return Area(area.left + across, area.top + down, area.right + across, area.bottom + down)

        self.shell, self.rooms = placed(whole), [Room(purpose, placed(area)) for purpose, area in rooms]
        self.gaps = list(map(placed, gaps))
        """The parts of the shell that are left to the grounds."""
        self.front, self.prize = self.rooms[lettered[FRONT]], self.rooms[lettered[PRIZE]]

    def _breadth(self, letter: str) -> int:
        purpose = self.style["rooms"].get(letter)
        return int(asset("sites.toml")["room"][purpose].get("breadth", 0)) if isinstance(purpose, str) else 0

    def _deal(self, letter: str) -> str:
        """No purpose comes twice until all of its list have come."""
        if not self._decks.get(letter):
            self._decks[letter] = self.rolls.shuffled(self.style["rooms"][letter])
        return self._decks[letter].pop()
