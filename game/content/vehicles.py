"""The vehicles of a scenario, and who starts aboard them."""

from game.content.catalogue import look_up
from game.content.entry import Entry, match, unknown
from game.content.fighters import full_arms, take_type
from game.content.ground import on_map
from game.content.machines import read_machine
from game.content.units import ReadUnit, Roster
from game.model import components as c
from game.model.base import replace
from game.model.footprint import footprint, seat_cell
from game.model.geometry import COMPASS
from game.model.ruleset import Ruleset
from game.model.setup import MOST_SECONDS, NOBODY
from game.rules.vehicles import course

POINTS = {"".join(word[0] for word in name.split("-")): name for name in COMPASS}


def _read_vehicle(entry: Entry, roster: Roster) -> ReadUnit:
    take_type(entry, "vehicle")
    aboard, listed = entry.text("aboard"), look_up("vehicle", entry.text("type"))
    entry.require(*(() if aboard else ("at",)), *(() if "type" in entry else ("name",)))
    model = str(listed["name"]) if listed else "Vehicle"
    hull, chassis, kit = read_machine(entry, model)
    side = entry.word("side", roster.sides.values(), NOBODY)
    heading = entry.word("heading", (*COMPASS, *POINTS), "east")
    aloft = entry.flag("aloft")
    if aloft and chassis.medium != "rotor":
        entry.complain("aloft", "only a helicopter can start in the air")
    motion = c.Motion(
        COMPASS.index(POINTS.get(heading, heading)), entry.number("speed", 0, chassis.top), int(aloft), keys=side
    )
    name = entry.text("name") or roster.spare_name(model)
    at = None if aboard else on_map(entry, "at", entry.cell("at"), roster.ground)
    parts = (hull, chassis, motion, kit, full_arms(kit))
    return ReadUnit(
        entry,
        c.Identity(name, side),
        at,
        parts,
        entry.number("arrives", 1, MOST_SECONDS, 1),
        aboard=aboard,
        alarm=entry.flag("on alarm"),
    )


def _cells(draft: ReadUnit) -> list[tuple[int, int]]:
    chassis, motion = draft.part(c.Chassis), draft.part(c.Motion)
    assert chassis is not None and motion is not None
    return footprint(draft.at or (0, 0), chassis.width, chassis.length, motion.heading)


def _park(draft: ReadUnit, roster: Roster, rules: Ruleset) -> None:
    chassis, hull, motion, ground = draft.part(c.Chassis), draft.part(c.Hull), draft.part(c.Motion), roster.ground
    assert chassis is not None and hull is not None and motion is not None
    for cell in _cells(draft):
        terrain, other = ground[cell], roster.taken.get((cell, draft.arrives))
        if cell not in ground:
            fault = "is off the map"
        elif motion.altitude > 0:
            continue
        elif not course.bears(rules, chassis, hull, terrain) or course.smashes(rules, hull, terrain):
            fault = f"is {terrain.name}, where it cannot stand"
        elif other:
            fault = f"is where {other} stands"
        else:
            roster.taken[cell, draft.arrives] = draft.identity.name
            continue
        cause = f"{draft.identity.name}, heading {COMPASS[motion.heading]}, would fill {list(cell)}, which {fault}"
        draft.entry.complain("at", cause, cell)
        return


def _hand_over(vehicle: ReadUnit, side: str) -> None:
    vehicle.identity = replace(vehicle.identity, side=side)
    vehicle.parts = tuple(replace(part, keys=side) if isinstance(part, c.Motion) else part for part in vehicle.parts)


def _embark(draft: ReadUnit, vehicle: ReadUnit, aboard: list[ReadUnit]) -> int:
    """Give a unit its seat, in the order they are listed, the driver's first; or a vehicle -1, for the bay."""
    chassis, hull, name = vehicle.part(c.Chassis), draft.part(c.Hull), vehicle.identity.name
    assert chassis is not None
    draft.arrives, draft.alarm = vehicle.arrives, vehicle.alarm
    if draft.part(c.Chassis) and hull:
        others = [other for other in aboard if other.part(c.Chassis)]
        if chassis.bay is None or hull.size > chassis.bay or others:
            draft.entry.complain("aboard", f"{name} has no bay free for a vehicle of Size {hull.size}")
        if draft.identity.side == NOBODY:
            _hand_over(draft, vehicle.identity.side)
        return -1
    riders = [other for other in aboard if not other.part(c.Chassis)]
    if len(riders) == chassis.seats:
        draft.entry.complain("aboard", f"{name} has only {chassis.seats} seats")
    if vehicle.identity.side not in (NOBODY, draft.identity.side):
        draft.entry.complain("aboard", f"{name} belongs to the side '{vehicle.identity.side}'")
    elif vehicle.identity.side == NOBODY:
        _hand_over(vehicle, draft.identity.side)
    draft.at = seat_cell(_cells(vehicle), chassis.width, chassis.seats, len(riders))
    return len(riders)


def read_vehicles(top: Entry, roster: Roster, rules: Ruleset) -> None:
    vehicles: dict[str, ReadUnit] = {}
    for entry in top.entries("vehicle"):
        roster.add(draft := _read_vehicle(entry, roster))
        if draft.at:
            _park(draft, roster, rules)
        if not draft.aboard:
            vehicles[draft.identity.name] = draft
    manifests: dict[str, list[ReadUnit]] = {name: [] for name in vehicles}
    for draft in (draft for draft in roster.drafts if draft.aboard):
        name = match(draft.aboard, vehicles)
        if name is None:
            draft.entry.complain("aboard", unknown("vehicle", draft.aboard, vehicles))
            continue
        seat = _embark(draft, vehicles[name], manifests[name])
        draft.parts += (c.Seat(roster.ids[name], seat),)
        manifests[name].append(draft)
