"""What a fighter does when it is not fighting by choice: running away, diving from a blast, or walking its round."""

import numpy as np

from game.ai.situation import Situation
from game.ai.space import exposure, stops, travel
from game.model.geometry import METRE, Cell, distance, touching
from game.model.orders import Decision, Wait
from game.rules.space import movement, paths, sight
from game.rules.stealth import rounds

STROLL = 2 * METRE
LOST_SHOT = 80
"""What it costs to run, and so not fire, in hundredths of a point."""


def flee(s: Situation) -> Decision | None:
    if not s.nerves.fleeing:
        return None
    view, why = s.view, "running for it"

    def safety(cell: Cell) -> tuple[int, int]:
        watchers = sum(sight.exposed(view, foe.at, cell, b_down=True) for foe in s.foes)
        return -watchers, min((distance(cell, foe.at) for foe in s.foes), default=0)

    def run() -> Decision | None:
        reach = paths.Reach(view, s.who, movement.run_left(view, s.who))
        return s.go(reach.path_to(max(reach.costs, key=safety)), why)

    running = None if s.stance.spent else s.rise(why) or run()
    return running or s.drop("hiding") or s.decide(Wait(), "hiding")


def escape(s: Situation) -> Decision | None:
    """Get clear of a live grenade or a burning wreck, to wherever enemy fire would hurt least."""
    if not s.move or s.here not in s.perils:
        return None
    view, why = s.view, "getting clear of the blast"
    if up := s.rise(why):
        return up
    choice = stops.anywhere(s, movement.run_left(view, s.who))
    risks = exposure.Survey(s, choice.places).danger() + LOST_SHOT * (choice.costs > movement.walk_left(view, s.who))
    best = next(map(choice.cell, filter(choice.free, np.lexsort((choice.costs, risks)).tolist())), None)
    return best and s.go(choice.way_to(best), why, aim="cover", goal=best, since=s.busy)


def patrol(s: Situation) -> Decision | None:
    if not s.nerves.unaware:
        return None
    view, post = s.view, s.view.post.get(s.who)
    if post is None or not post.route or s.stance.spent:
        return s.decide(Wait(), "all quiet", since=s.second)
    if vigil := view.vigil.get(s.who):
        why = {"suspicious": "going to look", "searching": "searching"}.get(vigil.mood, "keeping its post")
        return s.go(rounds.stride(view, s.who), why, aim="patrol") or s.decide(Wait(), why, since=s.second)
    stop = s.plan.step % len(post.route)
    path = paths.route(view, s.who, post.route[stop])
    if not path:
        return s.decide(Wait(), "looking round", aim="patrol", step=(stop + 1) % len(post.route), since=s.second)
    way = movement.hops(view, s.who, path)
    stroll = movement.affordable(way, max(STROLL, way[0].cost)) if way else ()
    return s.go(stroll, "walking the round", aim="patrol") or s.decide(Wait(), "all quiet")


def run_for_alarm(s: Situation) -> Decision | None:
    vigil = s.view.vigil.get(s.who)
    if vigil is None or vigil.mood != "raising" or vigil.goal is None or touching(s.here, vigil.goal):
        return None
    return travel.head_for(s, vigil.goal, "running for the alarm", aim="alarm", since=s.second)
