"""What each device is worth to a side just now, and how the side would set it."""

from typing import NamedTuple

from game.ai.net import routes
from game.ai.situation import Situation
from game.ai.space import travel
from game.model.geometry import METRE, Cell
from game.model.net import Device
from game.model.scene import View
from game.rules.core import objectives
from game.rules.net import decking, tracing
from game.rules.space import sight

URGENT = 50
"""A side that has somewhere to be stays in the net only for a prize worth this."""
GLANCE = 20
"""A prize worth no more than this is taken in passing, but no one jacks in for it."""
DETOUR = 6 * METRE
"""A door is on the way if going through it adds no more than this."""
DOORSTEP = 20 * METRE
"""A side that is staying put locks the doors this near to it."""
LOCKED_DOWN = ("turret", "alarm")
MARGIN = 3
"""The trace that is kept in hand for ICE and bad luck."""


class Wish(NamedTuple):
    worth: int
    why: str = ""
    on: bool = False
    needed: bool = False
    """The job cannot do without it, whatever the trace."""


NOTHING = Wish(0)


def to_steal(view: View) -> list[int]:
    """The devices that the side's objectives still call for, found or not."""
    pairs = zip(view.objectives, view.progress, strict=True)
    jobs = (job for job, progress in pairs if job.side == view.side and job.kind == "steal" and not progress.met)
    return [who for job in jobs for who in job.who if who not in view.identity or view.side_of(who) != view.side]


def breakers(view: View) -> list[int]:
    """The uncut breakers of the ICE that guards what the side came for, while there are hands and time for them."""
    hands = any(who not in view.deck and who not in view.hull for who in view.squads[view.side])
    if not hands or 2 * view.clock.second > view.limit:
        return []
    nodes = {view.device[who].node for who in to_steal(view) if who in view.device}
    found = (who for who, device in sorted(view.device.items()) if device.kind == "breaker" and device.node in nodes)
    return [who for who in found if view.side_of(who) != view.side]


def on_the_move(view: View) -> bool:
    current = view.objective(view.side)
    return current is not None and current[1].kind in ("reach", "extract")


def _walk(view: View, start: Cell, end: Cell) -> int:
    return int(travel.distances(view.rules, view.ground, (start,))[end[1], end[0]])


def _between(view: View, door: Cell, start: Cell, end: Cell) -> bool:
    return _walk(view, door, start) + _walk(view, door, end) <= _walk(view, start, end) + DETOUR


def _door(s: Situation, device: Device) -> Wish:
    view, door = s.view, device.cells[0]
    pairs = zip(view.objectives, view.progress, strict=True)
    goals = [job.area.centre for job, progress in pairs if job.side == view.side and job.area and not progress.met]
    goals += [cell for who in breakers(view) for cell in view.device[who].cells]
    needed = any(_between(view, door, goal, s.here) for goal in goals)
    if all(view.ground[cell].locked for cell in device.cells):
        return Wish(URGENT, "opening the way", needed=True) if needed else NOTHING
    friends = (view.at(who) for who in view.squads[view.side] if who != s.who and who not in view.hull)
    if needed or not all(decking.can_lock(view, cell) for cell in device.cells):
        return NOTHING
    if any(_between(view, door, s.here, at) for at in friends):
        return NOTHING
    if any(_between(view, door, s.here, foe.at) for foe in s.foes):
        return Wish(45, "locking them out", on=True)
    return (
        Wish(25, "locking the way in", on=True) if to_steal(view) and _walk(view, door, s.here) <= DOORSTEP else NOTHING
    )


def _lights(view: View, device: Device) -> Wish:
    people = [who for who in view.squads[view.side] if who not in view.hull]
    if 2 * sum(sight.has_night_sight(view, who) for who in people) > len(people):
        return Wish(70, "the dark is on our side") if device.on else NOTHING
    return NOTHING if device.on else Wish(60, "getting the lights back", on=True)


def prize(s: Situation, who: int) -> Wish:
    view, device = s.view, s.view.device[who]
    held = view.side_of(who) == view.side
    if device.nature.by_hand:
        return NOTHING
    if who in to_steal(view):
        waiting = any(view.device[breaker].node == device.node for breaker in breakers(view))
        return NOTHING if waiting else Wish(URGENT + 5, "this is what we came for", needed=True)
    if device.kind == "paydata":
        worth = 65 if routes.is_quiet(view) else 25
        return (
            NOTHING
            if held or device.done >= device.work
            else Wish(worth + min(9, device.worth // 1000), "it will sell")
        )
    if device.kind == "dispatch":
        theirs = not view.owns(view.side, device.node)
        return (
            NOTHING
            if held
            else Wish(
                45 if theirs and routes.is_quiet(view) else 60,
                "their help will come later" if theirs else "hurrying our help",
            )
        )
    if device.kind == "door":
        return _door(s, device)
    if device.kind == "lights":
        return _lights(view, device)
    if device.kind == "alarm":
        if view.owns(view.side, device.node):
            return NOTHING if held else Wish(80, "sounding the alarm again", on=True)
        return NOTHING if held and not device.on else Wish(80, "keeping their help away")
    if held or device.unit is None or objectives.finished(view, device.unit):
        return NOTHING
    if device.kind == "camera":
        return Wish(GLANCE, "for a look through their camera")
    if device.kind == "turret":
        return Wish(120 if device.unit in view.sighted else 90, "turning the turret on them")
    return Wish(URGENT, "taking the machine from them")


def wishes(s: Situation) -> dict[int, Wish]:
    """The devices found so far that are worth a decker's time."""
    least = URGENT if on_the_move(s.view) else 1
    return {who: found for who in sorted(s.view.device) if (found := prize(s, who)).worth >= least}


def spare_trace(s: Situation, wished: dict[int, Wish]) -> int:
    """What can be spent short of being traced, after all that the job needs."""
    view = s.view
    needs = {who for who in wished if wished[who].needed}.union(who for who in to_steal(view) if who in view.device)
    due = sum(routes.trace_to_take(view, s.who, who) for who in needs)
    if needs and (node := decking.node_of(view, s.who)) is not None:
        ways = routes.ways(view, s.who, node)
        due += max((ways[there].trace for who in needs if (there := view.device[who].node) in ways), default=0)
    return tracing.limit(view.rules) - tracing.trace_of(view, s.who) - due - MARGIN


def prizes(s: Situation) -> dict[int, Wish]:
    """The wishes that the decker can afford without being traced.

    If the job alone will fill the trace, a device that could be kept after that is counted as free.
    """
    wished = wishes(s)
    spare, chosen = spare_trace(s, wished), {}
    locks = any(program.name == "lockdown" for program in s.view.deck[s.who].programs)
    at_stake = any(
        device.kind in LOCKED_DOWN and device.is_recoverable and s.view.side_of(who) == s.view.side
        for who, device in s.view.device.items()
    )
    kept = ("paydata", *LOCKED_DOWN * locks) if spare <= -MARGIN and not at_stake else ()
    for who in sorted(wished, key=lambda who: -wished[who].worth):
        price = 0 if wished[who].needed or s.view.device[who].kind in kept else routes.trace_to_take(s.view, s.who, who)
        if not price or price <= spare:
            chosen[who], spare = wished[who], spare - price
    return chosen
