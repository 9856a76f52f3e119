"""Weapons and armour from their descriptions."""

import re

from game.content.catalogue import described
from game.content.entry import Entry, quoted
from game.model.chance import Die
from game.model.gear import GUN_SKILLS, Armour, Weapon
from game.rules import gear
from game.rules.shooting import SHORTEST_BURST

_TECH_WORDS = {"low-tech": "civilian", "modern": "military", "futuristic": "cutting-edge"}
_COVERAGE_WORDS = {"immobile unless powered": "immobile"}
_MAGAZINES = {"pistol": 12, "rifle": 30, "heavy": 100}
WEAPON_SKILLS = GUN_SKILLS


def read_die(entry: Entry, key: str) -> Die | None:
    text = entry.text(key)
    if found := re.fullmatch(r"([1-9]|10)?d([2-9]|1[0-9]|20)", text.lower().replace(" ", "")):
        return Die(int(found[1] or 1), int(found[2]))
    if text:
        entry.complain(key, f'must be dice such as "d8" or "2d10", up to 10d20, not {quoted(text)}')
    return None


def read_weapon(owner: Entry, value: object, number: int | None = None) -> Weapon | None:
    entry = described(owner, "weapon", value, number, defined_by="skill")
    if entry is None:
        return None
    entry.require("skill")
    skill = entry.word("skill", WEAPON_SKILLS, "pistol")
    size = entry.word("size", gear.SIZES, "medium")
    tech = entry.word("tech", (*gear.TECHS, *_TECH_WORDS), "civilian")
    tech = _TECH_WORDS.get(tech, tech)
    tags = tuple(dict.fromkeys(entry.words("tags", gear.WEAPON_TAGS, "tag")))
    calibre = entry.word("calibre", gear.CALIBRES, "medium")
    magazine = entry.number("magazine", 1, 5000, 1 if "single-load" in tags else _MAGAZINES[skill])
    burst = entry.number("burst", SHORTEST_BURST, 20, gear.usual_burst(skill, calibre, tags))
    if burst and "auto" not in tags:
        entry.complain("burst", "only a weapon with the 'auto' tag fires bursts")
    if "single-load" in tags and magazine != 1:
        entry.complain("magazine", "a 'single-load' weapon holds one shot")
    usual_spare = magazine if "rare-ammo" in tags else None
    weapon = Weapon(
        name=entry.text("name", f"{size} {skill}".capitalize()),
        skill=skill,
        damage=read_die(entry, "damage") or gear.weapon_die(size, tech, tags),
        size=size,
        tech=tech,
        tags=tags,
        calibre=calibre,
        hands=entry.number("hands", 1, 2, 2),
        range=entry.number("range", 1, 1000, gear.usual_range(skill, calibre, tags)),
        magazine=magazine,
        burst=burst,
        spare=entry.number("spare", 0, 100_000) if "spare" in entry else usual_spare,
        suppressor=entry.word("suppressor", gear.SUPPRESSORS),
    )
    entry.finish()
    return weapon


def read_armour(owner: Entry, value: object) -> Armour | None:
    entry = described(owner, "armour", value, defined_by="material")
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
    entry.finish()
    return armour
