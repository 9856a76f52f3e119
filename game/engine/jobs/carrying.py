"""Picking prizes up, and dropping them."""

from collections.abc import Iterable

from game.engine.core.resolver import Resolver
from game.model.events import Carried
from game.model.geometry import Cell
from game.model.orders import Grab
from game.rules.jobs import prizes
from game.rules.space import paths


def gather(resolver: Resolver, who: int, cells: Iterable[Cell]) -> None:
    """A fighter takes whatever is loose in these cells."""
    scene = resolver.scene
    for cell in cells if scene.prizes and prizes.can_carry(scene, who) else ():
        for prize in prizes.loose_at(scene, scene.side_of(who), cell):
            resolver.emit(Carried(prize, cell, who))


def grab(resolver: Resolver, who: int, order: Grab) -> None:
    gather(resolver, who, [order.at])


def let_fall(resolver: Resolver, who: int) -> None:
    """What a fighter carries passes to a friend in the same vehicle, or else falls on the nearest open ground."""
    scene = resolver.scene
    for prize in prizes.carried_by(scene, who):
        here = scene.placed(who) or scene.holdings[prize].at
        riders = scene.riders(scene.seat[who].vehicle) if who in scene.seat else []
        heir = next((other for other in riders if other != who and prizes.can_carry(scene, other)), None)
        if heir is not None and scene.side_of(heir) in scene.prizes[prize].takers:
            resolver.emit(Carried(prize, here, heir))
            continue
        ground = (cell for cell in paths.outwards(scene.ground, here) if cell not in scene.hulls)
        resolver.emit(Carried(prize, next(ground, scene.holdings[prize].at)))


def drop_lost(resolver: Resolver) -> None:
    """Whoever has broken, been taken off the map or changed sides drops what it carries."""
    scene = resolver.scene
    for holding in scene.holdings:
        if holding.by is not None and not (
            prizes.can_carry(scene, holding.by) and scene.side_of(holding.by) == holding.side
        ):
            let_fall(resolver, holding.by)
