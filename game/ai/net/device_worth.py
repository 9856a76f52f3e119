"""What each device is worth to a side just now, and how the side would set it."""

from typing import NamedTuple

from game.ai.situation import Situation
from game.ai.space import travel
from game.model.geometry import METRE, Cell
from game.model.net import Device
from game.model.scene import View
from game.rules.core import objectives
from game.rules.space import sight

URGENT = 50
"""A side that has somewhere to be stays in the net only for a prize worth this."""
GLANCE = 20
"""A prize worth no more than this is taken in passing, but no one jacks in for it."""
DETOUR = 6 * METRE
"""A door is on the way if going through it adds no more than this."""
DOORSTEP = 20 * METRE
"""A side that is staying put locks the doors this near to it."""


class Prize(NamedTuple):
    worth: int
    why: str = ""
    on: bool = False


NOTHING = Prize(0)


def to_steal(view: View) -> list[int]:
    """The devices that the side's objectives still call for, found or not."""
    pairs = zip(view.objectives, view.progress, strict=True)
    jobs = (job for job, progress in pairs if job.side == view.side and job.kind == "steal" and not progress.met)
    return [who for job in jobs for who in job.who if who not in view.identity or view.side_of(who) != view.side]


def on_the_move(view: View) -> bool:
    current = view.objective(view.side)
    return current is not None and current[1].kind in ("reach", "extract")


def _walk(view: View, start: Cell, end: Cell) -> int:
    return int(travel.distances(view.rules, view.ground, (start,))[end[1], end[0]])


def _between(view: View, door: Cell, start: Cell, end: Cell) -> bool:
    return _walk(view, door, start) + _walk(view, door, end) <= _walk(view, start, end) + DETOUR


def _door(s: Situation, device: Device) -> Prize:
    view, door = s.view, device.cells[0]
    pairs = zip(view.objectives, view.progress, strict=True)
    goals = [job.area.centre for job, progress in pairs if job.side == view.side and job.area and not progress.met]
    needed = any(_between(view, door, goal, s.here) for goal in goals)
    if all(view.ground[cell].locked for cell in device.cells):
        return Prize(URGENT, "opening the way") if needed else NOTHING
    friends = (view.at(who) for who in view.squads[view.side] if who != s.who and who not in view.hull)
    if needed or any(cell in view.occupant or cell in view.hulls for cell in device.cells):
        return NOTHING
    if any(_between(view, door, s.here, at) for at in friends):
        return NOTHING
    if any(_between(view, door, s.here, foe.at) for foe in s.foes):
        return Prize(45, "locking them out", on=True)
    return (
        Prize(25, "locking the way in", on=True)
        if to_steal(view) and _walk(view, door, s.here) <= DOORSTEP
        else NOTHING
    )


def _lights(view: View, device: Device) -> Prize:
    people = [who for who in view.squads[view.side] if who not in view.hull]
    if 2 * sum(sight.has_night_sight(view, who) for who in people) > len(people):
        return Prize(70, "the dark is on our side") if device.on else NOTHING
    return NOTHING if device.on else Prize(60, "getting the lights back", on=True)


def prize(s: Situation, who: int) -> Prize:
    view, device = s.view, s.view.device[who]
    held = view.side_of(who) == view.side
    if who in to_steal(view):
        return Prize(URGENT + 5, "this is what we came for")
    if device.kind == "door":
        return _door(s, device)
    if device.kind == "lights":
        return _lights(view, device)
    if device.kind == "alarm":
        if device.node in view.identity and view.side_of(device.node) == view.side:
            return NOTHING if held else Prize(80, "sounding the alarm again", on=True)
        return NOTHING if held and not device.on else Prize(80, "keeping their help away")
    if held or device.unit is None or objectives.finished(view, device.unit):
        return NOTHING
    if device.kind == "camera":
        return Prize(GLANCE, "for a look through their camera")
    if device.kind == "turret":
        return Prize(120 if device.unit in view.sighted else 90, "turning the turret on them")
    return Prize(URGENT, "taking the machine from them")


def prizes(s: Situation) -> dict[int, Prize]:
    """The devices found so far that are worth a decker's time."""
    least = URGENT if on_the_move(s.view) else 1
    return {who: found for who in sorted(s.view.device) if (found := prize(s, who)).worth >= least}
