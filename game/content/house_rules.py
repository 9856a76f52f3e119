"""Reads and changes a [rules] table: a base, and the values that differ from it."""

import os
from collections.abc import Iterator, Mapping
from copy import deepcopy
from pathlib import Path
from typing import Any

from game.content import keeping
from game.content.entry import Entry, Problems, instead, match, plain, quoted, unknown
from game.content.reading import parse_typed, read_table, read_text
from game.model.errors import BadInput
from game.model.home import own_files
from game.model.ruleset import KEYS, NAMES, STANDARD, Ruleset, changed, differences, flat, shipped
from game.model.ruleset.values import SECTIONS, assemble, conflicts

FOLDER = "rulesets"


def _plain_key(key: str) -> str:
    return ".".join(map(plain, key.split(".")))


_BY_PLAIN_KEY = {_plain_key(key): key for key in KEYS}


def _dotted(table: Mapping[str, object]) -> Iterator[tuple[str, object]]:
    for name, value in table.items():
        if isinstance(value, dict) and (value or name in SECTIONS):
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
            given = instead(value) if KEYS[key].kind in (int, bool) else f"not {quoted(value)}"
            entry.complain(key, f"must be {KEYS[key].allowed}, {given}")
        else:
            values[key] = value
    if not values:
        return shipped(base)
    found = list(conflicts(assemble(base, {**flat(shipped(base)), **values})))
    for key, cause in found:
        entry.complain(key, cause)
    return shipped(base) if found else changed(base, values)


def rules_in(path: Path) -> Ruleset:
    return _rules_of(read_table(path), path)


def _rules_of(table: dict[str, object], path: Path) -> Ruleset:
    """The [rules] of any file, a scenario included. In a file of rules alone, nothing may stand outside the table."""
    top = Entry(Problems(str(path)), "", table)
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


def restated(table: Mapping[str, Any], before: Ruleset, after: Ruleset) -> dict[str, Any]:
    """A sound [rules] table with the change from one ruleset to another put in. What else it states stays as typed."""
    result, start, values = deepcopy(dict(table)), flat(shipped(after.base)), flat(after)
    if before.base != after.base:
        result[match("base", result) or "base"] = after.base
    places: dict[str, tuple[dict[str, Any], str]] = {}
    for name, held in result.items():
        inner = (
            [(f"{name}.{field}", held, field) for field in held] if isinstance(held, dict) else [(name, result, name)]
        )
        places |= {_plain_key(typed): (holder, field) for typed, holder, field in inner}
    keys = set(differences(before, after)) | set(differences(shipped(before.base), shipped(after.base)))
    for key in (key for key in KEYS if key in keys):
        section, field = key.split(".")
        holder, field = places.get(_plain_key(key)) or (result.setdefault(match(section, result) or section, {}), field)
        if values[key] == start[key]:
            holder.pop(field, None)
        else:
            holder[field] = values[key]
    return {name: held for name, held in result.items() if held != {} or table.get(name) == {}}


def new_file(name: str) -> Path:
    return keeping.keep_new(FOLDER, name, f'[rules]\nbase = "{STANDARD.base}"\n')


class RulesFile:
    """A ruleset of the player's, being changed."""

    def __init__(self, path: Path) -> None:
        self.path, self.rules = path, rules_in(path)

    def keep(self, rules: Ruleset) -> None:
        """Put what was changed here into the file as it stands, which an editor may have changed meanwhile."""
        from game.content.revising import revised

        text = read_text(self.path)
        table = parse_typed(text, str(self.path))
        _rules_of(table, self.path)
        name = match("rules", table) or "rules"
        stated = table[name]
        assert isinstance(stated, dict)
        text = revised(text, table, table | {name: restated(stated, self.rules, rules)})
        _rules_of(parse_typed(text, str(self.path)), self.path)
        keeping.keep(self.path, text)
        self.rules = rules
