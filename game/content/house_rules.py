"""Reads a [rules] table: a base, and the values that differ from it."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path

from game.content.entry import Entry, Problems, match, plain, quoted, unknown
from game.content.reading import read_table
from game.model.errors import BadInput
from game.model.ruleset import KEYS, NAMES, STANDARD, Ruleset, changed, flat, shipped
from game.model.ruleset.values import assemble, conflicts


def _plain_key(key: str) -> str:
    return ".".join(map(plain, key.split(".")))


_BY_PLAIN_KEY = {_plain_key(key): key for key in KEYS}
_SECTIONS = {key.split(".")[0] for key in KEYS}


def _dotted(table: Mapping[str, object]) -> Iterator[tuple[str, object]]:
    for name, value in table.items():
        if isinstance(value, dict) and (value or name in _SECTIONS):
            yield from ((f"{name}.{field}", inner) for field, inner in value.items())
        else:
            yield name, value


def read_rules(top: Entry) -> Ruleset:
    """The rules of a file, which are the standard ones if it has no [rules]."""
    entry = top.entry("rules")
    base, values = entry.word("base", NAMES, STANDARD.base), dict[str, object]()
    for typed, value in _dotted({name: value for name, value in entry.values.items() if name != "base"}):
        key = _BY_PLAIN_KEY.get(_plain_key(typed))
        if key is None:
            fuller = [key for key in KEYS if plain(typed) in _plain_key(key).split(".")]
            entry.complain("", unknown("key", typed, fuller or ["base", *KEYS]))
        elif key in values:
            entry.complain("", f"'{key}' is given twice")
        elif KEYS[key].read(value) is None:
            entry.complain(key, f"must be {KEYS[key].allowed}, not {quoted(value)}")
        else:
            values[key] = value
    if not values:
        return shipped(base)
    found = list(conflicts(assemble(base, {**flat(shipped(base)), **values})))
    for key, cause in found:
        entry.complain(key, cause)
    return shipped(base) if found else changed(base, values)


def load_rules(name: str) -> Ruleset:
    """A shipped ruleset by its name, or the [rules] of any file, a scenario included."""
    if not os.path.isfile(name):  # noqa: PTH113 - Path.is_file raises on a long name
        if found := match(name, NAMES):
            return shipped(found)
        if not Path(name).suffix and len(Path(name).parts) <= 1:
            raise BadInput(f"{name}: no such file, and an {unknown('ruleset', name, NAMES)}")
    top = Entry(Problems(name), "", read_table(Path(name)))
    if "rules" not in top:
        top.complain("", "there is no [rules] table")
    rules = read_rules(top)
    top.problems.raise_any()
    return rules
