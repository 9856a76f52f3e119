"""Gear and fighter types, shipped and the player's own: their tables, and what a table works out to."""

from collections.abc import Mapping

from game.content.entry import Entry, Problems, plain
from game.content.fighters import read_fighter, take_type
from game.content.machines import read_machine, read_offer
from game.content.own_gear import own_gear
from game.content.shipped import Toml, by_plain_name
from game.model.components import AnyComponent, Machine
from game.model.gear import Weapon


def look_up(kind: str, name: str) -> Toml | None:
    return by_plain_name(kind).get(plain(name)) or own_gear().look_up(kind, name)


def names(kind: str) -> list[str]:
    """The shipped names of one kind, then the player's."""
    return own_gear().names(kind)


def _typed(kind: str, table: Mapping[str, object]) -> Entry:
    entry = Entry(Problems(kind), "", dict(table), own_gear())
    take_type(entry, kind)
    return entry


def fighter(unit: Mapping[str, object]) -> tuple[AnyComponent, ...]:
    """What a unit's table works out to, with any mistakes passed over."""
    return read_fighter(_typed("fighter", unit))


def machine(vehicle: Mapping[str, object], model: str = "") -> Machine:
    """What a vehicle's table works out to, with any mistakes passed over."""
    return read_machine(_typed("vehicle", vehicle), model)


def on_offer(vehicle: Mapping[str, object]) -> tuple[list[Weapon], int]:
    """The weapons that a vehicle's `options` can name, and how many it has room for."""
    return read_offer(_typed("vehicle", vehicle))
