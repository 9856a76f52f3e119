"""The clock of one who is put out by real wounds."""

from game.engine.core import morale
from game.engine.core.pushing import attempt
from game.engine.core.resolver import Resolver
from game.model.components import Bleeding, Body
from game.model.orders import Staunch
from game.rules.core import fallen


def start(resolver: Resolver, who: int, before: Body) -> None:
    """Start the clock of one whom a hit has left bleeding. A fresh wound undoes staunching, and never adds time."""
    scene = resolver.scene
    seconds = fallen.bleeding_seconds(scene.rules, before, scene.body[who]) if fallen.is_out(scene, who) else 0
    seconds *= fallen.SLOW_BLEED if fallen.dies_hard(scene, who) else 1
    if seconds and not 0 < fallen.seconds_left(scene, who) <= seconds:
        resolver.set(who, Bleeding(scene.clock.second + seconds - 1))
        resolver.tell(who, "bleeds", detail=str(seconds))


def run_out(resolver: Resolver) -> None:
    scene = resolver.scene
    for who in sorted(who for who, clock in scene.bleeding.items() if clock.until <= scene.clock.second):
        resolver.tell(who, "bleeds out")
        morale.finish_off(resolver, who, "dead")


def staunch(resolver: Resolver, who: int, order: Staunch) -> None:
    if attempt(
        resolver, who, "first aid", fallen.staunch_chance(resolver.scene, who), order.push, order.target
    ).success:
        resolver.remove(order.target, "bleeding")
        resolver.tell(who, "staunches", order.target)
