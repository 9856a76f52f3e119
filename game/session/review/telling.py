"""A review in words, which the command, the viewer and the web page share."""

from typing import NamedTuple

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
    "unclear": ("◌", "several turns together"),
}
"""The mark and the words for whatever moved a chance."""
NO_EVENT = "No one event of that second accounts for it."
MOST_TOLD = 3
"""The most events that are told of a second that no one turn accounts for."""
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
    cast: tuple[int, ...] = ()
    """Those whom the headline names."""


class _Cause(NamedTuple):
    brief: str
    deed: str
    working: str
    cast: tuple[int, ...] = ()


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


def _actor(reel: Reel, point: TurningPoint) -> str:
    """The fighter who was given orders in a turning point's turn. It is empty if none was, as when a fuse ran out."""
    given = next((index for index in range(point.start, point.end) if reel.steps[index].decision), None)
    if given is None:
        return ""
    scene = reel.world_at(given).truth
    return "" if scene.clock.actor is None else scene.identity[scene.clock.actor].name


def _its_way(reviewer: Reviewer, second: int, side: str, swing: float, turn: range = range(0)) -> list[FightIncident]:
    """The events of a second that went the way of a swing, the gravest first. Those of the `turn` win a tie."""
    scene = reviewer.reel.world.truth
    found = [one for one in reviewer.incidents_in(second) if one.way(scene, side) * swing > 0]
    return sorted(found, key=lambda one: (-one.gravity, one.step not in turn, -one.size))


def _fitting(reviewer: Reviewer, second: int, side: str, swing: float, turn: range) -> list[FightIncident]:
    """The one or two events that best account for a swing, the better first.

    A slight event counts only if it is in the `turn` to which the playouts traced the swing. The gravest event of
    that turn is always one of the two.
    """
    found = _its_way(reviewer, second, side, swing, turn)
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


def _traced(reviewer: Reviewer, point: TurningPoint, swing: float) -> _Cause:
    """The cause of a swing that was traced to one turn."""
    reel, side = reviewer.reel, point.side
    if point.mover in ("ruling", "handover"):
        return _Cause(*_meddling(reel, point), f"That {_effect(point.by_dice, side)}.")
    actor, turn = _actor(reel, point), range(point.start, point.end)
    events = _fitting(reviewer, point.second, side, swing, range(0) if point.mover == "order" else turn)
    blast = any(isinstance(event, Blasted) for index in turn for event in reel.steps[index].events)
    whose = f"{actor}'s turn" if actor else "the blast" if blast else "one turn"
    dice = f"The dice rolled in {whose} {_effect(point.by_dice, side)}."
    orders = f"Compared with a bot's choice, {actor}'s orders {_effect(point.by_order, side)}."
    if point.mover == "dice":
        working = f"{dice} {orders}" if point.by_order.sure else dice
        if not events:
            return _Cause("the luck of the dice", NO_EVENT, working)
        return _Cause(events[0].brief, _in_order(events), working, events[0].cast)
    brief, said, cast = f"{actor}'s orders", f"{actor}'s orders were not a bot's.", tuple[int, ...]()
    for departure in reviewer.departures_in(point.second, turn):
        brief, said, cast = departure.brief, departure.text, departure.cast
    deed = f"{said} {_in_order([one for one in events if one.step >= turn[0]])}"
    return _Cause(brief, deed.rstrip(), f"{orders} {dice}" if point.by_dice.sure else orders, cast)


