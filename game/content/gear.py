"""Weapons and armour from their descriptions."""

import re
from typing import cast

from game.content.described import described
from game.content.entry import Entry, match, quoted
from game.model.base import replace
from game.model.chance import Die
from game.model.gear import GUN_SKILLS, Armour, Rotary, Weapon
from game.model.words import Skill, WeaponTag, Words
from game.rules.core import gear
from game.rules.gunfire import rotary

_TECH_WORDS = {"low-tech": "civilian", "modern": "military", "futuristic": "cutting-edge"}
_COVERAGE_WORDS = {"immobile unless powered": "immobile"}
_MAGAZINES = {"pistol": 12, "rifle": 30, "heavy": 100}
WEAPON_SKILLS: tuple[Skill, ...] = (*GUN_SKILLS, "melee", "throw")


def read_die(entry: Entry, key: str) -> Die | None:
    text = entry.text(key)
    if found := re.fullmatch(r"([1-9]|10)?d([2-9]|1[0-9]|20)", text.lower().replace(" ", "")):
        return Die(int(found[1] or 1), int(found[2]))
    if text:
        entry.complain(key, f'must be dice such as "d8" or "2d10", up to 10d20, not {quoted(text)}')
    return None


def read_weapon(owner: Entry, value: object, number: int | None = None, size: int | None = None) -> Weapon | None:
    """`size` is that of the vehicle, for a weapon that is mounted on one."""
    entry = described(owner, "weapon", value, number, defined_by=("skill", "mount", "rotary"))
    if entry is None:
        return None
    spinning, mount = entry.word("rotary", rotary.CLASSES), entry.word("mount", gear.MOUNT_DICE)
    if not (spinning or mount):
        entry.require("skill")
    usual: Skill = rotary.CLASSES[spinning].skill if spinning else "heavy" if mount else "pistol"
    skill = match(entry.word("skill", WEAPON_SKILLS), WEAPON_SKILLS) or usual
    heft = entry.word("size", gear.SIZES, "medium")
    tech = entry.word("tech", (*gear.TECHS, *_TECH_WORDS), "military" if mount else "civilian")
    tech = _TECH_WORDS.get(tech, tech)
    stated = entry.words("tags", gear.WEAPON_TAGS, "tag")
    stated = (*stated, "grenade") if "breaching" in stated else stated
    tags: Words[WeaponTag] = tuple(dict.fromkeys(stated if size is None else (*stated, "mounted")))
    if mount and size is None:
        entry.complain("mount", "only a vehicle can carry this weapon")
    blast = entry.number("radius", 1, 30, gear.USUAL_RADIUS if "explosive" in tags or "grenade" in tags else 0)
    traded = tuple(tag for tag in tags if tag != "rare-ammo" or skill in GUN_SKILLS)
    weapon = Weapon(
        name=entry.text("name", f"{heft} {skill}".capitalize()),
        skill=skill,
        damage=read_die(entry, "damage") or gear.MOUNT_DICE.get(mount) or gear.weapon_die(heft, tech, traded),
        size=heft,
        tech=tech,
        tags=tags,
        hands=entry.number("hands", 1, 2, 2),
        rotary=cast(Rotary, spinning),
        rating=entry.number("rating", -10, 50, size) if size is not None else 0,
        radius=blast,
    )
    weapon = _as_gun(entry, weapon) if weapon.gun else _as_hand_weapon(entry, weapon)
    entry.number("price", 0, 10**10)
    entry.finish()
    return weapon


def _as_gun(entry: Entry, weapon: Weapon) -> Weapon:
    skill, tags = weapon.skill, weapon.tags
    calibre = entry.word("calibre", gear.CALIBRES, "medium")
    usual = 10 * rotary.ROUNDS if weapon.rotary else 1 if "single-load" in tags else _MAGAZINES[skill]
    magazine = entry.number("magazine", 1, 5000, usual)
    burst = entry.number("burst", gear.LEAST_BURST, 20, gear.usual_burst(skill, tags))
    if burst and "auto" not in tags:
        entry.complain("burst", "only a weapon with the 'auto' tag fires bursts")
    if weapon.rotary and "auto" in tags:
        entry.complain("tags", "no rotary gun is also 'auto'")
    if "single-load" in tags and magazine != 1:
        entry.complain("magazine", "a 'single-load' weapon holds one shot")
    if "bayonet" in tags and skill != "rifle":
        entry.complain("tags", "only a long arm takes a bayonet")
    if "thrown" in tags or "grenade" in tags:
        entry.complain("tags", "a gun cannot be thrown")
    belted = "double belt" in tags or "fabric belt" in tags
    if belted and not (weapon.rotary or (skill == "heavy" and burst)):
        entry.complain("tags", "only a rotary gun or a machine gun takes a belt")
    usual_spare = 0 if weapon.rotary else magazine if "rare-ammo" in tags else None
    return replace(
        weapon,
        calibre=calibre,
        range=entry.number("range", 1, 1000, 50 if weapon.rotary else gear.usual_range(skill, calibre)),
        magazine=magazine * (2 if belted else 1),
        burst=rotary.ROUNDS if weapon.rotary else burst,
        spare=entry.number("spare", 0, 100_000) if "spare" in entry else usual_spare,
        suppressor=entry.word("suppressor", gear.SUPPRESSORS),
    )


def _as_hand_weapon(entry: Entry, weapon: Weapon) -> Weapon:
    """A stack of grenades is one weapon, with a round for each. Anything else of the throw skill is only thrown."""
    tags = weapon.tags
    if "grenade" in tags:
        reach = entry.number("range", 1, 100, gear.usual_range("throw"))
        return replace(weapon, skill="throw", range=reach, magazine=entry.number("count", 1, 20, 1), spare=0)
    if "thrown" not in tags and (weapon.skill == "throw" or "returning" in tags):
        tags = (*tags, "thrown")
    if "thrown" in tags and "punching" in tags:
        entry.complain("tags", "a punching weapon cannot be thrown")
    reach = entry.number("range", 1, 100, gear.usual_range(weapon.skill)) if "thrown" in tags else 0
    return replace(weapon, tags=tags, range=reach)


def read_armour(owner: Entry, value: object, number: int | None = None) -> Armour | None:
    entry = described(owner, "armour", value, number, defined_by=("material", "die"))
    if entry is None:
        return None
    if "die" not in entry:
        entry.require("material", "coverage")
    material = entry.word("material", gear.MATERIALS, "light modern")
    coverage = entry.word("coverage", (*gear.COVERAGES, *_COVERAGE_WORDS), "partial")
    coverage = _COVERAGE_WORDS.get(coverage, coverage)
    armour = Armour(
        name=entry.text("name", f"{material} armour".capitalize()),
        die=read_die(entry, "die") or gear.armour_die(material, coverage),
        material=material,
        coverage=coverage,
        tags=entry.words("tags", gear.ARMOUR_TAGS, "tag"),
    )
    entry.number("price", 0, 10**10)
    entry.finish()
    return armour
