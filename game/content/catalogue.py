"""Gear and fighter types, shipped and the player's own, as the tables that a scenario could have written in place."""

from collections.abc import Collection
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING

from game.content.entry import Entry, match, plain, unknown
from game.content.reading import parse

if TYPE_CHECKING:
    from game.content.own_gear import OwnGear

Toml = dict[str, object]

_FILES = {
    "weapon": "weapons.toml",
    "armour": "armour.toml",
    "deck": "decks.toml",
    "vehicle": "vehicles.toml",
    "fighter": "fighters.toml",
}
KINDS = tuple(_FILES)
"""An entry may use those of the kinds before its own."""


@cache
def shelf(kind: str) -> dict[str, Toml]:
    """Every shipped entry of one kind, by name."""
    name = _FILES[kind]
    tables = parse(files("game.assets").joinpath(name).read_text(encoding="utf-8"), name)[kind]
    assert isinstance(tables, list)
    return {table["name"]: table for table in tables}


@cache
def _index(kind: str) -> dict[str, Toml]:
    return {plain(name): table for name, table in shelf(kind).items()}


def _own() -> "OwnGear":
    from game.content.own_gear import own_gear  # It checks entries with the readers that import this file.

    return own_gear()


def look_up(kind: str, name: str) -> Toml | None:
    return _index(kind).get(plain(name)) or _own().shelves[kind].get(plain(name))


def names(kind: str) -> list[str]:
    """The shipped names of one kind, then the player's."""
    return [*shelf(kind), *(str(table["name"]) for table in _own().shelves[kind].values())]


def not_listed(what: str, name: str, choices: Collection[str]) -> str:
    """The complaint about a name that is not in the catalogue, perhaps because its own file is broken."""
    troubles = _own().troubles
    cause = next((trouble for trouble in troubles if f"({plain(name)})" in plain(trouble)), None)
    if cause:
        return f"'{name}' has a mistake: {cause}"
    return unknown(what, name, choices) + " (`hairtrigger gear` names mistakes in your own gear)" * bool(troubles)


def described(
    owner: Entry, kind: str, value: object, number: int | None = None, *, defined_by: tuple[str, ...]
) -> Entry | None:
    """The full description of something given as a catalogue name, as a table, or as a table on top of either.

    A table builds on the catalogue entry that its `type` names or, if it lacks any key that would define it afresh,
    on the one with its `name`.
    """
    entry = owner.as_entry(kind, {"name": value} if isinstance(value, str) else value, number)
    if entry is None:
        return None
    base = entry.text("type") or ("" if any(key in entry for key in defined_by) else entry.text("name"))
    if base:
        table = look_up(kind, base)
        if table is None and ("type" in entry or isinstance(value, str)):
            owner.complain(kind, not_listed(kind, base, names(kind)))
            return None
        if table is not None:
            if match(entry.text("name", base), [base]):
                entry.replace("name", table["name"])
            entry.inherit(table)
    return entry
