"""What a neutral does, whichever bot is named for its side."""

from game.ai.core import instinct
from game.ai.situation import Situation, Tactic
from game.model.geometry import Cell, distance
from game.model.orders import Decision, Wait
from game.rules.space import movement, paths, sight


def scatter(s: Situation) -> Decision | None:
    """Run from everyone in sight who has a weapon, and then lie low."""
    view, why = s.view, "running from the trouble"
    armed = [view.at(who) for who in sorted(view.sighted) if view.fighting(who) and view.kit[who].weapons]

    def safety(cell: Cell) -> tuple[int, int]:
        watchers = sum(sight.exposed(view, at, cell, b_down=True) for at in armed)
        return -watchers, min(distance(cell, at) for at in armed)

    if armed and s.move and not s.stance.spent:
        reach = paths.Reach(view, s.who, s.move if s.rise(why) else movement.run_left(view, s.who))
        if running := s.go(reach.path_to(max(reach.costs, key=safety)), why):
            return running
    return s.drop("hiding") or s.decide(Wait(), "hiding")


TACTICS: tuple[Tactic, ...] = (instinct.patrol, instinct.escape, scatter)