def _spread(reviewer: Reviewer, point: TurningPoint, swing: float) -> _Cause:
    """The same as `_traced`, for a swing that fresh playouts bear out, but that no one turn accounts for."""
    working = f"That second {_effect(point.in_all, point.side)}, though no one turn in it clearly did so alone."
    departures = reviewer.departures_in(point.second, range(point.start, point.end))
    idle = dict.fromkeys(one.name for one in departures if one.idle and one.side == point.side and swing < 0)
    waited = f" {', '.join(idle)} waited where a bot would have acted." * bool(idle)
    if events := _its_way(reviewer, point.second, point.side, swing)[:MOST_TOLD]:
        slight = events[0].gravity < Gravity.SETBACK and len(events) > 1
        brief = events[0].brief + ", among other things" * slight
        return _Cause(brief, _in_order(events) + waited, working, events[0].cast)
    if departures:
        names = ", ".join(dict.fromkeys(one.name for one in departures))
        deed, cast = f"No event went that way. {departures[0].text}", tuple(one.cast[0] for one in departures)
        return _Cause(f"perhaps the orders for {names}", deed, working, cast)
    return _Cause("no clear cause", NO_EVENT, working)


def _swing(chances: list[WinChance], second: int, side: str) -> ChanceShift:
    """The change in a second, by the playouts that both its ends have so far."""
    was, now = chances[second - 1 : second + 1]
    runs = min(was.runs, now.runs)
    return shift(WinChance(was.winners[:runs]), WinChance(now.winners[:runs]), side)


def _stops(reel: Reel, start: int, end: int) -> tuple[int, int]:
    return max(0, reel.stop_of(start + 1) - 1), reel.stop_of(end)


def borne_out(reviewer: Reviewer) -> list[TurningPoint]:
    """The turning points, less any that the graph has shown to be noise as it sharpened since the search."""
    chances = reviewer.chances
    swings = ((point, _swing(chances, point.second, point.side)) for point in reviewer.points)
    return [point for point, swing in swings if swing.sure and swing.size * point.in_all.size > 0]


def accounts(reviewer: Reviewer) -> list[PointAccount]:
    chances, told = reviewer.chances, []
    for point in borne_out(reviewer):
        second, side, mark = point.second, point.side, MOVERS[point.mover][0]
        was, now = (chance.share(side) for chance in chances[second - 1 : second + 1])
        cause = (_spread if point.mover == "unclear" else _traced)(reviewer, point, point.in_all.size)
        headline = f"{clock(second)} {side} {was:.0%} → {now:.0%}: {cause.brief}"
        before, after = _stops(reviewer.reel, point.start, point.end)
        told.append(PointAccount(second, mark, headline, cause.deed, cause.working, before, after, cause.cast))
    return told


def no_points(reviewer: Reviewer) -> str:
    """Why there are no turning points, and how the chance of the player's side went all the same."""
    if not reviewer.searched:
        return "Turning points are looked for once the graph is sharp enough."
    side, chances = contenders(reviewer)[0], reviewer.chances
    second = max(range(1, len(chances)), key=lambda second: abs(_swing(chances, second, side).size), default=0)
    if not second or not (moved := _swing(chances, second, side)).size:
        return f"The chance for {side} did not move in any second."
    first, *_, last = (chance.share(side) for chance in chances)
    small = moved.sure and abs(moved.size) < LEAST_SWING
    doubt = "is too small to count" if small else "may be only noise, and more playouts may tell"
    return (
        f"{'No' if reviewer.done else 'So far, no'} one second clearly turned this fight. "
        f"The chance for {side} began at {first:.0%} and ended at {last:.0%}. "
        f"Its biggest swing, of {count(round(100 * abs(moved.size)), 'percentage point')} at {clock(second)}, {doubt}."
    )


def depth(reviewer: Reviewer) -> str:
    return f"{count(min(chance.runs for chance in reviewer.chances), 'playout')} from each second"


def contenders(reviewer: Reviewer) -> list[str]:
    """The player's side, and then each other that is not neutral. Allies go by the first of them, as a winner does."""
    header, scene = reviewer.reel.header, reviewer.reel.world.truth
    others = (side for side in header.setup.sides if side not in scene.neutrals)
    return list(dict.fromkeys(scene.team(side)[0] for side in (header.player_side, *others)))
