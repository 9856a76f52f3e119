"""Going places, lying down and getting up, and doors."""

from collections.abc import Callable

from game.engine.core.resolver import Resolver
from game.engine.gunfire import shooting
from game.engine.jobs import carrying
from game.engine.melee import panic
from game.engine.space import dragging, perception
from game.engine.stealth import tricks, vigil
from game.engine.turns import end_turn
from game.model.base import replace
from game.model.geometry import METRE
from game.model.orders import Door, Drop, Go, Rise, Wait
from game.rules.space import movement


def _pay(resolver: Resolver, who: int, cost: int) -> None:
    stance = resolver.scene.stance[who]
    spent = stance.spent + cost
    ran = stance.ran or (not stance.down and spent > movement.walk_limit(resolver.scene, who))
    resolver.amend(who, replace(resolver.scene.stance[who], spent=spent, ran=ran))


def _runs_the_gauntlet(resolver: Resolver, who: int, *draws: Callable[[Resolver, int], None]) -> bool:
    """Draw the fire of those who aim or watch. False if that stops the mover."""
    scene, before = resolver.scene, resolver.scene.body[who].total.marked
    for draw in draws:
        draw(resolver, who)
    if scene.rules.shooting.wounds_spoil and scene.fighting(who) and scene.body[who].total.marked > before:
        resolver.tell(who, "is stopped")
        return False
    return True


def go(resolver: Resolver, who: int, order: Go) -> None:
    """Follow the path a hop at a time, until it ends, the second runs out, or a new enemy comes into sight."""
    scene, view = resolver.scene, resolver.world.view_of(who)
    way = movement.hops(scene, who, order.path)
    sets_off = bool(way) and way[0].cost <= movement.run_left(scene, who)
    if sets_off and not _runs_the_gauntlet(resolver, who, shooting.draw_aimed_fire):
        end_turn(resolver, who)
        return
    if not scene.fighting(who):
        return
    left, owed = movement.run_left(scene, who), 0
    blocked = movement.length(way) < len(order.path)
    exhausted, trail = False, [scene.at(who)]  # The cells in which it may have been all that kept someone in sight.
    watchers = [enemy for enemy in scene.enemies(view.side) if scene.trigger[enemy].watch]
    trodden, hold = [scene.at(who)], scene.dragging.get(who)
    passage = vigil.Passage(scene, who)
    for hop in way:
        if hop.cost > left:
            exhausted = True
            break
        left, owed = left - hop.cost, owed + hop.cost
        known = view.sighted.copy()
        if doors := [(cell, opened) for cell in hop.cells if (opened := scene.ground[cell].opens_to)]:
            trail.append(scene.at(who))
            perception.reshape(resolver, *doors)
        perception.step(resolver, who, hop.cells)
        trodden += hop.cells
        carrying.gather(resolver, who, hop.cells)
        surprised = view.sighted != known and not (view.sighted - known).isdisjoint(scene.enemies(view.side))
        if passage:
            stance = scene.stance[who]
            passage.enter(hop.cells, running=not stance.down and stance.spent + owed > movement.walk_limit(scene, who))
        fired_on = watchers and shooting.watchers(resolver, who, watchers)
        if fired_on or view.sighted != known:
            trail.append(hop.cells[-1])
        if fired_on:
            _pay(resolver, who, owed)
            exhausted = not _runs_the_gauntlet(resolver, who, shooting.draw_fire)
            left, owed = 0 if exhausted else movement.run_left(scene, who), 0
        if surprised or exhausted or not scene.fighting(who):
            blocked = False
            break
    _pay(resolver, who, owed)
    dragging.pull(resolver, hold, trodden)
    perception.halt(resolver, who, trail)
    passage.end(resolver)
    if scene.secret:
        tricks.rummage(resolver, who, trodden)
    if scene.fighting(who):
        panic.rush(resolver, who, trodden[0], watchers)
    if exhausted:
        end_turn(resolver, who, max(0, left))
    elif blocked:
        resolver.tell(who, "bumps")
        end_turn(resolver, who)


def drop(resolver: Resolver, who: int, _: Drop) -> None:
    resolver.tell(who, "drops")
    resolver.amend(who, replace(resolver.scene.stance[who], down=True, carry=0))
    perception.reconsider(resolver, who)


def rise(resolver: Resolver, who: int, _: Rise) -> None:
    resolver.amend(who, replace(resolver.scene.stance[who], down=False, carry=0))
    perception.reconsider(resolver, who)
    resolver.tell(who, "rises")
    if not _runs_the_gauntlet(resolver, who, shooting.draw_aimed_fire, shooting.draw_fire):
        end_turn(resolver, who)


def door(resolver: Resolver, who: int, order: Door) -> None:
    terrain = resolver.scene.ground[order.at]
    _pay(resolver, who, resolver.scene.rules.movement.door * METRE)
    if terrain.locked or order.at in resolver.scene.occupant or order.at in resolver.scene.hulls:
        resolver.tell(who, "bumps")
        return
    resolver.tell(who, "opens" if terrain.opens_to else "shuts")
    perception.reshape(resolver, (order.at, terrain.opens_to or terrain.shuts_to))


def wait(resolver: Resolver, who: int, _: Wait) -> None:
    """A run that has left too little for any step keeps its fraction."""
    left = movement.run_left(resolver.scene, who)
    end_turn(resolver, who, left if resolver.scene.stance[who].spent and 0 < left < METRE else 0)
