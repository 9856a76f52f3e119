"""Choosing a target and a fire mode by the true odds, and when to aim, watch or spray instead."""

from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from game.ai import exposure
from game.ai.situation import FRESH, Foe, Situation
from game.model.gear import Weapon
from game.model.geometry import METRE, Cell
from game.model.orders import Aim, Decision, Fire, Spray, Watch
from game.rules import blasts, damage, odds, recoil, rolls, rotary, shooting, suppression
from game.rules.cover import altitude, shelter_against, shelter_from

WORTHWHILE = 50
"""A shot worth less than this, in hundredths of a point, does not keep a fighter from growing restless."""
BURSTS = (3, 6, 10, 20)
FRIEND_PINNED = 250
VEHICLE = 70
"""What harm to a vehicle is worth, as a percentage of the same harm to a fighter."""
AIM_PAYS = 200
"""Aiming costs a second's fire, so the shot after it must be worth this percentage of the shot now."""


class Shot(NamedTuple):
    worth: int
    order: Fire
    foe: Foe
    aimed: int
    """What the best shot at the same enemy would be worth after a second's aim."""


class Hold(NamedTuple):
    """All about a shooter and its gun that decides what each way of firing would do."""

    gun: Weapon
    recoil: int
    control: int
    spun: bool
    orders: tuple[Fire, ...]


@lru_cache(maxsize=256)
def _orders(gun: Weapon, loaded: int, longest: int, spun: bool) -> tuple[Fire, ...]:
    """The ways of firing worth a thought, at no one yet."""
    least = shooting.shortest_burst(gun)
    lengths = sorted({max(least, min(rounds, longest)) for rounds in BURSTS}) if longest else []
    bursts = [Fire(0, "burst", rounds, steady) for rounds in lengths for steady in (False, True)[: 1 + spun]]
    if gun.rotary or "salvo" in gun.tags:
        return tuple(bursts)
    return (Fire(0), *[Fire(0, "double")] * (loaded > 1 and "slow" not in gun.tags), *bursts)


def _hold(s: Situation, gun: Weapon) -> Hold:
    view, who = s.view, s.who
    spun = rotary.spun_up(view, who)
    orders = _orders(gun, min(2, view.load(who).rounds), shooting.longest_burst(view, who), spun)
    return Hold(gun, view.trigger[who].recoil, recoil.control(view, who, gun), spun, orders)


