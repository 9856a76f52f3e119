"""New units from the catalogue."""

from collections.abc import Iterator

from game.content.catalogue import fighter, machine
from game.content.fighters import full_arms
from game.content.shipped import shelf
from game.model import components as c
from game.model.base import replace
from game.model.geometry import Cell
from game.model.naming import numbered
from game.model.net import Deck
from game.model.rulings import Enlist
from game.model.setup import Recruit
from game.rules.net import decks
from game.world.state import World


class Pattern:
    """A fighter type or a vehicle: everything but a name, a side and a place."""

    def __init__(self, kind: str, name: str) -> None:
        self.name = name
        if kind == "vehicle":
            hull, chassis, kit = machine({"type": name}, name)
            self.unit = Recruit((hull, chassis, kit, full_arms(kit)))
        else:
            self.unit = Recruit(fighter({"type": name}))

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
        identity = c.Identity(next(name for name in numbered(self.name) if name.casefold() not in taken), side)
        parts = [replace(part, avatar=who + 1) if isinstance(part, Deck) else part for part in unit.parts]
        parts += [c.Motion(heading, keys=side)] if unit.has(c.Chassis) else []
        recruits = [Recruit((identity, *parts, c.Place(at)))]
        if unit.has(Deck):
            mind = decks.avatar_for(who, unit.part(Deck), unit.part(c.Sheet), unit.part(c.Kit))
            recruits.append(Recruit((identity, mind)))
        return Enlist(who, tuple(recruits))


def patterns() -> Iterator[Pattern]:
    return (Pattern(kind, name) for kind in ("fighter", "vehicle") for name in shelf(kind))
