"""Choosing what each cell is, so that the cells join what the drawing joins and part what it parts.

Each cell shows one of its pieces, or else is wall. Two cells side by side may both show a piece only if those pieces
are joined within the two cells, so nothing leaks. Where that loses a way, cells are opened along it and the wall moves
into the cells beside them. The game allows no step across a wall's corner, so only steps across a side count.
"""

from collections.abc import Collection, Iterator
from heapq import heappop, heappush
from itertools import combinations

from game.content.importers.drawing import Pieces, flood, groups
from game.content.importers.tracing import Point, point_at
from game.model.geometry import Cell, beside
from game.model.terrain import DOOR, FLOOR, WALL, WINDOW

PASSING = (FLOOR.char, FLOOR.char + DOOR.char, FLOOR.char + WINDOW.char, FLOOR.char + DOOR.char + WINDOW.char)
"""What one may pass through. The cells must agree with the drawing for each of these."""
DETOUR = 8
"""A way is lost if the cells make it this many steps longer."""
NOOK = 2
"""Somewhere to stand is lost if it is more than this many pieces from any that is shown."""
OPENING, WALLING = 3, 4
"""What it costs, in steps, to open a cell and to wall one up."""


class Fitting:
    def __init__(self, pieces: Pieces) -> None:
        self.pieces = pieces
        self.shown: dict[Cell, int] = {}
        self._kept: set[Cell] = set()
        """Cells on a way that had to be opened, which no other may take."""
        self._passing = [chars for chars in PASSING if set(chars) <= set(pieces.char)]
        self._trace()
        kept = -1
        while kept < len(self._kept):
            kept = len(self._kept)
            self._open_nooks()
            for chars in self._passing:
                for way in sorted(self._hidden_ways(chars), key=len):
                    self._restore(way)
        self._show_spare_portals()
        self.cut_off = self._settle()
        """A cell for each place that the drawing joins to the rest and the cells do not."""

    def _trace(self) -> None:
        pieces = self.pieces
        drawn = {
            cell: char
            for char, lines in pieces.drawing.lines.items()
            for line in lines
            for cell in pieces.crossed(line)
        }
        for cell in sorted(pieces.within, key=drawn.__contains__):
            fitting = [piece for piece in pieces.within[cell] if pieces.char[piece] == drawn.get(cell, FLOOR.char)]
            if fitting and not self._clashes(piece := max(fitting, key=pieces.area.__getitem__)):
                self.shown[cell] = piece

    def _is_shown(self, piece: int) -> bool:
        return self.shown.get(self.pieces.cell[piece]) == piece

    def _joined(self, one: int, other: int) -> bool:
        """Whether the pieces of two cells side by side are joined within those cells."""
        cell, char, touching = self.pieces.cell, self.pieces.char, self.pieces.touching
        if other in touching[one]:
            return True
        cells, chars = (cell[one], cell[other]), (FLOOR.char, char[one], char[other])
        return other in flood(one, lambda at: (to for to in touching[at] if cell[to] in cells and char[to] in chars))

    def _at_odds(self, one: int, other: int) -> bool:
        here, there = self.pieces.cell[one], self.pieces.cell[other]
        return one != other if here == there else there in beside(here) and not self._joined(one, other)

    def _steps(self, piece: int) -> list[int]:
        return [self.shown[cell] for cell in beside(self.pieces.cell[piece]) if cell in self.shown]

    def _clashes(self, piece: int) -> list[Cell]:
        """The cells that must give up what they show if this piece is to be shown."""
        cell = self.pieces.cell[piece]
        own = [cell] if self.shown.get(cell, piece) != piece else []
        return own + [self.pieces.cell[other] for other in self._steps(piece) if not self._joined(piece, other)]

    def _show(self, piece: int) -> None:
        for cell in self._clashes(piece):
            del self.shown[cell]
        self.shown[self.pieces.cell[piece]] = piece
        self._kept.add(self.pieces.cell[piece])

    def _open_nooks(self) -> None:
        """Give a cell to each closet or blind alley that has none."""
        pieces = self.pieces
        hidden = [piece for piece in pieces.roomy if not self._is_shown(piece)]
        for piece in sorted(hidden, key=lambda piece: (-pieces.area[piece], piece)):
            near = {piece}
            for _ in range(NOOK):
                near |= {other for one in near for other in pieces.alike(one)}
            if not any(map(self._is_shown, near)) and self._kept.isdisjoint(self._clashes(piece)):
                self._show(piece)

    def _hidden_ways(self, chars: str) -> Iterator[list[int]]:
        """The short ways from one shown piece to another through pieces that are not shown."""
        touching, char = self.pieces.touching, self.pieces.char
        shown = {piece for piece in self.shown.values() if char[piece] in chars}
        queue = sorted(piece for piece in shown if not shown.issuperset(touching[piece]))
        ways, found = {piece: [piece] for piece in queue}, set()
        for here in queue:
            for other in touching[here]:
                if char[other] not in chars or other in shown:
                    continue
                if other not in ways:
                    ways[other] = [*ways[here], other]
                    queue.append(other)
                elif ways[here][0] != ways[other][0]:
                    way = ways[here] + ways[other][::-1]
                    key = frozenset((way[0], way[-1])), self._portals(way)
                    if key not in found and (key[1] or chars == FLOOR.char):
                        found.add(key)
                        yield way

    def _portals(self, way: list[int]) -> frozenset[int]:
        return frozenset(self.pieces.portal[piece] for piece in way if piece in self.pieces.portal)

    def _restore(self, way: list[int]) -> None:
        """See that the ends of a way are joined nearby, through no door or window but its own."""
        start, goal, portals = way[0], way[-1], {None, *self._portals(way)}
        if not (self._is_shown(start) and self._is_shown(goal)):
            return
        ring, seen = {start}, {start}
        for _ in range(len(way) + DETOUR):
            ring = {to for at in ring for to in self._steps(at) if self.pieces.portal.get(to) in portals} - seen
            if goal in ring:
                return
            seen |= ring
        opened = self._cheapest(start, goal, portals, (len(way) + DETOUR) * (1 + OPENING + WALLING))
        if not any(self._at_odds(*pair) for pair in combinations(opened, 2)):
            for piece in opened:
                self._show(piece)

    def _cheapest(self, start: int, goal: int, portals: Collection[int | None], most: int) -> tuple[int, ...]:
        """The pieces to show so as to join two with least change; none if it cannot be done."""
        pieces, done = self.pieces, set()
        frontier: list[tuple[int, tuple[int, ...]]] = [(0, (start,))]
        while frontier:
            cost, way = heappop(frontier)
            if (here := way[-1]) == goal:
                return way
            if here in done or cost > most:
                continue
            done.add(here)
            for piece in (piece for cell in beside(pieces.cell[here]) for piece in pieces.within.get(cell, ())):
                if piece in done or pieces.portal.get(piece) not in portals or not self._joined(here, piece):
                    continue
                clashes = self._clashes(piece)
                if self._kept.isdisjoint(clashes) and not any(self._at_odds(piece, at) for at in (goal, *way[-8:])):
                    change = 0 if self._is_shown(piece) else OPENING + WALLING * len(clashes)
                    heappush(frontier, (cost + 1 + change, (*way, piece)))
        return ()

    def _shown_portals(self) -> set[int]:
        return {portal for piece, portal in self.pieces.portal.items() if self._is_shown(piece)}

    def _show_spare_portals(self) -> None:
        """A door or window beside another way through is not needed, but is shown where that moves nothing."""
        shown = self._shown_portals()
        for piece, portal in self.pieces.portal.items():
            cell = self.pieces.cell[piece]
            north, east, south, west = (side in self.shown for side in beside(cell))
            if portal not in shown and ((north and south) or (east and west)) and not self._clashes(piece):
                self._show(piece)
                shown.add(portal)

    def _parts(self, chars: str) -> Iterator[tuple[list[int], list[list[int]]]]:
        """Each space of the drawing, with the parts into which its shown pieces fall, the largest first."""
        char, touching = self.pieces.char, self.pieces.touching
        for space in groups(sorted(self.pieces.roomy), lambda at: [to for to in touching[at] if char[to] in chars]):
            shown = [piece for piece in space if char[piece] == FLOOR.char and self._is_shown(piece)]
            parts = groups(shown, lambda at: [to for to in self._steps(at) if char[to] in chars])
            yield space, sorted(parts, key=len, reverse=True)

    def _settle(self) -> list[Cell]:
        """Wall up stray slivers, and find the places that are still cut off."""
        pieces, cut_off = self.pieces, set[Cell]()
        for part in list(groups(self.shown.values(), self._steps)):
            if pieces.roomy.isdisjoint(part):
                for piece in part:
                    del self.shown[pieces.cell[piece]]
        for chars in self._passing:
            for space, parts in self._parts(chars):
                lost = [min(part) for part in parts[1:] if not pieces.roomy.isdisjoint(part)] if parts else space[:1]
                cut_off.update(pieces.cell[piece] for piece in lost)
        return sorted(cut_off)

    def unfitted_portals(self) -> list[Cell]:
        """Where there are doors or windows that no cell shows."""
        pieces, shown, unfitted = self.pieces, self._shown_portals(), []
        for line in pieces.drawing.lines[DOOR.char] + pieces.drawing.lines[WINDOW.char]:
            middle = point_at(line, 0.5)
            if shown.isdisjoint(pieces.portal.get(piece) for piece in pieces.near(middle, 3)):
                x, y = pieces.in_cells(middle)
                unfitted.append((int(x), int(y)))
        return unfitted

    def floor_near(self, point: Point) -> Cell | None:
        """The cell of floor that stands for a point, on the point's own side of any wall."""
        pieces = self.pieces
        ring = [piece for piece in pieces.near(point, 2) if pieces.char[piece] == FLOOR.char][:1]
        for _ in range(NOOK + 2):
            for piece in filter(self._is_shown, ring):
                return pieces.cell[piece]
            ring = [other for piece in ring for other in pieces.alike(piece)]
        return None

    def rows(self) -> list[str]:
        chars = {cell: self.pieces.char[piece] for cell, piece in self.shown.items()}
        return [
            "".join(chars.get((x, y), WALL.char) for x in range(self.pieces.width)) for y in range(self.pieces.height)
        ]
