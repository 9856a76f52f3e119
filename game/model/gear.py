"""Weapons and armour, with their dice already worked out."""

from typing import Literal

from game.model.base import Data, replace
from game.model.chance import Die
from game.model.words import ArmourTag, Skill, WeaponTag, Words

GUN_SKILLS: tuple[Skill, ...] = ("pistol", "rifle", "heavy")
Rotary = Literal["", "light", "medium", "heavy", "extra-heavy", "super-heavy"]


class Weapon(Data, frozen=True, cache_hash=True):
    name: str
    skill: Skill
    damage: Die
    size: str = "medium"
    tech: str = "civilian"
    tags: Words[WeaponTag] = ()
    calibre: str = ""
    hands: int = 2
    range: int = 0
    """Metres."""
    magazine: int = 0
    burst: int = 0
    """The most rounds in a burst; 0 if it is not automatic."""
    spare: int | None = None
    """Spare rounds at the start; None is unlimited."""
    suppressor: str = ""
    rotary: Rotary = ""
    """Its class, if it is a rotary gun."""
    rating: int = 0
    """What a vehicle adds to its dice."""
    radius: int = 0
    """Of its blast, in metres."""

    @property
    def gun(self) -> bool:
        return self.skill in GUN_SKILLS

    @property
    def smokes(self) -> bool:
        return "smoke" in self.tags

    def as_thrown(self) -> "Weapon":
        return replace(self, skill="throw")


class Armour(Data, frozen=True, cache_hash=True):
    name: str
    die: Die
    material: str = "light modern"
    coverage: str = "partial"
    tags: Words[ArmourTag] = ()

    @property
    def heavy(self) -> bool:
        return self.material.startswith("heavy")
