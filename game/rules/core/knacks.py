"""The actions that only a perk gives, and those that a perk makes free."""

from game.model import orders as o
from game.model.core.orders import CoreRefusal
from game.model.geometry import within
from game.model.refusal import AnyRefusal
from game.model.scene import Scene
from game.rules.core import perks
from game.rules.core.fighters import is_dazed
from game.rules.gunfire import shooting


def is_rattled(scene: Scene, who: int) -> bool:
    return scene.nerves[who].pinned or is_dazed(scene, who)


def heartened(scene: Scene, who: int) -> list[int]:
    """The friends whom a steady voice would help now."""
    friends = (other for other in scene.squads[scene.side_of(who)] if other != who and other not in scene.hull)
    near = (other for other in friends if within(scene.at(who), scene.at(other), perks.VOICE))
    return [other for other in near if is_rattled(scene, other) and not scene.nerves[other].absent]


def check_hearten(scene: Scene, who: int, _: object) -> AnyRefusal | None:
    if not scene.knows(who, "steady voice"):
        return CoreRefusal.NO_PERK
    return None if heartened(scene, who) else CoreRefusal.NO_ONE_RATTLED


def check_point_out(scene: Scene, who: int, order: o.PointOut) -> AnyRefusal | None:
    return shooting.check_target(scene, who, order.target) if scene.knows(who, "spotter") else CoreRefusal.NO_PERK


def check_second_wind(scene: Scene, who: int, _: object) -> AnyRefusal | None:
    if not scene.knows(who, "second wind") or who in scene.hull or who in scene.swarm:
        return CoreRefusal.NO_PERK
    return None if scene.body[who].total.marked or is_rattled(scene, who) else CoreRefusal.UNHURT


def draws_freely(scene: Scene, who: int) -> bool:
    """Whether changing weapon now would leave the turn going. Perks give one such extra action in a turn."""
    return scene.knows(who, "quick draw") and not scene.trigger[who].extra


def close_victim(scene: Scene, who: int, order: o.Order) -> int | None:
    """The enemy whose fall, by this order, would earn a follow-through."""
    if not (scene.knows(who, "follow through") and isinstance(order, o.Fire | o.Strike | o.Hurl)):
        return None
    near = scene.fighting(order.target) and within(scene.at(who), scene.at(order.target), perks.NEAR)
    return order.target if near and not scene.trigger[who].extra else None
