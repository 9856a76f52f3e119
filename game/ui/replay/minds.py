"""The fighter that a replay is telling of: what its commander knew when it gave the orders, and why it gave them."""

from typing import NamedTuple

from game.explain.names import order_name
from game.explain.text import Row, Span, row
from game.model.geometry import Cell
from game.model.log import PLAYER
from game.model.orders import Decision, Go
from game.model.scene import Scene, View
from game.session.reel import Reel
from game.ui.map.marks import Mark, Marks, fighter_mark
from game.ui.map.stage import Stage
from game.ui.toolkit import layout

MOST_NAMED = 4


class Mind(NamedTuple):
    who: int
    commander: str
    view: View
    """Its side's view, just before the turn's last order."""
    decisions: list[Decision]
    goal: Cell | None
    """Where a bot was making for, if it moved in that turn."""


def mind_at(reel: Reel, stop: int) -> Mind | None:
    """The mind behind the turn that ends at this stop, or None if no order was given in that turn."""
    who = reel.stops[stop].actor
    turn = range(reel.stops[stop - 1].steps if stop else 0, reel.stops[stop].steps)
    decisions = {index: decision for index in turn if (decision := reel.steps[index].decision)}
    if who is None or not decisions:
        return None
    last, recruits = max(decisions), reel.header.setup.recruits
    world = reel.world_at(last)
    view = world.views.get(world.truth.side_of(who))
    if view is None:
        return None
    scripted = who < len(recruits) and recruits[who].script is not None
    plan = decisions[last].plan or view.plan.get(who)
    commander = "script" if scripted else reel.header.commanders_after(last, reel.rulings).get(view.side, "")
    going = commander != PLAYER and any(isinstance(decision.order, Go) for decision in decisions.values())
    return Mind(who, commander, view, list(decisions.values()), plan.goal if plan and going else None)


def target_of(decision: Decision) -> int | None:
    return getattr(decision.order, "target", None)


def _order_words(view: View, decision: Decision) -> str:
    verb = order_name(decision.order)
    target = target_of(decision)
    return f"{verb} › {view.identity[target].name}" if target in view.identity else verb


def _few(names: list[str]) -> str:
    more = len(names) - MOST_NAMED
    return ", ".join(names[:MOST_NAMED]) + f" and {more} more" * (more > 0)


def mind_rows(mind: Mind, width: int) -> list[Row]:
    view = mind.view
    rows = [layout.heading("Why", width, row(Span(mind.commander, "dim")))]
    reasons: dict[str, list[str]] = {}
    for decision in mind.decisions:
        reasons.setdefault(decision.why, []).append(_order_words(view, decision))
    for why, orders in reasons.items():
        rows += layout.wrap(row(Span(", ".join(dict.fromkeys(orders)), "accent"), f": {why}" * bool(why)), width, 2)
    if mind.goal:
        rows.append(row(Span("◎ ", "violet bold"), Span("where it was making for", "dim")))
    memories = [
        f"{'a noise' if contact.heard or who not in view.identity else view.identity[who].name}"
        + (f" {age} s ago" if (age := view.clock.second - contact.second) else " just now")
        for who, contact in view.contacts.items()
    ]
    seen = [view.identity[who].name for who in view.enemies(view.side)]
    rows += layout.wrap(row(Span("saw ", "dim"), _few(seen) or "no one"), width, 2)
    believed = row(Span("? ", "violet bold"), Span("knew of ", "dim"), _few(memories))
    return rows + (layout.wrap(believed, width, 2) if memories else [])


def mind_marks(mind: Mind) -> Marks:
    """Where it believed its unseen enemies to be, and where it was making for."""
    marks = {contact.at: Mark("?", "violet", "violet", 22, "bold") for contact in mind.view.contacts.values()}
    return marks | ({mind.goal: Mark("◎", "violet", "violet", 22, "bold")} if mind.goal else {})


def spotlight(stage: Stage, who: int | None) -> Marks:
    """A mark that picks a fighter out on the map, if it stands there in sight."""
    scene = stage.scene
    if who is None or not stage.shows(who) or scene.occupant.get(scene.at(who)) != who:
        return {}
    return {scene.at(who): fighter_mark(scene, who, stage.home)._replace(ink="ground", tint="accent", strength=100)}


def node_of(scene: Scene, who: int | None) -> int | None:
    """Where a decker or ICE is in the net."""
    if who in scene.ice:
        return scene.ice[who].node
    return next((avatar.node for avatar in scene.avatar.values() if avatar.decker == who), None)
