"""Order, check, resolve: the way from a commander's decision to events."""

from collections.abc import Callable
from typing import Any

from game.engine import (
    blasting,
    brawling,
    casting,
    decking,
    devices,
    driving,
    firing,
    links,
    morale,
    moving,
    outcome,
    perception,
    riding,
    rigging,
    working,
)
from game.engine.table import Table
from game.engine.turns import end_turn
from game.model import orders as o
from game.model.components import Plan
from game.model.events import CALLS, Balked, Called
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
    o.JackIn: decking.jack_in,
    o.JackOut: decking.jack_out,
    o.Hop: decking.hop,
    o.Hack: decking.hack,
    o.Run: decking.run,
    o.Use: decking.use,
    o.Rest: decking.rest,
    o.Tamper: devices.tamper,
    o.Rig: rigging.rig,
    o.Hijack: rigging.hijack,
    o.Strike: brawling.strike,
    o.Hurl: brawling.hurl,
    o.Take: brawling.take,
    o.Discard: brawling.discard,
    o.Withdraw: morale.withdraw,
    o.Cast: casting.cast,
}


def _note(table: Table, who: int, plan: Plan) -> None:
    """Keep a commander's note. A fighter who takes on one of the squad's roles calls it out, to no other effect."""
    scene = table.scene
    if plan.aim in CALLS and plan.aim != scene.plan.get(who, Plan()).aim:
        near = [
            side for side in scene.squads if perception.in_earshot(scene, side, scene.at(who), scene.rules.noise.call)
        ]
        table.emit(Called(who, plan.aim, tuple(near)))
    table.set(who, plan)


def resolve(table: Table, decision: o.Decision) -> None:
    """Carry out a decision for the fighter whose turn it is. An impossible order wastes the turn."""
    scene, order, who = table.scene, decision.order, table.scene.clock.actor
    assert who is not None
    if decision.plan is not None and decision.plan != scene.plan.get(who):
        _note(table, who, decision.plan)
    refused = refusal(table.world.view_of(who), who, order)
    if refused:
        table.emit(Balked(who, type(order).__name__.lower(), refused.value))
        order = o.Wait()
    cost = RULES[type(order)].cost
    if scene.trigger[who].aim_at is not None and not isinstance(order, (o.Aim, o.Fire)):
        table.amend(who, scene.trigger, aim=0, aim_at=None)
    if who in scene.task and cost is not Cost.TURN and not isinstance(order, (o.Drop, o.Rise)):
        table.remove(who, "task")
    SYSTEMS[type(order)](table, who, order)
    if table.world.ended:
        return
    links.drop_dead_links(table)
    if scene.clock.actor is not None and (cost is not Cost.MOVEMENT or not scene.fighting(who)):
        end_turn(table, who)
    outcome.review(table)
