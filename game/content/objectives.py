"""A scenario's objectives, with the prizes and hostages that they call for; its loot; and its lockdowns."""

from typing import cast, get_args

from game.content.entry import Entry
from game.content.ground import on_map, read_area
from game.content.units import Roster
from game.model.base import replace
from game.model.components import Body, Chassis, Hull, Nerves, Out, Swarm
from game.model.geometry import Area
from game.model.net import Device
from game.model.setup import (
    BRINGING,
    MOST_SECONDS,
    NOBODY,
    Camp,
    Lockdown,
    Objective,
    ObjectiveKind,
    Prize,
)
from game.model.terrain import Ground

MOST_VALUE = 10_000_000
MOST_PRIZES = 100
LONGEST_WORK = 60
PLANTING, FUSE = 3, 20
"""The seconds that a saboteur's charge takes to plant and to go off, unless the scenario says."""
REQUIRED: tuple[ObjectiveKind, ...] = ("fetch", "rescue", "capture", "sabotage")


class JobReader:
    """It is run before the recruits are made, as a rescue makes a captive of its hostage."""

    def __init__(self, top: Entry, roster: Roster, camps: tuple[Camp, ...]) -> None:
        self.roster, self.sides = roster, list(roster.sides.values())
        self.neutrals = {camp.side for camp in camps if camp.neutral}
        self.allies = {camp.side: camp.allies for camp in camps}
        self.prizes: list[Prize] = []
        self.prize_entries: list[Entry] = []
        self.entries = [entry for entry in top.entries("objective") if self.sides]
        self.objectives = tuple(map(self._objective, self.entries))
        for entry in top.entries("loot"):
            entry.require("at", "value")
            self._prize(entry, self.sides[0] if self.sides else NOBODY, "loot")
            entry.finish()
        if len(self.prizes) > MOST_PRIZES:
            top.complain("loot", f"a scenario may have at most {MOST_PRIZES} things to carry")

    def _prize(self, entry: Entry, side: str, name: str) -> int | None:
        """Two sides that fetch from one cell are after the same thing."""
        at = on_map(entry, "at", entry.cell("at"), self.roster.ground, standing=True)
        value, seconds = entry.number("value", 1, MOST_VALUE), entry.number("seconds", 1, LONGEST_WORK)
        name, tracked = entry.text("name", name), entry.flag("tracked")
        if at is None:
            return None
        for index, other in enumerate(self.prizes):
            if other.at == at and side not in other.takers and "kind" in entry:
                self.prizes[index] = replace(other, takers=(*other.takers, side))
                return index
        self.prizes.append(Prize(name, at, (side,), value, seconds, tracked))
        self.prize_entries.append(entry)
        return len(self.prizes) - 1

    def _area(self, entry: Entry, kind: ObjectiveKind) -> Area | None:
        ground = self.roster.ground
        if kind == "fetch":
            entry.require("at", "area")
            return read_area(entry, ground, only="area")
        if kind == "sabotage":
            entry.require("at")
            return read_area(entry, ground, only="at")
        if kind in ("reach", "extract", "rescue") and "at" not in entry:
            entry.require("area")
        return None if kind in ("defeat", "steal") else read_area(entry, ground)

    def _objective(self, entry: Entry) -> Objective:
        entry.require("kind")
        kind = cast(ObjectiveKind, entry.word("kind", get_args(ObjectiveKind), "defeat"))
        side = entry.word("side", self.sides, self.sides[0])
        if side in self.neutrals:
            entry.complain("side", f"'{side}' is neutral, and so can have no objective")
        names = entry.words("who", self.roster.ids, "unit") if kind not in ("hold", "fetch", "sabotage") else ()
        objective = Objective(side, kind, "", self._area(entry, kind), tuple(self.roster.ids[name] for name in names))
        if kind == "hold":
            entry.require("seconds")
            seconds, lull = entry.number("seconds", 1, MOST_SECONDS), entry.number("lull", 1, MOST_SECONDS)
            objective = replace(objective, seconds=seconds, lull=lull)
        elif kind == "sabotage":
            seconds, fuse = (
                entry.number("seconds", 1, LONGEST_WORK, PLANTING),
                entry.number("fuse", 2, MOST_SECONDS, FUSE),
            )
            objective = replace(objective, seconds=seconds, fuse=fuse)
        elif kind == "fetch":
            objective = replace(objective, prize=self._prize(entry, side, "prize"))
        elif (kind == "steal" or kind in BRINGING) and not entry.listed("who"):
            entry.complain("", "'who' is missing")
        for name in names:
            if fault := self._misfit(objective, name):
                entry.complain("who", f"{name} {fault}")
            elif kind == "rescue":
                self._take_hostage(name)
        objective = replace(
            objective,
            text=entry.text("text", self._usual_text(objective, ", ".join(names)), 80),
            bloodless=entry.flag("bloodless"),
            alarm=entry.flag("alarm"),
            required=entry.flag("required", default=kind in REQUIRED),
        )
        entry.finish()
        return objective

    def _misfit(self, objective: Objective, name: str) -> str | None:
        """Why an objective cannot name a unit."""
        draft, kind, side = self.roster.drafts[self.roster.ids[name]], objective.kind, objective.side
        theirs = draft.identity.side
        if draft.absences:
            return f"is not there on {draft.absences}; name a unit that always is"
        if kind == "steal":
            return "is not a device in another side's net" if draft.part(Device) is None or theirs == side else None
        if not (draft.part(Body) or draft.part(Chassis)):
            return "is neither a unit nor a vehicle"
        if kind in BRINGING and (draft.part(Hull) or draft.part(Swarm)):
            return "is not a person"
        if kind == "rescue":
            return (
                None if theirs in self.neutrals else f"is on the side '{theirs}', but a hostage's side must be neutral"
            )
        if kind in ("reach", "extract"):
            return None if theirs in (NOBODY, side) else f"is not on the side '{side}'"
        if theirs == side:
            return f"is on the side '{side}'"
        if theirs in self.allies.get(side, ()):
            return f"is on the side '{theirs}', an ally of '{side}'"
        return f"is on the side '{theirs}', which is neutral" if kind == "defeat" and theirs in self.neutrals else None

    def _take_hostage(self, name: str) -> None:
        draft = self.roster.drafts[self.roster.ids[name]]
        parts = (Nerves() if isinstance(part, Nerves) else part for part in draft.parts if not isinstance(part, Out))
        draft.parts = (*parts, Out("captive"))

    def _usual_text(self, objective: Objective, party: str) -> str:
        prize = "prize" if objective.prize is None else self.prizes[objective.prize].name
        return {
            "defeat": f"Defeat {party or 'the enemy'}",
            "reach": f"Get {party or 'anyone'} to the marked area",
            "hold": f"Hold {'the marked area' if objective.area else 'out'} for {objective.seconds} s",
            "steal": f"Take {party} in the net",
            "extract": f"Get {party or 'everyone'} to the marked area",
            "fetch": f"Fetch the {prize}",
            "rescue": f"Bring {party} out",
            "capture": f"Take {party} alive",
            "sabotage": "Plant a charge at the marked place",
        }[objective.kind]


def read_lockdowns(top: Entry, ground: Ground) -> tuple[Lockdown, ...]:
    lockdowns = []
    for entry in top.entries("lockdown"):
        entry.require("after")
        after, area = entry.number("after", 1, MOST_SECONDS, 1), read_area(entry, ground, standing=False)
        entry.finish()
        cells = (area or Area(0, 0, ground.width - 1, ground.height - 1)).cells()
        if doors := tuple(
            cell for cell in cells if ground[cell].opens_to or ground[cell].shuts_to or ground[cell].locked
        ):
            lockdowns.append(Lockdown(after, doors))
        else:
            entry.complain("", "there is no door there to lock")
    return tuple(lockdowns)
