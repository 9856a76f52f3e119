"""New units from the catalogue, and a list to pick from by typing."""

from collections.abc import Iterator, Sequence
from itertools import count

from msgspec.structs import replace

from game.content.catalogue import shelf
from game.content.entry import Entry, Problems
from game.content.fighters import full_arms, read_fighter
from game.content.vehicles import read_machine
from game.explain.text import Row, Span, row
from game.model import components as c
from game.model.geometry import Cell
from game.model.net import Avatar, Deck
from game.model.rulings import Enlist
from game.model.setup import Recruit
from game.rules import decks
from game.ui import layout
from game.ui.dialogs import Chooser
from game.ui.keys import Action
from game.world.state import World


class Pattern:
    """A fighter type or a vehicle: everything but a name, a side and a place."""

    def __init__(self, kind: str, name: str) -> None:
        self.name = name
        entry = Entry(Problems("the catalogue"), name, shelf(kind)[name])
        if kind == "vehicle":
            hull, chassis, kit = read_machine(entry, name)
            self.unit = Recruit((hull, chassis, kit, full_arms(kit)))
        else:
            self.unit = Recruit(read_fighter(entry))

    @property
    def summary(self) -> str:
        unit, kit = self.unit, self.unit.part(c.Kit)
        facts = [f"vehicle, {unit.part(c.Hull).most} HP"] if unit.has(c.Chassis) else []
        return ", ".join([*facts, *dict.fromkeys(thing.name for thing in (*kit.weapons, kit.armour) if thing)])

    def enlist(self, world: World, side: str, at: Cell, heading: int) -> Enlist:
        scene, unit = world.truth, self.unit
        who = max(len(world.setup.recruits), max(scene.identity, default=0) + 1)
        named = (*scene.identity.values(), *(recruit.part(c.Identity) for recruit in world.setup.recruits))
        taken = {identity.name.casefold() for identity in named}
        names = (f"{self.name} {number}" if number > 1 else self.name for number in count(1))
        identity = c.Identity(next(name for name in names if name.casefold() not in taken), side)
        parts = [replace(part, avatar=who + 1) if isinstance(part, Deck) else part for part in unit.parts]
        parts += [c.Motion(heading, keys=side)] if unit.has(c.Chassis) else []
        recruits = [Recruit((identity, *parts, c.Place(at)))]
        if unit.has(Deck):
            intellect, jacked = unit.part(c.Sheet).stats["INT"], "datajack" in unit.part(c.Kit).items
            mind = Avatar(who, intellect, intellect, decks.counts_as(unit.part(Deck)), jacked)
            recruits.append(Recruit((identity, mind)))
        return Enlist(who, tuple(recruits))


def patterns() -> Iterator[Pattern]:
    return (Pattern(kind, name) for kind in ("fighter", "vehicle") for name in shelf(kind))


def _nearness(label: str, wanted: str) -> tuple[bool, bool]:
    return not label.startswith(wanted), wanted not in label.partition("\t")[0]


class Picker(Chooser):
    """A long list, which typing narrows. A tab in a label parts a name from a note on it."""

    def __init__(self, title: str, choices: Sequence[Action]) -> None:
        super().__init__(title, choices)
        self._all, self._title_alone, self._wanted = self.choices, title, ""

    def rows(self, width: int) -> list[Row]:
        self._heading = f"{self._title_alone} › {self._wanted or 'type to narrow the list'}"
        rows = []
        for index, action in enumerate(self.choices):
            name, _, note = action.label.partition("\t")
            line = row(Span("▸ " if index == self.index else "  ", "friend"), layout.fit(name, 26), Span(note, "dim"))
            line = layout.spread(line, [], width)
            rows.append(layout.clickable(layout.highlighted(line, width) if index == self.index else line, str(index)))
        return rows

    def press(self, key: str) -> None:
        if len(key) > 1 and key not in ("space", "backspace"):
            super().press(key)
            return
        wanted = self._wanted[:-1] if key == "backspace" else self._wanted + (" " if key == "space" else key.casefold())
        if found := [action for action in self._all if wanted in action.label.casefold()]:
            found.sort(key=lambda action: _nearness(action.label.casefold(), wanted))
            self.choices, self._wanted, self.index, self.top = found, wanted, 0, 0
            self.redraw()
