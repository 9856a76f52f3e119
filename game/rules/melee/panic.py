"""Who may panic when rushed, and where one bolts to."""

from game.model import term_keys
from game.model.chance import Chance
from game.model.geometry import METRE, Cell, distance, touching
from game.model.scene import Scene
from game.rules.core import morale
from game.rules.core.fighters import nerve
from game.rules.core.wounds import crawling
from game.rules.melee import striking
from game.rules.space import paths


def can_panic(scene: Scene, who: int) -> bool:
    """Whether a fighter holds a gun that is empty, jammed or being reloaded, and has wits to lose."""
    weapon, nerves = scene.weapon(who), scene.nerves[who]
    if not (scene.rules.morale.panic and weapon and weapon.gun):
        return False
    load, task = scene.load(who), scene.task.get(who)
    if load.rounds and not load.jammed and not (task and task.name == "reloading"):
        return False
    if who in scene.hull or who in scene.swarm or who in scene.seat or nerves.rushed == scene.clock.second:
        return False
    return morale.can_break(scene, who) and not (nerves.absent or nerves.stunned or nerves.fleeing)


def rushed_by(scene: Scene, who: int, start: Cell, end: Cell) -> list[int]:
    """Those who must test Nerve when a fighter's move from one cell ends in another."""
    if scene.nerves[who].fleeing or scene.stance[who].down:
        return []
    reached = (enemy for enemy in striking.neighbours_of(scene, who, end) if not touching(start, scene.at(enemy)))
    return [enemy for enemy in reached if can_panic(scene, enemy)]


def panic_chance(scene: Scene, who: int) -> Chance:
    """To keep its head."""
    return nerve(scene, who, {term_keys.RUSHED: 0})


def bolt_path(scene: Scene, who: int, threat: Cell) -> tuple[Cell, ...]:
    """As far from a threat as it can get, through no shut door. Empty for one who is down, or has nowhere to go."""
    if scene.stance[who].down or crawling(scene.body[who]) or scene.has(who, "fixed"):
        return ()
    reach = paths.Reach(scene, who, scene.rules.morale.bolt * METRE)
    free = (cell for cell in reach.costs if scene.occupant.get(cell, who) == who)
    ways = (reach.path_to(cell) for cell in sorted(free, key=lambda cell: (-distance(threat, cell), cell)))
    return next((way for way in ways if not any(scene.ground[cell].opens_to for cell in way)), ())
