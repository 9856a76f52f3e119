"""The player's own catalogue: the files in their gear folder, each entry checked before it is used."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from game.content.decks import read_deck
from game.content.entry import Entry, Problems, evened, plain, unknown
from game.content.fighters import read_fighter, take_type
from game.content.gear import read_armour, read_weapon
from game.content.machines import read_machine
from game.content.reading import read_table
from game.content.shipped import KINDS, NICKNAMES, Toml, by_plain_name, shelf
from game.model.components import AnyComponent, Machine
from game.model.errors import BadInput
from game.model.gear import Armour, Weapon
from game.model.home import own_files
from game.model.net import Deck

FOLDER = "gear"
Thing = Weapon | Armour | Machine | Deck
_READERS: dict[str, Callable[[Entry, object, int], Thing | None]] = {
    "weapon": read_weapon,
    "armour": read_armour,
    "deck": read_deck,
}


@dataclass
class OwnGear:
    """A `Catalogue` of the shipped entries and these. While it is read, an entry can name only those before it."""

    shelves: dict[str, dict[str, Toml]] = field(default_factory=lambda: {kind: {} for kind in KINDS})
    """The sound entries of each kind, by plain name."""
    things: list[Thing] = field(default_factory=list)
    """The same worked out, but for the fighters."""
    fighters: dict[str, tuple[AnyComponent, ...]] = field(default_factory=dict)
    """The fighter types worked out, by name."""
    troubles: list[str] = field(default_factory=list)
    broken: dict[str, str] = field(default_factory=dict)
    """The first mistake of each entry that has one, by plain name."""

    def look_up(self, kind: str, name: str) -> Toml | None:
        found = by_plain_name(kind).get(plain(name)) or self.shelves[kind].get(plain(name))
        return found or shelf(kind).get(NICKNAMES.get(plain(name), ""))

    def names(self, kind: str) -> list[str]:
        return [*shelf(kind), *(str(table["name"]) for table in self.shelves[kind].values())]

    def not_listed(self, what: str, name: str, choices: Collection[str]) -> str:
        if cause := self.broken.get(plain(name)):
            return f"'{name}' has a mistake: {cause}"
        advice = " (`hairtrigger gear` names mistakes in your own gear)" if self.troubles else ""
        return unknown(what, name, choices) + advice

    def read(self, paths: Sequence[Path]) -> None:
        """A kind at a time across all files, so that a fighter in one may carry a weapon from another."""
        tops: list[Entry] = []
        for path in paths:
            try:
                top = Entry(Problems(str(path)), "", read_table(path))
                for kind in KINDS:
                    top.listed(kind)
                top.number("format", 1, 1)
                tops.append(top)
                top.finish()
                top.problems.raise_any()
            except BadInput as error:
                self.troubles += error.problems
        for kind in KINDS:
            for top in tops:
                for number, value in enumerate(top.listed(kind), 1):
                    try:
                        self._add(Entry(Problems(top.problems.source), "", {}, self), kind, value, number)
                    except BadInput as error:
                        self.troubles += error.problems
                        if isinstance(value, dict) and isinstance(name := evened(value).get("name"), str):
                            self.broken.setdefault(plain(name), error.problems[0])

    def _add(self, top: Entry, kind: str, value: object, number: int) -> None:
        entry = top.as_entry(kind, value, number)
        if entry is None:
            raise BadInput(*top.problems.found)
        entry.require("name")
        name = entry.text("name")
        if self.look_up(kind, name):
            entry.complain("name", f"'{name}' is in the catalogue already")
        top.problems.raise_any()
        thing: Thing | None = None
        fighter: tuple[AnyComponent, ...] = ()
        if kind in ("fighter", "vehicle"):
            take_type(entry, kind)
            if kind == "vehicle":
                thing = read_machine(entry, name)
            else:
                fighter = read_fighter(entry)
            entry.finish()
        else:
            thing = _READERS[kind](top, value, number)
            entry.inherit(self.look_up(kind, entry.text("type")) or {})
        top.problems.raise_any()
        table = {key: held for key, held in entry.values.items() if key != "type"}
        self.shelves[kind][plain(name)] = table | {"name": name}
        self.things += [thing] if thing else []
        self.fighters |= {name: fighter} if fighter else {}


@lru_cache(maxsize=1)
def _read(paths: tuple[Path, ...], _stamps: tuple[object, ...]) -> OwnGear:
    gear = OwnGear()
    gear.read(paths)
    return gear


def _fresh(paths: Sequence[Path]) -> OwnGear:
    """Read again only when a file has changed."""
    stamps = []
    for path in paths:
        with suppress(OSError):
            stamps.append((path.stat().st_mtime_ns, path.stat().st_size))
    return _read(tuple(paths), tuple(stamps))


def own_gear() -> OwnGear:
    return _fresh(own_files(FOLDER))


def gear_in(path: Path) -> OwnGear:
    """One file, with the rest of the gear folder if that is where it is."""
    folder = own_files(FOLDER)
    return _fresh(folder if any(path.samefile(other) for other in folder) else [path])
