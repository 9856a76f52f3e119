"""Bringing a helicopter down, and a submarine up."""

from game.ai.situation import Situation
from game.ai.vehicles import steering
from game.model.footprint import footprint
from game.model.geometry import distance, square
from game.model.orders import Decision, Drive, Lift
from game.model.scene import Scene
from game.rules.vehicles import course, driving

SEARCH = 24
"""How many metres away a pilot looks for ground."""


def is_gunship(view: Scene, vehicle: int) -> bool:
    """Whether it is a helicopter with anything left to fire."""
    return view.chassis[vehicle].medium == "rotor" and any(load.rounds for load in view.arms[vehicle].loads)


def come_down(s: Situation, vehicle: int) -> Decision | None:
    """Land here, or edge over open ground, or fly to the nearest."""
    view, why = s.view, "looking for room to land"
    if landing := s.decide(Lift(), "back to the surface", aim="unload"):
        return landing
    chassis, here, heading = view.chassis[vehicle], view.at(vehicle), view.motion[vehicle].heading
    if view.motion[vehicle].speed > view.rules.driving.braking:
        return s.decide(Drive(driving.speeds(view, vehicle)[0]), "slowing to land", aim="unload")
    slow = [speed for speed in driving.speeds(view, vehicle) if abs(speed) <= view.rules.driving.landing_speed]
    for order in (Drive(speed, turn) for speed in slow for turn in (0, -1, 1, -2, 2)):
        run = course.trace(view, vehicle, order)
        if not run.barrier and driving.can_land(view, vehicle, run.cells):
            return s.decide(order, why, aim="unload")
    spots = [cell for cell in square(here, SEARCH).cells() if not (cell[0] % 3 or cell[1] % 3)]
    for spot in sorted(spots, key=lambda cell: distance(here, cell)):
        cells = footprint(spot, chassis.width, chassis.length, heading)
        if driving.can_land(view, vehicle, cells):
            unvisited = max(cells, key=lambda cell: min(distance(cell, own) for own in view.cells(vehicle)))
            onward = steering.drive_to(view, s.who, square(unvisited, 0))
            return s.decide(onward, why, aim="unload") if onward else None
    return None
