"""Shooting at a crowd that cannot shoot back, when cover is no use and every round counts."""

from game.ai.gunfire.blasts import endangers, harmful_grenades
from game.ai.melee import blows
from game.ai.situation import Foe, Situation
from game.model.gear import Weapon
from game.model.geometry import METRE, Cell, neighbours, within
from game.model.orders import Decision, Fire, Lob, Spray, Wait
from game.rules.core import rolls
from game.rules.gunfire import shooting, suppression

CROWD = 8
"""How many of the enemy it takes, the fallen among them."""
KNOT = 3
"""How many must stand in 3 x 3 cells to be worth a grenade."""
MOST_MARKS = 24
GOOD_ODDS = 4000
"""Of 10,000 shots, how many must hit for a scarce round to be spent."""
LEAST_ODDS = 500
"""The same, for any round."""
SPRAY = 10
TOO_CLOSE = 6 * METRE


def _thickest(s: Situation, metres: int, clearance: int) -> tuple[int, Cell]:
    """The place within a range, and clear of friends, with the most enemies on or next to it; and how many."""
    view = s.view
    cells = {foe.at for foe in s.known if foe.seen}
    friends = [view.at(who) for who in s.living]
    marks = [foe.at for foe in s.known[:MOST_MARKS] if foe.seen and foe.away <= metres * METRE]
    safe = (at for at in marks if not any(within(at, friend, clearance) for friend in friends))
    counted = ((1 + len(cells.intersection(neighbours(at))), at) for at in safe)
    return max(counted, key=lambda pair: pair[0], default=(0, s.here))


def _lob(s: Situation) -> Decision | None:
    for index, weapon in harmful_grenades(s):
        if "explosive" in weapon.tags:
            count, at = _thickest(s, 5 * weapon.range // 2, 2 * weapon.radius + 2)
            # It goes off a second later, by when they have come on.
            ahead = ((3 * at[0] + s.here[0]) // 4, (3 * at[1] + s.here[1]) // 4)
            if count < KNOT or endangers(s, ahead, weapon.radius):
                return None
            return s.decide(Lob(index, ahead), "a grenade in their path", since=s.second)
    return None


def _sweep(s: Situation, gun: Weapon) -> Decision | None:
    """Rounds are kept for a knot of the enemy: a rotary gun's until they are near, and another's for a thicker one."""
    rounds = max(SPRAY, shooting.shortest_burst(s.view.rules, gun))
    count, at = _thickest(s, gun.range, 2)
    least = KNOT + (s.targets[0].away > 2 * TOO_CLOSE) if gun.rotary else 2 * KNOT
    if count < least or len(suppression.sprayed(s.view, s.who, at, rounds)) < least:
        return None
    return s.decide(Spray(at, rounds), f"{count} of them in a knot", aim="fire", since=s.second)


def _pick_off(s: Situation, gun: Weapon, foes: list[Foe]) -> Decision | None:
    view, scarce = s.view, s.view.load(s.who).spare is not None
    for foe in foes:
        pressed = foe.away <= TOO_CLOSE
        orders = [Fire(foe.who, "double"), Fire(foe.who)]
        if gun.rotary:
            orders = [Fire(foe.who, "burst", gun.burst)] * (foe.away <= 2 * TOO_CLOSE)
        for order in (order for order in orders if not shooting.check_fire(view, s.who, order)):
            worst = rolls.likelihood(view.rules, shooting.shot_chances(view, s.who, order)[-1])
            if worst >= GOOD_ODDS or (worst >= LEAST_ODDS and order.mode != "double" and (pressed or not scarce)):
                return s.decide(order, "the nearest of the crowd", aim="fire", since=s.second)
    return None


def repel(s: Situation) -> Decision | None:
    view, gun = s.view, s.gun
    if gun is None or gun.radius or s.who in view.seat:
        return None
    enemies = view.enemies(view.side)
    for who in enemies:
        if blows.shoots(view, who):
            return None
    if not enemies or sum(view.hostile(view.side, who) for who in view.body) < CROWD:
        return None
    if not s.armed or not s.may(Fire) or s.here in s.perils or blows.spares_lives(view):
        return None
    if up := s.rise("up: they have no guns"):
        return up
    if not s.targets:
        return None
    decision = _lob(s) or (_sweep(s, gun) if gun.burst else None) or _pick_off(s, gun, s.targets[:3])
    if decision is None and any(view.stance[foe.who].spent for foe in s.targets):
        return s.decide(Wait(), "saving rounds until they are closer", since=s.second)
    return decision or (s.decide(Wait(), "waiting for them to come") if s.idle <= s.profile.patience else None)
