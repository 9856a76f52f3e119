"""Standing units and parking vehicles on a map, each in its own cells and under its own name."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

from game.content.catalogue import machine
from game.content.entry import plain
from game.content.generator.brief import Toml
from game.model.errors import BadInput
from game.model.footprint import footprint
from game.model.geometry import COMPASS, Area, Cell, neighbours
from game.model.naming import numbered
from game.model.ruleset import STANDARD
from game.model.terrain import WATER, Ground
from game.rules.space.paths import outwards
from game.rules.vehicles import course

NEARBY = 250
"""The cells that are tried for a vehicle before it is left behind."""


class Muster:
    def __init__(self, ground: Ground) -> None:
        self.ground = ground
        self.units: list[Toml] = []
        self.vehicles: list[Toml] = []
        self.taken: set[Cell] = set()
        self.names: set[str] = set()

    def name(self, wanted: str) -> str:
        """The name itself, or it with a number if it is in use."""
        name = next(name for name in numbered(wanted, wanted[:36]) if plain(name) not in self.names)
        self.names.add(plain(name))
        return name

    def room_near(self, at: Cell) -> Cell:
        """A free cell, with elbow room if that is close by."""
        free = (cell for cell in outwards(self.ground, at) if cell not in self.taken and self.ground[cell] != WATER)
        near = list(islice(free, 12))
        if not near:
            raise BadInput(f"squad: there is no room for so many near {list(at)}")
        return next((cell for cell in near if self.taken.isdisjoint(neighbours(cell))), near[0])

    def stand(self, unit: Mapping[str, Any], side: str, at: Cell) -> Toml:
        cell = self.room_near(at)
        self.taken.add(cell)
        return self._enrol(unit, side, {"at": list(cell)})

    def seat(self, unit: Mapping[str, Any], side: str, vehicle: Toml) -> Toml:
        return self._enrol(unit, side, {"aboard": vehicle["name"]})

    def _enrol(self, unit: Mapping[str, Any], side: str, where: Toml) -> Toml:
        rest = {key: value for key, value in unit.items() if key not in ("name", "side", "at", "aboard")}
        self.units.append({"name": self.name(unit["name"]), "side": side, **where, **rest})
        return self.units[-1]

    def park(self, vehicle: Mapping[str, Any], anchors: Iterable[Cell], *headings: str) -> Toml | None:
        """Park a vehicle at the first anchor where it fits and blocks no door. Return None if there is none."""
        hull, chassis, _ = machine(vehicle)

        def bears(cell: Cell) -> bool:
            terrain, doorway = self.ground[cell], any(self.ground[near].opens_to for near in neighbours(cell))
            free = cell not in self.taken and not terrain.cover and not doorway
            return free and course.bears(STANDARD, chassis, hull, terrain)

        for at in islice(anchors, NEARBY):
            for heading in headings:
                cells = footprint(at, chassis.width, chassis.length, COMPASS.index(heading))
                if all(map(bears, cells)):
                    self.taken.update(cells)
                    name = self.name(vehicle.get("name") or vehicle["type"])
                    self.vehicles.append({"name": name} | dict(vehicle))
                    self.vehicles[-1].update(name=name, at=list(at), heading=heading)
                    return self.vehicles[-1]
        return None

    def park_in(self, vehicle: Mapping[str, Any], bay: Area, heading: str) -> Toml | None:
        """Park a vehicle wholly inside a bay of its own size."""
        _, chassis, _ = machine(vehicle)
        shape = (chassis.width, chassis.length, COMPASS.index(heading))
        inside = (at for at in bay.cells() if all(cell in bay for cell in footprint(at, *shape)))
        return self.park(vehicle, inside, heading)
