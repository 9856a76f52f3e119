"""How each cell lies to an enemy's: whether there is a line, how long it is, and the cover at either end.

All that is one number, an angle's *code*, so that a table indexed by it gives the harm in many cells at once. Code 0
is no line. The codes are kept for the map's first cover, and patched where that has changed or a vehicle stands.
"""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from game.model.base import Data
from game.model.geometry import Cell
from game.model.scene import View
from game.model.shelf import Shelf
from game.model.terrain import Cover, Ground
from game.rules.space import cover_map, sight
from game.rules.space.bands import Band, Ints, places
from game.rules.space.caches import Differences, noted, shared
from game.rules.space.cover_map import FURTHEST, KINDS
from game.rules.space.lines import enclosure, layout, mask, outdoors, sightlines

SHAPE = (FURTHEST + 1, 2, len(KINDS), len(KINDS))
"""A code is a place in an array of this shape: metres rounded up, whether lit, the cell's cover, and the enemy's."""
METRES, _, _MINE, _THEIRS = np.indices(SHAPE).reshape(len(SHAPE), -1)
COVERED = _MINE > 0
FLANKING = (METRES > 0) & (_THEIRS == 0)
BARE = (METRES > 0) & ~COVERED
"""By code: the cell has cover; it has a line, and the enemy no cover; it has a line, and no cover itself."""
_UNCOVERED = np.arange(len(METRES)) - _MINE * len(KINDS)

Screens = tuple[frozenset[Cell], ...]

_PATCHED_BYTES, _PATCHED_BYTES_A_CELL = 400_000, 100
"""The patched fields of one map may take the sum of these."""
_PASSING_BYTES = 400_000
"""The same for those of one ground that are screened or seen from the air."""
_MOST_NOTES = 4096
_LYING_LOW = WeakKeyDictionary[Band, Band]()


class Angle(Data, frozen=True):
    code: int
    cover: Cover
    their_cover: Cover


@cache
def angle_of(code: int) -> Angle:
    return Angle(code, KINDS[_MINE[code]][0], KINDS[_THEIRS[code]][0])


@cache
def _by_range() -> Ints:
    """The part of a code that the metres make, indexed [dy, dx]. Offsets below 0 count from the end."""
    offsets = np.roll(np.arange(-FURTHEST, FURTHEST + 1), -FURTHEST)
    metres = np.ceil(np.sqrt(offsets[:, None] ** 2 + offsets**2)).astype(np.int64).clip(1, FURTHEST)
    codes: Ints = 2 * metres * len(KINDS) ** 2
    return codes


class _Seen(NamedTuple):
    """A field as it is kept: only the cells that have a line, which down a long street are few of those in its rows."""

    first: int
    offsets: NDArray[np.unsignedinteger[Any]]
    """The place of each, counted from `first`, which is just before them all."""
    codes: NDArray[np.uint16]

    def size(self) -> int:
        return self.offsets.nbytes + self.codes.nbytes

    def spread_out(self) -> NDArray[np.uint16]:
        values = np.zeros(self.offsets.item(-1) + 2, dtype=np.uint16)
        values.put(self.offsets, self.codes)
        return values


_NOTHING = _Seen(0, np.zeros(1, dtype=np.uint16), np.zeros(1, dtype=np.uint16))


Patch = frozenset[tuple[int, int]]
"""The places whose shelter is not what it first was, each with its bits."""


@dataclass(slots=True)
class _Patched:
    field: Band
    patch: Patch
    """The last for which it is known to be right."""


