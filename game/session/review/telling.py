"""A review in words, which the command, the viewer and the web page share."""

from typing import NamedTuple

from game.explain.names import order_name
from game.explain.text import clock, count
from game.model.events import Blasted
from game.model.rulings import Ruled
from game.session.reel import Reel
from game.session.review.findings import ChanceShift, Mover, TurningPoint, WinChance, shift
from game.session.review.incidents import FightIncident, Gravity
from game.session.review.reviewer import LEAST_SWING, Reviewer

MOVERS: dict[Mover, tuple[str, str]] = {
    "dice": ("▣", "the dice"),
    "order": ("►", "an order"),
    "both": ("◉", "an order and the dice"),
    "ruling": ("§", "a ruling"),
    "handover": ("↔", "a change of command"),
    "unclear": ("◌", "no clear cause"),
}
"""The mark and the words for whatever moved a chance."""
NO_EVENT = "No one event of that second accounts for it."
NO_ONE_TURN = "The playouts cannot yet put the swing down to any one turn. More of them may tell."
METHOD = (
    "From the end of each second, bots play the fight out many times with fresh dice. A side's chance is the share "
    "that it wins, and the margin is 95% sure. A veteran bot stands in for a person, so an order is judged against "
    "what that bot would have done."
)


class PointAccount(NamedTuple):
    """One turning point, in words."""

    second: int
    mark: str
    headline: str
    deed: str
    """What happened."""
    working: str
    """What the playouts show of it."""
    before: int
    after: int
    """The stops between which it happened."""


def figure(chance: WinChance, side: str) -> str:
    """Where a margin would reach past certainty, the two bounds are given in its place."""
    share, margin = chance.share(side), chance.margin(side)
    if chance.settled:
        return f"{share:.0%}"
    if margin > min(share, 1 - share):
        low, high = chance.bounds(side)
        return f"{share:.0%} ({100 * low:z.0f}–{100 * high:.0f})"
    return f"{share:.0%} ±{100 * margin:.0f}"


def _amount(moved: ChanceShift) -> str:
    return f"about {count(round(100 * abs(moved.size)), 'percentage point')}, give or take {100 * moved.margin:.0f}"


def _effect(moved: ChanceShift, side: str) -> str:
    if not moved.sure:
        return "made no clear difference"
    return f"{'raised' if moved.size > 0 else 'lowered'} the chance for {side} by {_amount(moved)}"


def _noise(moved: ChanceShift) -> str:
    size, margin = 100 * abs(moved.size), 100 * moved.margin
    return (
        f"This may be only noise: the swing is {size:.0f} percentage points, and the playouts so far could be out by "
        f"{margin:.0f}. More of them may tell."
    )


def _actor(reel: Reel, point: TurningPoint) -> str:
    """The fighter who was given orders in a turning point's turn. It is empty if none was, as when a fuse ran out."""
    given = next((index for index in range(point.start, point.end) if reel.steps[index].decision), None)
    if given is None:
        return ""
    scene = reel.world_at(given).truth
    return "" if scene.clock.actor is None else scene.identity[scene.clock.actor].name


def _fitting(reviewer: Reviewer, second: int, side: str, swing: float, turn: range = range(0)) -> list[FightIncident]:
    """The one or two events that best account for a swing, the better first. Only those that went its way count.

    A slight event counts only if it is in the `turn` to which the playouts traced the swing. The gravest event of
    that turn is always one of the two.
    """
    scene = reviewer.reel.world.truth
    found = [one for one in reviewer.incidents_in(second) if one.way(scene, side) * swing > 0]
    found.sort(key=lambda one: (-one.gravity, one.step not in turn, -one.size))
    grave = [one for one in found if one.gravity >= Gravity.SETBACK]
    return list(dict.fromkeys([*grave[:1], *[one for one in found if one.step in turn][:1], *grave[1:]]))[:2]


def _in_order(events: list[FightIncident]) -> str:
    return " ".join(one.text for one in sorted(events, key=lambda one: (one.step, one.gravity == Gravity.JOB)))


def _meddling(reel: Reel, point: TurningPoint) -> tuple[str, str]:
    """A ruling or a change of command, in brief and in full."""
    if point.mover == "handover":
        was, now = (reel.header.commanders_after(steps, reel.rulings) for steps in (point.start, point.end))
        sides = " and ".join(side for side in now if now[side] != was.get(side))
        return "a change of command", f"The command of {sides} changes hands."
    names = reel.world_at(point.end).truth.identity
    rulings = (event for event in reel.steps[point.start].events if isinstance(event, Ruled))
    told = ((names[one.who].name if one.who is not None and one.who in names else "") + one.text for one in rulings)
    return "a referee's ruling", " ".join(f"Referee: {text.rstrip('.')}." for text in told) or "The referee rules."


