"""Follows a unit's script: one order a turn, and then waiting."""

from game.model.components import Plan
from game.model.orders import Decision, Go, Reload, Wait
from game.model.scene import View
from game.model.setup import Cue
from game.rules import paths

WHY = "scripted"


def follow_script(view: View, who: int, script: tuple[Cue, ...]) -> Decision:
    """The plan's `step` is the next line, and its `since` the last second in which a line was used up."""
    plan, second = view.plan.get(who, Plan()), view.clock.second
    if plan.since == second:
        return Decision(Wait(), WHY)
    line = plan.step
    if who in view.task and view.task[who].name == "reloading":
        # One `reload` line is enough for a whole reload, and a line for each of its seconds does no harm.
        repeated = line < len(script) and script[line].order == Reload()
        return Decision(Reload(), WHY, Plan(since=second, step=line + repeated))
    while line < len(script) and (goal := script[line].goal):
        path = paths.route(view, who, goal)
        if path:
            return Decision(Go(path), WHY, Plan(step=line))
        if view.at(who) != goal and not view.stance[who].spent:
            return Decision(Go((goal,) if path == () else ()), WHY, Plan(since=second, step=line + 1))
        line += 1
        if view.stance[who].spent:
            return Decision(Wait(), WHY, Plan(since=second, step=line))
    if line == len(script):
        return Decision(Wait(), WHY)
    order = script[line].order
    assert order is not None
    return Decision(order, WHY, Plan(since=second, step=line + 1))
