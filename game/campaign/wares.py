"""Everything that the crew can own: the game's catalogues, and the campaign's own list."""

from functools import cache
from itertools import count

from game.campaign.lore import Ware, lore
from game.content.shipped import shelf
from game.content.stock import stock
from game.model.components import Machine
from game.model.gear import Armour, Weapon
from game.model.net import Deck
from game.model.ruleset import Ruleset
from game.model.ruleset.prose import filled
from game.rules.core import gear
from game.rules.core.perks import QUIRKS
from game.rules.gunfire import rotary
from game.rules.net import decks

LEGAL, ILLEGAL, STOLEN = "legal", "illegal", "stolen"
LAWS = {"improvised": LEGAL, "civilian": LEGAL, "military": ILLEGAL, "cutting-edge": STOLEN}
PROGRAM_PRICES = (10, 20, 100, 200, 1000, 2000)
LIGHT_CRATE = 200
GRENADES = 2
"""How many a supply of grenades gives for each job."""
DRONES = ("Scout drone", "Gun drone")
SQUAD_SEATS = 4
COMMON_PRICES = (50, 10_000)
"""The least and the most that an AR rig or a drone costs."""
SHIELD_BULK = 3
STR_A_LOAD = 3
"""The wearer of an armour needs more STR than this for each point of its load."""
_BULK = {"grenade": 2, "drone": 2, "implant": 0, "program": 0, "vehicle": 0, "crate": 0}
_GUN_BULK = {"small": 1, "medium": 2, "large": 3, "heavy": 5}
_ARMOUR_BULK = {"partial": 1, "majority": 2, "total": 3, "cumbersome": 4, "immobile": 6}


def program_name(program: str, tier: int) -> str:
    return f"{program.capitalize()} {tier}"


def program_of(name: str) -> tuple[str, int]:
    program, _, tier = name.lower().rpartition(" ")
    return program, int(tier)


def crate_name(kind: str) -> str:
    return f"{kind.capitalize()} crate"


def crate_kind(name: str) -> str:
    return name.lower().removesuffix(" crate")


def _listed_price(kind: str, name: str) -> int:
    price = shelf(kind)[name].get("price", 0)
    assert isinstance(price, int)
    return price


def _weapon(weapon: Weapon) -> Ware:
    grenade = "grenade" in weapon.tags
    slot = "grenade" if grenade else "sidearm" if weapon.skill == "pistol" else "gun" if weapon.gun else "blade"
    facts = [str(weapon.damage), weapon.skill, *([f"{weapon.range} m"] if weapon.range else [])]
    facts += [f"{weapon.rotary} rotary"] * bool(weapon.rotary) + [f"{GRENADES} for each job"] * grenade
    facts += [tag for tag in weapon.tags if not grenade or tag not in ("grenade", "single-load")]
    table = {"name": weapon.name} | ({"count": GRENADES} if grenade else {})
    price = _listed_price("weapon", weapon.name)
    return Ware(weapon.name, slot, price, ", ".join(facts), LAWS[weapon.tech], weapon=table)


def _armour(armour: Armour) -> Ware:
    law = STOLEN if "futuristic" in armour.material else ILLEGAL if armour.material == "heavy modern" else LEGAL
    text = ", ".join((str(armour.die), armour.material, armour.coverage, *armour.tags))
    return Ware(armour.name, "armour", _listed_price("armour", armour.name), text, law)


def _deck(deck: Deck) -> Ware:
    price = decks.price(decks.counts_as(deck))
    holds = f"{decks.slots(deck)} programs, {decks.one_shot_slots(deck)} one-shot" if decks.slots(deck) else "no net"
    return Ware(deck.name, "deck", price or 0, holds, LEGAL if price else STOLEN)


def _machine(machine: Machine) -> Ware | None:
    """Drones, and what will take a squad along a street."""
    hull, chassis, kit = machine
    drone = chassis.model in DRONES
    if not drone and (chassis.medium != "wheels" or chassis.seats < SQUAD_SEATS or chassis.length > 5):
        return None
    facts = [f"level {chassis.level}", f"{hull.hp} HP", f"Armour {hull.armour}", *(gun.name for gun in kit.weapons)]
    price = _listed_price("vehicle", chassis.model)
    return Ware(
        chassis.model, "drone" if drone else "vehicle", price, ", ".join(facts), ILLEGAL if kit.weapons else LEGAL
    )


