"""Where the fog is lifted, worked out again only for those who look from somewhere new."""

from collections.abc import Hashable

import numpy as np

from game.model.geometry import Cell
from game.model.scene import View
from game.rules.space import fog, sight
from game.rules.space.cover import altitude, hull_cover
from game.rules.space.lines import Mask

MOST_BYTES = 4_000_000
"""The room for fields of view that are kept. Each takes a byte for every cell of the map."""


def _setting(view: View) -> object:
    """All that bears on every field of view."""
    hulls = {cell: hull_cover(view, vehicle) for cell, vehicle in view.hulls.items()}
    return view.ground, view.dark, view.lights, view.rules.sight, dict(view.screens), set(view.cloud), hulls


def _outlook(view: View, who: int) -> Hashable:
    """All of a looker that bears on its field of view."""
    aloft = altitude(view, who) > 0
    return view.at(who), sight.is_down(view, who), aloft, view.lens.get(who), sight.dark_hampers(view, who)


class Fog:
    """It serves any views of one map, in any order."""

    def __init__(self) -> None:
        self._setting: object = None
        self._fields: dict[Hashable, Mask] = {}
        self._outlooks: set[Hashable] | None = None
        self._mask: Mask | None = None
        self._cells: frozenset[Cell] = frozenset()

    def lifted(self, view: View) -> frozenset[Cell]:
        """The open cells that a side sees now. While they stay the same, so does the object."""
        if (setting := _setting(view)) != self._setting:
            self._setting, self._fields, self._outlooks = setting, {}, None
        lookers = {_outlook(view, who): who for who in sight.eyes(view, view.side)}
        if lookers.keys() != self._outlooks:
            mask = self._seen_by(view, lookers)
            if turned := fog.cells_of(mask if self._mask is None else mask ^ self._mask):
                self._cells = frozenset(turned) ^ self._cells
            self._outlooks, self._mask = set(lookers), mask
        return self._cells

    def _seen_by(self, view: View, lookers: dict[Hashable, int]) -> Mask:
        mask = np.zeros((view.ground.height, view.ground.width), dtype=np.bool_)
        for outlook, who in lookers.items():
            if outlook not in self._fields:
                if len(self._fields) * mask.size >= MOST_BYTES:
                    del self._fields[next(iter(self._fields))]
                self._fields[outlook] = fog.mask_of(view, who)
            mask |= self._fields[outlook]
        return mask
