"""Choosing a target and a fire mode by the true odds, and when to aim, watch or spray instead."""

from functools import lru_cache
from typing import NamedTuple, Unpack

from game.ai.gunfire import suppression
from game.ai.situation import FRESH, Foe, Notes, Situation
from game.ai.space import exposure
from game.model.base import replace
from game.model.gear import Weapon
from game.model.geometry import METRE, Cell
from game.model.orders import Aim, Decision, Fire, Spray, Watch
from game.model.ruleset import Ruleset
from game.model.words import Role
from game.rules.core import damage, objectives, odds
from game.rules.core.wounds import crawling
from game.rules.gunfire import blasts, recoil, rotary, shooting
from game.rules.space.cover import altitude, shelter_against, shelter_from

WORTHWHILE = 50
"""A shot worth less than this, in hundredths of a point, does not keep a fighter from growing restless."""
LONG_BURSTS = (10, 20)
VEHICLE = 70
"""What harm to a vehicle is worth, as a percentage of the same harm to a fighter."""
SPRAYS = (5, 10)
SPRAY_WORTH = 70
"""As a percentage of a burst's, the worth of a pin by spray: one that is kept down cannot be shot either."""
FLEETING = 100
"""How much more aiming must promise, in percent, against one who may not be there in a second."""


class Shot(NamedTuple):
    worth: int
    order: Fire
    foe: Foe
    aimed: int
    """What the best shot at the same enemy would be worth after a second's aim."""


class Grip(NamedTuple):
    """All about a shooter and its gun that decides what each way of firing would do."""

    gun: Weapon
    recoil: int
    control: int
    spun: bool
    orders: tuple[Fire, ...]


@lru_cache(maxsize=256)
def _orders(rules: Ruleset, gun: Weapon, loaded: int, longest: int, spun: bool) -> tuple[Fire, ...]:
    """The ways of firing worth a thought, at no one yet."""
    least = shooting.shortest_burst(rules, gun)
    usual = (least, rules.shooting.aimed_burst, *LONG_BURSTS)
    lengths = sorted({max(least, min(rounds, longest)) for rounds in usual}) if longest else []
    bursts = [Fire(0, "burst", rounds, steady) for rounds in lengths for steady in (False, True)[: 1 + spun]]
    if gun.rotary or "salvo" in gun.tags:
        return tuple(bursts)
    return (Fire(0), *[Fire(0, "double")] * (loaded > 1 and shooting.fires_twice(gun)), *bursts)


def _hold(s: Situation, gun: Weapon) -> Grip:
    view, who = s.view, s.who
    spun = rotary.spun_up(view, who)
    orders = _orders(view.rules, gun, min(2, view.load(who).rounds), shooting.longest_burst(view, who), spun)
    return Grip(gun, view.trigger[who].recoil, recoil.control(view, who, gun), spun, orders)