@lru_cache(maxsize=16_384)
def _damages(hold: Hold, chance: int, edge: int, aim: int, guard: odds.Guard) -> tuple[int, ...]:
    """The mean damage of each of the orders, given the plain chance and the seconds of aim."""
    gun, found = hold.gun, []
    for order in hold.orders:
        shots = _shot_terms(gun, order, hold.recoil, hold.control, aim, spun=hold.spun)
        hits = sum(odds.mean_hits(chance + sum(terms.values()), edge, order.rounds or 1) for terms in shots)
        blow = damage.blow_of(gun, doubled=hold.spun and not order.steady)
        found.append(hits * odds.mean_damage(blow, guard) // 10_000)
    return tuple(found)


def _shot_terms(gun: Weapon, order: Fire, kick: int, held: int, aim: int, *, spun: bool) -> list[dict[str, int]]:
    burst = min(shooting.MOST_BURST_BONUS, order.rounds) + rolls.STEP * (spun and order.steady)
    penalties = enumerate(recoil.penalties(kick, held, gun, order.mode))
    return [{"all": penalty + burst + rolls.STEP * aim * (not index)} for index, penalty in penalties]


def _pinning(s: Situation, under: list[int], rounds: int) -> int:
    """What it is worth to put these fighters under fire: a gain for each enemy, and a loss for each friend."""
    view, worth = s.view, 0
    for who in under:
        if suppression.can_be_pinned(view, who) and not view.nerves[who].pinned:
            stake = -FRIEND_PINNED if view.side_of(who) == view.side else s.profile.pin * s.knows("pin")
            worth += stake * (10_000 - rolls.likelihood(suppression.nerve_chance(view, who, rounds))) // 10_000
    return worth


def _priority(s: Situation, foe: Foe) -> int:
    """As a percentage: harm counts for more on the wounded, and for little on one who is running away."""
    view = s.view
    if foe.who in view.chassis:
        return VEHICLE
    if view.nerves[foe.who].fleeing:
        return 20
    total = view.body[foe.who].total
    return 100 + (100 * min(total.marked, total.boxes) // total.boxes if s.knows("focus") else 0)


def _splash(s: Situation, gun: Weapon, target: int, at: Cell) -> int:
    """As a percentage, what a blast makes of the harm to its target: more for each enemy, and none with a friend."""
    view = s.view
    others = [who for who in blasts.caught(view, at, gun.radius, altitude(view, target)) if who != target]
    if any(view.side_of(who) == view.side for who in others):
        return 0
    return 100 + 50 * sum(who in view.body for who in others)


def _best_at(s: Situation, hold: Hold, foe: Foe) -> Shot:
    view, who, gun = s.view, s.who, hold.gun
    mine, theirs = shooting.firing_pose(view, who), shooting.target_pose(view, who, foe.who)
    plain, trigger = shooting.plain_chance(view, who, foe.who, gun, mine, theirs), view.trigger[who]
    guard = odds.guard_of(view, foe.who, None if gun.radius else shelter_against(view, foe.who, who))
    aim = trigger.aim if trigger.aim_at == foe.who else 0
    chance, edge = plain.total, plain.edge
    now = _damages(hold, chance, edge, aim, guard)
    later = _damages(hold._replace(recoil=0, spun=False), chance - plain.terms.get("walked", 0), edge, aim + 1, guard)
    under = suppression.under_fire_of(view, who, theirs.at) if gun.burst else []
    priority = _priority(s, foe) * (_splash(s, gun, foe.who, theirs.at) if gun.radius else 100) // 100
    best, most, aimed = hold.orders[0], None, 0
    for order, harm, aimed_harm in zip(hold.orders, now, later, strict=True):
        pinning = _pinning(s, under, order.rounds) if order.rounds and priority else 0
        # Rounds spent now are seconds spent reloading later.
        thrift = 100 * gun.magazine // (gun.magazine + shooting.rounds_of(order))
        worth = (harm * priority // 100 + pinning) * thrift // 100
        aimed = max(aimed, (aimed_harm * priority // 100 + pinning) * thrift // 100)
        if most is None or worth > most:
            best, most = order, worth
    return Shot(most or 0, replace(best, target=foe.who), foe, aimed)


def best_shot(s: Situation) -> Shot | None:
    """The best way to fire this second, from where the fighter stands; None if no way would ever do any good."""
    if s.gun is None or not s.marks or not s.armed or not s.may(Fire):
        return None
    likeliest, vehicles = s.targets, s.marks[len(s.targets) :]
    if len(likeliest) > s.profile.targets:
        aim_at = s.view.trigger[s.who].aim_at
        likeliest = sorted(
            likeliest, key=lambda foe: (foe.who != aim_at, -exposure.harm_to(s, foe, [s.here])[0] * _priority(s, foe))
        )
    hold = _hold(s, s.gun)
    if not hold.orders:
        return None
    shots = (_best_at(s, hold, foe) for foe in likeliest[: s.profile.targets] + vehicles[: s.profile.targets])
    return max((shot for shot in shots if shot.worth > 0 or shot.aimed > 0), key=lambda shot: shot.worth, default=None)


def can_aim_longer(s: Situation, target: int) -> bool:
    trigger = s.view.trigger[s.who]
    return s.gun is not None and (
        not trigger.aim or (trigger.aim_at == target and trigger.aim < shooting.most_aim(s.gun))
    )


def _in_the_open(s: Situation) -> bool:
    """Whether lying down would make it harder to hit, and hide no enemy from it."""
    foes = exposure.in_line(s)
    return all(foe.away > shooting.POINT_BLANK * METRE and not shelter_from(s.view, s.here, foe.at) for foe in foes)


def shoot(s: Situation) -> Decision | None:
    shot = best_shot(s)
    if shot is None:
        return None
    view, target = s.view, shot.foe.who
    trigger = view.trigger[s.who]
    if s.knows("prone") and not s.stance.down and not trigger.aim and s.move and _in_the_open(s):
        return s.drop("no cover here, so firing prone")
    notes = {"aim": "fire", "since": s.second} if shot.worth >= WORTHWHILE else {}
    if s.knows("aim") and 100 * shot.aimed > AIM_PAYS * shot.worth and can_aim_longer(s, target):
        return s.decide(Aim(target), "letting the recoil settle" if trigger.recoil else "a poor shot, so taking aim")
    if target in view.chassis:
        why = "to stop the vehicle"
    elif not shelter_against(view, target, s.who):
        why = "the target has no cover from here"
    elif shot.order.mode == "burst" and s.knows("pin"):
        why = "a burst to keep their heads down"
    else:
        why = "the best shot on offer"
    return s.decide(shot.order, why, **notes)


def spray(s: Situation) -> Decision | None:
    """Keep an enemy that has ducked from getting up, while a friend goes round."""
    if not s.knows("spray") or not s.friends("flank") or not s.armed:
        return None
    rounds = min(suppression.ROUNDS_FOR_LUCK, shooting.longest_burst(s.view, s.who))
    for foe in exposure.in_line(s) if rounds == suppression.ROUNDS_FOR_LUCK else ():
        ducked = not foe.seen and 1 <= foe.age <= FRESH and shelter_from(s.view, foe.at, s.here)
        if ducked and _pinning(s, suppression.under_fire_of(s.view, s.who, foe.at), rounds) >= 0:
            return s.decide(Spray(foe.at, rounds), "covering fire for a friend on the move", aim="fire")
    return None


def watch(s: Situation) -> Decision | None:
    if not s.knows("watch"):
        return None
    why = "waiting for someone to show"
    if s.gun and s.gun.radius:
        return None  # A blast on watch would not wait for friends to get clear.
    return s.decide(Watch(2), why) or s.decide(Watch(1), why)
