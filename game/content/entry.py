"""Reading a table's keys and values as people type them, and collecting every mistake with its place."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from difflib import get_close_matches
from functools import lru_cache
from typing import Any, NamedTuple, Protocol

from game.model.errors import BadInput, Complaint
from game.model.geometry import Cell
from game.model.words import Word

MOST_PROBLEMS = 40
LONGEST_NAME = 40

_SPELLINGS = {"armor": "armour", "caliber": "calibre", "color": "colour", "defense": "defence", "center": "centre"}
_PASTED = str.maketrans("\u2018\u2019\u2010\u2013\u2014", "''---", "\xad\u200b\u2060\ufeff")
"""A word processor's apostrophes and dashes, and the marks of no width that come with text from a web page."""
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


@lru_cache(maxsize=4096)
def plain(word: str) -> str:
    """A key or word with its case, spacing, hyphens and spelling evened out, for comparing."""
    parts = re.split(r"[\s_-]+", unicodedata.normalize("NFKC", word).translate(_PASTED).casefold().strip())
    return " ".join(_SPELLINGS.get(part, part) for part in parts)


def evened(table: Mapping[str, Any]) -> dict[str, Any]:
    """With plain keys."""
    return {plain(key): value for key, value in table.items()}


def listed(value: Any) -> list[Any]:
    """One value may stand for a list of one."""
    return value if isinstance(value, list) else [] if value is None else [value]


def quoted(value: object) -> str:
    """A user's value, safe to print in a message."""
    try:
        text = repr(value)
    except (ValueError, RecursionError):
        return "something so long"
    return text if len(text) <= 50 else text[:46] + "..." + text[-1]


def instead(value: object) -> str:
    """The end of a complaint that a value is not the number or flag that it must be."""
    in_quotes = isinstance(value, str) and re.fullmatch(r"\s*([+-]?[0-9]+|true|false)\s*", value, re.IGNORECASE)
    return f"not {quoted(value)}" + "; leave out the quotes" * bool(in_quotes)


def printable(text: str) -> str:
    """A file's name or an unchecked value, safe to show."""
    return "".join(char if char.isprintable() or char == "\n" else "?" for char in text)


def match(word: str, choices: Iterable[Word]) -> Word | None:
    wanted = plain(word)
    return next((choice for choice in choices if plain(choice) == wanted), None)


def unknown(what: str, word: str, choices: Collection[str]) -> str:
    """The complaint about a word that is not among the choices, with the nearest that is."""
    choices = [choice for choice in choices if choice]  # Something that lacks its name has its own complaint.
    spelled = {plain(choice): choice for choice in choices}
    near = get_close_matches(plain(word)[:LONGEST_NAME], spelled, n=1, cutoff=0.5 if len(choices) <= 12 else 0)
    if near:
        return f"unknown {what} {quoted(word)}; did you mean '{spelled[near[0]]}'?"
    return f"unknown {what} {quoted(word)}" + (f"; use one of: {', '.join(choices)}" if choices else "")


class FaultSite(NamedTuple):
    """What an editor needs to point at a mistake."""

    tables: tuple[Mapping[str, object], ...] = ()
    """The table that holds it, and then those around that one."""
    at: Cell | None = None
    """The cell at fault, if that is not simply where the table's thing stands."""


class Problems:
    def __init__(self, source: str) -> None:
        self.source = source
        self.found: dict[Complaint, FaultSite] = {}

    def _complaint(self, place: str, cause: str) -> Complaint:
        return Complaint(": ".join(filter(None, (self.source, place))), cause)

    def add(self, place: str, cause: str, where: FaultSite | None = None) -> None:
        if len(self.found) == MOST_PROBLEMS:
            raise BadInput(*self.found, self._complaint("", "and more; mend these first"))
        self.found.setdefault(self._complaint(place, cause), where or FaultSite())

    def raise_any(self) -> None:
        if self.found:
            raise BadInput(*self.found)


class Catalogue(Protocol):
    """The gear and fighter types that a file may name."""

    def look_up(self, kind: str, name: str) -> dict[str, object] | None: ...

    def names(self, kind: str) -> list[str]:
        """The shipped names of one kind, then the player's."""

    def not_listed(self, what: str, name: str, choices: Collection[str]) -> str:
        """The complaint about a name that is not in the catalogue, perhaps because its own file is broken."""