class TerrainCache:
    """The lie of the land: one ground, with its lights and the vehicles on it."""

    def __init__(self, view: View, hulls: Differences) -> None:
        self.ground, self.width = view.ground.changed(()), view.ground.width
        """A twin, since the ground itself keeps this."""
        self.hulls = hulls
        """The cells of vehicles, each with its Size."""
        self.shelters = cover_map.shelter_bits(view)
        self.floor = ~mask(view.ground, lambda terrain: terrain.cover).ravel()
        """Where a fighter might stop."""
        self.floor[places(view.hulls, self.width)] = False
        self._lit = sight.lit_map(view).ravel()
        self._lighting = layout(view.ground), view.dark and view.lights
        self._first = cover_map.first_bits(view.ground)
        self._changed = np.flatnonzero(self.shelters != self._first)
        self._rows, self._columns = np.divmod(self._changed, self.width)
        self._patch: Patch = frozenset(zip(self._changed.tolist(), self.shelters[self._changed].tolist(), strict=True))
        self._unlike: dict[Patch, set[int]] = {}
        most = _PATCHED_BYTES + _PATCHED_BYTES_A_CELL * len(self.floor)
        self._fields = shared(view.ground, (_Patched, self._lighting), lambda: Shelf(most), lambda _: most)
        """Shared by every ground with these walls, since a change of cover matters only to the fields that see it."""
        self._passing = Shelf(_PASSING_BYTES)
        self.notes: dict[Hashable, Any] = {}
        """Whatever else the tactics work out from the scenery alone."""

    def field(self, at: Cell) -> Band:
        """The code of every cell within FURTHEST of an enemy."""
        kept: _Patched | None = self._fields.get(at)
        if kept is not None and (kept.patch is self._patch or self._still_holds(kept, at)):
            return kept.field
        field = self._patched(at)
        self._fields.keep(at, _Patched(field, self._patch), field.values.nbytes)
        return field

    def _still_holds(self, kept: _Patched, at: Cell) -> bool:
        if kept.patch not in self._unlike:
            self._unlike[kept.patch] = {place for place, _ in kept.patch ^ self._patch}
        unlike, first, codes = self._unlike[kept.patch], kept.field.first, kept.field.numbers
        if at[1] * self.width + at[0] in unlike:
            return False
        end = first + len(codes)
        for place in unlike:
            if first <= place < end and codes[place - first]:
                return False
        kept.patch = self._patch
        return True

    def from_above(self, at: Cell) -> Band:
        """The field of an enemy in the air."""
        found: Band | None = self._passing.get(at)
        if found is None:
            key = TerrainCache, self._lighting, at, enclosure(self.ground)
            kept = shared(self.ground, key, lambda: self._work_out(at, aloft=True), _Seen.size)
            found = Band(kept.spread_out(), kept.first, self.width)
            self._passing.keep(at, found, found.values.nbytes)
        return found

    def _patched(self, at: Cell) -> Band:
        key = TerrainCache, self._lighting, at, self.shelters.item(at[1] * self.width + at[0])
        kept = shared(self.ground, key, lambda: self._work_out(at, aloft=False), _Seen.size)
        values = kept.spread_out()
        if not len(self._changed):
            return Band(values, kept.first, self.width)
        codes = values.take(self._changed - kept.first, mode="clip")
        if len(seen := codes.nonzero()[0]):
            cells = self._changed[seen]
            kinds = cover_map.kinds_from(self.shelters[cells], at[0] - self._columns[seen], at[1] - self._rows[seen])
            values[cells - kept.first] = _UNCOVERED[codes[seen]] + kinds * len(KINDS)
        return Band(values, kept.first, self.width)

    def screened(self, at: Cell, screens: Screens) -> Band:
        """A field, less what smoke and big vehicles hide. Those come and go, so they are laid over what is kept."""
        found: Band | None = self._passing.get((at, screens))
        if found is None:
            found = self._screen(at, screens)
            self._passing.keep((at, screens), found, found.values.nbytes)
        return found

    def _screen(self, at: Cell, screens: Screens) -> Band:
        plain, lines, width = self.field(at), sightlines(self.ground), self.width
        hiding = [cells for cells in screens if np.count_nonzero(plain.take(_places(cells, width)))]
        if not hiding:
            return plain
        area = lines.around(at, FURTHEST)
        seen = np.zeros((area.bottom - area.top + 3, width), dtype=np.bool_)
        seen[1:-1, area.left : area.right + 1] = lines.shadowcast(at, area, chain(*hiding))
        start = plain.first - (area.top - 1) * width
        return Band(plain.values * seen.ravel()[start : start + len(plain.values)], plain.first, width)

    def _work_out(self, at: Cell, *, aloft: bool) -> _Seen:
        """With the enemy's cover as it is, and that of the other cells as it first was."""
        lines, width = sightlines(self.ground), self.width
        area = lines.around(at, FURTHEST) if aloft else lines.outlook(at, FURTHEST)
        seen = outdoors(self.ground)[area.window] if aloft else lines.view(at, area)
        rows, columns = seen.nonzero()
        if not len(rows):
            return _NOTHING
        cells = rows * width + columns + (area.top * width + area.left)
        dx, dy = columns + (area.left - at[0]), rows + (area.top - at[1])
        codes = _by_range()[dy, dx] + self._lit[cells] * len(KINDS) ** 2
        if not aloft:
            codes += cover_map.kinds_from(self._first[cells], -dx, -dy) * len(KINDS)
            codes += cover_map.kinds_from(self.shelters.item(at[1] * width + at[0]), dx, dy)
        first = cells.item(0) - 1
        offsets = (cells - first).astype(np.uint16 if cells.item(-1) - first < 2**16 else np.uint32)
        return _Seen(first, offsets, codes.astype(np.uint16))


@noted
def _kept(_ground: Ground, _lights: Hashable, _hulls: Differences) -> list[TerrainCache]:
    return []


def terrain_cache_of(view: View) -> TerrainCache:
    hulls = frozenset([(at, view.hull[who].size) for at, who in view.hulls.items()])
    kept = _kept(view.ground, view.dark and view.lights, hulls)
    if not kept:
        kept.append(TerrainCache(view, hulls))
    elif len(kept[0].notes) > _MOST_NOTES:
        kept[0].notes.clear()
    return kept[0]


@lru_cache(maxsize=64)
def _places(cells: frozenset[Cell], width: int) -> Ints:
    return places(cells, width)


def lying_low(field: Band) -> Band:
    """The field of an enemy that cannot get up, and so will never show above its cover."""
    if field not in _LYING_LOW:
        _LYING_LOW[field] = Band(field.values * FLANKING.take(field.values), field.first, field.width)
    return _LYING_LOW[field]
