"""Paying for a push, which is done just before the die is thrown."""

from game.engine.core.resolver import Resolver
from game.model.chance import Chance
from game.model.events import Rolled
from game.rules.core import pushing


def pay(resolver: Resolver, who: int, push: bool) -> bool:
    """Whether a push was asked for and paid. A wound since the order was given may have left nothing to pay with."""
    rules = resolver.scene.rules
    body = pushing.strained(rules, resolver.scene.body[who]) if push else None
    if body is None:
        return False
    resolver.set(who, body)
    resolver.tell(who, "pushes", detail=str(rules.pushing.stun))
    return True


def attempt(resolver: Resolver, who: int, name: str, chance: Chance, push: bool, target: int | None = None) -> Rolled:
    """Pay for any push, add its bonus to the chance, and make the test."""
    return resolver.test(who, name, pushing.raised(resolver.scene.rules, chance, pay(resolver, who, push)), target)
