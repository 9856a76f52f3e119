"""How each cell lies to an enemy's: whether there is a line, how long it is, and the cover at either end.

The answers are kept for as long as the ground and the vehicles stay as they are.
"""

from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import NamedTuple

from game.model.geometry import METRE, Cell, ceil_div, distance
from game.model.scene import View
from game.model.terrain import Cover
from game.rules import sight
from game.rules.cover import shelter_from
from game.rules.lines import sightlines


class Angle(NamedTuple):
    metres: int = 0
    """Rounded up; 0 where there is no line."""
    cover: Cover = Cover.NONE
    flimsy: int = 0
    their_cover: Cover = Cover.NONE
    their_flimsy: int = 0
    lit: bool = False


NO_LINE = Angle()
_shared = lru_cache(maxsize=8192)(Angle)


@lru_cache(maxsize=4096)
def _worked_out(_scenery: Hashable, _at: Cell, _aloft: bool) -> dict[Cell, Angle]:
    return {}


@lru_cache(maxsize=256)
def _screened(_scenery: Hashable, _at: Cell, _screens: Hashable) -> dict[Cell, Angle]:
    return {}


def _angle(view: View, at: Cell, cell: Cell, aloft: bool) -> Angle:
    mine, theirs = (None, None) if aloft else (shelter_from(view, cell, at), shelter_from(view, at, cell))
    return _shared(
        max(1, ceil_div(distance(at, cell), METRE)),
        *((mine.cover, mine.flimsy) if mine else (Cover.NONE, 0)),
        *((theirs.cover, theirs.flimsy) if theirs else (Cover.NONE, 0)),
        view.dark and cell in sight.lit_cells(view),
    )


def scenery(view: View) -> Hashable:
    """All that ways and cover depend on: the ground, its lights, and the vehicles on it."""
    if not (view.hulls or view.dark):
        return view.ground
    return view.ground, view.dark, view.lights, frozenset((at, view.hull[who].size) for at, who in view.hulls.items())


def angles(view: View, key: Hashable, at: Cell, cells: Sequence[Cell], *, aloft: bool = False) -> list[Angle]:
    """`key` is the view's scenery. Smoke and big vehicles come and go, so they are laid over what is kept."""
    plain = _worked_out(key, at, aloft)
    screens = None if aloft else tuple((who in view.cloud, cells) for who, cells in view.screens.items())
    known = _screened(key, at, screens) if screens else plain
    try:
        return [known[cell] for cell in cells]
    except KeyError:
        rays = sightlines(view.ground)[at]
    for cell in [cell for cell in cells if cell not in known]:
        if cell not in plain:
            joined = sight.under_sky(view, cell) if aloft else rays[cell]
            plain[cell] = _angle(view, at, cell, aloft) if joined else NO_LINE
        if screens:
            known[cell] = plain[cell] if plain[cell].metres and sight.clear(view, at, cell) else NO_LINE
    return [known[cell] for cell in cells]
