"""A review in words, which the command, the viewer and the web page share."""

from typing import NamedTuple

from game.explain.falls import is_attack, is_fall
from game.explain.names import order_name
from game.explain.narrator import Narrator
from game.explain.text import Line, clock, count, plain
from game.session.reel import Reel
from game.session.review.findings import ChanceShift, Mover, TurningPoint, WinChance, shift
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
NO_ONE_TURN = "No one turn moved it that way by more than its margin. More playouts may tell."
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
    working: str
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


def _points(moved: ChanceShift) -> str:
    return f"{100 * moved.size:+z.0f} ±{100 * moved.margin:.0f}"


def _told(reel: Reel, start: int, end: int) -> tuple[str, list[Line]]:
    """The orders of some steps that are all of one turn, and the log's lines for any steps."""
    world, narrator, orders, name = reel.world_at(start), Narrator(reel.header.player_side), [], ""
    for step in reel.steps[start:end]:
        if step.decision and (who := world.truth.clock.actor) is not None:
            name = world.truth.identity[who].name
            orders.append(order_name(step.decision.order))
        for event in step.events:
            apply(world, event)
            narrator.tell(world.truth, event)
    return f"{name}'s orders: {', '.join(dict.fromkeys(orders))}." * bool(orders), narrator.lines


def _sentences(lines: list[Line]) -> list[str]:
    texts = (plain(line.with_cause) for line in lines)
    return [text if text.endswith((".", "!", "?", '"')) else f"{text}." for text in texts]


def _deed(reel: Reel, point: TurningPoint) -> str:
    """The orders, and what came of them: any falls first, then the attacks."""
    orders, lines = _told(reel, point.start, point.end)
    lines = [line for line in lines if not line.minor] or lines
    ranked = sorted(lines, key=lambda line: (not is_fall(line.events), not is_attack(line.events)))
    return " ".join(filter(None, [orders, *_sentences(ranked[:MOST_LINES])]))


def _losses(reel: Reel, start: int, end: int) -> str:
    """Who fell in a whole second. It is used when no one turn stands out."""
    falls = _sentences([line for line in _told(reel, start, end)[1] if is_fall(line.events)])
    more = [f"And {len(falls) - MOST_LINES} more."] * (len(falls) > MOST_LINES)
    return " ".join(["In that second:", *falls[:MOST_LINES], *more]) if falls else "No one fell in that second."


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
        moved = point.after.share(point.side) - point.before.share(point.side)
        clear = point.mover != "unclear" and moved * (now - was) > 0  # The graph may have sharpened since the search.
        mark, mover = MOVERS[point.mover if clear else "unclear"]
        headline = (
            f"{clock(point.second)} {point.side} {was:.0%} → {now:.0%}, {'moved by' if clear else 'with'} {mover}"
        )
        start, end = (point.start, point.end) if clear else reviewer.moments[point.second - 1 : point.second + 1]
        words = (
            (_deed(reel, point), f"Its part in that: {_working(point)}")
            if clear
            else (_losses(reel, start, end), NO_ONE_TURN)
        )
        before, after = max(0, reel.stop_of(start + 1) - 1), reel.stop_of(end)
        told.append(PointAccount(point.second, mark, headline, *words, before, after))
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
        doubt = "is within its margin. More playouts may tell"
    elif abs(moved.size) < LEAST_SWING:
        doubt = f"is short of the {100 * LEAST_SWING:.0f} points that make a turning point"
    else:
        doubt = "is still to be looked into"
    start, end = reviewer.moments[second - 1 : second + 1]
    return PointAccount(
        second,
        "?",
        f"{clock(second)} {side} {was:.0%} → {now:.0%}, the biggest swing, but no sure turning point",
        _losses(reel, start, end),
        f"Its {_points(moved)} {doubt}.",
        max(0, reel.stop_of(start + 1) - 1),
        reel.stop_of(end),
    )


def no_points(reviewer: Reviewer) -> str:
    """Why there are no turning points, and what came nearest to being one."""
    if swing := biggest_swing(reviewer):
        return f"{swing.headline}. {swing.working} {swing.deed}"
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
