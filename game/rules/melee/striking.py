"""Close combat: the weapon, the chance, the defence, and what a blow does."""

from collections import defaultdict
from functools import lru_cache

from game.model.base import replace
from game.model.chance import Chance, Die
from game.model.gear import Weapon
from game.model.geometry import Cell, ceil_div, square, touching
from game.model.melee.orders import MeleeRefusal
from game.model.orders import Strike
from game.model.refusal import AnyRefusal, Refusal
from game.model.ruleset import Ruleset
from game.model.scene import Scene
from game.model.words import Stat, WeaponTag
from game.rules.core import damage, gear, odds, perks, pushing, rolls
from game.rules.core.damage import Blow
from game.rules.core.fighters import can_react, damage_modifier, dodge_chance, skill_chance
from game.rules.core.rolls import telling
from game.rules.gunfire import blasts, shooting
from game.rules.gunfire.volleys import Volley
from game.rules.space import sight
from game.rules.space.cover import altitude
from game.rules.space.movement import has_run

Bonus = tuple[tuple[str, int], ...]

FISTS = Weapon("Fists", "melee", gear.UNARMED, "small", "improvised", ("blunt",))
BAYONET = Weapon("Bayonet", "melee", Die(1, 8), tags=("stabbing",))
_EDGES: tuple[WeaponTag, ...] = ("stabbing", "slashing", "crushing", "reaching")


def weapon_of(scene: Scene, who: int) -> Weapon:
    """What a fighter would strike with: the melee weapon in hand, a fixed bayonet, or its fists."""
    weapon = scene.weapon(who)
    if weapon is None or "returning" in weapon.tags or (weapon.skill == "melee" and scene.load(who).jammed):
        return FISTS
    if weapon.skill != "melee":
        if "bayonet" not in weapon.tags:
            return FISTS
        return replace(BAYONET, tags=(*BAYONET.tags, "reaching")) if "reaching" in weapon.tags else BAYONET
    if "punching" in weapon.tags and scene.sheet[who].skills["melee"] < scene.rules.melee.trained_brawler:
        return replace(weapon, tags=tuple(tag for tag in weapon.tags if tag not in _EDGES))
    return weapon


def can_entangle(weapon: Weapon) -> bool:
    return "chain" in weapon.tags or "whip" in weapon.tags


def might(scene: Scene, who: int) -> int:
    """By how many steps a fighter is harder to hold than an ordinary person. Any at all call for a push."""
    melee = scene.rules.melee
    return ceil_div(max(0, scene.sheet[who].stats["STR"] - melee.ordinary_strength), melee.strength_per_step)


def _keeps_off(scene: Scene, who: int) -> bool:
    """Whether a fighter holds a reaching weapon or a whip. Neither helps one who is jacked in or rigging."""
    tags = weapon_of(scene, who).tags
    return ("reaching" in tags or "whip" in tags) and not scene.nerves[who].absent


def _is_charge(scene: Scene, who: int, charging: bool | None) -> bool:
    """A preview says whether a blow is a charge. Otherwise it is one if the fighter has run this second."""
    return has_run(scene, who) if charging is None else charging


def strike_chance(scene: Scene, who: int, order: Strike, *, charging: bool | None = None) -> Chance:
    weapon, target = weapon_of(scene, who), order.target
    two_handed = weapon.size in ("large", "heavy") and "versatile" not in weapon.tags
    terms = {
        "charge": -scene.rules.tests.step * _is_charge(scene, who, charging),
        "lying down": -scene.rules.tests.step * scene.stance[who].down,
        "needs both hands": -scene.rules.tests.step * (two_handed and "shield" in scene.kit[who].items),
    }
    terms |= perks.term(scene, who, "charger", terms["charge"] < 0)
    if target in scene.body:
        terms["target down"] = scene.rules.tests.step * scene.stance[target].down
        terms["target's reach"] = -scene.rules.tests.step * _keeps_off(scene, target)
        terms["target's might"] = -scene.rules.tests.step * might(scene, target) * order.entangle
    terms = telling(terms) | pushing.term(scene.rules, order.push and not order.hard)
    return shooting.attack_chance(scene, who, target, weapon, terms, scene.at(target))


def defence(scene: Scene, who: int, attacker: int | None = None) -> tuple[str, Chance] | None:
    """The better of a Dodge and a parry, by the name of its test; None for one who cannot defend.

    A shield is no use against an attacker's chain.
    """
    if not can_react(scene, who):
        return None
    nerves = scene.nerves[who]
    made = nerves.defences if nerves.defended == scene.clock.second else 0
    terms = {"further defence": -scene.rules.melee.further_defence * made} if made else {}
    dodge = dodge_chance(scene, who, terms)
    chain = attacker is not None and "chain" in weapon_of(scene, attacker).tags
    shielded = "shield" in scene.kit[who].items and not chain
    if who in scene.swarm or (weapon_of(scene, who) is FISTS and not shielded):
        return "dodge", dodge
    parry = skill_chance(scene, who, "melee", terms)
    return ("parry", parry) if parry.total > dodge.total else ("dodge", dodge)


