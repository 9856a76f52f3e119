"""The shipped gear and fighter types, as the tables that a scenario could have written in place."""

from functools import cache
from importlib.resources import files

from game.content.entry import Entry, match, parse, plain, unknown

Table = dict[str, object]

_FILES = {
    "weapon": "weapons.toml",
    "armour": "armour.toml",
    "fighter": "fighters.toml",
    "vehicle": "vehicles.toml",
    "deck": "decks.toml",
}


@cache
def shelf(kind: str) -> dict[str, Table]:
    """Every entry of one kind, by name."""
    name = _FILES[kind]
    tables = parse(files("game.assets").joinpath(name).read_text(encoding="utf-8"), name)[kind]
    assert isinstance(tables, list)
    return {table["name"]: table for table in tables}


@cache
def _index(kind: str) -> dict[str, Table]:
    return {plain(name): table for name, table in shelf(kind).items()}


def look_up(kind: str, name: str) -> Table | None:
    return _index(kind).get(plain(name))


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
            owner.complain(kind, unknown(kind, base, shelf(kind)))
            return None
        if table is not None:
            if match(entry.text("name", base), [base]):
                entry.replace("name", table["name"])
            entry.inherit(table)
    return entry
