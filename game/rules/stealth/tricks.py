"""What an intruder can do about guards: take one down, lure one off, peek past a door, and put out a lamp or camera."""

from game.model.geometry import METRE, Cell, distance, within
from game.model.orders import Lure, Peek, Smash, Takedown
from game.model.refusal import AnyRefusal, Refusal
from game.model.scene import Scene
from game.model.stealth.orders import StealthRefusal
from game.rules.gunfire import shooting
from game.rules.space import movement, sight
from game.rules.stealth import cones


def is_overpowerable(scene: Scene, who: int) -> bool:
    """Whether a guard is a person on foot, in nothing that would shrug off a choke."""
    if who in scene.hull or who in scene.swarm or who in scene.seat or who not in scene.body:
        return False
    armour = scene.kit[who].armour
    return not (scene.has(who, "dummy") or (armour and "powered" in armour.tags))


def is_behind(scene: Scene, at: Cell, guard: int) -> bool:
    return not cones.faces(scene.rules, cones.beat_of(scene, guard), at)


def check_takedown(scene: Scene, who: int, order: Takedown) -> AnyRefusal | None:
    guard = order.target
    if not scene.rules.stealth.cones:
        return Refusal.NOT_IN_RULES
    if refusal := shooting.check_target(scene, who, guard):
        return refusal
    if not (cones.is_posted(scene, guard) and is_overpowerable(scene, guard)) or who in scene.hull:
        return StealthRefusal.NO_TAKEDOWN
    if not sight.can_touch(scene, who, guard):
        return Refusal.NOT_ADJACENT
    if scene.stance[who].down:
        return Refusal.LYING_DOWN
    return None if is_behind(scene, scene.at(who), guard) else StealthRefusal.IN_FRONT


def check_lure(scene: Scene, who: int, order: Lure) -> AnyRefusal | None:
    if not scene.rules.stealth.cones:
        return Refusal.NOT_IN_RULES
    if order.at not in scene.ground or scene.ground[order.at].wall or not sight.clear(scene, scene.at(who), order.at):
        return Refusal.NO_LINE
    return None if within(scene.at(who), order.at, scene.rules.stealth.toss) else Refusal.TOO_FAR


def lured(scene: Scene, places: dict[int, Cell], at: Cell) -> int | None:
    """Which of the guards in these places a lure draws: the nearest that hears it. Cameras hear nothing."""
    hearers = (who for who, cell in places.items() if within(cell, at, scene.rules.stealth.lure))
    able = (who for who in hearers if who not in scene.lens)
    return min(able, key=lambda who: (distance(places[who], at), who), default=None)


def check_peek(scene: Scene, who: int, order: Peek) -> AnyRefusal | None:
    if not scene.rules.stealth.cones:
        return Refusal.NOT_IN_RULES
    if not (sight.within_reach(scene, who, order.at) and scene.ground[order.at].opens_to):
        return Refusal.NO_DOOR
    return Refusal.NO_MOVE if movement.run_left(scene, who) < scene.rules.movement.door * METRE else None


def fittings(scene: Scene, side: str) -> dict[Cell, int | None]:
    """What a side could put out: each burning lamp, and each camera of another side, with its entity."""
    found: dict[Cell, int | None] = {light.at: None for light in scene.lights if scene.dark}
    return found | {scene.at(who): who for who in scene.lens if who in scene.place and scene.hostile(side, who)}


def check_smash(scene: Scene, who: int, order: Smash) -> AnyRefusal | None:
    """Within reach it takes only a hand. Further off it takes one round, and cannot miss within the gun's range."""
    if not scene.rules.stealth.cones:
        return Refusal.NOT_IN_RULES
    if order.at not in fittings(scene, scene.side_of(who)):
        return StealthRefusal.NO_FITTING
    if sight.within_reach(scene, who, order.at):
        return None
    if refusal := shooting.check_gun(scene, who, 1):
        return refusal
    weapon = scene.weapon(who)
    assert weapon is not None
    if weapon.radius:
        return Refusal.NO_SINGLE
    if not sight.reaches_ground(scene, who, order.at):
        return Refusal.NO_LINE
    return None if within(scene.at(who), order.at, weapon.range) else Refusal.TOO_FAR


def keenness(scene: Scene, who: int) -> int:
    """The metres within which a fighter hears a guard behind a wall, and finds what is plainly hidden."""
    return scene.sheet[who].skills["spot"] // scene.rules.stealth.spot_per_metre


def finds(scene: Scene, who: int, at: Cell, thing: int) -> bool:
    """Whether a fighter in a cell finds a hidden thing. Each level of its hiding takes a metre off."""
    secret = scene.secret[thing]
    metres = keenness(scene, who) - secret.level
    return metres > 0 and within(at, secret.at, metres) and sight.clear(scene, at, secret.at)
