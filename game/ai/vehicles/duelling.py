"""Armour against armour: a crew picks the fights that it would win, and keeps out of the line of the rest."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from game.ai.situation import Situation
from game.ai.vehicles import steering
from game.model.geometry import Cell, distance, square, within
from game.model.orders import Decision, Drive, Wait
from game.model.scene import View
from game.rules.core import damage, odds
from game.rules.space import sight
from game.rules.vehicles import course, driving, riding

HEAVY = 500
"""A gun is a danger if a hit takes this much from a vehicle, in hundredths of a point."""
BRISK = 8
"""The fastest that it drives to change its place."""
PATIENCE = 10
"""The seconds for which it lies in wait."""
ALONGSIDE = 4
POUNCE = 25
"""It comes out to meet a rival that is within this many metres."""


class Rival(NamedTuple):
    who: int
    cells: Sequence[Cell]
    aloft: bool
    takes: int
    """The percentage of what this vehicle has left that one of the rival's hits would take."""
    loses: int
    """The same, the other way round."""


def _hit(view: View, vehicle: int, target: int) -> int:
    """What the best of one vehicle's loaded guns does to another."""
    guard, guns = (
        odds.guard_of(view, target, None),
        zip(view.kit[vehicle].weapons, view.arms[vehicle].loads, strict=True),
    )
    blows = (damage.blow_of(view.rules, gun) for gun, load in guns if load.rounds)
    return max((odds.mean_damage(view.rules, blow, guard) for blow in blows), default=0)


def _rivals(s: Situation, vehicle: int) -> list[Rival]:
    """The enemy's crewed vehicles in the side's sight whose guns are a danger to this one."""
    view, found = s.view, []
    for other in dict.fromkeys(view.seat[foe.who].vehicle for foe in s.known if foe.seen and foe.who in view.seat):
        if other in view.hull and view.hull[other].hp and (hit := _hit(view, other, vehicle)) >= HEAVY:
            takes, loses = hit // view.hull[vehicle].hp, _hit(view, vehicle, other) // view.hull[other].hp
            found.append(Rival(other, view.cells(other), view.motion[other].altitude > 0, takes, loses))
    return found


def _facing(view: View, cells: Sequence[Cell], rivals: list[Rival]) -> list[Rival]:
    """The rivals that have a line to the middle or either end of a vehicle in these cells."""
    ends = cells[0], cells[len(cells) // 2], cells[-1]
    return [
        rival
        for rival in rivals
        if rival.aloft or any(sight.clear(view, a, b) for a in ends for b in (rival.cells[0], rival.cells[-1]))
    ]


def _outgunned(facing: list[Rival]) -> bool:
    """Whether several could fire on it, and would wreck it before it had wrecked one of them."""
    return len(facing) > 1 and sum(rival.takes for rival in facing) > max(rival.loses for rival in facing)


def _moves(view: View, vehicle: int) -> Iterator[tuple[Drive, course.Course]]:
    """The ways to drive this second, at a modest speed, that strike nothing."""
    for speed in (speed for speed in driving.speeds(view, vehicle) if speed <= BRISK and speed % 2 == 0):
        most = driving.most_turn(view.rules, view.chassis[vehicle], speed)
        for order in (Drive(speed, turn) for turn in range(-most, most + 1)):
            run = course.trace(view, vehicle, order)
            if not (run.barrier or run.people):
                yield order, run


def _refuge(s: Situation, vehicle: int, rivals: list[Rival]) -> Drive | None:
    """The gentlest move that gets it out of the crossfire.

    If there is none, it is the move that leaves it facing the fewest rivals, and furthest from them.
    """
    view = s.view

    def rank(move: tuple[Drive, course.Course]) -> tuple[int, int, int]:
        order, run = move
        facing = _facing(view, run.cells, rivals)
        gap = min((abs(run.at[0] - x) + abs(run.at[1] - y) for x, y in (r.cells[0] for r in facing)), default=0)
        return (len(facing), -gap, abs(order.turn)) if _outgunned(facing) else (0, abs(order.speed), abs(order.turn))

    best = min(_moves(view, vehicle), key=rank, default=None)
    return best[0] if best else None


def _meet(s: Situation, vehicle: int, gunner: int, rivals: list[Rival]) -> Decision | None:
    """Nose out where the gun bears on one and there is no crossfire, or else drive at the nearest."""
    view = s.view
    seat = list(view.cells(vehicle)).index(view.at(gunner))
    for order, run in sorted(_moves(view, vehicle), key=lambda move: (abs(move[0].speed), abs(move[0].turn))):
        facing, turret = _facing(view, run.cells, rivals), run.cells[seat]
        if not _outgunned(facing) and any(sight.clear(view, turret, rival.cells[0]) for rival in facing):
            return s.decide(order, "nosing out for a shot", aim="drive", since=s.second)
    nearest = min((rival.cells[0] for rival in rivals), key=lambda cell: distance(s.here, cell))
    if len(rivals) > 1 and s.idle <= PATIENCE and not within(s.here, nearest, POUNCE):
        return s.decide(steering.brake(view, vehicle) or Wait(), "lying in wait")
    onward = steering.drive_to(view, s.who, square(nearest, ALONGSIDE))
    return s.decide(onward, "going to meet them", aim="drive", since=s.second) if onward else None


def pick_fights(s: Situation, vehicle: int) -> Decision | None:
    """The driver of a vehicle whose gun can hurt its rivals backs out of a crossfire, and takes them on singly."""
    view = s.view
    if not s.knows("answer") or view.chassis[vehicle].medium == "rotor" or len(riding.crew(view, vehicle)) < 2:
        return None
    rivals = _rivals(s, vehicle)
    if not any(rival.loses for rival in rivals):
        return None
    if _outgunned(_facing(view, view.cells(vehicle), rivals)) and (order := _refuge(s, vehicle, rivals)):
        return s.decide(order, "getting out of their crossfire", aim="drive", since=s.second)
    gunner = next(who for who in riding.crew(view, vehicle) if who != s.who)
    if any(sight.in_line(view, gunner, rival.who) for rival in rivals):
        return s.decide(steering.brake(view, vehicle) or Wait(), "taking them one at a time", since=s.second)
    return _meet(s, vehicle, gunner, rivals)
