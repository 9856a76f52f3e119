"""Changing values in a person's TOML text, and leaving its comments, spelling, order and layout as they are.

tomlkit edits the keys under one heading. The headings are kept apart here, as tomlkit gathers those of one name
together, and takes a comment above a heading for part of the table before.
"""

import re
from collections.abc import Iterator, Mapping, MutableMapping
from copy import deepcopy
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import lru_cache
from typing import Any

import tomlkit
from tomlkit.items import Array, InlineTable, Item, String

from game.content.entry import evened, listed, plain
from game.content.skim import PROSE
from game.content.writing import dotted, inline, is_sections, to_toml, written, written_key

Toml = Mapping[str, Any]
_TOKEN = re.compile(rf"{PROSE}|(?P<opens>^[ \t]*+\[|\[)|(?P<closes>\])|(?P<other>[^\s\[\]#'\"]++)", re.M)


@dataclass(eq=False)
class _Section:
    lead: str = ""
    """The blank lines and comments above its heading."""
    heading: str = ""
    body: str = ""
    path: tuple[str, ...] = ()
    children: list["_Section"] = field(default_factory=list)

    def __str__(self) -> str:
        return self.lead + self.heading + self.body + "".join(map(str, self.children))

    def named(self, key: str) -> list["_Section"]:
        return [child for child in self.children if plain(child.path[-1]) == key]

    def drop(self) -> None:
        """The comments above it may be about more than itself, so they stay."""
        self.lead, self.heading, self.body, self.children = self.lead if self.lead.strip() else "", "", "", []


def _pieces(text: str) -> Iterator[tuple[str, str]]:
    """The text before the first heading, then from each heading on: its values, and the lines that trail them."""
    start = end = depth = 0
    for token in _TOKEN.finditer(text):
        if token["opens"] and not depth and text[token.start() - 1 : token.start()] in ("", "\n"):
            yield text[start:end], text[end : token.start()]
            start = token.start()
        depth += bool(token["opens"]) - bool(token["closes"])
        if token.end() > end and not token[0].startswith("#"):
            end = text.index("\n", token.end()) + 1
    yield text[start:end], text[end:]


def _sections(text: str) -> tuple[_Section, str]:
    """The top of the file with all that is under it, and the comments that end it."""
    top, lead = _Section(), ""
    for number, (values, trail) in enumerate(_pieces(text)):
        close = re.match(r"(?:[ \t]*+#.*\n)*+(?=[ \t]*\n)", trail)
        own = trail.rstrip("\n") + "\n" * bool(trail.strip("\n")) if not values else close[0] if close else ""
        if number:
            heading, _, body = values.partition("\n")
            name = re.match(rf"[\s\[]*+((?:{PROSE}|[^\]])*+)", heading)
            path = tuple(part.strip().strip("'\"") for part in (name[1] if name else "").split("."))
            holder = top
            for depth, part in enumerate(path[:-1], 1):
                if not holder.named(plain(part)):
                    holder.children.append(_Section(path=path[:depth]))
                holder = holder.named(plain(part))[-1]
            holder.children.append(_Section(lead, f"{heading}\n", body + own, path))
        else:
            top.body = values + own
        lead = trail[len(own) :]
    return top, lead


def _origins(before: list[Toml], after: list[Toml]) -> dict[int, int]:
    """For each table that is not new, its place in `before`. The likest are paired first, and a name counts most."""
    old, new = (
        [{(plain(key), repr(held)) for key, held in table.items()} for table in side] for side in (before, after)
    )
    found: dict[int, int] = {}
    free = dict(enumerate(old))
    for index, pairs in enumerate(new):
        if (same := next((place for place, other in free.items() if other == pairs), None)) is not None:
            found[index] = same
            del free[same]
    likeness = [
        (-sum(100 if key == "name" else 1 for key, _ in pairs & other), abs(index - place), index, place)
        for index, pairs in enumerate(new)
        if index not in found
        for place, other in free.items()
    ]
    for *_, index, place in sorted(likeness):
        if index not in found and place in free:
            found[index] = place
            del free[place]
    return found


def _changes(before: Toml, after: Toml) -> Iterator[tuple[str, Any, Any]]:
    """Each key that differs, with what it was and what it is. None stands for a key that is not there."""
    old, new = evened(before), evened(after)
    for key, spelled in {plain(key): key for key in (*before, *after)}.items():
        if repr(old.get(key)) != repr(new.get(key)):
            yield spelled, old.get(key), new.get(key)


def _revise_array(array: Array, before: list[Any], after: list[Any]) -> None:
    steps = SequenceMatcher(None, list(map(repr, before)), list(map(repr, after)), autojunk=False).get_opcodes()
    if len(before) == len(after):
        steps = [("replace", n, n + 1, n, n + 1) for n in range(len(after)) if repr(before[n]) != repr(after[n])]
    for _, start, end, first, last in (step for step in reversed(steps) if step[0] != "equal"):
        shared = min(end - start, last - first)
        for offset in range(shared):
            held = array[start + offset]
            if (item := _item(held, before[start + offset], after[first + offset])) is not held:
                array[start + offset] = item
        for index in reversed(range(start + shared, end)):
            del array[index]
        for offset in range(shared, last - first):
            array.insert(start + offset, tomlkit.value(inline(after[first + offset])))


