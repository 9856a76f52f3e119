"""The catalogue as lists to pick from, the player's own gear included."""

from game.content import catalogue
from game.content.entry import listed
from game.content.own_gear import own_gear
from game.content.stock import stock
from game.explain.listing import listing
from game.ui.toolkit.picker import Option

NOTHING = Option("Nothing")


def wares(*kinds: str) -> list[Option]:
    """What a fighter can carry or a map can hold, by the kinds that `hairtrigger gear` shows."""
    entries = (listing(thing) for thing in (*own_gear().things, *stock()))
    return [Option(entry.name, f"{entry.figure:<6} {entry.words}".strip()) for entry in entries if entry.kind in kinds]


def name_of(gear: object) -> str:
    """The name of a piece of gear, which is either given by name or described in place."""
    if isinstance(gear, dict):
        stated = {str(key).lower(): value for key, value in gear.items()}
        return str(stated.get("name") or stated.get("type") or stated.get("kind") or "own design")
    return str(gear)


def fighter_types() -> list[Option]:
    options = []
    for name in catalogue.names("fighter"):
        table = catalogue.look_up("fighter", name) or {}
        kit = (gear for key in ("weapon", "weapons", "armour", "deck", "gear") for gear in listed(table.get(key)))
        options.append(Option(name, ", ".join(map(name_of, kit))))
    return options
