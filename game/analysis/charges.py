"""Whom a rusher is about to charge. The bot and its tell both ask here."""

from game.model.geometry import distance
from game.model.scene import Scene
from game.rules.space import movement, sight

SECONDS_AWAY = 2
"""A rusher picks its victim from so many seconds' run away."""


def is_empty(scene: Scene, who: int) -> bool:
    """Whether the gun in a fighter's hand is empty or jammed."""
    weapon = scene.weapon(who)
    return weapon is not None and weapon.gun and (not scene.load(who).rounds or scene.load(who).jammed)


def victim(scene: Scene, who: int) -> int | None:
    """The nearest with an empty gun, or else the nearest, of those on foot that it sees. The mindless pick no one."""
    if not scene.has(who, "rusher") or scene.has(who, "mindless") or not scene.fighting(who) or who in scene.seat:
        return None
    if scene.nerves[who].unaware or scene.nerves[who].fleeing:
        return None
    here, reach = scene.at(who), SECONDS_AWAY * movement.full_move(scene, who)
    afoot = (other for other in scene.enemies(scene.side_of(who)) if other not in scene.seat)
    near = (other for other in afoot if distance(here, scene.at(other)) <= reach and sight.sees(scene, who, other))
    return min(
        near, key=lambda other: (not is_empty(scene, other), distance(here, scene.at(other)), other), default=None
    )
