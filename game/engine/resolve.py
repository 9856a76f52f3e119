"""Order, check, resolve: the way from a commander's decision to events."""

from collections.abc import Callable
from typing import Any

from game.engine import blasting, driving, firing, moving, outcome, riding, working
from game.engine.table import Table
from game.engine.turns import end_turn
from game.model import orders as o
from game.model.events import Balked
from game.rules.check import RULES, Cost, refusal

SYSTEMS: dict[type[o.Order], Callable[[Table, int, Any], None]] = {
    o.Go: moving.go,
    o.Drop: moving.drop,
    o.Rise: moving.rise,
    o.Door: moving.door,
    o.Wait: moving.wait,
    o.Fire: firing.fire,
    o.Spray: firing.spray,
    o.Aim: firing.aim,
    o.Watch: firing.watch,
    o.Reload: working.reload,
    o.Unjam: working.unjam,
    o.Ready: working.ready,
    o.Aid: working.aid,
    o.Pick: working.pick,
    o.Force: working.force,
    o.Lob: blasting.lob,
    o.Prime: blasting.prime,
    o.Drive: driving.drive,
    o.Lift: driving.lift,
    o.Board: riding.board,
    o.Alight: riding.alight,
    o.Hotwire: riding.hotwire,
    o.Man: riding.man,
    o.Launch: riding.launch,
    o.Stow: riding.stow,
    o.Scan: riding.scan,
}


def resolve(table: Table, decision: o.Decision) -> None:
    """Carry out a decision for the fighter whose turn it is. An impossible order wastes the turn."""
    scene, order, who = table.scene, decision.order, table.scene.clock.actor
    assert who is not None
    if decision.plan is not None and decision.plan != scene.plan.get(who):
        table.set(who, decision.plan)
    refused = refusal(table.world.view_of(who), who, order)
    if refused:
        table.emit(Balked(who, type(order).__name__.lower(), refused.value))
        order = o.Wait()
    cost = RULES[type(order)].cost
    if not isinstance(order, o.Aim | o.Fire):
        table.amend(who, scene.trigger, aim=0, aim_at=None)
    if cost is not Cost.TURN and not isinstance(order, o.Drop | o.Rise):
        table.remove(who, "task")
    SYSTEMS[type(order)](table, who, order)
    if table.world.ended:
        return
    if scene.clock.actor is not None and (cost is not Cost.MOVEMENT or not scene.fighting(who)):
        end_turn(table, who)
    outcome.review(table)
