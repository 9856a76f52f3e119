"""A fighter's components, from its entry in a scenario."""

from game.content.decks import read_deck
from game.content.entry import Entry, match
from game.content.gear import read_armour, read_weapon
from game.content.wares import Ware, charm_of, implants_and_gadgets, improved
from game.model import components as c
from game.model.base import replace
from game.model.gear import Armour, Weapon
from game.model.net import Deck
from game.rules.core import fighters, gear, perks, wounds
from game.rules.gunfire import rotary
from game.rules.magic import spells
from game.rules.melee.throwing import MOST_CARRIED
from game.rules.net import decks

USUAL_STAT = 11
MOST_WEAPONS = MOST_CARRIED


def take_type(entry: Entry, kind: str = "fighter") -> None:
    """Fill in from the catalogue's fighter or vehicle whatever the entry leaves unsaid."""
    name = entry.text("type")
    table = entry.catalogue.look_up(kind, name) if name else None
    if table:
        own = ("name", *(("weapon", "weapons") if "weapon" in entry or "weapons" in entry else ()))
        entry.inherit({key: value for key, value in table.items() if key not in own})
    elif name:
        entry.complain("type", entry.catalogue.not_listed("type", name, entry.catalogue.names(kind)))


def read_sheet(entry: Entry) -> c.Sheet:
    stats = dict.fromkeys(c.STATS, USUAL_STAT) | entry.figures("stats", c.STATS, 1, 30)
    training = entry.figures("training", (*fighters.SKILLS, *fighters.CATEGORIES), 0, 100)
    skills = {
        skill: fighters.skill_figure(skill, stats, training.get(skill, 0), training.get(category, 0))
        for skill, category in fighters.SKILLS.items()
    }
    skills |= entry.figures("skills", fighters.SKILLS, 0, 200)
    return c.Sheet(
        stats,
        skills,
        entry.words("traits", fighters.TRAITS, "trait"),
        entry.number("level", 0, 20, 1),
        entry.words("spells", spells.SPELLS, "spell"),
        tuple((category, training[category]) for category in fighters.CATEGORIES if training.get(category)),
        entry.words("perks", perks.PERKS, "perk"),
        entry.words("quirks", perks.QUIRKS, "quirk"),
        tuple(entry.as_text("bonds", name) for name in entry.listed("bonds")),
    )


def read_kit(entry: Entry) -> c.Kit:
    """Weapons, armour and items, each under its own key or by name in `gear`."""
    carried = [*entry.listed("weapon"), *entry.listed("weapons")]
    worn = entry.listed("armour")
    items = list(entry.words("items", gear.ITEMS, "item"))
    for value in entry.listed("gear"):
        name = entry.as_text("gear", value)
        if entry.catalogue.look_up("weapon", name):
            carried.append(name)
        elif entry.catalogue.look_up("armour", name):
            worn = [*worn, name]
        elif item := match(name, gear.ITEMS):
            items.append(item)
        elif found := match(name, implants_and_gadgets()):
            ware = implants_and_gadgets()[found]
            carried += [ware.weapon] * bool(ware.weapon)
            items += ware.items
        elif name:
            known = (
                *entry.catalogue.names("weapon"),
                *entry.catalogue.names("armour"),
                *gear.ITEMS,
                *implants_and_gadgets(),
            )
            entry.complain("gear", entry.catalogue.not_listed("gear", name, known))
    if items.count(rotary.RELOAD) > 1:
        entry.complain("items", "a fighter carries one rotary reload")
    if len(worn) > 1:
        entry.complain("armour", "a fighter wears one armour")
    if len(carried) > MOST_WEAPONS:
        entry.complain("weapon", f"a fighter carries at most {MOST_WEAPONS} weapons")
    read = (read_weapon(entry, value, number) for number, value in enumerate(carried[:MOST_WEAPONS], 1))
    weapons: tuple[Weapon, ...] = tuple(weapon for weapon in read if weapon)
    armour: Armour | None = read_armour(entry, worn[0]) if worn else None
    return c.Kit(weapons, armour, tuple(items))


def _named_wares(entry: Entry) -> list[Ware]:
    """The implants and gadgets in `gear`, each once. A weapon or an armour of the same name comes first."""
    written = (value for value in entry.listed("gear") if isinstance(value, str))
    others = (name for name in written if not any(entry.catalogue.look_up(kind, name) for kind in ("weapon", "armour")))
    found = dict.fromkeys(match(name, implants_and_gadgets()) for name in others)
    return [implants_and_gadgets()[name] for name in found if name]


def _read_own_deck(entry: Entry, wares: list[Ware]) -> Deck | None:
    """With the gadgets that are one-shot programs loaded."""
    deck = read_deck(entry, entry.raw("deck")) if entry.listed("deck") else None
    for name in (ware.name.lower() for ware in wares if ware.name.lower() in decks.ONE_SHOTS):
        if deck and len(deck.one_shots) < decks.one_shot_slots(deck):
            deck = replace(deck, one_shots=(*deck.one_shots, name))
        else:
            entry.complain("gear", f"'{name}' needs a deck with a free slot for a one-shot program")
    return deck


def full_arms(kit: c.Kit) -> c.Arms:
    """Everything loaded, and the first weapon that is no grenade in hand."""
    ready = next((index for index, weapon in enumerate(kit.weapons) if "grenade" not in weapon.tags), 0)
    return c.Arms(tuple(c.Load(weapon.magazine, weapon.spare) for weapon in kit.weapons), ready)


def read_fighter(entry: Entry) -> tuple[c.AnyComponent, ...]:
    """Everything but its name and its place."""
    wares = _named_wares(entry)
    sheet, kit = improved(read_sheet(entry), wares), read_kit(entry)
    if "shield" in sheet.traits and "shield" not in kit.items:
        kit = replace(kit, items=(*kit.items, "shield"))
    members = entry.number("swarm", 2, 1000)
    hp = entry.number("hull", 1, 200)
    extras = (
        c.Swarm(members, members, entry.number("member hp", 1, 10, 1)) if members else None,
        c.Hull(hp, hp, 0, entry.number("hull armour", 0, 10, 1)) if hp else None,
        _read_own_deck(entry, wares),
        charm_of(wares),
    )
    return (
        *(part for part in extras if part is not None),
        sheet,
        c.Initiative(sheet.stats["DEX"]),
        wounds.fresh_body(sheet.stats["CON"], sheet.stats["SIZ"]),
        kit,
        full_arms(kit),
        c.Stance(down=entry.flag("down")),
        c.Trigger(),
        c.Nerves(unaware="unaware" in sheet.traits),
    )
