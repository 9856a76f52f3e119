"""Shooting from a vehicle: which of its weapons, or one's own, suits which target."""

from typing import NamedTuple

from game.ai.situation import Situation
from game.ai.vehicles.riding import troops
from game.model.gear import Weapon
from game.model.geometry import within
from game.model.orders import Decision, Fire, Man, Ready, Reload, Scan, Unjam
from game.rules.core import damage, objectives, odds
from game.rules.gunfire import shooting
from game.rules.space.cover import altitude, in_hull, shelter_against
from game.rules.vehicles import riding

BURST = 10
MOST_TARGETS = 5
QUARRY = 60
"""What it is worth, in points of damage, to finish a vehicle that the side has come to wreck."""
SCARCE = 8
"""A weapon with no more rounds than this, and no reloads, is kept for vehicles."""


class GunChoice(NamedTuple):
    worth: int
    """Hundredths of a point of damage."""
    target: int
    gun: int | None


def _guns(s: Situation, vehicle: int) -> list[tuple[int | None, Weapon]]:
    """The loaded weapons that a rider may use, each with its place on the vehicle, or None if it is its own.

    Troops leave the vehicle's guns to the gunner, and a driver leaves them to any rider who has none.
    """
    view, mount = s.view, s.view.mount(s.who)
    assert mount is not None
    guns: list[tuple[int | None, Weapon]] = []
    if s.who not in view.link and not in_hull(view, s.who) and view.kit[s.who].weapons:
        arms = view.arms[s.who]
        own = view.kit[s.who].weapons[arms.ready]
        guns += [(None, own)] * (own.gun and arms.loads[arms.ready].rounds > 0)
    others = [view.seat[who] for who in riding.crew(view, vehicle) if who != s.who]
    yields = s.who in view.seat and view.seat[s.who].number == 0 and any(seat.gun is None for seat in others)
    free = [] if yields or s.who in troops(view, vehicle) else riding.free_guns(view, vehicle)
    for index, weapon in enumerate(view.kit[vehicle].weapons if view.hull[vehicle].hp else ()):
        if (index == mount.gun or index in free) and view.arms[vehicle].loads[index].rounds:
            guns.append((index, weapon))
    return guns


def targets(s: Situation) -> list[int]:
    """The nearest enemies that it could fire on, and the vehicles that they are in."""
    view = s.view
    found: list[int] = []
    seen = [foe.who for foe in s.known if foe.seen]
    for target in dict.fromkeys((*(view.seat[who].vehicle for who in seen if who in view.seat), *seen)):
        if len(found) < MOST_TARGETS and shooting.check_target(view, s.who, target) is None:
            found.append(target)
    return found


def _endangers_friends(s: Situation, weapon: Weapon, target: int) -> bool:
    view, at = s.view, s.view.at(target)
    level = (who for who in s.living if altitude(view, who) == altitude(view, target))
    return any(within(view.at(who), at, weapon.radius + 1) for who in level)


def _guard(s: Situation, weapon: Weapon, target: int) -> odds.Guard:
    return odds.guard_of(s.view, target, None if weapon.radius else shelter_against(s.view, target, s.who))


def _worth(s: Situation, weapon: Weapon, target: int) -> int:
    """The damage to expect from a weapon against a target. No hit is worth more than the target has to lose."""
    view = s.view
    if weapon.radius and _endangers_friends(s, weapon, target):
        return 0
    poses = shooting.firing_pose(view, s.who), shooting.target_pose(view, s.who, target)
    chance, rounds = shooting.plain_chance(view, s.who, target, weapon, *poses), min(BURST, weapon.burst) or 1
    hits = odds.mean_hits(view.rules, chance.total + rounds, chance.edge, rounds)
    left = view.hull[target].hp if target in view.hull else view.body[target].total.boxes
    worth = (
        hits
        * min(100 * left, odds.mean_damage(view.rules, damage.blow_of(view.rules, weapon), _guard(s, weapon, target)))
        // 10_000
    )
    if target in view.hull:
        if target in objectives.quarry(view, view.side):
            return worth * QUARRY // max(1, left)
        return worth * 2 // 3  # A vehicle takes more killing than its driver.
    return worth // 8 if weapon.spare == 0 and weapon.magazine <= SCARCE else worth


def best_choice(s: Situation, vehicle: int) -> GunChoice | None:
    guns = _guns(s, vehicle) if altitude(s.view, vehicle) >= 0 and s.may(Fire) else []
    choices = [GunChoice(_worth(s, weapon, at), at, gun) for at in (targets(s) if guns else ()) for gun, weapon in guns]
    return max((choice for choice in choices if choice.worth), key=lambda choice: choice.worth, default=None)


def _fire(s: Situation, weapon: Weapon, target: int) -> Decision | None:
    view, guard = s.view, _guard(s, weapon, target)
    burst = min(shooting.longest_burst(view, s.who), max(BURST, shooting.shortest_burst(view.rules, weapon)))
    orders = (Fire(target), Fire(target, "double"), Fire(target, "burst", burst))
    decisions = [(order, s.decide(order, f"the best shot for the {weapon.name}", since=s.second)) for order in orders]
    return max(
        (pair for pair in decisions if pair[1]),
        key=lambda pair: odds.shot_damage(view, s.who, pair[0], guard),
        default=(None, None),
    )[1]


def _draw(s: Situation) -> Decision | None:
    """With no shot from what is to hand, take up another of its own guns that has one."""
    view = s.view
    if s.who in view.link or in_hull(view, s.who) or altitude(view, s.who) < 0:
        return None
    arms = view.arms[s.who]
    for index, (weapon, load) in enumerate(zip(view.kit[s.who].weapons, arms.loads, strict=True)):
        if index != arms.ready and weapon.gun and load.rounds and any(_worth(s, weapon, at) for at in targets(s)):
            return s.decide(Ready(index), "a gun that is of use against them")
    return None


def shoot(s: Situation, vehicle: int, least: int = 1) -> Decision | None:
    """Take the best shot, if it is worth so much."""
    choice, mount = best_choice(s, vehicle), s.view.mount(s.who)
    if choice is None:
        return _draw(s)
    if mount is None or choice.worth < least:
        return None
    if choice.gun != mount.gun:
        return s.decide(Man(choice.gun), "the right weapon for the target")
    assert s.gun is not None
    return s.decide(Unjam(), "clearing a jam") or _fire(s, s.gun, choice.target)


def reload(s: Situation, _: int) -> Decision | None:
    if s.gun is None or s.view.load(s.who).rounds >= (
        shooting.shortest_burst(s.view.rules, s.gun) if s.gun.rotary else 1
    ):
        return None
    return s.decide(Reload(), "the gun is empty")


def scan(s: Situation, _: int) -> Decision | None:
    """Look where an enemy was last known or, with nothing to go on, over the map a square at a time."""
    ground, side = s.view.ground, s.view.rules.driving.scan_square
    squares = [
        (min(x + side // 2, ground.width - 1), min(y + side // 2, ground.height - 1))
        for x in range(0, ground.width, side)
        for y in range(0, ground.height, side)
    ]
    at = next((foe.at for foe in s.foes if not foe.seen), squares[s.second % len(squares)])
    return s.decide(Scan(at), "scanning for them")
