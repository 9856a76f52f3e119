"""Follows a unit's script: one order a turn, and then waiting."""

from game.model.components import Intent, Task
from game.model.orders import (
    Aid,
    AnyOrder,
    Decision,
    Drag,
    Go,
    Grab,
    Handle,
    Hotwire,
    Man,
    Pick,
    Release,
    Reload,
    Tamper,
    Wait,
)
from game.model.scene import View
from game.model.setup import Cue
from game.rules.core import pushing
from game.rules.space import paths

WHY = "scripted"


def _order_for(task: Task, last: AnyOrder | None) -> AnyOrder | None:
    """The order that carries a longer action on, given the script's last."""
    push = last is not None and pushing.is_pushed(last)
    match task.name, task.on:
        case "reloading", _:
            return Reload()
        case "aiding", int(patient):
            return Aid(patient, push)
        case "picking", (int(x), int(y)):
            return Pick((x, y), push)
        case "tampering", int(panel):
            return Tamper(panel, last.on if isinstance(last, Tamper) else False, push)
        case "cracking" | "planting", (int(x), int(y)):
            return Handle((x, y))
        case "hot-wiring", _:
            return Hotwire(push)
    return last


def follow_script(view: View, who: int, script: tuple[Cue, ...]) -> Decision:
    """The plan's `step` is the next line, and its `since` the last second in which a line was used up."""
    plan, second = view.plan.get(who, Intent()), view.clock.second
    if plan.since == second:
        return Decision(Wait(), WHY)
    line = plan.step
    if who in view.task and (
        work := _order_for(view.task[who], script[line - 1].order if 0 < line <= len(script) else None)
    ):
        # One line is enough for a whole longer action, and a line for each of its seconds does no harm.
        repeated = line < len(script) and script[line].order == work
        return Decision(work, WHY, Intent(since=second, step=line + repeated))
    while line < len(script) and (goal := script[line].goal):
        path = paths.route(view, who, goal)
        if path:
            return Decision(Go(path), WHY, Intent(step=line))
        if view.at(who) != goal and not view.stance[who].spent:
            return Decision(Go((goal,) if path == () else ()), WHY, Intent(since=second, step=line + 1))
        line += 1
        if view.stance[who].spent:
            return Decision(Wait(), WHY, Intent(since=second, step=line))
    if line >= len(script):
        return Decision(Wait(), WHY)
    order = script[line].order
    assert order is not None
    free = isinstance(
        order, Man | Drag | Release | Grab
    )  # These cost nothing, so the next line follows in the same turn.
    return Decision(order, WHY, Intent(since=0 if free else second, step=line + 1))
