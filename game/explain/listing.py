"""An entry of the catalogue, for people and for scripts."""

from typing import NamedTuple

from msgspec.structs import asdict

from game.explain.describe import armour_words, weapon_words
from game.model.gear import Armour, Weapon
from game.rules.gear import ITEMS


class Listing(NamedTuple):
    name: str
    kind: str
    figure: str
    words: str
    facts: dict[str, object]


def listing(thing: Weapon | Armour | str) -> Listing:
    match thing:
        case Weapon():
            words = ", ".join([thing.skill, *weapon_words(thing)])
            return Listing(
                thing.name, "weapon", str(thing.damage), words, asdict(thing) | {"damage": str(thing.damage)}
            )
        case Armour():
            words = ", ".join(armour_words(thing))
            return Listing(thing.name, "armour", str(thing.die), words, asdict(thing) | {"die": str(thing.die)})
        case str():
            return Listing(thing.capitalize(), "item", "", ITEMS[thing], {"effect": ITEMS[thing]})
