"""Riggers: which machine to fly, where to send it, and when to take the enemy's instead of shooting it."""

from itertools import chain
from typing import NamedTuple

from game.ai.net.decking import overrun
from game.ai.situation import Situation
from game.ai.vehicles import steering
from game.model.geometry import Area, Cell, distance, square
from game.model.orders import Decision, Drive, Fire, Hijack, JackOut, Reload, Rig, Unjam, Wait, Watch
from game.model.scene import View
from game.rules.core import odds, rolls
from game.rules.gunfire import shooting
from game.rules.net import decking, rigging
from game.rules.space.cover import shelter_against
from game.rules.vehicles import course, driving

SCOUTING = 8
"""The seconds for which an unarmed drone is flown while no enemy is known."""
LEG = 6
"""The seconds given to each stop of a search."""
GRID = 3
"""Goals are rounded to this many cells, so that one chart serves while the enemy shuffles about."""
GOOD_SHOT = 80
BURST = 6
MOST_TARGETS = 4


class DroneShot(NamedTuple):
    worth: int
    order: Fire


def enemy_drones(view: View) -> list[int]:
    """The armed machines in sight that another side could be rigging."""
    seen = (who for who in sorted(view.chassis) if who in view.sighted and view.hostile(view.side, who))
    return [
        who
        for who in seen
        if view.chassis[who].receiver and view.hull[who].hp and view.kit[who].weapons and not view.riders(who)
    ]


