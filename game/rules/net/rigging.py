"""Driving from afar, and taking another's drone."""

from game.model.chance import Chance
from game.model.net.orders import NetRefusal
from game.model.orders import Hijack, Rig
from game.model.refusal import AnyRefusal, Refusal
from game.model.scene import Scene, View
from game.rules.core.fighters import skill_chance, stat_chance
from game.rules.core.rolls import level_term
from game.rules.net import decks
from game.rules.net.decking import dead_zone
from game.rules.vehicles import driving


def hijack_chance(scene: Scene, who: int, vehicle: int) -> Chance:
    level = scene.chassis[vehicle].level
    return skill_chance(scene, who, "software", level_term(scene.rules, level))


def hold_chance(scene: Scene, rigger: int) -> Chance:
    """A rigger's defence against any attempt to take its vehicle."""
    return stat_chance(
        scene,
        rigger,
        "INT",
        {"on a controller": -scene.rules.net.controller_steps * scene.rules.tests.step}
        if scene.deck[rigger].form == "controller"
        else {},
    )


def _check_units(scene: Scene, who: int, vehicle: int) -> AnyRefusal | None:
    """It takes a unit at each end, each of at least the vehicle's level."""
    if who not in scene.deck:
        return NetRefusal.NO_RIG
    if vehicle not in scene.chassis or vehicle not in scene.place:
        return NetRefusal.NO_RECEIVER
    chassis = scene.chassis[vehicle]
    if chassis.receiver + scene.rules.net.controller_levels * chassis.controller < chassis.level:
        return NetRefusal.NO_RECEIVER
    if decks.rigging_level(scene.rules, scene.deck[who]) < chassis.level:
        return NetRefusal.WEAK_RIG
    if not scene.hull[vehicle].hp:
        return Refusal.WRECKED
    if driving.driver_of(scene, vehicle) in scene.riders(vehicle):
        return Refusal.SEAT_TAKEN
    return NetRefusal.DEAD_ZONE if dead_zone(scene, scene.at(who)) or dead_zone(scene, scene.at(vehicle)) else None


def check_rig(scene: Scene, who: int, order: Rig) -> AnyRefusal | None:
    if refusal := _check_units(scene, who, order.vehicle):
        return refusal
    if scene.side_of(order.vehicle) != scene.side_of(who):
        return Refusal.NO_KEYS
    return None if driving.driver_of(scene, order.vehicle) is None else Refusal.SEAT_TAKEN


def check_hijack(scene: Scene, who: int, order: Hijack) -> AnyRefusal | None:
    """The vehicle must be another's, empty, and in the side's sight."""
    if refusal := _check_units(scene, who, order.vehicle):
        return refusal
    seen = not isinstance(scene, View) or scene.perceives(order.vehicle)
    if not seen or scene.side_of(order.vehicle) == scene.side_of(who):
        return Refusal.NO_TARGET
    return Refusal.HOSTILE if any(map(scene.fighting, scene.riders(order.vehicle))) else None
