"""Getting on with the job while an enemy with no guns comes on: standing still only lets more of them arrive."""

from game.ai.core import objectives
from game.ai.melee import blows
from game.ai.melee.striking import beside
from game.ai.situation import Situation
from game.model.geometry import METRE, Cell, distance, within
from game.model.orders import Decision, Wait
from game.rules.space import movement, paths

ELBOW_ROOM = 7
"""It runs only to where no enemy is within this many metres."""
ARMS_LENGTH = 2
"""Nor does it walk nearer to one than this."""


def _is_clear(s: Situation, cell: Cell, metres: int) -> bool:
    return not any(foe.seen and within(cell, foe.at, metres) for foe in s.known)


def _is_left_behind(s: Situation, cell: Cell) -> bool:
    """Whether a run to a cell takes it further from every enemy who is near either end."""
    near = (foe for foe in s.known if foe.seen and within(cell, foe.at, ELBOW_ROOM))
    return all(distance(cell, foe.at) > foe.away + METRE for foe in near)


def _is_sapper(s: Situation, at: Cell) -> bool:
    """The nearest goes to plant the charge, and the rest cover it."""
    return s.who == min(s.view.squads[s.view.side], key=lambda who: (distance(s.view.at(who), at), who))


def keep_moving(s: Situation) -> Decision | None:
    """Run where the way is clear. Where it is not, walk, which leaves the second's shot."""
    view, job = s.view, objectives.errand(s)
    if job is None or job.area is None or s.here in job.area or not s.move or s.nerves.pinned:
        return None
    enemies = view.enemies(view.side)
    if not s.knows("cover") or not enemies or s.here in s.perils or any(blows.shoots(view, who) for who in enemies):
        return None
    if s.stance.spent:
        return s.decide(Wait(), "at the end of a run") if movement.has_run(view, s.who) and not beside(s) else None
    if job.kind == "sabotage" and not _is_sapper(s, job.area.centre):
        spent = not blows.guns_of(view, s.who) and not beside(s)
        return s.decide(Wait(), "out of rounds, and holding the way back") if spent else None
    way = movement.hops(view, s.who, paths.route(view, s.who, objectives.place_in(s, job.area)) or ())
    run = movement.affordable(way, movement.run_left(view, s.who))
    if run and _is_left_behind(s, run[-1]) and all(_is_clear(s, cell, 1) for cell in run[1:]):
        return s.go(run, "running while the way is clear", aim="objective", goal=run[-1], since=s.second)
    walk = movement.affordable(way, movement.walk_left(view, s.who))
    if walk and _is_clear(s, walk[-1], ARMS_LENGTH):
        return s.go(walk, "firing on the move", aim="objective", since=s.second)
    return None
