"""How each role is known, and how it is answered."""

from typing import NamedTuple

from game.model.scene import Scene
from game.model.words import Trait
from game.rules.gunfire import shields


class RoleCard(NamedTuple):
    glyph: str
    name: str
    tell: str
    answer: str


ROLES: dict[Trait, RoleCard] = {
    "leader": RoleCard("¥", "Leader", "calls the flank", "Put it out first."),
    "shield": RoleCard("◙", "Shield", "walks straight in", "Flank it, flash it or use a chain."),
    "gunner": RoleCard("≡", "Gunner", "spins up and chews cover", "Pin it early, or move on its reload."),
    "grenadier": RoleCard("§", "Grenadier", "cooks for a mark", "Move off it, or aim at it first."),
    "marksman": RoleCard("¤", "Marksman", "aims, then fires", "Duck. Have a friend smoke or pin it."),
    "rusher": RoleCard("‼", "Rusher", "charges empty guns", "Stay loaded, and watch its line."),
}
_MINDLESS = RoleCard("", "Mindless", "comes from every side", "It heeds no grenade.")
"""They come in crowds, which a glyph beside each would clutter."""
_PLAIN_SHIELD = ROLES["shield"]._replace(answer="Shoot it in the open, or use a chain.")


def role_of(scene: Scene, who: int) -> RoleCard | None:
    """Of one with several roles, the first in ROLES."""
    trait = next((trait for trait in ROLES if scene.has(who, trait)), None)
    if trait in (None, "rusher") and scene.has(who, "mindless"):
        return _MINDLESS
    if trait == "shield" and not shields.is_tall(scene, who):
        return _PLAIN_SHIELD
    return ROLES[trait] if trait else None
