"""Covered places that a fighter with no shot could make for, found without a search of every way."""

from collections.abc import Iterator, Sequence

import numpy as np

from game.analysis.flanking import TOO_NEAR
from game.analysis.ways import worth_facing
from game.model.geometry import METRE, Cell, distance, within
from game.model.scene import View
from game.rules.space import cover_map, movement, sight
from game.rules.space.cover import cover_from

SECONDS_AWAY = 4
MOST_TRIED = 400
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


def in_range(view: View, who: int, cell: Cell, at: Cell) -> bool:
    """Whether a shot from a cell would lose no more than one step to range."""
    weapon = view.weapon(who)
    return weapon is not None and within(cell, at, 2 * weapon.range)


def covered_posts(view: View, who: int, besides: Sequence[Cell], *, near: bool) -> Iterator[tuple[Cell, int]]:
    """Places with cover from an enemy and a better shot at it than the fighter has, each apart from the others.

    With `near`, only those that bring the enemy within the gun's range.
    """
    here, taken = view.at(who), list(besides)
    enemies = list(worth_facing(view, who).items())[:MOST_FACED]
    lined = {
        enemy for enemy, at in enemies if sight.clear(view, at, here) and (not near or in_range(view, who, here, at))
    }
    turned = {enemy for enemy, at in enemies if cover_from(view, here, at) and not cover_from(view, at, here)}
    enemies = [(enemy, at) for enemy, at in enemies if enemy not in lined & turned]  # No place is better than this.
    for cell in _sheltered(view, who):
        for enemy, at in enemies:
            if near and not in_range(view, who, cell, at):
                continue
            faces = cover_from(view, cell, at) and distance(cell, at) > TOO_NEAR and sight.clear(view, at, cell)
            better = faces and not (enemy in lined and cover_from(view, at, cell))
            if better and not any(within(cell, other, APART) for other in taken):
                taken.append(cell)
                yield cell, enemy
