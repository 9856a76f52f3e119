"""Choosing a target and a fire mode by the true odds, and what an aim or a spray would be worth instead."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from game.ai.gunfire import suppression
from game.ai.situation import FRESH, Bid, Foe, Situation
from game.ai.space import exposure
from game.model.base import replace
from game.model.gear import Weapon
from game.model.geometry import METRE, Cell
from game.model.orders import Aim, Fire, Spray
from game.model.ruleset import Ruleset
from game.rules.core import damage, objectives, odds, pushing, rolls
from game.rules.gunfire import blasts, recoil, rotary, shooting, telling, wear
from game.rules.space.cover import altitude, shelter_against

HOPELESS = 15
"""No shot that is worth less is fired, in hundredths of a point."""
VEHICLE = 70
"""What harm to a vehicle is worth, as a percentage of the same harm to a fighter."""
VITAL = 130
"""The same for harm that goes to the head or chest."""
CRIPPLED = 60
"""The same for harm to one who can only crawl, and so already counts as a loss to its side's morale."""
STRAY_HIT = 350
"""What a stray round that hits another enemy is worth. One that hits a friend costs twice as much."""
STUN_BOX = 45
"""What a box of the stun that pays for a push costs."""
SHOT_GIVEN_UP = 100
"""What the turn in which an aimed shot is fired could have done otherwise."""
SPOILT_BY_A_BURST, SPOILT_BY_A_SHOT = 40, 15
"""How likely one enemy with a line is to spoil an aim, as percentages."""
FLUSHED = 300
"""What a grenade that is about to drive the enemy out adds to the profile's `hold`."""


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


class Prey(NamedTuple):
    """All about a target that decides what each way of firing would do to it."""

    chance: int
    edge: int
    guard: odds.Guard
    person: bool
    close: bool


def _lengths(rules: Ruleset, gun: Weapon, longest: int) -> list[int]:
    """The numbers of rounds worth trying in a burst or spray, given the most that the gun could fire."""
    least, wide = shooting.shortest_burst(rules, gun), rules.suppression.wide_burst
    usual = (least, rules.shooting.aimed_burst, wide, 2 * wide)
    return sorted({max(least, min(rounds, longest)) for rounds in usual}) if longest else []


@lru_cache(maxsize=256)
def _orders(rules: Ruleset, gun: Weapon, loaded: int, longest: int, spun: bool, push: bool) -> tuple[Fire, ...]:
    """The ways of firing worth a thought, at no one yet."""
    steadies = (False, True) if spun else (False,)
    bursts = [Fire(0, "burst", rounds, steady) for rounds in _lengths(rules, gun, longest) for steady in steadies]
    if gun.rotary or "salvo" in gun.tags:
        return tuple(bursts)
    shots = [Fire(0), Fire(0, "double")] if loaded > 1 and shooting.fires_twice(gun) else [Fire(0)]
    return (*shots, *(replace(shot, push=True) for shot in shots if push and not gun.radius), *bursts)


def _grip(s: Situation, gun: Weapon) -> Grip:
    view, who = s.view, s.who
    spun, push = rotary.spun_up(view, who), s.knows("push") and pushing.check_body(view, who) is None
    orders = _orders(view.rules, gun, min(2, view.load(who).rounds), shooting.longest_burst(view, who), spun, push)
    return Grip(gun, view.trigger[who].recoil, recoil.control(view, who, gun), spun, orders)


