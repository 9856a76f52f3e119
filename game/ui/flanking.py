"""Getting round cover: whom a place would flank, and the best places to do it from."""

from game.model.geometry import METRE, Cell, distance
from game.model.scene import View
from game.rules import movement, paths, sight
from game.rules.cover import cover_from
from game.rules.threat import known_enemies

SECONDS_AWAY = 6
"""The longest run that is offered."""
MOST_WEIGHED = 6
"""Only so many of the nearest enemies are considered."""
IN_THE_OPEN = 12 * METRE
"""How much further it is worth running to have cover from one more enemy."""


def _bare(view: View, cell: Cell, shooter: Cell) -> bool:
    """Whether a shooter has a line to a cell, and no cover in the way."""
    return not cover_from(view, cell, shooter) and sight.clear(view, shooter, cell)


def _nearest(view: View, who: int) -> dict[int, Cell]:
    afoot = ((enemy, at) for enemy, at in known_enemies(view).items() if enemy not in view.seat)
    return dict(sorted(afoot, key=lambda pair: distance(view.at(who), pair[1]))[:MOST_WEIGHED])


def flanked_from(view: View, who: int, cell: Cell) -> list[int]:
    """The known enemies that have cover from a fighter where it stands, and would have none from this cell."""
    here = view.at(who)
    return [enemy for enemy, at in _nearest(view, who).items() if cover_from(view, at, here) and _bare(view, at, cell)]


def posts(view: View, who: int) -> list[Cell]:
    """For each enemy that is out of the fighter's line or behind cover, a place with a clear shot. Best first."""
    enemies = _nearest(view, who).values()
    hidden = [at for at in enemies if not _bare(view, at, view.at(who))]
    costs = paths.Reach(view, who, SECONDS_AWAY * movement.full_move(view, who)).costs if hidden else {}
    best = []
    for at in hidden:
        prices = (
            (cost + distance(cell, at) // 2 + IN_THE_OPEN * sum(_bare(view, cell, other) for other in enemies), cell)
            for cell, cost in costs.items()
            if distance(cell, at) > 2 * METRE and _bare(view, at, cell)
        )
        if cheapest := min(prices, default=None):
            best.append(cheapest)
    return list(dict.fromkeys(cell for _, cell in sorted(best)))