def best_shot(s: Situation, targets: list[int]) -> DroneShot | None:
    """The best shot at any of these targets, from the gun in the fighter's hands or on its drone."""
    view, gun, shots = s.view, s.gun, []
    if gun is None or not targets or not s.armed:
        return None
    origin = view.at(view.vantage(s.who))
    open_to = (who for who in targets if shooting.check_target(view, s.who, who) is None)
    rounds = min(shooting.longest_burst(view, s.who), max(BURST, shooting.shortest_burst(view.rules, gun)))
    for target in sorted(open_to, key=lambda who: distance(origin, view.at(who)))[:MOST_TARGETS]:
        guard = odds.guard_of(view, target, shelter_against(view, target, s.who))
        for order in (Fire(target), Fire(target, "double"), Fire(target, "burst", rounds)):
            if s.decide(order, ""):
                worth = odds.shot_damage(view, s.who, order, guard)
                shots.append(DroneShot(worth // 2 if target in view.chassis else worth, order))
    return max((shot for shot in shots if shot.worth), key=lambda shot: shot.worth, default=None)


def _stops(s: Situation, vehicle: int) -> list[Cell]:
    """Where a machine might go: at the enemy or, early in the fight, round the map from its far side."""
    view, at = s.view, s.view.at(vehicle)
    if places := [foe.at for foe in s.known] + [view.at(who) for who in enemy_drones(view)]:
        return sorted(places, key=lambda cell: distance(at, cell))[:MOST_TARGETS]
    width, height = view.ground.width, view.ground.height
    tour = [(width * x // 6, height * y // 4) for x in (1, 3, 5) for y in (1, 3)]
    tour.sort(key=lambda cell: -distance(s.here, cell))
    first = s.second // LEG % len(tour)
    return tour[first:] + tour[:first] if 3 * s.second < view.limit else []


def _goal(s: Situation, vehicle: int) -> Area | None:
    reach = s.view.chassis[vehicle].length + 1
    areas = (square((x - x % GRID + 1, y - y % GRID + 1), reach) for x, y in _stops(s, vehicle))
    return next((area for area in areas if steering.way_to(s.view, vehicle, area)), None)


def _merit(s: Situation, vehicle: int) -> int:
    """How much a machine is worth rigging. A scout comes first until the enemy is found, and is no use after."""
    if s.view.kit[vehicle].weapons:
        return s.view.hull[vehicle].hp
    return 1000 if not s.known and s.second <= SCOUTING and not enemy_drones(s.view) else 0


def take_controls(s: Situation) -> Rig | None:
    """The best of the side's machines that it could rig, and that has somewhere to go."""
    view = s.view
    free = (who for who in sorted(view.chassis) if rigging.check_rig(view, s.who, Rig(who)) is None)
    ranked = sorted((who for who in free if _merit(s, who)), key=lambda who: -_merit(s, who))
    return next((Rig(who) for who in ranked if _goal(s, who)), None)


def hijack(s: Situation, to_beat: int = 0) -> Decision | None:
    """Taking a machine is worth all its hit points. Its rigger is taken to hold on two times in three."""
    view, best = s.view, None
    for drone in enemy_drones(view):
        worth = rolls.likelihood(view.rules, rigging.hijack_chance(view, s.who, drone)) * view.hull[drone].hp // 300
        if worth > max(to_beat, GOOD_SHOT) and (decision := s.decide(Hijack(drone), "better to take it than wreck it")):
            best, to_beat = decision, worth
    return best


def _loses_signal(view: View, vehicle: int, order: Drive) -> bool:
    places = [leg.at for leg in course.legs(view, vehicle, order)] or [view.at(vehicle)]
    return any(decking.dead_zone(view, at) for at in places)


def _keeping_signal(view: View, vehicle: int, order: Drive) -> Drive | None:
    """The nearest speed to an order's that does not enter a dead zone."""
    if not view.dead_zones:
        return order
    speeds = sorted(driving.speeds(view, vehicle), key=lambda speed: abs(speed - order.speed))
    others = (Drive(speed) for speed in speeds if not course.trace(view, vehicle, Drive(speed)).barrier)
    live = (each for each in chain([order], others) if not _loses_signal(view, vehicle, each))
    return next((each for each in live if each.speed or each is order), None)


def _fly(s: Situation, vehicle: int) -> Decision | None:
    view = s.view
    shot = best_shot(s, view.enemies(view.side) + enemy_drones(view))
    fire = shot and s.decide(shot.order, "the drone's best shot", since=s.second)
    if taking := hijack(s, shot.worth if shot else 0):
        return taking
    if (
        s.gun
        and not s.armed
        and (mending := s.decide(Unjam(), "clearing a jam") or s.decide(Reload(), "the gun is empty"))
    ):
        return mending
    if shot and shot.worth >= GOOD_SHOT:
        return fire
    goal = _goal(s, vehicle) if _merit(s, vehicle) and (s.armed or not s.gun) else None
    if goal and (order := steering.drive_to(view, s.who, goal)) and (order := _keeping_signal(view, vehicle, order)):
        return s.decide(order, "closing in" if s.known else "scouting", since=s.second)
    if fire or (halt := steering.brake(view, vehicle)) is None or not view.kit[vehicle].weapons:
        return fire or _stand_down(s, vehicle)
    return s.decide(halt, "pulling up")


def _stand_down(s: Situation, vehicle: int) -> Decision | None:
    if s.armed and _merit(s, vehicle) and s.idle <= s.profile.patience:
        return s.decide(Watch(1), "waiting for someone to show")
    if other := take_controls(s):
        return s.decide(other, "changing machines", since=s.second)
    return s.decide(JackOut(), "no more use for the drone", since=s.second)


def rig(s: Situation) -> Decision | None:
    if s.who not in s.view.link:
        return None
    decision = s.decide(JackOut(), "they have found the body") if overrun(s) else _fly(s, s.view.vantage(s.who))
    return decision or s.decide(Wait(), "hovering")


def swat(s: Situation) -> Decision | None:
    """Anyone with no one else to shoot fires on an armed drone."""
    if (
        not s.view.chassis
        or s.who in s.view.seat
        or not (drones := enemy_drones(s.view))
        or s.marks
        or s.here in s.perils
    ):
        return None
    shot = best_shot(s, drones)
    return s.decide(shot.order, "bringing the drone down", since=s.second) if shot else None
