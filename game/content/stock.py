"""The shipped catalogue, worked out."""

from game.content.decks import read_deck
from game.content.entry import Entry, Problems
from game.content.gear import read_armour, read_weapon
from game.content.machines import read_machine
from game.content.own_gear import OwnGear
from game.content.shipped import shelf
from game.model.components import Machine
from game.model.gear import Armour, Weapon
from game.model.net import Deck
from game.model.words import ItemName
from game.rules.core.gear import ITEMS


def stock() -> list[Weapon | Armour | Machine | Deck | ItemName]:
    """Every weapon, armour, vehicle and deck, then the items by name."""
    top = Entry(Problems("the catalogue"), "", {}, OwnGear())
    things: list[Weapon | Armour | None] = [read_weapon(top, name) for name in shelf("weapon")]
    things += [read_armour(top, name) for name in shelf("armour")]
    machines = [
        read_machine(Entry(top.problems, name, table, top.catalogue), name) for name, table in shelf("vehicle").items()
    ]
    top.problems.raise_any()
    return [*filter(None, things), *machines, *filter(None, (read_deck(top, name) for name in shelf("deck"))), *ITEMS]
