"""Order, check, resolve: the way from a commander's decision to events."""

from game.engine.core import knacks, objectives
from game.engine.core.orders import SYSTEMS as CORE
from game.engine.core.resolver import Resolver
from game.engine.core.upsets import lose_aim
from game.engine.gunfire.orders import SYSTEMS as GUNFIRE
from game.engine.jobs.orders import SYSTEMS as JOBS
from game.engine.magic.orders import SYSTEMS as MAGIC
from game.engine.melee.orders import SYSTEMS as MELEE
from game.engine.net import links
from game.engine.net.orders import SYSTEMS as NET
from game.engine.space import dragging
from game.engine.space.orders import SYSTEMS as SPACE
from game.engine.stealth import alarm
from game.engine.stealth.orders import SYSTEMS as STEALTH
from game.engine.turns import end_turn
from game.engine.vehicles.orders import SYSTEMS as VEHICLES
from game.model import orders as o
from game.model.components import Intent
from game.model.events import CALLS, Balked, Called
from game.rules.check import RULES, Cost, ends_turn, refusal
from game.rules.core import leaders
from game.rules.core.knacks import close_victim

SYSTEMS = CORE | GUNFIRE | JOBS | MAGIC | MELEE | NET | SPACE | STEALTH | VEHICLES


def _note(resolver: Resolver, who: int, plan: Intent) -> None:
    """Keep a commander's note. A fighter who takes on one of the squad's roles calls it out, to no other effect."""
    scene = resolver.scene
    if plan.aim in CALLS and plan.aim != scene.plan.get(who, Intent()).aim:
        if plan.aim == "flank" and (leader := leaders.leader_near(scene, who)) is not None:
            resolver.tell(leader, "calls the flank", who)
        near = alarm.in_earshot(resolver.world, scene.at(who), scene.rules.noise.call)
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
    rule, takes_the_turn = RULES[type(order)], ends_turn(scene, who, order)
    if not rule.keeps_aim:
        lose_aim(resolver, who)
    if who in scene.task and rule.cost is not Cost.TURN and not rule.keeps_task:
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
