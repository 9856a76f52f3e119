"""Order, check, resolve: the way from a commander's decision to events."""

from collections.abc import Callable
from typing import Any

from game.engine.core import bleeding, knacks, morale, objectives, tasks
from game.engine.core.resolver import Resolver
from game.engine.core.upsets import lose_aim
from game.engine.gunfire import blasts, shooting
from game.engine.jobs import carrying, labours
from game.engine.magic import spells
from game.engine.melee import striking
from game.engine.net import decking, devices, links, rigging
from game.engine.space import dragging, movement
from game.engine.stealth import alarm, tricks
from game.engine.turns import end_turn
from game.engine.vehicles import driving, riding
from game.model import orders as o
from game.model.components import Intent
from game.model.events import CALLS, Balked, Called
from game.rules.check import RULES, Cost, ends_turn, refusal
from game.rules.core import leaders
from game.rules.core.knacks import close_victim

SYSTEMS: dict[type[o.Order], Callable[[Resolver, int, Any], None]] = {
    o.Go: movement.go,
    o.Drop: movement.drop,
    o.Rise: movement.rise,
    o.Door: movement.door,
    o.Wait: movement.wait,
    o.Fire: shooting.fire,
    o.Spray: shooting.spray,
    o.Aim: shooting.aim,
    o.Watch: shooting.watch,
    o.Reload: tasks.reload,
    o.Unjam: tasks.unjam,
    o.Ready: tasks.ready,
    o.Aid: tasks.aid,
    o.Staunch: bleeding.staunch,
    o.Stim: tasks.stim,
    o.Hearten: knacks.hearten,
    o.PointOut: knacks.point_out,
    o.SecondWind: knacks.second_wind,
    o.Drag: dragging.drag,
    o.Release: dragging.release,
    o.Grab: carrying.grab,
    o.Handle: labours.handle,
    o.HoldUp: labours.hold_up,
    o.Pick: tasks.pick,
    o.Force: tasks.force,
    o.Lob: blasts.lob,
    o.Prime: blasts.prime,
    o.Breach: blasts.set_charge,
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
    o.Strike: striking.strike,
    o.Hurl: striking.hurl,
    o.Take: striking.take,
    o.Discard: striking.discard,
    o.Withdraw: morale.withdraw,
    o.Takedown: tricks.takedown,
    o.Lure: tricks.lure,
    o.Peek: tricks.peek,
    o.Smash: tricks.smash,
    o.Cast: spells.cast,
}


def _note(resolver: Resolver, who: int, plan: Intent) -> None:
    """Keep a commander's note. A fighter who takes on one of the squad's roles calls it out, to no other effect."""
    scene = resolver.scene
    if plan.aim in CALLS and plan.aim != scene.plan.get(who, Intent()).aim:
        if plan.aim == "flank" and (leader := leaders.leader_near(scene, who)) is not None:
            resolver.tell(leader, "calls the flank", who)
        near = alarm.in_earshot(scene, scene.at(who), scene.rules.noise.call)
        resolver.emit(Called(who, plan.aim, tuple(near)))
    resolver.set(who, plan)


def resolve(resolver: Resolver, decision: o.Decision) -> None:
    """Carry out a decision for the fighter whose turn it is. An impossible order wastes the turn."""
    scene, order, who = resolver.scene, decision.order, resolver.scene.clock.actor
    assert who is not None
    if decision.plan is not None and decision.plan != scene.plan.get(who):
        _note(resolver, who, decision.plan)
    refused = refusal(resolver.world.view_of(who), who, order)
    if refused:
        resolver.emit(Balked(who, type(order).__name__.lower(), refused.value))
        order = o.Wait()
    cost, takes_the_turn = RULES[type(order)].cost, ends_turn(scene, who, order)
    if not isinstance(order, (o.Aim, o.Fire)):
        lose_aim(resolver, who)
    if who in scene.task and cost is not Cost.TURN and not isinstance(order, (o.Drop, o.Rise)):
        resolver.remove(who, "task")
    victim = close_victim(scene, who, order)
    SYSTEMS[type(order)](resolver, who, order)
    if resolver.world.ended:
        return
    links.drop_dead_links(resolver)
    dragging.drop_lost_holds(resolver)
    takes_the_turn = takes_the_turn and not knacks.acts_again(resolver, who, order, victim)
    if scene.clock.actor is not None and (takes_the_turn or not scene.fighting(who)):
        end_turn(resolver, who)
    objectives.review(resolver)