def _swing(scene: Scene, who: int, order: Strike, charging: bool | None = None) -> tuple[Weapon, Bonus]:
    """The weapon as it is used, and what its user adds. Struck to stun, an edged weapon does the next lower die."""
    weapon = weapon_of(scene, who)
    if order.stun and "stun" not in weapon.tags:
        blunt = "blunt" in weapon.tags or "crushing" in weapon.tags or "whip" in weapon.tags
        weapon = replace(
            weapon, damage=weapon.damage if blunt else gear.lower_die(weapon.damage), tags=(*weapon.tags, "stun")
        )
    stat: Stat = "DEX" if "precision" in weapon.tags else "STR"
    modifier = damage_modifier(scene.sheet[who].stats[stat])
    added = telling({stat: modifier, "pushed": scene.rules.pushing.damage * (order.push and order.hard)})
    if scene.knows(who, "charger") and _is_charge(scene, who, charging):
        added["charger"] = perks.BRUTAL
    return weapon, tuple(added.items())


def _blow(rules: Ruleset, weapon: Weapon, added: Bonus, roll: int, critical: bool) -> Blow:
    blow = damage.blow_of(rules, weapon, roll, critical=critical)
    return blow._replace(bonus=(*added, *blow.bonus))


def blow_of(scene: Scene, who: int, order: Strike, roll: int, *, critical: bool = False) -> Blow:
    return _blow(scene.rules, *_swing(scene, who, order), roll, critical)


@lru_cache(maxsize=1024)
def _blows(rules: Ruleset, weapon: Weapon, added: Bonus, total: int, edge: int) -> dict[Blow, int]:
    """Each blow that a roll at this chance can land, with the ways in 10,000 that it does."""
    ways: dict[Blow, int] = defaultdict(int)
    for roll in range(1, 101):
        if rolls.succeeds(rules, roll, total):
            ways[_blow(rules, weapon, added, roll, rolls.is_critical(rules, roll, total))] += rolls.weight(roll, edge)
    return dict(ways)


def forecast(scene: Scene, who: int, order: Strike, *, charging: bool | None = None) -> odds.Forecast:
    """What a blow would do, the target's defence included. For an entangling one, `pinned` is the chance to hold."""
    chance, guard = strike_chance(scene, who, order, charging=charging), defence(scene, order.target, who)
    through = 1 - rolls.likelihood(scene.rules, guard[1]) / 10_000 if guard else 1.0
    lands = through * rolls.likelihood(scene.rules, chance) / 10_000
    if order.entangle:
        return odds.Forecast({0: 1 - lands, 1: lands}, {0: 1.0}, 0.0, lands)
    missed = (blasts.near_miss(scene, who),) if weapon_of(scene, who).radius and order.push else ()
    landing: dict[Volley, float] = defaultdict(float, {missed: 1 - lands})
    for blow, ways in _blows(scene.rules, *_swing(scene, who, order, charging), chance.total, chance.edge).items():
        landing[(blow,)] += through * ways / 10_000
    return odds.outcome(scene, order.target, landing, None)


def neighbours_of(scene: Scene, who: int, at: Cell | None = None) -> list[int]:
    """The enemies on foot next to a fighter, or to a cell that it might stand in."""
    here = at or scene.at(who)
    enemies = scene.enemies_among(scene.side_of(who), scene.on_foot_in(square(here, 1)))
    return [enemy for enemy in enemies if sight.clear(scene, here, scene.at(enemy))]


def reaches_from(scene: Scene, at: Cell, target: int) -> bool:
    """Whether a blow struck from a cell would reach a target."""
    cells = () if altitude(scene, target) else scene.cells(target)
    return any(touching(at, cell) and cell in scene.ground and sight.clear(scene, at, cell) for cell in cells)


def check_strike(scene: Scene, who: int, order: Strike) -> AnyRefusal | None:
    target = order.target
    if refusal := shooting.check_target(scene, who, target):
        return refusal
    if not reaches_from(scene, scene.at(who), target):
        return Refusal.NOT_ADJACENT
    holdable = target in scene.body and not (target in scene.hull or target in scene.swarm or target in scene.seat)
    if order.entangle and not (holdable and can_entangle(weapon_of(scene, who))):
        return MeleeRefusal.NO_ENTANGLE
    return MeleeRefusal.TOO_STRONG if order.entangle and might(scene, target) and not order.push else None
