"""The whole catalogue, worked out."""

from game.content.catalogue import shelf
from game.content.entry import Entry, Problems
from game.content.gear import read_armour, read_weapon
from game.model.gear import Armour, Weapon
from game.rules.gear import ITEMS


def stock() -> list[Weapon | Armour | str]:
    """Every weapon and armour, then the items by name."""
    top = Entry(Problems("the catalogue"), "", {})
    things: list[Weapon | Armour | None] = [read_weapon(top, name) for name in shelf("weapon")]
    things += [read_armour(top, name) for name in shelf("armour")]
    top.problems.raise_any()
    return [*filter(None, things), *ITEMS]
