"""Stats, skills, and the tests that a fighter makes on them."""

from collections.abc import Mapping
from typing import NamedTuple

from game.model import term_keys
from game.model.base import replace
from game.model.chance import Chance, Terms
from game.model.components import Sheet
from game.model.scene import Scene
from game.model.words import Skill, Stat, Trait, Words
from game.rules.core import perks
from game.rules.core.leaders import leader_near


class Category(NamedTuple):
    stats: Words[Stat]
    base: int
    skills: tuple[Skill, ...]


CATEGORIES = {
    "shooting": Category(("DEX", "POW"), 20, ("pistol", "rifle", "heavy")),
    "athletics": Category(("STR", "DEX"), 20, ("melee", "throw", "dodge", "stealth")),
    "handling": Category(("DEX", "INT"), 20, ("drive", "larceny", "first aid")),
    "tech": Category(("INT", "POW"), 0, ("electronics", "software", "improvise", "spot")),
    "social": Category(("CHA", "INT"), 20, ("legitimate contacts", "criminal contacts")),
    "magic": Category(("POW",), 0, ("sorcery",)),
}
SKILLS = {skill: name for name, category in CATEGORIES.items() for skill in category.skills}
"""Each skill's category."""

TRAITS: dict[Trait, str] = {
    "dummy": "never acts, dives or goes out",
    "fearless": "never pinned, and never breaks",
    "decker": "has an Edge of {{ net.edge }} in the net",
    "fixed": "cannot move",
    "night sight": "sees in the dark",
    "unaware": "starts the fight off its guard",
    "mindless": "comes on from every side, and heeds no grenade",
    "die-hard": "survives any attack while it is in the fight, and bleeds slowly",
    "marksman": "stays back and lines up its shots",
    "grenadier": "cooks its grenades for a mark",
    "shield": "walks in behind a tall shield",
    "gunner": "keeps a heavy gun turning, and chews cover",
    "rusher": "charges, at an empty gun if it can",
    "leader": "steadies its friends, and calls the flank",
}

_MODIFIERS = ((3, -3), (5, -2), (8, -1), (12, 0), (15, 1), (17, 2))


def bonus_range(category: str, stats: Mapping[Stat, int]) -> tuple[int, int]:
    """Where a category's bonus starts, and the most it can be trained to."""
    values = [stats[stat] for stat in CATEGORIES[category].stats]
    return (0 if category == "magic" else max(values)), sum(values)


def category_bonus(category: str, stats: Mapping[Stat, int], trained: int = 0) -> int:
    start, most = bonus_range(category, stats)
    return min(most, start + trained)


def skill_figure(skill: Skill, stats: Mapping[Stat, int], training: int = 0, category_training: int = 0) -> int:
    category = SKILLS[skill]
    return CATEGORIES[category].base + category_bonus(category, stats, category_training) + training


def lowered(sheet: Sheet, stat: Stat, points: int) -> Sheet:
    """The sheet with a stat drained, and each skill lowered by as much as its category's bonus."""
    stats = sheet.stats | {stat: max(0, sheet.stats[stat] - points)}
    trained = dict.fromkeys(CATEGORIES, 0) | dict(sheet.trained)
    losses = {
        name: category_bonus(name, sheet.stats, drill) - category_bonus(name, stats, drill)
        for name, drill in trained.items()
    }
    return replace(
        sheet, stats=stats, skills={skill: max(0, sheet.skills[skill] - losses[SKILLS[skill]]) for skill in SKILLS}
    )


def damage_modifier(stat: int) -> int:
    return next((modifier for most, modifier in _MODIFIERS if stat <= most), 3)


def is_dazed(scene: Scene, who: int) -> bool:
    return 0 < scene.clock.second <= scene.nerves[who].dazed


def is_unpowered(scene: Scene, who: int) -> bool:
    """Whether a fighter wears armour whose motors are dead, for good or for now."""
    armour = scene.kit[who].armour
    return armour is not None and ("unpowered" in armour.tags or 0 < scene.clock.second <= scene.nerves[who].powerless)


def can_react(scene: Scene, who: int) -> bool:
    """Whether a fighter can dodge or parry."""
    if who in scene.hull or scene.has(who, "dummy"):
        return False
    nerves = scene.nerves[who]
    return not (nerves.unaware or nerves.absent or nerves.stunned)


def burdened(scene: Scene, who: int) -> bool:
    """A double belt hampers until half of it is spent, and a fabric one until all is."""
    for index, weapon in enumerate(scene.kit[who].weapons if who in scene.kit else ()):
        if "double belt" in weapon.tags or "fabric belt" in weapon.tags:
            spent_at = 0 if "fabric belt" in weapon.tags else weapon.magazine // 2
            if scene.arms[who].loads[index].rounds > spent_at:
                return True
    return False


def dodge_chance(scene: Scene, who: int, terms: Terms | None = None) -> Chance:
    return skill_chance(
        scene,
        who,
        "dodge",
        {**(terms or {}), **({"double belt": -scene.rules.tests.step} if burdened(scene, who) else {})},
    )


def ruled_terms(scene: Scene, who: int) -> Terms:
    """What a referee has added to a fighter's next test."""
    terms: Terms = {}
    for modifier in scene.modifiers[who].each if who in scene.modifiers else ():
        if not modifier.after:
            name = modifier.name + term_keys.RULED
            terms[name] = terms.get(name, 0) + modifier.points
    return terms


def chance_of(scene: Scene, who: int, terms: Terms, *, nimble: bool = False) -> Chance:
    """A chance made of these terms and whatever hampers all of a fighter's tests. `nimble` marks a test of DEX."""
    if is_dazed(scene, who):
        terms = {**terms, "dazed": -scene.rules.tests.step}
    if who in scene.modifiers:
        terms = terms | ruled_terms(scene, who)
    if nimble and is_unpowered(scene, who):
        return Chance(terms, disadvantage=("unpowered armour",))
    return Chance(terms)


def skill_chance(scene: Scene, who: int, skill: Skill, terms: Terms | None = None) -> Chance:
    nimble = "DEX" in CATEGORIES[SKILLS[skill]].stats
    own = {"skill": scene.sheet[who].skills[skill]}
    if scene.sheet[who].quirks:
        own |= perks.quirk_terms(scene, who, skill)
    return chance_of(scene, who, own | terms if terms else own, nimble=nimble)


def stat_chance(scene: Scene, who: int, stat: Stat, terms: Terms | None = None, name: str = "") -> Chance:
    times = scene.rules.tests.stat_multiple
    base = {name or f"{stat} x {times}": scene.sheet[who].stats[stat] * times}
    base |= perks.quirk_terms(scene, who, name or stat)
    return chance_of(scene, who, base | (terms or {}), nimble=stat == "DEX")


def nerve(scene: Scene, who: int, terms: Terms | None = None) -> Chance:
    if leader_near(scene, who) is not None:
        terms = {**(terms or {}), "leader near": scene.rules.roles.leader_steps * scene.rules.tests.step}
    return stat_chance(scene, who, "POW", (terms or {}) | perks.bond_term(scene, who), "nerve")


def luck(scene: Scene, who: int, terms: Terms | None = None) -> Chance:
    return stat_chance(scene, who, "POW", terms, "luck")