def _traced(reviewer: Reviewer, point: TurningPoint, swing: float) -> tuple[str, str, str]:
    """The cause in brief, what happened, and the working, for a swing that was traced to one turn."""
    reel, side = reviewer.reel, point.side
    if point.mover in ("ruling", "handover"):
        return *_meddling(reel, point), f"That {_effect(point.by_dice, side)}."
    actor, turn = _actor(reel, point), range(point.start, point.end)
    events = _fitting(reviewer, point.second, side, swing, range(0) if point.mover == "order" else turn)
    blast = any(isinstance(event, Blasted) for index in turn for event in reel.steps[index].events)
    whose = f"{actor}'s turn" if actor else "the blast" if blast else "one turn"
    dice = f"The dice rolled in {whose} {_effect(point.by_dice, side)}."
    orders = f"Compared with a bot's choice, {actor}'s orders {_effect(point.by_order, side)}."
    if point.mover == "dice":
        working = f"{dice} {orders}" if point.by_order.sure else dice
        return (events[0].brief, _in_order(events), working) if events else ("the luck of the dice", NO_EVENT, working)
    given = (step.decision.order for step in reel.steps[point.start : point.end] if step.decision)
    brief = f"{actor}'s orders ({', '.join(dict.fromkeys(map(order_name, given)))})"
    deed = f"{brief} are not what a bot would have chosen. {_in_order([one for one in events if one.step >= turn[0]])}"
    return brief, deed.rstrip(), f"{orders} {dice}" if point.by_dice.sure else orders


def _untraced(reviewer: Reviewer, second: int, side: str, swing: float) -> str:
    """What went the way of a swing that the playouts have not traced to any turn."""
    events = _fitting(reviewer, second, side, swing)
    return f"It may have been this: {_in_order(events)}" if events else NO_EVENT


def _swing(reviewer: Reviewer, second: int, side: str) -> ChanceShift:
    """The change in a second, by the playouts that both its ends have so far."""
    was, now = reviewer.chances[second - 1 : second + 1]
    runs = min(was.runs, now.runs)
    return shift(WinChance(was.winners[:runs]), WinChance(now.winners[:runs]), side)


def _stops(reel: Reel, start: int, end: int) -> tuple[int, int]:
    return max(0, reel.stop_of(start + 1) - 1), reel.stop_of(end)


def accounts(reviewer: Reviewer) -> list[PointAccount]:
    """The graph may have sharpened since the search, so each swing is judged again as it now stands."""
    chances, told = reviewer.chances, []
    for point in reviewer.points:
        second, side = point.second, point.side
        was, now = (chance.share(side) for chance in chances[second - 1 : second + 1])
        swing, moved = _swing(reviewer, second, side), point.after.share(side) - point.before.share(side)
        if swing.sure and point.mover != "unclear" and moved * swing.size > 0:
            mark, start, end = MOVERS[point.mover][0], point.start, point.end
            why, deed, working = _traced(reviewer, point, swing.size)
        else:
            (mark, why), (start, end) = MOVERS["unclear"], reviewer.moments[second - 1 : second + 1]
            deed, working = _untraced(reviewer, second, side, swing.size), NO_ONE_TURN
            if not swing.sure:
                why, working = "perhaps only noise", _noise(swing)
        headline = f"{clock(second)} {side} {was:.0%} → {now:.0%}: {why}"
        told.append(PointAccount(second, mark, headline, deed, working, *_stops(reviewer.reel, start, end)))
    return told


def biggest_swing(reviewer: Reviewer) -> PointAccount | None:
    """What stands in for the turning points when a search has found none. None if no chance ever moved."""
    if reviewer.points or not reviewer.searched:
        return None
    reel, runs = reviewer.reel, min(chance.runs for chance in reviewer.chances)
    chances = [WinChance(chance.winners[:runs]) for chance in reviewer.chances]
    sides, seconds = contenders(reviewer), range(1, len(chances))
    moves = ((shift(chances[at - 1], chances[at], side), at, side) for side in sides for at in seconds)
    moved, second, side = max(moves, key=lambda move: abs(move[0].size), default=(ChanceShift(0, 0), 0, ""))
    if not moved.size:
        return None
    was, now = (chance.share(side) for chance in chances[second - 1 : second + 1])
    if not moved.sure:
        doubt = _noise(moved)
    elif abs(moved.size) < LEAST_SWING:
        doubt = f"The swing is {_amount(moved)}. It takes {100 * LEAST_SWING:.0f} to make a turning point."
    else:
        doubt = f"The swing is {_amount(moved)}. Its cause is still to be looked for."
    return PointAccount(
        second,
        "?",
        f"{clock(second)} {side} {was:.0%} → {now:.0%}, the biggest swing, but no sure turning point",
        _untraced(reviewer, second, side, moved.size),
        doubt,
        *_stops(reel, *reviewer.moments[second - 1 : second + 1]),
    )


def no_points(reviewer: Reviewer) -> str:
    """Why there are no turning points, and what came nearest to being one."""
    if swing := biggest_swing(reviewer):
        return f"{swing.headline}. {swing.deed} {swing.working}"
    if reviewer.searched:
        return "No side's chance moved in any second."
    return "Turning points are looked for once the graph is sharp enough."


def depth(reviewer: Reviewer) -> str:
    return f"{count(min(chance.runs for chance in reviewer.chances), 'playout')} from each second"


def contenders(reviewer: Reviewer) -> list[str]:
    """The player's side, and then each other that is not neutral. Allies go by the first of them, as a winner does."""
    header, scene = reviewer.reel.header, reviewer.reel.world.truth
    others = (side for side in header.setup.sides if side not in scene.neutrals)
    return list(dict.fromkeys(scene.team(side)[0] for side in (header.player_side, *others)))
