"""Covered places that a fighter with no shot could make for, found without a search of every way."""

from collections.abc import Iterator, Sequence

import numpy as np

from game.analysis.flanking import TOO_NEAR
from game.analysis.ways import nearest_enemies
from game.model.geometry import METRE, Cell, distance, within
from game.model.scene import View
from game.rules.space import cover_map, movement, sight
from game.rules.space.cover import cover_from

SECONDS_AWAY = 3
MOST_TRIED = 300
MOST_FACED = 3
APART = 4
"""The metres between two places that are different choices."""


def _sheltered(view: View, who: int) -> list[Cell]:
    """The free cells beside cover within a few seconds' run as the crow flies, the nearest first."""
    ys, xs = np.divmod(np.flatnonzero(cover_map.shelter_bits(view)), view.ground.width)
    (x, y), most = view.at(who), SECONDS_AWAY * movement.full_move(view, who) // METRE
    away = (xs - x) ** 2 + (ys - y) ** 2
    near = np.flatnonzero(away <= most**2)
    near = near[np.argsort(away[near], kind="stable")][:MOST_TRIED]
    cells = zip(xs[near].tolist(), ys[near].tolist(), strict=True)
    return [cell for cell in cells if cell not in view.occupant and not view.ground[cell].solid]


def covered_posts(view: View, who: int, besides: Sequence[Cell]) -> Iterator[tuple[Cell, int]]:
    """Places with cover from an enemy and a better line to it than the fighter has, each apart from the others."""
    here, taken = view.at(who), list(besides)
    enemies = list(nearest_enemies(view, who).items())[:MOST_FACED]
    lined = {enemy for enemy, at in enemies if sight.clear(view, at, here)}
    for cell in _sheltered(view, who):
        for enemy, at in enemies:
            faces = cover_from(view, cell, at) and distance(cell, at) > TOO_NEAR and sight.clear(view, at, cell)
            better = faces and not (enemy in lined and cover_from(view, at, cell))
            if better and not any(within(cell, other, APART) for other in taken):
                taken.append(cell)
                yield cell, enemy