def _item(held: object, before: object, after: object) -> object:
    """What stands for a value: the item that the file holds, changed in place, or else a new one."""
    if isinstance(held, MutableMapping) and isinstance(before, dict) and isinstance(after, dict) and after:
        keys = list(held)
        for key, old, new in _changes(before, after):
            _put(held, key, old, new)
        respaced = isinstance(held, InlineTable) and keys != list(held) and "\n" not in held.as_string()
        return tomlkit.value(inline(dict(held.unwrap()))) if respaced and isinstance(held, Item) else held
    if isinstance(held, Array) and isinstance(before, list) and isinstance(after, list) and len(held) == len(before):
        _revise_array(held, before, after)
        return held if len(before) == len(after) or "\n" in held.as_string() else tomlkit.value(inline(held.unwrap()))
    if isinstance(held, String) and isinstance(after, str) and held.type.is_multiline():
        quotes = held.type.value
        if quotes[0] not in after and "\\" not in after and after.replace("\n", "").isprintable():
            opening = "\n" * (held.as_string()[3] == "\n" or after.startswith("\n"))
            return String(held.type, after, opening + after, held.trivia)
    return tomlkit.value(inline(after))


def _put(table: MutableMapping[str, Any], key: str, before: object, after: object) -> None:
    typed = next((typed for typed in table if plain(typed) == plain(key)), key)
    if after is None:
        table.pop(typed, None)
    elif (item := _item(held := table.get(typed), before, after)) is not held:
        table[typed] = item


def _revise_children(section: _Section, key: str, before: object, after: object) -> None:
    """Those that stay fill the same places in their new order, and a new one follows the one before it."""
    held, tables = section.named(plain(key)), listed(after)
    path = held[0].path if held else (*section.path, key)
    origins = _origins(listed(before)[: len(held)], tables)
    places = iter([section.children.index(held[origin]) for origin in sorted(origins.values())])
    for index in sorted(origins):
        child = section.children[next(places)] = held[origins[index]]
        _revise(child, listed(before)[origins[index]], tables[index])
        if len(tables) > 1 or type(before) is not type(after):
            child.heading = re.sub(r"^(\s*)(\[[^\[\]]*\])", r"\1[\2]", child.heading)
    for child in (child for origin, child in enumerate(held) if origin not in origins.values()):
        child.drop()
    place = min((section.children.index(child) for child in held), default=len(section.children))
    for index, table in enumerate(tables):
        if index in origins:
            place = section.children.index(held[origins[index]]) + 1
        else:
            body = "".join(f"{written(name, value)}\n" for name, value in table.items() if value is not None)
            section.children.insert(place, _Section("\n", f"[[{'.'.join(map(written_key, path))}]]\n", body, path))
            place += 1


@lru_cache(maxsize=32)
def _parsed(body: str) -> tomlkit.TOMLDocument:
    """Remembered, as a big map is slow to parse and is revised at every stroke."""
    return tomlkit.parse(body)


def _stages(before: Any, after: Any) -> Iterator[Any]:
    """The way from one value to another, by one innermost key at a time, with the removals last."""
    if not (isinstance(before, dict) and isinstance(after, dict)):
        yield after
        return
    for key, old, new in sorted(_changes(before, after), key=lambda change: change[2] is None):
        for stage in _stages(old, new):
            others = {name: held for name, held in before.items() if plain(name) != plain(key)}
            yield (before := others if stage is None else others | {key: stage})


def _revise(section: _Section, before: Toml, after: Toml) -> None:
    for key, old, new in _changes(before, after):
        new = None if new == [] and not section.path else new
        children = section.named(plain(key))
        tables = isinstance(new, list) and new and all(isinstance(each, dict) for each in new)
        if children and (tables or (isinstance(old, dict) and isinstance(new, dict))):
            _revise_children(section, key, old, new)
            continue
        for child in children:
            child.drop()
        if plain(key) in map(plain, _parsed(section.body)):
            for stage in _stages(old, new):  # tomlkit loses its place among dotted keys after it removes one.
                _put(body := deepcopy(_parsed(section.body)), key, old, stage)
                section.body, old = body.as_string(), stage
        elif not section.path and is_sections(key, new):
            _revise_children(section, key, None, new)
        elif not section.path and key == "rules" and isinstance(new, dict):
            section.children.insert(
                0, _Section("\n", "[rules]\n", "".join(dotted(*pair) for pair in new.items()), (key,))
            )
        elif new is not None:
            section.heading = section.heading or f"[{'.'.join(map(written_key, section.path))}]\n" * bool(section.path)
            section.body += dotted(key, new) if section.path == ("rules",) else f"{written(key, new)}\n"


def revised(text: str, before: Toml, after: Toml) -> str:
    """The text with whatever differs between two tables put into it. `before` is what the text was read as."""
    if not text:
        return to_toml(after)
    ending = "\r\n" if "\r\n" in text else "\r" if "\r" in text else "\n"
    top, foot = _sections(text.replace(ending, "\n").removesuffix("\n") + "\n")
    _revise(top, before, after)
    return f"{top}{foot}".replace("\n", ending)
