"""Pushing an order that has been decided on, where that plainly pays: a blow, a Drive test or an explosive."""

from game.ai.melee import blows
from game.ai.situation import Situation
from game.model.base import replace
from game.model.chance import Chance
from game.model.orders import AnyOrder, Decision, Drive, Fire, Hurl, Lob, Strike
from game.rules.core import pushing, rolls
from game.rules.gunfire import blasts, shooting
from game.rules.melee import throwing
from game.rules.vehicles import driving

SAFE_ENOUGH = 8000
"""Of 10,000 tests, how many must succeed for a push to be saved."""
LEAST_GAIN = 125
"""What a pushed blow must be worth, as a percentage of a plain one."""


def _costly_test(s: Situation, order: AnyOrder) -> Chance | None:
    """The test of an order whose failure means a skid or a wasted explosive."""
    view, who = s.view, s.who
    match order:
        case Drive():
            return driving.drive_chance(view, who, order)
        case Lob() if not view.kit[who].weapons[order.weapon].smokes:
            return blasts.lob_chance(view, who, order)
        case Hurl() if view.kit[who].weapons[order.weapon].radius:
            return throwing.hurl_chance(view, who, order)
        case Fire() if (weapon := view.weapon(who)) and weapon.radius:
            return shooting.shot_chances(view, who, order)[0]
    return None


def _pushed_blow(s: Situation, order: Strike) -> Strike | None:
    ways = [replace(order, push=True, hard=hard) for hard in (False, True)]
    best = max(ways, key=lambda way: blows.strike_worth(s.view, s.who, way))
    plain, pushed = (blows.strike_worth(s.view, s.who, way) for way in (order, best))
    return best if 100 * pushed > LEAST_GAIN * plain else None


def with_push(s: Situation, decision: Decision) -> Decision:
    order = decision.order
    pushed: AnyOrder | None = None
    if not s.knows("push") or not isinstance(order, Strike | Drive | Lob | Hurl | Fire) or order.push:
        return decision
    if isinstance(order, Strike):
        pushed = None if order.entangle or blows.spares_lives(s.view) else _pushed_blow(s, order)
    elif (chance := _costly_test(s, order)) and rolls.likelihood(s.view.rules, chance) < SAFE_ENOUGH:
        pushed = replace(order, push=True)
    if pushed is None or pushing.check_body(s.view, s.who):
        return decision
    return replace(decision, order=pushed)
