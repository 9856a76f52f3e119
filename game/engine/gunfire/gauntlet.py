"""Showing oneself to those who aim or watch: by a step, by getting up, or by a throw."""

from collections.abc import Callable

from game.engine.core.resolver import Resolver
from game.engine.gunfire import blasts, shooting
from game.engine.space import perception
from game.engine.turns import end_turn
from game.model.events import Sighted
from game.model.orders import Fire, Lob
from game.rules.gunfire.shooting import aiming_at, fires_at_a_throw


def runs(resolver: Resolver, who: int, *draws: Callable[[Resolver, int], None]) -> bool:
    """Draw the fire of those who aim or watch. False if that stops the fighter."""
    scene, before = resolver.scene, resolver.scene.body[who].total.marked
    was_up = not scene.stance[who].down
    for draw in draws:
        draw(resolver, who)
    if scene.rules.shooting.wounds_spoil and scene.fighting(who) and scene.body[who].total.marked > before:
        resolver.tell(who, "is stopped")
        return False
    return not (was_up and scene.fighting(who) and scene.stance[who].down)


def _draw_by_throwing(resolver: Resolver, who: int) -> None:
    """One who throws from behind cover is in the aimers' sight for as long as their shots take."""
    scene, aimers = resolver.scene, aiming_at(resolver.scene, who)
    for aimer in aimers:
        if fires_at_a_throw(scene, aimer, who):
            if not resolver.world.view_of(aimer).perceives(who):
                resolver.emit(Sighted(scene.side_of(aimer), who))
            resolver.tell(who, "throws into an aim", aimer)
            shooting.fire(resolver, aimer, Fire(who), on_aim=True)
    if aimers:
        perception.reconsider(resolver, who)


def lob(resolver: Resolver, who: int, order: Lob) -> None:
    """A thrower who is stopped keeps the grenade."""
    if not runs(resolver, who, _draw_by_throwing):
        resolver.tell(who, "keeps the grenade")
        end_turn(resolver, who)
    elif resolver.scene.fighting(who):
        blasts.lob(resolver, who, order)
