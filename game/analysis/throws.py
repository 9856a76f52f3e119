"""The best throw of a fighter's first harmful grenade."""

from typing import NamedTuple

from game.analysis import attacks
from game.analysis.remembered import LATELY
from game.analysis.threat import known_enemies
from game.model.geometry import Cell
from game.model.orders import Lob
from game.model.scene import View
from game.rules import check
from game.rules.core import rolls
from game.rules.gunfire import blasts


class Catch(NamedTuple):
    order: Lob
    lands: float
    caught: list[int]
    """The enemies in its blast. The first is the one at whom it is thrown."""

    @property
    def worth(self) -> float:
        return len(self.caught) * self.lands


def _at_best(view: View, who: int, order: Lob, enemies: dict[int, Cell]) -> Catch:
    """The most that a throw could catch, which is quick to count: every enemy in its blast, and every rider."""
    zone = set(blasts.zone(view, order.at, view.kit[who].weapons[order.weapon].radius))
    lands = rolls.likelihood(view.rules, blasts.lob_chance(view, who, order)) / 10_000
    return Catch(order, lands, [one for one, at in enemies.items() if at in zone or one in view.seat])


def _in_fact(view: View, who: int, throw: Catch, enemies: dict[int, Cell]) -> Catch | None:
    """The throw with only those whom it would really catch. None if that is no enemy, or one who must be spared."""
    at, radius = throw.order.at, view.kit[who].weapons[throw.order.weapon].radius
    zone, hit = blasts.zone(view, at, radius), blasts.caught(view, at, radius)
    caught = [one for one in throw.caught if one in hit or (one in view.contacts and enemies[one] in zone)]
    if not caught or any(view.spares(view.side, one) for one in hit):
        return None
    if any(attacks.is_to_live(view, one) for one in (*hit, *caught)):
        return None
    return throw._replace(caught=sorted(caught, key=lambda one: enemies[one] != at))


def live_mark(view: View, who: int, index: int) -> Cell | None:
    """The mark of a cooked grenade, unless it would now catch no known enemy and a throw elsewhere could."""
    mark = view.trigger[who].toward if blasts.is_cooked(view, who) else None
    if mark is None:
        return None
    places, zone = known_enemies(view).values(), blasts.zone(view, mark, view.kit[who].weapons[index].radius)
    if set(zone).isdisjoint(places) and any(check.refusal(view, who, Lob(index, at)) is None for at in places):
        return None
    return mark


def marks(view: View) -> dict[int, Cell]:
    """The enemies who are placed surely enough to spend a grenade on."""
    old = {one for one, contact in view.contacts.items() if view.clock.second - contact.second > LATELY}
    return {one: at for one, at in known_enemies(view).items() if one not in old}


def best_throw(view: View, who: int, least: float) -> Catch | None:
    """A throw at a cooked grenade's mark if that catches anyone, or else at the enemy with most others beside it.

    Its chance to land on the mark must be at least `least`.
    """
    weapons, enemies = view.kit[who].weapons, marks(view)
    index = next((index for index in blasts.grenades(view, who) if not weapons[index].smokes), None)
    if index is None:
        return None
    mark = live_mark(view, who, index)
    orders = (Lob(index, at) for at in ([mark] if mark else enemies.values()))
    hopes = (_at_best(view, who, order, enemies) for order in orders if check.refusal(view, who, order) is None)
    best: Catch | None = None
    for hope in sorted((each for each in hopes if each.lands >= least), key=lambda each: -each.worth):
        if best and hope.worth <= best.worth:
            break
        if (throw := _in_fact(view, who, hope, enemies)) and (best is None or throw.worth > best.worth):
            best = throw
    return best
