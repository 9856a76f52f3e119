"""Simple ways of playing, against which the real bots and the scenarios are measured.

Each names its few tactics itself, so that it stays as simple when the real bots learn more.
"""

from game.ai.core import instinct, making_do, upkeep
from game.ai.gunfire import firefight, watching
from game.ai.profile import Profile
from game.ai.situation import Situation, Tactic
from game.ai.space import footwork, search, stops
from game.ai.subjects import TACTICS
from game.analysis.default_action import default_action
from game.model.orders import Alight, Board, Decision, Drive, Go, Wait
from game.model.scene import View
from game.rules import check
from game.rules.space.cover import shelter_from

_GUNNER: tuple[Tactic, ...] = (
    *TACTICS["speciality"],
    making_do.make_do,
    upkeep.choose_gun,
    upkeep.rearm,
    footwork.stand_up,
    firefight.shoot,
)


def _rooted(tactic: Tactic) -> Tactic:
    def unmoving(s: Situation) -> Decision | None:
        decision = tactic(s)
        return None if decision and isinstance(decision.order, Go | Drive | Board | Alight) else decision

    return unmoving


STAND = tuple(map(_rooted, _GUNNER))
"""A yardstick that never moves."""

CHARGE: tuple[Tactic, ...] = (instinct.flee, instinct.patrol, *_GUNNER, search.hunt, search.sweep)
"""A yardstick that goes straight for the enemy until it has a shot."""

YARDSTICK = Profile(targets=8)


def _dig_in(s: Situation) -> Decision | None:
    """Take the nearest cover that faces the far side, and stay."""
    ahead = (s.view.ground.width - 1 - s.here[0], s.here[1])
    if s.foes or s.stance.spent or shelter_from(s.view, s.here, ahead):
        return None
    choice = stops.within_reach(s, 2 * s.move, bold=False)
    cells = choice.free_cells()
    posts = (cell for cell in cells if (at := shelter_from(s.view, cell, ahead)) and not s.view.ground[at.at].wall)
    return s.go(choice.way_to(next(posts, s.here)), "digging in")


def _keep_watch(s: Situation) -> Decision | None:
    """On the likeliest way in, or else on the nearest enemy."""
    best = max(watching.bids(s), key=lambda bid: bid.worth, default=None)
    return s.decide(best.order, best.why) if best else watching.watch_for(s, "waiting for someone to show")


CAMPER: tuple[Tactic, ...] = (
    instinct.flee,
    instinct.escape,
    upkeep.rearm,
    upkeep.top_up,
    _dig_in,
    footwork.take_cover,
    footwork.look_up,
    firefight.shoot,
    _keep_watch,
    footwork.duck,
)
"""A yardstick that takes the nearest cover, and then only fires and watches."""


def reflex(view: View, who: int) -> Decision:
    """A yardstick that does what Enter offers, and ends the turn where Enter offers nothing."""
    default = default_action(view, who)
    if default is None or check.refusal(view, who, default.order):
        return Decision(Wait(), "Enter offers nothing")
    return Decision(default.order, f"Enter: {default.verb}")