@lru_cache(maxsize=16_384)
def _damages(rules: Ruleset, hold: Grip, chance: int, edge: int, aim: int, guard: odds.Guard) -> tuple[int, ...]:
    """The mean damage of each of the orders, given the plain chance and the seconds of aim."""
    gun, found = hold.gun, []
    for order in hold.orders:
        shots = shooting.mode_terms(rules, gun, order, hold.recoil, hold.control, aim, spun=hold.spun)
        hits = sum(odds.mean_hits(rules, chance + sum(terms.values()), edge, order.rounds or 1) for terms in shots)
        blow = damage.blow_of(rules, gun, doubled=hold.spun and not order.steady)
        found.append(hits * odds.mean_damage(rules, blow, guard) // 10_000)
    return tuple(found)


def _priority(s: Situation, foe: Foe) -> int:
    """As a percentage: harm counts for more on the wounded, and for little on a runaway who may be let go."""
    view = s.view
    if foe.who in view.chassis:
        return VEHICLE
    if view.nerves[foe.who].fleeing:
        return 200 if foe.who in objectives.quarry(view, view.side) else 20
    total = view.body[foe.who].total
    return 100 + (100 * min(total.marked, total.boxes) // total.boxes if s.knows("focus") else 0)


def _splash(s: Situation, gun: Weapon, target: int, at: Cell) -> int:
    """As a percentage, what a blast makes of the harm to its target: more for each enemy, and none with a friend."""
    view = s.view
    others = [who for who in blasts.caught(view, at, gun.radius, altitude(view, target)) if who != target]
    if any(view.side_of(who) == view.side for who in others):
        return 0
    return 100 + 50 * sum(map(view.fighting, others))


def _thrift(gun: Weapon, rounds: int) -> int:
    """As a percentage: rounds spent now are seconds spent reloading later."""
    return 100 * gun.magazine // (gun.magazine + rounds)


def _best_at(s: Situation, hold: Grip, foe: Foe) -> Shot:
    view, who, gun = s.view, s.who, hold.gun
    mine, theirs = shooting.firing_pose(view, who), shooting.target_pose(view, who, foe.who)
    plain, trigger = shooting.plain_chance(view, who, foe.who, gun, mine, theirs), view.trigger[who]
    guard = odds.guard_of(view, foe.who, None if gun.radius else shelter_against(view, foe.who, who))
    aim = trigger.aim if trigger.aim_at == foe.who else 0
    chance, edge = plain.total, plain.edge
    now = _damages(view.rules, hold, chance, edge, aim, guard)
    still = chance - shooting.moving_term(view.rules, mine) if mine.moved and not view.mount(who) else chance
    later = _damages(view.rules, hold._replace(recoil=0, spun=False), still, edge, aim + 1, guard)
    stakes = suppression.stakes(s, theirs.at) if gun.burst else []
    priority = _priority(s, foe) * (_splash(s, gun, foe.who, theirs.at) if gun.radius else 100) // 100
    best, most, aimed = hold.orders[0], None, 0
    for order, harm, aimed_harm in zip(hold.orders, now, later, strict=True):
        pins = suppression.worth(s, stakes, order.rounds) if stakes and order.rounds and priority else 0
        thrift = _thrift(gun, shooting.rounds_of(order))
        worth = (harm * priority // 100 + pins) * thrift // 100
        aimed = max(aimed, (aimed_harm * priority // 100 + pins) * thrift // 100)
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
        not trigger.aim or (trigger.aim_at == target and trigger.aim < shooting.most_aim(s.view.rules, s.gun))
    )


def _better_prone(s: Situation, foe: Foe) -> bool:
    """Whether lying down would make it harder to hit, and leave the target in its sight."""
    if not s.knows("prone") or not s.move or s.stance.down or s.view.trigger[s.who].aim or foe.who in s.view.chassis:
        return False
    return foe.away > s.view.rules.shooting.point_blank * METRE and not shelter_from(s.view, s.here, foe.at)


def _aim_pays(s: Situation, shot: Shot) -> bool:
    """One caught in the open will not stay there, unless it cannot help it."""
    view, target = s.view, shot.foe.who
    fleeting = target in view.body and not shelter_against(view, target, s.who) and not crawling(view.body[target])
    return 100 * shot.aimed > (s.profile.aim + FLEETING * fleeting) * shot.worth


def _reason(s: Situation, shot: Shot) -> str:
    if shot.foe.who in s.view.chassis:
        return "to stop the vehicle"
    if not shelter_against(s.view, shot.foe.who, s.who):
        return "the target has no cover from here"
    return "a burst to keep their heads down" if shot.order.rounds and s.knows("pin") else "the best shot on offer"


def shoot(s: Situation) -> Decision | None:
    shot = best_shot(s)
    if shot is None:
        return None
    target, trigger = shot.foe.who, s.view.trigger[s.who]
    if _better_prone(s, shot.foe):
        return s.drop("no cover from them, so firing prone")
    if s.friends("flank") and (covering := _spray(s, shot.worth)):
        return covering
    if s.knows("aim") and can_aim_longer(s, target) and _aim_pays(s, shot):
        return s.decide(Aim(target), "letting the recoil settle" if trigger.recoil else "a poor shot, so taking aim")
    role: Role = "pin" if shot.order.rounds and s.knows("pin") and s.friends("flank") else "fire"
    if s.plan.aim == "flank" and s.stance.spent and s.plan.goal != s.here:
        role = "flank"  # A shot on the way round.
    notes: Notes = {"aim": role, "since": s.second} if shot.worth >= WORTHWHILE else {}
    return s.decide(shot.order, _reason(s, shot), **notes)


def _ducked(s: Situation) -> list[Foe]:
    """The enemies that have lately gone down behind cover in front of the fighter."""
    return [foe for foe, angle in s.lines if angle.their_cover and not foe.seen and foe.age <= FRESH]


def _spray(s: Situation, to_beat: int) -> Decision | None:
    if not s.knows("spray") or s.gun is None or not s.gun.burst or not (ducked := _ducked(s)) or not s.may(Spray):
        return None
    least, longest = shooting.shortest_burst(s.view.rules, s.gun), shooting.longest_burst(s.view, s.who)
    taken, best = [s.view.plan[friend].goal for friend in s.friends("pin")], None
    for foe in [foe for foe in ducked if foe.at not in taken and suppression.must_stay_down(s, foe)][
        : s.profile.targets
    ]:
        stakes = suppression.stakes(s, foe.at)
        for rounds in (max(least, min(rounds, longest)) for rounds in SPRAYS):
            worth = suppression.worth(s, stakes, rounds) * _thrift(s.gun, rounds) * SPRAY_WORTH // 10_000
            if worth > to_beat:
                best, to_beat = Spray(foe.at, rounds), worth
    return s.decide(best, "keeping a hidden enemy's head down", aim="pin", goal=best.at) if best else None


def spray(s: Situation) -> Decision | None:
    """Keep an enemy that has ducked from getting up, when that is worth more than a shot at it as it rises."""
    if not s.knows("spray"):
        return None
    rising = max((exposure.harm_to(s, foe, [s.here])[0] for foe in _ducked(s)), default=0)
    return _spray(s, rising * exposure.WATCH_FIRE // 100)


def watch_for(s: Situation, why: str, **notes: Unpack[Notes]) -> Decision | None:
    """Never with an explosive, which would not wait for friends to get clear."""
    if not s.knows("watch") or s.gun is None or s.gun.radius or not s.may(Watch):
        return None
    return s.decide(Watch(2), why, **notes) or s.decide(Watch(1), why, **notes)


def watch(s: Situation) -> Decision | None:
    return watch_for(s, "waiting for someone to show", aim="watch" if s.lines and not s.stance.spent else s.plan.aim)
