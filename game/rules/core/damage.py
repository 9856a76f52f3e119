"""What one hit does, from the dice of the weapon and of the armour."""

from typing import NamedTuple

from game.model.chance import NO_DIE, Die, Terms
from game.model.components import Hull, Location, Swarm
from game.model.gear import Armour, Weapon
from game.model.ruleset import Ruleset
from game.model.scene import Scene
from game.model.words import ArmourTag, BlowTag, Words
from game.rules.core.fighters import damage_modifier
from game.rules.core.rolls import is_fumble, telling

_PROOFS: tuple[tuple[ArmourTag, BlowTag], ...] = (("flame-resistant", "fire"), ("insulated", "shock"))
BLAST_TAGS: frozenset[BlowTag] = frozenset({"explosive", "fire"})


class Blow(NamedTuple):
    """One hit, before any die is thrown."""

    die: Die
    tags: Words[BlowTag] = ()
    bonus: tuple[tuple[str, int], ...] = ()
    critical: bool = False
    """It does its highest damage and ignores armour."""
    doubled: bool = False
    """Its dice count twice."""
    location: Location | None = None
    """Where it lands, if that is not left to the d20."""

    @property
    def stun(self) -> bool:
        return "stun" in self.tags


def flat(name: str, points: int, *tags: BlowTag) -> Blow:
    return Blow(NO_DIE, tags, ((name, points),))


def stops_working(rules: Ruleset, weapon: Weapon, roll: int, chance: int) -> bool:
    """A gun jams on the worst of rolls, and a powered weapon fails on any fumble."""
    return (weapon.gun and roll >= rules.shooting.jam_roll) or (
        "powered" in weapon.tags and is_fumble(rules, roll, chance)
    )


def finesse(scene: Scene, who: int, weapon: Weapon) -> int:
    """What its user's DEX adds to a precision weapon that is fired or thrown."""
    return damage_modifier(scene.sheet[who].stats["DEX"]) if "precision" in weapon.tags else 0


def blow_of(
    rules: Ruleset,
    weapon: Weapon,
    roll: int | None = None,
    *,
    critical: bool = False,
    doubled: bool = False,
    dex: int = 0,
) -> Blow:
    """A hit from a weapon, given the attack's roll if there was one."""
    bonus: tuple[tuple[str, int], ...] = ()
    if (
        roll is not None
        and "stabbing" in weapon.tags
        and not rules.damage.stabbing_low < roll < rules.damage.stabbing_high
    ):
        bonus = (("stabbing", rules.damage.stabbing * (1 if roll <= rules.damage.stabbing_low else -1)),)
    if dex:
        bonus += (("DEX", dex),)
    if weapon.rating:
        bonus += (("Size" if weapon.rotary else "rating", weapon.rating),)
    bullet = weapon.gun and not weapon.radius
    small = weapon.skill != "heavy" and not weapon.radius
    tags: tuple[BlowTag, ...] = tuple(weapon.tags)
    if bullet:
        tags += ("bullet",)
    if small:
        tags += ("small arms",)
    if weapon.rotary:
        tags += ("shot",)
    if weapon.radius and "explosive" not in weapon.tags:
        tags += ("explosive",)
    return Blow(weapon.damage, tags, bonus, critical, doubled)


def bonuses(rules: Ruleset, blow: Blow, dice: int = 0, *, heavy: bool) -> Terms:
    """What is added to what the dice threw, against a heavy material or otherwise."""
    terms = ({"spun up": dice} if blow.doubled and dice else {}) | dict(blow.bonus)
    if "slashing" in blow.tags:
        terms["slashing"] = rules.damage.slashing * (-1 if heavy else 1)
    if "crushing" in blow.tags and not heavy:
        terms["crushing"] = -rules.damage.crushing
    return terms


def pierced(rules: Ruleset, blow: Blow, stopped: int, *, heavy: bool) -> int:
    """How much of what a heavy material stopped gets through all the same."""
    return min(rules.damage.crushing, stopped) if heavy and "crushing" in blow.tags else 0


def protection(rules: Ruleset, armour: Armour | None, blow: Blow) -> Die | None:
    """The armour's die against this blow, if it has one."""
    if armour is None or blow.critical or "unstoppable" in blow.tags:
        return None
    if ("conductive" in armour.tags and "shock" in blow.tags) or (
        "specialised" in armour.tags and "bullet" not in blow.tags
    ):
        return None
    if any(tag in armour.tags and threat in blow.tags for tag, threat in _PROOFS):
        return Die(rules.damage.proofed_multiple * armour.die.count, armour.die.sides)
    return rules.damage.bomb_suit if "bomb-proof" in armour.tags and BLAST_TAGS.intersection(blow.tags) else armour.die


def stopped(rules: Ruleset, face: int, armour: Armour | None = None) -> int:
    """What an armour die takes off: a 1 counts as 0, except for a bomb suit."""
    return face if face > rules.damage.armour_gap or (armour is not None and "bomb-proof" in armour.tags) else 0


def hull_die(rules: Ruleset, blow: Blow) -> Die:
    """A shoulder-fired rocket doubles its dice against vehicles."""
    return Die(rules.damage.rocket_multiple * blow.die.count, blow.die.sides) if "rocket" in blow.tags else blow.die


def hull_protection(rules: Ruleset, hull: Hull) -> int:
    return max(0, hull.size) + rules.damage.per_hull_armour * hull.armour


def against_hull(rules: Ruleset, blow: Blow, dice: int, hull: Hull) -> tuple[Terms, Terms]:
    """What is added to the dice of a hit on a machine, and then what its protection makes of that.

    No critical bypasses the protection, and a rotary gun doubles only what gets through it.
    """
    heavy = hull.armour >= rules.damage.heavy_armour
    bonus = bonuses(rules, blow, heavy=heavy)
    rolled, stops = dice + sum(bonus.values()), hull_protection(rules, hull)
    if "small arms" in blow.tags and hull.armour >= rules.damage.proof_armour:
        return bonus, {"proof against small arms": -rolled}
    if blow.stun:
        return bonus, {"a machine takes no stun": -rolled}
    terms = {"Size and Armour": -stops, "crushed through": pierced(rules, blow, stops, heavy=heavy)}
    terms["spun up"] = min(dice, max(0, rolled + sum(terms.values()))) * blow.doubled
    return bonus, telling(terms)


def swarm_toll(blow: Blow, points: int, swarm: Swarm) -> int:
    """A hit kills one member and the rest is lost, unless it is one whose spare damage goes on to the next."""
    spills = "shot" in blow.tags or "explosive" in blow.tags
    return max(1, points // swarm.each if spills else 1) if points > 0 else 0
