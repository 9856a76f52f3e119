"""A review in words, which the command, the theatre and the web page share."""

import re
from typing import NamedTuple

from game.explain.narrator import Narrator
from game.explain.text import clock, count, plain
from game.session.reel import Reel
from game.session.review.findings import ChanceShift, Mover, TurningPoint, WinChance
from game.session.review.reviewer import LEAST_SWING, Reviewer
from game.world.apply import apply

MOST_LINES = 3
MOVERS: dict[Mover, tuple[str, str]] = {
    "dice": ("▣", "the dice"),
    "order": ("►", "an order"),
    "both": ("◉", "an order and the dice"),
    "ruling": ("§", "a ruling"),
    "handover": ("↔", "a change of command"),
    "unclear": ("◌", "no clear cause"),
}
"""The mark and the words for whatever moved a chance."""
METHOD = (
    "From the end of each second, bots play the fight out many times with fresh dice. A side's chance is the share "
    "that it wins, and the margin is 95% sure. A veteran bot stands in for a person, so an order is judged against "
    "what that bot would have done."
)


class PointAccount(NamedTuple):
    """Of one turning point."""

    second: int
    mark: str
    headline: str
    deed: str
    working: str
    before: int
    after: int
    """The stops between which it happened."""


def figure(chance: WinChance, side: str) -> str:
    margin = "" if chance.settled else f" ±{100 * chance.margin(side):.0f}"
    return f"{chance.share(side):.0%}{margin}"


def _points(shift: ChanceShift) -> str:
    return f"{100 * shift.size:+z.0f} ±{100 * shift.margin:.0f}"


def _deed(reel: Reel, point: TurningPoint) -> str:
    """The orders, and the log's lines for what came of them."""
    world, narrator, orders, name = reel.world_at(point.start), Narrator(reel.header.player_side), [], ""
    for step in reel.steps[point.start : point.end]:
        if step.decision and (who := world.truth.clock.actor) is not None:
            name = world.truth.identity[who].name
            orders.append(re.sub(r"(?<=.)(?=[A-Z])", " ", type(step.decision.order).__name__).lower())
        for event in step.events:
            apply(world, event)
            narrator.tell(world.truth, event)
    lines = [plain(line.spans) for line in [line for line in narrator.lines if not line.minor] or narrator.lines]
    lines = [line if line.endswith((".", "!", "?", '"')) else f"{line}." for line in lines]
    given = [f"{name}'s orders: {', '.join(dict.fromkeys(orders))}."] * bool(orders)
    return " ".join([*given, *lines[:MOST_LINES]])


def _working(point: TurningPoint) -> str:
    before, ordered, after = (f"{one.share(point.side):.0%}" for one in (point.before, point.ordered, point.after))
    if point.mover in ("ruling", "handover"):
        return f"{before} before it, and {after} after ({_points(point.by_dice)})."
    if point.ordered == point.before:
        return f"{before} before the turn and once ordered, and {after} once rolled ({_points(point.by_dice)})."
    return (
        f"{before} before the turn, {ordered} once ordered ({_points(point.by_order)}), "
        f"and {after} once rolled ({_points(point.by_dice)})."
    )


def accounts(reviewer: Reviewer) -> list[PointAccount]:
    reel, chances, told = reviewer.reel, reviewer.chances, []
    for point in reviewer.points:
        was, now = (chances[second].share(point.side) for second in (point.second - 1, point.second))
        mark, mover = MOVERS[point.mover]
        headline = f"{clock(point.second)} {point.side} {was:.0%} → {now:.0%}, moved by {mover}"
        before = max(0, reel.stop_of(point.start + 1) - 1)
        after = reel.stop_of(point.end)
        told.append(PointAccount(point.second, mark, headline, _deed(reel, point), _working(point), before, after))
    return told


def no_points(reviewer: Reviewer) -> str:
    """Why there are none."""
    if reviewer.searched:
        return f"No one second moved a chance by {100 * LEAST_SWING:.0f} points and by more than its margin."
    return "Turning points are looked for once the graph is sharp enough."


def depth(reviewer: Reviewer) -> str:
    return f"{count(min(chance.runs for chance in reviewer.chances), 'playout')} from each second"


def contenders(reviewer: Reviewer) -> list[str]:
    """The player's side, and then each other that is not neutral."""
    reel = reviewer.reel
    others = (side for side in reel.header.setup.sides if side not in reel.world.truth.neutrals)
    return list(dict.fromkeys([reel.header.player_side, *others]))
