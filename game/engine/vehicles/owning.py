"""A vehicle changing sides."""

from game.engine.core.resolver import Resolver
from game.model.base import replace
from game.model.events import Lost
from game.rules.vehicles import riding


def hand_over(resolver: Resolver, vehicle: int, side: str) -> None:
    """Give a vehicle to a side, with whatever is in its bay. The old owner can no longer see into the bay."""
    scene, cargo = resolver.scene, riding.cargo(resolver.scene, vehicle)
    resolver.amend(vehicle, replace(scene.identity[vehicle], side=side))
    if cargo is not None:
        resolver.amend(cargo, replace(scene.identity[cargo], side=side))
        for view in resolver.world.perceiving(cargo):
            if view.side != side:
                resolver.emit(Lost(view.side, cargo))
