"""The units of a scenario: who they are, where they stand and when they come."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import islice
from typing import TypeVar

from game.content.entry import Entry, plain
from game.content.fighters import read_fighter, take_type
from game.content.ground import on_map
from game.content.scripts import Lexicon, read_script
from game.content.stealth import read_post
from game.model.base import replace
from game.model.components import AnyComponent, Body, Chassis, Component, Identity, Kit, Place, Sheet
from game.model.geometry import Cell
from game.model.naming import numbered
from game.model.net import Deck
from game.model.setup import DIFFICULTIES, MOST_SECONDS, MOST_UNITS, Cue, Recruit
from game.model.terrain import Ground
from game.model.words import Difficulty
from game.rules.space.paths import outwards

T = TypeVar("T", bound=Component)


def _misspellings(side: str) -> set[tuple[str, str]]:
    """Two names share one of these if a letter is missing, wrong, or swapped with the next.

    Numbers and lone letters, as in 'gang 2' or 'team b', are meant to differ.
    """
    found = set()
    for word in re.finditer(r"[^\s\d]{3,}", side):
        for at in range(word.start(), word.end() + 1):
            found.add((side[:at], side[at:]))
            if at < word.end():
                found.add((side[:at], side[at + 1 :]))
                found.add((side[:at] + "".join(sorted(side[at : at + 2])) + side[at + 2 :], "swapped"))
    return found


@dataclass
class ReadUnit:
    """A unit that has been read, before the names in its script can be."""

    entry: Entry
    identity: Identity
    at: Cell | None
    parts: tuple[AnyComponent, ...]
    arrives: int = 1
    crowd: bool = False
    aboard: str = ""
    """The name of the vehicle that it starts in."""
    alarm: bool = False
    difficulties: tuple[Difficulty, ...] = DIFFICULTIES

    @property
    def absences(self) -> str:
        """The difficulties at which it does not come, in words; empty if it always does."""
        return " or ".join(level for level in DIFFICULTIES if level not in self.difficulties)

    def part(self, kind: type[T]) -> T | None:
        return next((part for part in self.parts if isinstance(part, kind)), None)


@dataclass
class Roster:
    ground: Ground
    drafts: list[ReadUnit] = field(default_factory=list)
    ids: dict[str, int] = field(default_factory=dict)
    sides: dict[str, str] = field(default_factory=dict)
    """Each side as first spelled."""
    taken: dict[tuple[Cell, int], str] = field(default_factory=dict)
    """Who is in each cell, by the second of arrival, at any difficulty."""
    _units: int = 0
    _names: dict[str, str] = field(default_factory=dict)
    """Each name as its unit spells it, by plain name."""

    def side(self, entry: Entry) -> str:
        side = entry.text("side", "?")
        return self.sides.setdefault(plain(side), side)

    def check_sides(self) -> None:
        """Among three sides or more, one that is a letter off a commoner one is taken for a slip."""
        sides = Counter(draft.identity.side for draft in self.drafts)
        claimed: dict[tuple[str, str], str] = {}
        for side, _ in sides.most_common() if len(sides) > 2 else ():
            spellings = _misspellings(plain(side))
            if meant := min((claimed[spelling] for spelling in spellings if spelling in claimed), default=None):
                entry = next(draft.entry for draft in self.drafts if draft.identity.side == side)
                cause = f"'{side}' would be a side of its own; did you mean '{meant}'? If not, name it less alike"
                entry.complain("side", cause)
            claimed.update(dict.fromkeys(spellings - claimed.keys(), side))

    def check_difficulties(self) -> None:
        """Every side has someone at every difficulty."""
        for side in self.sides.values():
            units = [draft for draft in self.drafts if draft.identity.side == side]
            for level in DIFFICULTIES if units else ():
                if not any(level in draft.difficulties for draft in units):
                    units[0].entry.complain("difficulty", f"the side '{side}' would have no one on {level}")

    def add(self, draft: ReadUnit) -> None:
        name = draft.identity.name
        self._units += bool(draft.part(Body) or draft.part(Chassis))
        if self._units > MOST_UNITS:
            draft.entry.complain("", f"a scenario may have at most {MOST_UNITS} units")
            draft.entry.problems.raise_any()
        if name and plain(name) in self._names:
            draft.entry.complain("name", f"'{name}' is the name of an earlier unit too")
        self._names[plain(name)] = name
        self.ids[name] = len(self.drafts)
        self.drafts.append(draft)

    def add_unnamed(self, draft: ReadUnit) -> int:
        """Add something that no script or objective can name, and give its id."""
        self.drafts.append(draft)
        return len(self.drafts) - 1

    def spare_name(self, stem: str) -> str:
        return next(name for name in numbered(stem) if plain(name) not in self._names)

    def read_unit(self, entry: Entry) -> None:
        """One fighter or, with `count`, a numbered crowd of them around its place."""
        take_type(entry)
        aboard = entry.text("aboard")
        entry.require("name", "side", *(() if aboard else ("at",)))
        name, side = entry.text("name"), self.side(entry)
        at = on_map(entry, "at", entry.cell("at"), self.ground, standing=True)
        arrives, count = entry.number("arrives", 1, MOST_SECONDS, 1), entry.number("count", 1, MOST_UNITS, 1)
        parts = read_fighter(entry)
        parts += read_post(entry, self.ground, at)
        stated, alarm = entry.words("difficulty", DIFFICULTIES, "difficulty"), entry.flag("on alarm")
        levels = tuple(level for level in DIFFICULTIES if level in stated or not stated)
        for number in range(1, count + 1):
            identity = Identity(f"{name} {number}" if count > 1 else name, side)
            self.add(ReadUnit(entry, identity, at, parts, arrives, count > 1, aboard, alarm, levels))

    def place_all(self) -> None:
        """Check that no two who come together share a cell, and spread out the crowds."""
        taken = self.taken
        met = {(*slot, level): name for slot, name in taken.items() for level in DIFFICULTIES}
        for draft in sorted(self.drafts, key=lambda draft: draft.crowd):
            if draft.at is None or draft.aboard or not draft.part(Body):
                continue
            if draft.crowd:
                nearby = islice(outwards(self.ground, draft.at), 4 * MOST_UNITS)
                draft.at = next((cell for cell in nearby if (cell, draft.arrives) not in taken), None)
                if draft.at is None:
                    draft.entry.complain("count", "there is no room for so many there")
                    return
            slots = [(draft.at, draft.arrives, level) for level in draft.difficulties]
            if other := next((met[slot] for slot in slots if slot in met), None):
                draft.entry.complain("at", f"{list(draft.at)} is where {other} stands")
            met.update(dict.fromkeys(slots, draft.identity.name))
            taken[draft.at, draft.arrives] = draft.identity.name

    def _bonded(self, part: AnyComponent) -> AnyComponent:
        """With its bonds spelled as the partners' names are. A partner may be absent, as one left at home is."""
        if not (isinstance(part, Sheet) and part.bonds):
            return part
        return replace(part, bonds=tuple(self._names.get(plain(name), name) for name in part.bonds))

    def recruits(self) -> tuple[Recruit, ...]:
        self.place_all()
        scripts: dict[Entry, tuple[Cue, ...] | None] = {}
        recruits = []
        for draft in self.drafts:
            fighter, kit = draft.part(Body) is not None, draft.part(Kit)
            if fighter and kit and draft.entry not in scripts:
                weapons = {weapon.name: index for index, weapon in enumerate(kit.weapons)}
                scripts[draft.entry] = read_script(
                    draft.entry, Lexicon(self.ground, self.ids, weapons, self.in_the_net)
                )
            parts = (draft.identity, *map(self._bonded, draft.parts), *([Place(draft.at)] if draft.at else []))
            script = scripts.get(draft.entry) if fighter else None
            recruits.append(Recruit(parts, draft.arrives, script, draft.alarm, draft.difficulties))
        for entry in dict.fromkeys(draft.entry for draft in self.drafts):
            entry.finish()
        return tuple(recruits)

    def in_the_net(self, who: int) -> int:
        """The entity that a name stands for in the net: a decker's avatar, or else the same."""
        deck = self.drafts[who].part(Deck)
        return deck.avatar if deck else who
