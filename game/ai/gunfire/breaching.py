"""Going through a wall: when the way round is much longer, or an enemy is waiting just behind it."""

from collections.abc import Iterator

from game.ai.core import objectives
from game.ai.situation import FRESH, Situation
from game.ai.space import travel
from game.model.geometry import METRE, Cell, distance, neighbours
from game.model.orders import Breach, Decision, Wait
from game.rules.gunfire import breaching
from game.rules.space.lines import line, sightlines

FURTHEST_WALL = 12
"""The steps that it will go to a wall."""
SHORT_CUT = 15 * METRE
"""What a hole must save, unless its blast would catch someone."""


def _goals(s: Situation) -> tuple[Cell, ...]:
    """One who can sneak makes no such noise until the enemy is known to be awake."""
    view = s.view
    awake = [who for who, nerves in view.nerves.items() if view.hostile(view.side, who) and not nerves.unaware]
    if s.knows("stealth") and not awake and not any(foe.who not in view.nerves for foe in s.foes):
        return ()
    if (errand := objectives.errand(s)) and errand.area:
        return objectives.floor_of(s, errand.area)
    return (s.foes[0].at,) if s.foes else ()


def _places(s: Situation, goal: Cell) -> Iterator[tuple[Cell, Cell, int]]:
    """Where to stand, the wall, and the charge's heading, about the first wall on the straight way to a goal."""
    view, ground = s.view, s.view.ground
    first = next((cell for cell in line(s.here, goal)[:FURTHEST_WALL] if ground[cell].wall), None)
    for wall in (first, *neighbours(first)) if first else ():
        for (dx, dy), way in breaching.SQUARE_ON.items():
            stand = wall[0] - dx, wall[1] - dy
            free = not ground[stand].cover and view.occupant.get(stand, s.who) == s.who
            if free and not breaching.check_place(view, stand, wall) and sightlines(ground).joins(s.here, stand):
                yield stand, wall, way


def breach(s: Situation) -> Decision | None:
    view = s.view
    if not s.move or s.nerves.pinned or not (slots := breaching.charges(view, s.who)) or s.targets:
        return None
    if any(fuse.heading is not None for fuse in view.fuse.values()) or not (goals := _goals(s)):
        return None
    radius, best, most = view.kit[s.who].weapons[slots[0]].radius, None, SHORT_CUT
    for stand, wall, way in _places(s, min(goals, key=lambda goal: distance(s.here, goal))):
        blast, beyond = breaching.zone(view, wall, way, radius), breaching.hole(view, wall, way).beyond
        if any(view.at(who) in blast for who in s.living):
            continue
        away, camper = travel.around(s, goals), any(foe.at in blast and foe.age <= 2 * FRESH for foe in s.foes)
        saved = away[s.here] - away[beyond] - distance(stand, beyond)
        worth = (max(0, saved) + 2 * SHORT_CUT if camper else saved) - distance(s.here, stand)
        if worth > most:
            best, most = (stand, wall, "someone is just behind it" if camper else "the way round is long"), worth
    if best is None:
        return None
    stand, wall, reason = best
    if stand != s.here:
        return travel.head_for(s, stand, f"going to blow the wall: {reason}", since=s.second)
    return s.decide(Breach(wall), f"blowing the wall: {reason}", since=s.second) or s.decide(Wait(), "at the wall")
