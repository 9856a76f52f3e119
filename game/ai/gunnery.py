"""Choosing a target and a fire mode by the true odds, and when to aim, watch or spray instead."""

from typing import NamedTuple

from game.ai import exposure
from game.ai.situation import FRESH, Foe, Situation
from game.model.chance import Chance
from game.model.gear import Weapon
from game.model.geometry import METRE
from game.model.orders import Aim, Decision, Fire, Spray, Watch
from game.rules import odds, recoil, rolls, shooting, suppression
from game.rules.cover import shelter_from

WORTHWHILE = 50
"""A shot worth less than this, in hundredths of a point, does not keep a fighter from growing restless."""
BURSTS = (3, 6, 10, 20)
FRIEND_PINNED = 250
AIM_PAYS = 200
"""Aiming costs a second's fire, so the shot after it must be worth this percentage of the shot now."""


class Shot(NamedTuple):
    worth: int
    order: Fire
    foe: Foe
    aimed: int
    """What the best shot at the same enemy would be worth after a second's aim."""


def _orders(s: Situation, target: int) -> list[Fire]:
    longest = shooting.longest_burst(s.view, s.who)
    lengths = sorted({min(rounds, longest) for rounds in BURSTS}) if longest else []
    double = [Fire(target, "double")] if s.view.load(s.who).rounds > 1 else []
    return [Fire(target), *double, *(Fire(target, "burst", rounds) for rounds in lengths)]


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
    if s.view.nerves[foe.who].fleeing:
        return 20
    total = s.view.body[foe.who].total
    return 100 + (100 * min(total.marked, total.boxes) // total.boxes if s.knows("focus") else 0)


def _after_aiming(s: Situation, gun: Weapon, order: Fire, chances: list[Chance]) -> list[Chance]:
    """The same rolls a second later: the recoil cleared, the feet still, and one more step of aim on the first."""
    fresh = recoil.penalties(0, recoil.control(s.view, s.who, gun), gun, order.mode)
    return [
        Chance(
            chance.terms | {"recoil": penalty, "walked": 0, "more aim": 0 if index else rolls.STEP},
            chance.advantage,
            chance.disadvantage,
        )
        for index, (chance, penalty) in enumerate(zip(chances, fresh, strict=True))
    ]


def _best_at(s: Situation, gun: Weapon, foe: Foe) -> Shot:
    view = s.view
    guard = odds.guard_of(view, foe.who, shelter_from(view, foe.at, s.here))
    under = suppression.under_fire(view, s.here, foe.at) if gun.burst else []
    priority, best, aimed = _priority(s, foe), None, 0
    for order in _orders(s, foe.who):
        chances = shooting.shot_chances(view, s.who, order)
        pinning = _pinning(s, under, order.rounds) if order.mode == "burst" else 0
        # Rounds spent now are seconds spent reloading later.
        thrift = 100 * gun.magazine // (gun.magazine + shooting.rounds_of(order))
        now, later = (
            (odds.expected_damage(gun, order, each, guard) * priority // 100 + pinning) * thrift // 100
            for each in (chances, _after_aiming(s, gun, order, chances))
        )
        aimed = max(aimed, later)
        if best is None or now > best[0]:
            best = now, order
    assert best is not None
    return Shot(*best, foe, aimed)


def best_shot(s: Situation) -> Shot | None:
    """The best way to fire this second, from where the fighter stands."""
    if s.gun is None or not s.targets or not s.armed or not s.may(Fire):
        return None
    likeliest = s.targets
    if len(likeliest) > s.profile.targets:
        aim_at = s.view.trigger[s.who].aim_at
        likeliest = sorted(
            likeliest, key=lambda foe: (foe.who != aim_at, -exposure.harm_to(s, foe, [s.here])[0] * _priority(s, foe))
        )
    return max((_best_at(s, s.gun, foe) for foe in likeliest[: s.profile.targets]), key=lambda shot: shot.worth)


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
    if s.knows("prone") and not s.stance.down and not trigger.aim and _in_the_open(s):
        return s.drop("no cover here, so firing prone")
    notes = {"aim": "fire", "since": s.second} if shot.worth >= WORTHWHILE else {}
    if s.knows("aim") and 100 * shot.aimed > AIM_PAYS * shot.worth and can_aim_longer(s, target):
        return s.decide(Aim(target), "letting the recoil settle" if trigger.recoil else "a poor shot, so taking aim")
    if not shelter_from(view, shot.foe.at, s.here):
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
        if ducked and _pinning(s, suppression.under_fire(s.view, s.here, foe.at), rounds) >= 0:
            return s.decide(Spray(foe.at, rounds), "covering fire for a friend on the move", aim="fire")
    return None


def watch(s: Situation) -> Decision | None:
    if not s.knows("watch"):
        return None
    why = "waiting for someone to show"
    return s.decide(Watch(2), why) or s.decide(Watch(1), why)
