"""The gear and fighter types that ship, as the tables that a scenario could have written in place."""

from functools import cache

from game.content.entry import plain
from game.model.assets import asset

Toml = dict[str, object]


_FILES = {
    "weapon": "weapons.toml",
    "armour": "armour.toml",
    "deck": "decks.toml",
    "vehicle": "vehicles.toml",
    "fighter": "fighters.toml",
}


NICKNAMES = dict.fromkeys(("flash", "flash grenade", "flashbang"), "Stun grenade")
"""Other names of shipped weapons. One of the player's own with such a name comes first."""

KINDS = tuple(_FILES)
"""An entry may use those of the kinds before its own."""


@cache
def shelf(kind: str) -> dict[str, Toml]:
    """Every shipped entry of one kind, by name."""
    return {table["name"]: table for table in asset(_FILES[kind])[kind]}


@cache
def by_plain_name(kind: str) -> dict[str, Toml]:
    return {plain(name): table for name, table in shelf(kind).items()}