class Entry:
    """One table of a file. Each getter notes what is wrong and returns its default, so that reading goes on."""

    def __init__(
        self,
        problems: Problems,
        place: str,
        table: dict[str, object],
        catalogue: Catalogue | None = None,
        around: tuple[Mapping[str, object], ...] = (),
    ) -> None:
        """A file that can name gear needs a `catalogue`, which the tables within it share."""
        self.problems, self.place, self._catalogue = problems, place, catalogue
        self._tables = (table, *around)
        self._values: dict[str, object] = {}
        self._typed: dict[str, str] = {}
        self._asked: dict[str, str] = {}
        for key, value in table.items():
            if plain(key) in self._values:
                self.complain("", f"{quoted(key)} is given twice")
            self._values[plain(key)], self._typed[plain(key)] = value, key

    def __contains__(self, key: str) -> bool:
        self._asked[plain(key)] = key
        return plain(key) in self._values

    @property
    def catalogue(self) -> Catalogue:
        assert self._catalogue is not None, "this file was opened without a catalogue"
        return self._catalogue

    @property
    def values(self) -> dict[str, object]:
        """All that it states or has inherited, by plain key."""
        return dict(self._values)

    def complain(self, key: str, cause: str, at: Cell | None = None) -> None:
        place = ", ".join(part for part in (self.place, key) if part) or "top level"
        self.problems.add(place, cause, FaultSite(self._tables, at))

    def inherit(self, base: dict[str, object]) -> None:
        """Take from a catalogue entry whatever this one leaves unsaid. Tables of figures are merged."""
        for key, value in base.items():
            own = self._values.get(plain(key))
            if own is None:
                self._values[plain(key)] = value
            elif isinstance(own, dict) and isinstance(value, dict) and key in ("stats", "skills", "training"):
                stated = {plain(name) for name in own}
                self._values[plain(key)] = {name: n for name, n in value.items() if plain(name) not in stated} | own

    def replace(self, key: str, value: object) -> None:
        self._values[plain(key)] = value

    def raw(self, key: str) -> object:
        return self._values[plain(key)] if key in self else None

    def require(self, *keys: str) -> None:
        for key in keys:
            if key not in self:
                self.complain("", f"'{key}' is missing")

    def finish(self) -> None:
        """Complain of every key that no getter asked for."""
        for key, typed in self._typed.items():
            if key not in self._asked:
                self.complain("", unknown("key", typed, self._asked.values()))

    def text(self, key: str, default: str = "", longest: int = LONGEST_NAME, *, lines: bool = False) -> str:
        return self.as_text(key, self.raw(key), longest, lines=lines) or default if key in self else default

    def as_text(self, key: str, value: object, longest: int = LONGEST_NAME, *, lines: bool = False) -> str:
        if not isinstance(value, str):
            self.complain(key, f"must be text in quotes, not {quoted(value)}")
        elif found := _CONTROL.search(value) or (not lines and re.search("\n", value.strip())):
            self.complain(key, f"holds the control character {quoted(found.group())}")
        elif len(value.strip()) > longest:
            self.complain(key, f"is longer than {longest} characters")
        elif not value.strip() and not lines:
            self.complain(key, "is empty")
        else:
            return "\n".join(" ".join(row.split()) for row in unicodedata.normalize("NFC", value).strip().split("\n"))
        return ""

    def number(self, key: str, low: int, high: int, default: int = 0) -> int:
        value = self.raw(key)
        if value is None:
            return default
        if type(value) is not int or not low <= value <= high:
            self.complain(key, f"must be a whole number from {low} to {high}, {instead(value)}")
            return default
        return value

    def flag(self, key: str, *, default: bool = False) -> bool:
        value = self.raw(key)
        if value is not None and not isinstance(value, bool):
            self.complain(key, f"must be true or false, {instead(value)}")
        return value if isinstance(value, bool) else default

    def listed(self, key: str) -> list[object]:
        return listed(self.raw(key))

    def as_word(self, key: str, value: object, choices: Collection[Word], what: str = "") -> Word | None:
        text = self.as_text(key, value, 200)
        found = match(text, choices)
        if text and found is None:
            self.complain(key, unknown(what or key, text, choices))
        return found

    def word(self, key: str, choices: Collection[str], default: str = "") -> str:
        return self.as_word(key, self.raw(key), choices) or default if key in self else default

    def words(self, key: str, choices: Collection[Word], what: str) -> tuple[Word, ...]:
        found = (self.as_word(key, value, choices, what) for value in self.listed(key))
        return tuple(word for word in found if word)

    def as_numbers(self, key: str, value: object, shape: str) -> tuple[int, ...] | None:
        """A list of whole numbers, as many as `shape` shows: "[x, y]"."""
        numbers = value if isinstance(value, list) else []
        if len(numbers) == shape.count(",") + 1 and all(type(n) is int and n.bit_length() < 64 for n in numbers):
            return tuple(numbers)
        self.complain(key, f"must be {shape} in whole numbers, not {quoted(value)}")
        return None

    def as_cell(self, key: str, value: object) -> Cell | None:
        numbers = self.as_numbers(key, value, "[x, y]")
        return (numbers[0], numbers[1]) if numbers else None

    def cell(self, key: str) -> Cell | None:
        return self.as_cell(key, self.raw(key)) if key in self else None

    def as_entry(self, key: str, value: object, number: int | None = None) -> "Entry | None":
        if not isinstance(value, dict):
            self.complain(key, f"must be a table, not {quoted(value)}")
            return None
        name = next((name for field, name in value.items() if plain(field) == "name" and isinstance(name, str)), None)
        label = " ".join(part for part in (key, str(number or ""), f"({quoted(name)[1:-1]})" if name else "") if part)
        place = f"{self.place}, {label}" if self.place else label
        return Entry(self.problems, place, value, self._catalogue, self._tables)

    def entry(self, key: str) -> "Entry":
        """A table within this one; an empty one if there is none."""
        found = self.as_entry(key, self.raw(key)) if key in self else None
        return found or Entry(self.problems, self.place, {}, self._catalogue, self._tables)

    def entries(self, key: str) -> list["Entry"]:
        found = (self.as_entry(key, value, number) for number, value in enumerate(self.listed(key), 1))
        return [entry for entry in found if entry]

    def figures(self, key: str, names: Collection[Word], low: int, high: int) -> dict[Word, int]:
        """A table of numbers, such as stats."""
        table = self.entry(key)
        figures = {name: table.number(name, low, high, low) for name in names if name in table}
        table.finish()
        return figures
