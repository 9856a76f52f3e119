"""The best throw of a fighter's first harmful grenade."""

from typing import NamedTuple

from game.analysis import attacks
from game.analysis.threat import known_enemies
from game.model.geometry import Cell
from game.model.orders import Lob
from game.model.scene import View
from game.rules import check
from game.rules.core import rolls
from game.rules.gunfire import blasts


class Throw(NamedTuple):
    order: Lob
    lands: float
    caught: list[int]
    """The one at whom it is thrown first."""

    @property
    def worth(self) -> float:
        return len(self.caught) * self.lands


def _throw(view: View, who: int, order: Lob, enemies: dict[int, Cell]) -> Throw | None:
    """None if it is refused, catches no enemy, or catches one who must be spared."""
    if check.refusal(view, who, order):
        return None
    radius = view.kit[who].weapons[order.weapon].radius
    zone, hit = blasts.zone(view, order.at, radius), blasts.caught(view, order.at, radius)
    caught = [one for one in enemies if one in hit or (one in view.contacts and enemies[one] in zone)]
    if not caught or any(view.spares(view.side, one) or attacks.is_to_live(view, one) for one in hit):
        return None
    lands = rolls.likelihood(view.rules, blasts.lob_chance(view, who, order)) / 10_000
    return Throw(order, lands, sorted(caught, key=lambda one: enemies[one] != order.at))


def best_throw(view: View, who: int, least: float) -> Throw | None:
    """On the enemy who has most others beside it, or on the mark of a cooked grenade. It lands at `least` so often."""
    weapons, enemies = view.kit[who].weapons, known_enemies(view)
    index = next((index for index in blasts.grenades(view, who) if "smoke" not in weapons[index].tags), None)
    if index is None:
        return None
    mark = view.trigger[who].toward if blasts.is_cooked(view, who) else None
    found = (_throw(view, who, Lob(index, at), enemies) for at in ([mark] if mark else enemies.values()))
    return max((each for each in found if each and each.lands >= least), key=lambda each: each.worth, default=None)
