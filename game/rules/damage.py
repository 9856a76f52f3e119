"""What one hit does, from the dice of the weapon and of the armour."""

from typing import NamedTuple

from game.model.chance import Die, Terms
from game.model.gear import Armour, Weapon

BOMB_SUIT_DIE = Die(2, 4)
BLAST_TAGS = frozenset({"explosive", "fire"})


class Blow(NamedTuple):
    """One hit, before any die is thrown."""

    die: Die
    tags: tuple[str, ...] = ()
    bonus: tuple[tuple[str, int], ...] = ()
    critical: bool = False
    """It does its highest damage and ignores armour."""

    @property
    def stun(self) -> bool:
        return "stun" in self.tags


def blow_of(weapon: Weapon, roll: int | None = None, *, critical: bool = False) -> Blow:
    """A hit from a weapon, given the attack's roll if there was one."""
    bonus: tuple[tuple[str, int], ...] = ()
    if roll is not None and "stabbing" in weapon.tags and not 20 < roll < 76:
        bonus = (("stabbing", 1 if roll <= 20 else -1),)
    return Blow(weapon.damage, weapon.tags, bonus, critical)


def bonuses(blow: Blow, *, heavy: bool) -> Terms:
    """What is added to the dice, against a heavy material or otherwise."""
    terms = dict(blow.bonus)
    if "slashing" in blow.tags:
        terms["slashing"] = -1 if heavy else 1
    if "crushing" in blow.tags and not heavy:
        terms["crushing"] = -1
    return terms


def pierced(blow: Blow, stopped: int, *, heavy: bool) -> int:
    """How much of what a heavy material stopped gets through all the same."""
    return min(1, stopped) if heavy and "crushing" in blow.tags else 0


def protection(armour: Armour | None, blow: Blow) -> Die | None:
    """The armour's die against this blow, if it has one."""
    if armour is None or blow.critical:
        return None
    return BOMB_SUIT_DIE if "bomb-proof" in armour.tags and BLAST_TAGS.intersection(blow.tags) else armour.die


def stopped(face: int, armour: Armour | None = None) -> int:
    """What an armour die takes off: a 1 counts as 0, except for a bomb suit."""
    return face if face > 1 or (armour is not None and "bomb-proof" in armour.tags) else 0
