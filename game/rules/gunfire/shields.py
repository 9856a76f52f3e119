"""The tall shield, which faces one way."""

from game.model.chance import Terms
from game.model.geometry import Cell, bearing, distance
from game.model.scene import Scene, View
from game.rules.core.fighters import is_dazed
from game.rules.space.cover import altitude

TERM = "tall shield"


def is_tall(scene: Scene, who: int) -> bool:
    """With the rule off, or with the shield gone, the trait gives nothing."""
    return scene.has(who, "shield") and scene.rules.roles.shield_steps > 0 and "shield" in scene.kit[who].items


def facing(scene: Scene, who: int) -> int | None:
    """The index in DIRECTIONS that a raised shield faces; None while it is lowered."""
    if not is_tall(scene, who) or not scene.fighting(who) or who in scene.seat:
        return None
    stance, nerves = scene.stance[who], scene.nerves[who]
    off_guard = nerves.unaware or nerves.absent or nerves.fleeing or nerves.stunned or is_dazed(scene, who)
    return None if stance.down or off_guard else stance.facing


def front(way: int) -> tuple[int, int, int]:
    """The directions that a shield covers: the way it faces, and the one to each side."""
    return (way - 1) % 8, way % 8, (way + 1) % 8


def term(scene: Scene, who: int, attacker: int, origin: Cell | None = None) -> Terms:
    """What a shield is worth to its bearer against an attacker, who is where it stands unless told otherwise."""
    if (way := facing(scene, who)) is None or altitude(scene, vantage := scene.vantage(attacker)) > 0:
        return {}
    faced = bearing(scene.at(who), origin or scene.at(vantage)) in front(way)
    return {TERM: scene.rules.roles.shield_steps * scene.rules.tests.step} if faced else {}


def turned(view: View, who: int) -> int | None:
    """The way to the nearest enemy in the side's sight or, with none, to the nearest that it has placed."""
    here = view.at(who)
    placed = [*map(view.at, view.enemies(view.side))] or [contact.at for contact in view.contacts.values()]
    nearest = min((cell for cell in placed if cell != here), key=lambda at: (distance(here, at), at), default=None)
    return view.stance[who].facing if nearest is None else bearing(here, nearest)
