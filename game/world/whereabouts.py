"""Who is in each part of the map, so that finding those near a cell costs no more in a bigger fight."""

from collections.abc import Mapping
from itertools import product

from game.model.components import Place
from game.model.geometry import Area, Cell

BLOCK = 24
"""The cells along each side of a part."""


class Whereabouts(dict[Cell, frozenset[int]]):
    """The entities whose place is in each block. A block with no one in it has no entry."""

    def move(self, who: int, old: Place | None, new: Place | None) -> None:
        left = old and (old.at[0] // BLOCK, old.at[1] // BLOCK)
        entered = new and (new.at[0] // BLOCK, new.at[1] // BLOCK)
        if left == entered:
            return
        if left and (others := self.pop(left) - {who}):
            self[left] = others
        if entered:
            self[entered] = self.get(entered, frozenset()) | {who}

    def inside(self, area: Area, places: Mapping[int, Place]) -> list[int]:
        """In no particular order."""
        left, top, right, bottom, found = area.left, area.top, area.right, area.bottom, []
        columns, rows = range(left // BLOCK, right // BLOCK + 1), range(top // BLOCK, bottom // BLOCK + 1)
        few = len(columns) * len(rows) >= len(places)
        for members in (places,) if few else filter(None, map(self.get, product(columns, rows))):
            for who in members:
                x, y = places[who].at
                if top <= y <= bottom and left <= x <= right:
                    found.append(who)
        return found
