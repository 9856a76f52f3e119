"""Pushing a test or a blow: who may, what it adds, and the stun that it costs. In the net it costs Intellect."""

from typing import Any, cast

from game.model.base import replace
from game.model.chance import Chance, Terms
from game.model.components import LOCATIONS, Body
from game.model.core.orders import CoreRefusal
from game.model.orders import AnyOrder, Hack, Order, Run, Use
from game.model.refusal import AnyRefusal
from game.model.ruleset import Ruleset
from game.model.scene import Scene
from game.rules.core import wounds


def can_push(order: Order) -> bool:
    """An order that makes a test has a `push` field."""
    return hasattr(order, "push")


def is_pushed(order: Order) -> bool:
    return getattr(order, "push", False)


def pushed(order: AnyOrder) -> AnyOrder:
    """The same order with a push. It must be one that can be pushed."""
    return cast(AnyOrder, replace(cast(Any, order), push=True))


def term(rules: Ruleset, push: bool) -> Terms:
    return {"pushed": rules.pushing.steps * rules.tests.step} if push else {}


def raised(rules: Ruleset, chance: Chance, push: bool) -> Chance:
    return replace(chance, terms=chance.terms | term(rules, push)) if push else chance


def strained(rules: Ruleset, body: Body) -> Body | None:
    """The body after paying for a push, each box on the location with most room.

    None if that would fill a location or put the fighter out.
    """
    for _ in range(rules.pushing.stun):
        room, location = max((part.boxes - part.marked, name) for part, name in zip(body.parts, LOCATIONS, strict=True))
        if room <= 1:
            return None
        body, _ = wounds.wound(rules, body, location, 1, stun=True)
    return None if wounds.fate(rules, body) else body


def check_level(scene: Scene, who: int) -> AnyRefusal | None:
    return CoreRefusal.TOO_GREEN if scene.sheet[who].level < scene.rules.pushing.least_level else None


def check_body(scene: Scene, who: int) -> AnyRefusal | None:
    """Why a fighter cannot push out of the net."""
    if who in scene.hull or who in scene.swarm:
        return CoreRefusal.NO_RESERVES
    return check_level(scene, who) or (None if strained(scene.rules, scene.body[who]) else CoreRefusal.SPENT)


def check_push(scene: Scene, who: int, order: Order) -> AnyRefusal | None:
    if not is_pushed(order):
        return None
    return check_level(scene, who) if isinstance(order, Hack | Run | Use) else check_body(scene, who)
