"""New units from the catalogue."""

from collections.abc import Iterator
from itertools import count

from msgspec.structs import replace

from game.content.catalogue import shelf
from game.content.entry import Entry, Problems
from game.content.fighters import full_arms, read_fighter
from game.content.vehicles import read_machine
from game.model import components as c
from game.model.geometry import Cell
from game.model.net import Avatar, Deck
from game.model.rulings import Enlist
from game.model.setup import Recruit
from game.rules import decks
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