@cache
def things() -> dict[str, Weapon | Armour | Machine | Deck]:
    """The catalogues' entries by name, worked out."""
    listed = (thing for thing in stock() if not isinstance(thing, str))
    return {thing.chassis.model if isinstance(thing, Machine) else thing.name: thing for thing in listed}


def _from_catalogues() -> list[Ware]:
    found: list[Ware | None] = []
    for thing in things().values():
        if isinstance(thing, Weapon):
            found.append(
                _weapon(thing) if _listed_price("weapon", thing.name) and "mounted" not in thing.tags else None
            )
        elif isinstance(thing, Armour):
            found.append(_armour(thing))
        elif isinstance(thing, Deck):
            found.append(_deck(thing) if thing.form in ("deck", "controller") else None)
        else:
            found.append(_machine(thing))
    return [ware for ware in found if ware]


@cache
def wares() -> dict[str, Ware]:
    """By name, the cheapest first."""
    programs = (
        Ware(program_name(name, tier), "program", price, purpose.text)
        for name, purpose in decks.PROGRAMS.items()
        for tier, price in enumerate(PROGRAM_PRICES, 1)
    )
    fired = [thing.rotary for thing in things().values() if isinstance(thing, Weapon)]
    crates = (
        Ware(
            crate_name(kind), "crate", LIGHT_CRATE * 10**size, f"feeds {kind} rotary guns; takes two to carry", ILLEGAL
        )
        for size, kind in enumerate(rotary.CLASSES)
        if kind in fired
    )
    every = (*_from_catalogues(), *programs, *crates, *lore().ware)
    return {ware.name: ware for ware in sorted(every, key=lambda ware: ware.price)}


def describe(rules: Ruleset, ware: Ware) -> str:
    if isinstance(deck := things().get(ware.name), Deck):
        return f"{ware.text}, rigs a drone to level {decks.rigging_level(rules, deck)}"
    text = ware.text or (f"cures the scar: {ware.cures}" if ware.cures else "")
    text = text or (
        decks.ONE_SHOTS[ware.name.lower()].text if is_one_shot(ware) else gear.ITEMS[next(iter(ware.items))]
    )
    drawback = ware.drawback if rules.roles.perks else None
    return filled(text, rules) + (f"; but {drawback} ({QUIRKS[drawback].text})" if drawback else "")


def bulk(ware: Ware) -> int:
    """What it counts for in a fighter's load."""
    thing = things().get(ware.name)
    if isinstance(thing, Armour):
        return 0 if "powered" in thing.tags else _ARMOUR_BULK[thing.coverage] + thing.heavy
    if isinstance(thing, Weapon) and ware.slot in ("gun", "blade"):
        return max(1, _GUN_BULK[thing.size] + bool(thing.rotary) - (ware.slot == "blade"))
    return SHIELD_BULK if "shield" in ware.items else _BULK.get(ware.slot, 1)


def is_one_shot(ware: Ware) -> bool:
    """Whether it is a gadget that runs from a deck."""
    return ware.name.lower() in decks.ONE_SHOTS


def rotary_class(ware: Ware) -> str:
    thing = things().get(ware.name)
    return thing.rotary if isinstance(thing, Weapon) else ""


def price_at(ware: Ware, percent: int) -> int:
    """Its price in a dear or a cheap market, kept within whatever the rules say that its kind costs."""
    price = max(1, ware.price * percent // 100)
    if ware.slot == "crate":
        return ware.price
    if ware.slot in ("rig", "drone"):
        return max(COMMON_PRICES[0], min(COMMON_PRICES[1], price))
    harness = "weapon harness" in ware.items or "robotic harness" in ware.items
    if ware.slot in ("deck", "program", "vehicle") or harness or rotary_class(ware):
        return min(price, _top_of_band(ware.price))
    return price


def _top_of_band(price: int) -> int:
    """Prices come in bands: up to $20, up to $200, up to $2,000, and so on."""
    return next(top for power in count() if (top := int(20 * 10**power)) >= price)
