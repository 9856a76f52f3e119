"""An entry of the catalogue, for people and for scripts."""

from typing import NamedTuple

from msgspec.structs import asdict

from game.explain.describe import armour_words, weapon_words
from game.explain.text import count
from game.model.components import AnyComponent, Body, Hull, Kit, Machine, Sheet, Swarm
from game.model.gear import Armour, Weapon
from game.model.net import Deck
from game.model.ruleset import STANDARD
from game.model.ruleset.prose import filled
from game.model.setup import Recruit
from game.model.words import ItemName
from game.rules.core.gear import ITEMS
from game.rules.net import decks


class Listing(NamedTuple):
    name: str
    kind: str
    figure: str
    words: str
    facts: dict[str, object]

    @property
    def as_json(self) -> dict[str, object]:
        return {"name": self.name, "kind": self.kind, **self.facts}


def listing(thing: Weapon | Armour | Machine | Deck | ItemName) -> Listing:
    match thing:
        case Weapon():
            words = ", ".join([thing.skill, *weapon_words(thing)])
            return Listing(
                thing.name, "weapon", str(thing.damage), words, asdict(thing) | {"damage": str(thing.damage)}
            )
        case Armour():
            words = ", ".join(armour_words(thing))
            return Listing(thing.name, "armour", str(thing.die), words, asdict(thing) | {"die": str(thing.die)})
        case Machine(hull, chassis, kit):
            arms = [f"{weapon.name} {weapon.damage}{weapon.rating:+}" for weapon in kit.weapons]
            words = (
                f"level {chassis.level}, Size {hull.size}, Armour {hull.armour}, "
                f"Might {chassis.might}, Speed {chassis.speed}"
            )
            words = ", ".join([words, f"{chassis.top} m/s", count(chassis.seats, "seat"), *chassis.tags, *arms])
            facts = asdict(chassis) | {"hp": hull.most, "size": hull.size, "armour": hull.armour, "weapons": arms}
            return Listing(chassis.model, "vehicle", f"{hull.most} HP", words, facts)
        case Deck():
            level, slots, one_shots = decks.counts_as(thing), decks.slots(thing), decks.one_shot_slots(thing)
            price = decks.price(thing.level)
            rigs = decks.rigging_level(STANDARD, thing)
            words = f"{count(slots, 'slot')}, {count(one_shots, 'one-shot')}, rigs to level {rigs}, "
            words += f"up to ${price:,}" if price else "a prototype, never sold"
            facts = {"level": level, "slots": slots, "one_shots": one_shots, "form": thing.form, "price": price}
            return Listing(
                thing.name, "controller" if thing.form == "controller" else "deck", f"level {level}", words, facts
            )
        case str():
            effect = filled(ITEMS[thing], STANDARD)
            return Listing(thing.capitalize(), "item", "", effect, {"effect": effect})


def fighter_listing(name: str, parts: tuple[AnyComponent, ...]) -> Listing:
    """A type that a unit can start from."""
    recruit = Recruit(parts)
    sheet, kit = recruit.part(Sheet), recruit.part(Kit)
    hp = recruit.part(Hull).most if recruit.has(Hull) else recruit.part(Body).total.boxes
    swarm = recruit.part(Swarm).members if recruit.has(Swarm) else None
    armour = kit.armour.name if kit.armour else None
    deck = recruit.part(Deck).name if recruit.has(Deck) else None
    arms = (f"{weapon.name} {sheet.skills[weapon.skill]}%" for weapon in kit.weapons)
    words = ", ".join(filter(None, (*dict.fromkeys(arms), armour, deck, *kit.items, *sheet.spells, *sheet.traits)))
    facts: dict[str, object] = {"hp": hp, "swarm": swarm, "stats": sheet.stats, "skills": sheet.skills}
    facts |= {"weapons": [weapon.name for weapon in kit.weapons], "armour": armour, "deck": deck}
    facts |= {"items": kit.items, "spells": sheet.spells, "traits": sheet.traits}
    return Listing(name, "fighter", f"swarm of {swarm}" if swarm else f"{hp} HP", words, facts)