@lru_cache(maxsize=16_384)
def _damages(rules: Ruleset, grip: Grip, mark: Prey, aim: int) -> tuple[int, ...]:
    """The mean damage of each of the orders after so many seconds of aim, with a vital hit counted for more."""
    gun, found = grip.gun, []
    for order in grip.orders:
        shots = shooting.mode_terms(rules, gun, order, grip.recoil, grip.control, aim, spun=grip.spun)
        totals = (mark.chance + sum(terms.values()) for terms in shots)
        hits = sum(odds.mean_hits(rules, total, mark.edge, order.rounds or 1) for total in totals)
        blow = damage.blow_of(rules, gun, doubled=grip.spun and not order.steady)
        if mark.person:
            blow = telling.placing(rules, gun, order.mode, mark.guard.cover, aimed=aim > 0, close=mark.close).of(blow)
        found.append(hits * odds.mean_damage(rules, blow, mark.guard) * (VITAL if blow.location else 100) // 1_000_000)
    return tuple(found)


def _priority(s: Situation, foe: Foe) -> int:
    """As a percentage: harm counts for more on the wounded, and for little on a runaway who may be let go."""
    view = s.view
    if foe.who in view.chassis:
        return VEHICLE
    if view.nerves[foe.who].fleeing:
        return 200 if foe.who in objectives.quarry(view, view.side) else 20
    if not s.knows("focus"):
        return 100
    body = view.body[foe.who]
    if exposure.is_lame(s, foe) and foe.who not in objectives.quarry(view, view.side):
        return CRIPPLED
    return 100 + 100 * min(body.total.marked, body.total.boxes) // body.total.boxes


def _splash(s: Situation, gun: Weapon, target: int, at: Cell) -> int:
    """As a percentage, what a blast makes of the harm to its target: more for each enemy, and none with a friend."""
    view = s.view
    others = [who for who in blasts.caught(view, at, gun.radius, altitude(view, target)) if who != target]
    if any(view.spares(view.side, who) for who in others):
        return 0
    return 100 + 50 * sum(map(view.fighting, others))


def _thrift(gun: Weapon, rounds: int) -> int:
    """As a percentage: rounds spent now are seconds spent reloading later."""
    return 100 * gun.magazine // (gun.magazine + rounds)


def _strays(s: Situation, victim: int | None, rounds: int) -> int:
    """What the rounds that go on are worth, given who is in their way."""
    if victim is None:
        return 0
    struck = 10_000 - rolls.likelihood(s.view.rules, wear.stray_chance(s.view, victim, rounds))
    return STRAY_HIT * struck // 10_000 * (-2 if s.view.spares(s.view.side, victim) else 1)


def _best_at(s: Situation, grip: Grip, foe: Foe) -> Shot:
    """The best way to fire at one enemy: by its harm, the pins and stray hits that it brings, and its cost."""
    view, who, gun, rules = s.view, s.who, grip.gun, s.view.rules
    mine, theirs = shooting.firing_pose(view, who), shooting.target_pose(view, who, foe.who)
    plain, trigger = shooting.plain_chance(view, who, foe.who, gun, mine, theirs), view.trigger[who]
    guard = odds.guard_of(view, foe.who, None if gun.radius else shelter_against(view, foe.who, who))
    close = telling.is_close(rules, mine.at, theirs.at)
    mark = Prey(plain.total, plain.edge, guard, telling.is_person(view, foe.who), close)
    aim = trigger.aim if trigger.aim_at == foe.who else 0
    unhurried = view.mount(who) or view.knows(who, "run and gun")
    settled = mark._replace(chance=mark.chance - (0 if unhurried else shooting.moving_term(rules, mine)))
    later = _damages(rules, grip._replace(recoil=0, spun=False), settled, aim + 1 + view.knows(who, "deadeye"))
    priority = _priority(s, foe) * (_splash(s, gun, foe.who, theirs.at) if gun.radius else 100) // 100
    lengths = sorted({order.rounds for order in grip.orders if order.rounds})
    pins = suppression.worths(s, theirs.at, lengths) if lengths and priority else {}
    behind = None if gun.radius else wear.in_the_way(view, who, theirs.at)
    spoilt = suppression.set_up(s, foe) if foe.who in view.body and rules.shooting.wounds_spoil else 0
    best, most, aimed = grip.orders[0], None, 0
    for order, harm, aimed_harm in zip(grip.orders, _damages(rules, grip, mark, aim), later, strict=True):
        rounds, cost = shooting.rounds_of(order), STUN_BOX * rules.pushing.stun if order.push else 0
        wounding = min(70, harm // 5)  # Near enough its chance of a wound, as a percentage.
        worth = (harm * priority + spoilt * wounding) // 100 + pins.get(order.rounds, 0) + _strays(s, behind, rounds)
        worth = worth * _thrift(gun, rounds) // 100 - cost
        aimed = max(aimed, aimed_harm * priority // 100 - cost)
        if most is None or worth > most:
            best, most = order, worth
    return Shot(most or 0, replace(best, target=foe.who), foe, aimed)


def shots(s: Situation) -> list[Shot]:
    """The best way to fire at each of the likeliest targets, from where the fighter stands."""
    if s.gun is None or not s.marks or not s.armed or not s.may(Fire):
        return []
    likeliest, vehicles, aim_at = s.targets, s.marks[len(s.targets) :], s.view.trigger[s.who].aim_at

    def promise(foe: Foe) -> tuple[bool, int]:
        harm = exposure.harm_to(s, foe, [s.here])[0] * _priority(s, foe) // 100
        return foe.who != aim_at, -harm - suppression.set_up(s, foe)

    if len(likeliest) > s.profile.targets:
        likeliest = sorted(likeliest, key=promise)
    grip, weighed = _grip(s, s.gun), likeliest[: s.profile.targets] + vehicles[: s.profile.targets]
    return [_best_at(s, grip, foe) for foe in weighed] if grip.orders else []


def best_shot(s: Situation) -> Shot | None:
    """The best of the `shots`; None if none would do any good, even after an aim."""
    return max(
        (shot for shot in shots(s) if shot.worth > 0 or shot.aimed > 0), key=lambda shot: shot.worth, default=None
    )


def can_aim_longer(s: Situation, target: int) -> bool:
    trigger = s.view.trigger[s.who]
    if s.gun is None:
        return False
    return not trigger.aim or (trigger.aim_at == target and trigger.aim < shooting.most_aim(s.view.rules, s.gun))


def _can_get_away(s: Situation, foe: Foe) -> bool:
    """Whether an enemy could leave the fighter's sights in its next turn."""
    view = s.view
    if foe.who in view.chassis or foe.who in view.seat:
        return True
    if foe.who in view.hull or view.nerves[foe.who].unaware or view.has(foe.who, "dummy"):
        return False
    return not (exposure.still_pinned(s, foe) or exposure.is_lame(s, foe))


def _unspoilt(s: Situation, held: Foe | None = None) -> int:
    """How likely an aim is to last the second under the guns that bear on the fighter, as a percentage."""
    lasts = 100
    for foe, _ in s.lines:
        if foe != held and foe.age <= FRESH and not (exposure.still_pinned(s, foe) or exposure.is_held(s, foe)):
            gun = s.view.weapon(foe.who) if foe.who in s.view.kit else s.gun
            spoils = SPOILT_BY_A_BURST if gun and gun.burst else SPOILT_BY_A_SHOT
            lasts -= lasts * spoils * exposure.menace(s, foe) // 10_000
    return lasts


def _aim_worth(s: Situation, shot: Shot) -> int:
    """What a second's aim gains. The target either takes the shot, or gives up its turn to get out of the way."""
    view, foe = s.view, shot.foe
    gain = shot.aimed - max(SHOT_GIVEN_UP, shot.worth)
    if foe.who not in view.body or foe.who in view.seat or not telling.is_person(view, foe.who):
        return gain * (100 if foe.who in view.hull and foe.who in view.body else 50) // 100
    if not _can_get_away(s, foe):
        return gain
    if foe.who in s.in_friends_sights:
        return 0
    if exposure.aim_on(s, foe, s.who) or foe.away <= 3 * METRE:
        return 0
    cowed = min(gain, suppression.turn_worth(s, foe)) if s.their_cover(foe) else 0
    return (gain * s.profile.aim + cowed * (100 - s.profile.aim)) // 100


def _reason(s: Situation, shot: Shot) -> str:
    view, foe = s.view, shot.foe
    if foe.who in view.chassis:
        return "to stop the vehicle"
    if s.gun and telling.placing_of(view, s.who, s.gun, shot.order).location:
        return "the called shot"
    if suppression.set_up(s, foe):
        return "to spoil what it has set up"
    if not shelter_against(view, foe.who, s.who):
        return "the target has no cover from here"
    return "a burst to keep their heads down" if shot.order.rounds and s.knows("pin") else "the best shot on offer"


def bids(s: Situation) -> Iterator[Bid]:
    """To fire, and to aim."""
    found = shots(s)
    best = max(found, key=lambda shot: shot.worth, default=None)
    hopeless = best is None or best.worth < HOPELESS
    if best and not hopeless:
        pinning = best.order.rounds and s.knows("pin") and s.friends("flank")
        yield Bid(best.worth, best.order, _reason(s, best), "pin" if pinning else "fire")
    for shot in found if s.knows("aim") else ():
        if can_aim_longer(s, shot.foe.who) and shot.aimed >= HOPELESS:
            worth = _aim_worth(s, shot) * _unspoilt(s) * s.profile.line_up // 10_000
            if worth > 0 or hopeless:
                yield Bid(max(1, worth), Aim(shot.foe.who), "lining up a shot that will tell", "fire")


def hold_bids(s: Situation) -> Iterator[Bid]:
    """To hold the sights on the cover behind which an enemy has ducked, so that it dare not get up."""
    view = s.view
    if not (s.knows("aim") and s.armed and s.gun and telling.can_call(view.rules, s.gun) and s.may(Aim)):
        return
    for foe, angle in s.lines:
        if foe in s.targets or foe.age > FRESH or not angle.their_cover or foe.who not in view.body:
            continue
        if not (exposure.is_lame(s, foe) or exposure.still_pinned(s, foe) or exposure.is_held(s, foe)):
            worth = exposure.harm_to(s, foe, [s.here])[0] + s.profile.tempo * exposure.presence(foe) // 100
            share = s.profile.hold + s.profile.keep * (view.trigger[s.who].aim_at == foe.who)
            share = share * _unspoilt(s, foe) // 100 + FLUSHED * (foe.at in s.perils)
            yield Bid(worth * share // 100, Aim(foe.who), "holding its aim on their cover", "pin")


def spray_bids(s: Situation) -> Iterator[Bid]:
    """To keep down an enemy who has ducked, and to wear away what it is behind."""
    if not s.knows("pin") or s.gun is None or not s.gun.burst or s.gun.radius or not s.armed or not s.may(Spray):
        return
    view = s.view
    ducked = [foe for foe, angle in s.lines if angle.their_cover and foe.age <= FRESH]
    hidden = [foe for foe in ducked if foe not in s.targets and foe.away <= s.gun.range * METRE]
    hidden = [foe for foe in hidden[: s.profile.targets] if suppression.pin_worth(s, foe)]
    lengths = _lengths(view.rules, s.gun, shooting.longest_burst(view, s.who)) if hidden else []
    for foe in hidden if lengths else ():
        worths, behind = suppression.worths(s, foe.at, lengths), wear.in_the_way(view, s.who, foe.at)
        nets = {
            rounds: (worth + _strays(s, behind, rounds)) * _thrift(s.gun, rounds) for rounds, worth in worths.items()
        }
        rounds = max(nets, key=nets.__getitem__)
        worth = nets[rounds] * s.profile.spray // 10_000
        if worth >= suppression.WORN_COVER // 2:
            yield Bid(worth, Spray(foe.at, rounds), "keeping a hidden enemy's head down", "pin")
