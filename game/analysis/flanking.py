"""Getting round cover: whom a place would flank, and the best places to shoot from."""

from typing import NamedTuple

from game.analysis.ways import Ways, nearest_enemies
from game.model.geometry import METRE, Cell, distance
from game.model.scene import View
from game.rules.space import sight
from game.rules.space.cover import cover_from

STAY = 8 * METRE
"""Stopping in a place is as dangerous as going this far through such places."""
TOO_NEAR = 2 * METRE


class FiringPost(NamedTuple):
    price: int
    at: Cell
    enemy: int


def bare(view: View, cell: Cell, shooter: Cell) -> bool:
    """Whether a shooter has a line to a cell, and no cover in the way."""
    return not cover_from(view, cell, shooter) and sight.clear(view, shooter, cell)


def flanked_from(view: View, who: int, cell: Cell) -> list[int]:
    """The known enemies that have cover from a fighter where it stands, and would have none from this cell."""
    here, enemies = view.at(who), nearest_enemies(view, who).items()
    return [enemy for enemy, at in enemies if cover_from(view, at, here) and bare(view, at, cell)]


def best_post(ways: Ways, enemies: dict[int, Cell], *, covered: int | None = None) -> FiringPost | None:
    """The best place with a clear shot at one of these.

    `covered` is added to the price of a place from which the enemy has cover. Without it, no such place will do.
    """
    view, best = ways.view, None
    for cell, price in ways.cheapest_first() if enemies else ():
        if best and price >= best.price:
            break
        for enemy, at in enemies.items() if price else ():
            away = distance(cell, at)
            least = price + STAY * ways.danger(cell) + away
            if away > TOO_NEAR and not (best and least >= best.price) and sight.clear(view, at, cell):
                extra = covered if cover_from(view, at, cell) else 0
                if extra is not None and not (best and least + extra >= best.price):
                    best = FiringPost(least + extra, cell, enemy)
    return best


def posts(ways: Ways) -> list[Cell]:
    """For each enemy that is out of the fighter's line or behind cover, a place with a clear shot. Best first."""
    view, here = ways.view, ways.view.at(ways.who)
    hidden = ({enemy: at} for enemy, at in nearest_enemies(view, ways.who).items() if not bare(view, at, here))
    return list(dict.fromkeys(post.at for post in sorted(filter(None, (best_post(ways, one) for one in hidden)))))
