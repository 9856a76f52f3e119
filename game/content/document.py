"""A scenario as it is being edited: its things, its mistakes, its history and its files. It need not be valid."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from game.content import keeping, scenario, shapes
from game.content.entry import Entry, FaultSite, Problems, listed, match, plain, printable
from game.content.ground import drawn_rows, read_ground, redrawn
from game.content.reading import parse_typed, read_text
from game.content.revising import revised
from game.model import devices
from game.model.errors import BadInput
from game.model.geometry import Cell
from game.model.naming import numbered
from game.model.setup import Setup
from game.model.terrain import FLOOR, WALL, Ground

DRAFTS = "drafts"
"""The folder in which unsaved work waits."""
KINDS = ("unit", "vehicle", "node", "light", "sign", "hidden", "objective", "loot", "lockdown", "dead-zone", "side")
MOST_UNDONE = 200
_NAMING_KEYS = ("aboard", "who", "unit", "links", "bonds")

Toml = dict[str, Any]


def _numbers(value: object, count: int) -> list[int] | None:
    return value if isinstance(value, list) and len(value) == count and all(type(n) is int for n in value) else None


def as_cell(value: object) -> Cell | None:
    return (found[0], found[1]) if (found := _numbers(value, 2)) else None


@dataclass(eq=False)
class Thing:
    kind: str
    table: Toml
    holder: Toml
    """The scenario's table, or a device's node."""

    @property
    def name(self) -> str:
        stated = (self.table[key] for key in ("name", "text", "type", "kind") if key in self.table)
        return printable(str(next(stated, self.kind.replace("-", " "))))[:40]

    @property
    def nature(self) -> devices.Kind | None:
        """Of a device, if it states a kind that there is."""
        return devices.KINDS.get(match(str(self.table.get("kind")), devices.KINDS) or "")

    @property
    def corners(self) -> list[Cell]:
        """Its cell, or two opposite corners of its area, or nothing."""
        if area := _numbers(self.table.get("area"), 4):
            return [(area[0], area[1]), (area[2], area[3])]
        return [at] if (at := as_cell(self.table.get("at"))) else []


class Mistake(NamedTuple):
    text: str
    thing: Thing | None
    at: Cell | None


def _evened(entry: Entry, table: Toml, *kinds: str) -> Toml:
    """With its keys spelled one way, and a list of tables under each of these kinds. What that would lose is noted."""
    evened = {plain(key).replace(" ", "-"): value for key, value in table.items()}
    for kind in kinds:
        held, evened[kind] = listed(evened.get(kind)), []
        for number, each in enumerate(held, 1):
            if inner := entry.as_entry(kind, each, number):
                evened[kind].append(_evened(inner, each, *["device"] * (kind == "node")))
    return evened


class Document:
    def __init__(self, table: Toml, source: str = "scenario", path: Path | None = None) -> None:
        """`path` is the player's own file that it came from.

        The table holds the map as it was typed. `ground` is what is shown of it: even rows of known terrain.
        """
        ground = read_ground(drawn := Entry(Problems(source), "", table))
        if ground is None:
            raise BadInput(*drawn.problems.found)
        top = Entry(Problems(source), "", table)
        self.ground, self.table = ground, _evened(top, table, *KINDS)
        top.problems.raise_any()
        self.path = path
        self.draft: Path | None = None
        self.on_change: Callable[[], object] = lambda: None
        self._opened: tuple[str, Toml] = "", {}
        """The text that it came from, and what that was read as."""
        self._seen: dict[Path, str] = {}
        """What each of its files held when it last read or wrote it."""
        self.past: list[tuple[Ground, Toml]] = []
        self.future: list[tuple[Ground, Toml]] = []
        self._saved: tuple[Ground, Toml] | None = self._snapshot()
        self._written: Path | None = None
        self.setup: Setup | None = None
        self.mistakes: list[Mistake] = []
        self.version = 0
        self._check()

    @classmethod
    def blank(cls, width: int = 36, height: int = 18) -> "Document":
        """A walled yard with one fighter a side, so that it plays at once."""
        rows = [
            WALL.char * width,
            *[WALL.char + FLOOR.char * (width - 2) + WALL.char] * (height - 2),
            WALL.char * width,
        ]
        units = [
            {"name": "Runner", "side": "crew", "type": "runner", "at": [3, height // 2]},
            {"name": "Guard", "side": "enemy", "type": "guard", "at": [width - 4, height // 2]},
        ]
        return cls({"title": "Untitled", "map": "\n".join(rows), "unit": units})

    @classmethod
    def open(cls, path: Path) -> "Document":
        table = parse_typed(text := read_text(path), str(path))
        title = {} if "title" in map(plain, table) else {"title": printable(path.stem)[:60]}
        document = cls(title | table, str(path), path if path in scenario.own().values() else None)
        document._opened = text, {key: held for key, held in deepcopy(document.whole).items() if key not in title}
        document._seen[path] = text
        if path.parent == keeping.path_for(DRAFTS, "").parent:
            document.draft, document._saved = path, None
        return document

    @property
    def title(self) -> str:
        return printable(str(self.table.get("title", "Untitled")))

    @property
    def whole(self) -> Toml:
        facts = {key: value for key, value in self.table.items() if key not in (*KINDS, "map")}
        return facts | {key: self.table[key] for key in ("map", *KINDS)}

    @property
    def text(self) -> str:
        return revised(*self._opened, self.whole)

    @property
    def unsaved(self) -> bool:
        return self._saved != (self.ground, self.table)

    @property
    def sides(self) -> list[str]:
        stated = [printable(str(unit["side"])) for unit in self.table["unit"] if "side" in unit]
        return list({plain(side): side for side in stated}.values())

    def things(self, *kinds: str) -> list[Thing]:
        found = [Thing(kind, table, self.table) for kind in KINDS for table in self.table[kind]]
        found += [Thing("device", table, node) for node in self.table["node"] for table in node["device"]]
        return [thing for thing in found if not kinds or thing.kind in kinds]

    # Mistakes

    def _check(self) -> None:
        self.version += 1
        problems = Problems("")
        try:
            self.setup, self.mistakes = scenario.read_setup(self.whole, problems), []
        except BadInput as error:
            self.setup = None
            self.mistakes = [self._placed(str(one), problems.found.get(one, FaultSite())) for one in error.complaints]
        self.on_change()

    def _placed(self, text: str, where: FaultSite) -> Mistake:
        things = self.things()
        thing = next((thing for table in where.tables for thing in things if thing.table is table), None)
        cells = [where.at, *(thing.corners if thing else [])]
        return Mistake(text, thing, next((at for at in cells if at and at in self.ground), None))

    # Changes

    def _snapshot(self) -> tuple[Ground, Toml]:
        return self.ground, deepcopy(self.table)

    @contextmanager
    def change(self, *, same_player: bool = True) -> Iterator[None]:
        """One step for undo. The first unit's side is the player's, so one of that side is kept first."""
        before, first = self._snapshot(), plain(next(iter(self.sides), ""))
        yield
        units = self.table["unit"]
        ours = next((index for index, unit in enumerate(units) if plain(str(unit.get("side"))) == first), 0)
        if ours and same_player:
            units.insert(0, units.pop(ours))
        if before != (self.ground, self.table):
            self.past, self.future = [*self.past[1 - MOST_UNDONE :], before], []
            self._check()

    def _travel(self, source: list[tuple[Ground, Toml]], other: list[tuple[Ground, Toml]]) -> None:
        other.append((self.ground, self.table))
        self.ground, self.table = source.pop()
        self._check()

    def undo(self) -> None:
        self._travel(self.past, self.future)

    def redo(self) -> None:
        self._travel(self.future, self.past)

    def standing(self, side: str) -> str:
        """How a side stands to the rest: "enemy", "neutral", or "ally of" another."""
        table: Toml = next((table for table in self.table["side"] if plain(str(table.get("name"))) == plain(side)), {})
        allies = listed(table.get("allies"))
        return "neutral" if table.get("neutral") is True else f"ally of {allies[0]}" if allies else "enemy"

    def set_standing(self, side: str, standing: str) -> None:
        ally = standing.removeprefix("ally of ")
        stated: Toml = {"neutral": True} if standing == "neutral" else {"allies": [ally]}
        with self.change():
            self.table["side"] = [each for each in self.table["side"] if plain(str(each.get("name"))) != plain(side)]
            self.table["side"] += [{"name": side, **stated}] * (standing != "enemy")

    def change_sides(self) -> None:
        """Give the player the next side."""
        first = plain(next(iter(self.sides), ""))
        with self.change(same_player=False):
            self.table["unit"].sort(key=lambda unit: plain(str(unit.get("side"))) == first)

    def paint(self, cells: Sequence[Cell], char: str) -> None:
        """No other cell changes, except that a short row is filled with floor as far as the paint."""
        cells, rows = [cell for cell in cells if cell in self.ground], drawn_rows(self.table["map"])
        touched = {y: list(rows[y]) for y in {y for _, y in cells}}
        for x, y in cells:
            touched[y] += FLOOR.char * (x + 1 - len(touched[y]))
            touched[y][x] = char
        with self.change():
            self.table["map"] = redrawn(self.table["map"], ["".join(touched.get(y, row)) for y, row in enumerate(rows)])
            self.ground = shapes.painted(self.ground, cells, char)

    def resize(self, width: int, height: int) -> None:
        """The top left corner stays where it is."""
        rows = (*drawn_rows(self.table["map"]), *[""] * height)[:height]
        text = redrawn(self.table["map"], [row.ljust(width, FLOOR.char)[:width] for row in rows])
        if ground := read_ground(Entry(Problems(self.title), "", {"map": text})):
            with self.change():
                self.ground, self.table["map"] = ground, text

    def set(self, table: Toml, values: Toml) -> None:
        """None removes a key. A new name is taken up by whatever used the old one."""
        with self.change():
            if "name" in table and values.get("name"):
                self._rename(str(table["name"]), values["name"])
            table.update(values)
            for key in [key for key, value in values.items() if value is None]:
                del table[key]

    def _rename(self, old: str, new: str) -> None:
        def renamed(value: object) -> object:
            return new if plain(str(value)) == plain(old) else value

        ending = re.compile(rf"(?<= ){re.escape(old)}\s*$", re.I)
        for table in (thing.table for thing in self.things()):
            for key in (key for key in _NAMING_KEYS if key in table):
                table[key] = list(map(renamed, table[key])) if isinstance(table[key], list) else renamed(table[key])
            if "script" in table:
                table["script"] = [ending.sub(lambda _: new, str(line)) for line in listed(table["script"])]

    def spare_name(self, wanted: str) -> str:
        taken = {plain(str(thing.table.get("name"))) for thing in self.things()}
        stem = re.sub(r" \d+$", "", wanted)[:35]
        return next(name for name in numbered(stem) if plain(name) not in taken)

    def remove(self, thing: Thing) -> None:
        """A vehicle's riders are left standing where it was, and a node's links go with it."""
        with self.change():
            thing.holder[thing.kind] = [other for other in thing.holder[thing.kind] if other is not thing.table]
            name = plain(str(thing.table.get("name", thing.name)))
            for node in self.table["node"] if thing.kind == "node" else ():
                node["links"] = [link for link in listed(node.get("links")) if plain(str(link)) != name]
            riders = [unit for unit in self.table["unit"] if plain(str(unit.get("aboard"))) == name]
            for offset, rider in enumerate(riders if thing.kind == "vehicle" else ()):
                x, y = next(iter(thing.corners), (0, 0))
                rider["at"] = [x + offset, y]
                del rider["aboard"]

    # Files

    def is_as_seen(self, path: Path) -> bool:
        """Whether the file is one that this document read or wrote, and nothing else has changed it since."""
        return path in self._seen and keeping.holds(path, self._seen[path])

    def would_replace(self, path: Path) -> bool:
        """Whether saving there would replace anything but this document's own last save."""
        return not keeping.holds(path, None) and not (path == self._written and self.is_as_seen(path))

    def save(self, path: Path) -> None:
        keeping.keep(path, text := self.text)
        self.path, self._written, self._saved, self._seen[path] = path, path, self._snapshot(), text
        self.discard_draft()

    def keep_draft(self) -> None:
        """Put unsaved work where it will be found again, however the game ends. Another's draft is left alone."""
        if not self.unsaved:
            self.discard_draft()
            return
        text = self.text
        if not (self.draft and self.is_as_seen(self.draft)):
            self.draft = keeping.keep_new(DRAFTS, self.title, text)
        elif text != self._seen[self.draft]:
            keeping.keep(self.draft, text)
        self._seen[self.draft] = text

    def discard_draft(self) -> None:
        if self.draft and self.is_as_seen(self.draft):
            keeping.remove(self.draft)
        self.draft = None

    def abandon(self) -> None:
        """Throw the unsaved changes away, so that no draft is made of them."""
        self.discard_draft()
        self._saved = self._snapshot()
