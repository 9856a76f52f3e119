"""What puts a fighter off without wounding it."""

from game.engine.core.resolver import Resolver


def distract(resolver: Resolver, who: int) -> None:
    """It loses its aim and its watch."""
    resolver.amend(who, resolver.scene.trigger, aim=0, aim_at=None, watch=0)


def daze(resolver: Resolver, who: int, until: int, **nerves: int) -> None:
    """It is dazed to the end of a second, or longer if it already was. `nerves` is whatever else comes with that."""
    resolver.amend(who, resolver.scene.nerves, dazed=max(until, resolver.scene.nerves[who].dazed), **nerves)
