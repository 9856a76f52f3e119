"""Reads a [rules] table: a base, and the values that differ from it."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path

from game.content.entry import Entry, Problems, match, plain, quoted, unknown
from game.content.reading import read_table
from game.model.errors import BadInput
from game.model.home import own_files
from game.model.ruleset import KEYS, NAMES, STANDARD, Ruleset, changed, flat, shipped
from game.model.ruleset.values import assemble, conflicts

FOLDER = "rulesets"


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


def _unknown(typed: str) -> str:
    """A key with the wrong section, or with none, is nearest to those that end as it does."""
    field = _plain_key(typed).split(".")[-1]
    fuller = [key for key in KEYS if field in _plain_key(key).split(".")]
    return unknown("key", typed, fuller or ["base", *KEYS])


def read_rules(top: Entry) -> Ruleset:
    """The rules of a file, which are the standard ones if it has no [rules]."""
    entry = top.entry("rules")
    base, values = entry.word("base", NAMES, STANDARD.base), dict[str, object]()
    for typed, value in _dotted({name: value for name, value in entry.values.items() if name != "base"}):
        key = _BY_PLAIN_KEY.get(_plain_key(typed))
        if key is None:
            entry.complain("", _unknown(typed))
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


def rules_in(path: Path) -> Ruleset:
    """The [rules] of any file, a scenario included. In a file of rules alone, nothing may stand outside the table."""
    top = Entry(Problems(str(path)), "", read_table(path))
    if "rules" not in top:
        top.complain("", "there is no [rules] table; put the line [rules] above the values")
    elif "map" not in top:
        for key in (key for key in top.values if key != "rules"):
            top.complain(
                "", f"{quoted(key)} is outside the [rules] table; put its values there, as section.key = value"
            )
    rules = read_rules(top)
    top.problems.raise_any()
    return rules


def own() -> dict[str, Path]:
    """The player's rulesets by name. One with a shipped name is reached only by its path."""
    return {path.stem: path for path in own_files(FOLDER)}


def load_rules(name: str) -> Ruleset:
    """A ruleset by its path, its shipped name, or its name among the player's."""
    if not name.strip():
        raise BadInput(f"--rules: name a file, or one of: {', '.join([*NAMES, *own()])}")
    if not os.path.isfile(name):  # noqa: PTH113 - Path.is_file raises on a long name
        if found := match(name, NAMES):
            return shipped(found)
        if found := match(name, own()):
            return rules_in(own()[found])
        if not Path(name).suffix and len(Path(name).parts) <= 1:
            raise BadInput(f"{name}: no such file, and an {unknown('ruleset', name, [*NAMES, *own()])}")
    return rules_in(Path(name))
