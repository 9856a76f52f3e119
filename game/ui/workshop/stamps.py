"""Putting new things on the map, and moving those that are there."""

from collections.abc import Sequence
from copy import deepcopy
from typing import NamedTuple

from game.content.document import Document, Thing, Toml, as_cell
from game.content.entry import listed, plain
from game.content.net import usual_name
from game.content.shapes import between
from game.model import devices
from game.model.geometry import Cell
from game.model.setup import BRINGING
from game.ui.toolkit.picker import Option
from game.ui.workshop import shelves


class Stamp(NamedTuple):
    kind: str
    table: Toml
    takes: str = "at"
    """The key that the cursor fills: a cell's `at`, a dragged `area`, or the `who` or `unit` under it."""
    seeks: tuple[str, ...] = ()
    """The kinds of thing that its `who` or `unit` can name."""


_OBJECTIVES = {
    "reach": ("area", (), "get anyone to an area"),
    "extract": ("area", (), "get everyone to an area"),
    "hold": ("area", (), "hold an area for a time"),
    "defeat": ("who", ("unit", "vehicle"), "put it on the one to defeat, or on bare ground for all"),
    "steal": ("who", ("device",), "put it on a data device"),
    "fetch": ("at", (), "put the prize down; then drag the way out to its place"),
    "rescue": ("who", ("unit",), "put it on a neutral; then drag the way out to its place"),
    "capture": ("who", ("unit",), "put it on the one to take alive"),
    "sabotage": ("at", (), "put it where the charge must be planted"),
}
_BYSTANDERS = "civilians"


def _objective(document: Document, kind: str) -> Toml:
    """A new objective's table. If something must be brought to an area, that area starts where the first unit does."""
    start = next((unit.corners[0] for unit in document.things("unit", "vehicle") if unit.corners), (0, 0))
    home = [*start, min(start[0] + 1, document.ground.width - 1), min(start[1] + 1, document.ground.height - 1)]
    more: Toml = {"seconds": 20} if kind == "hold" else {"area": home} if kind in ("fetch", *BRINGING) else {}
    return {"kind": kind} | more


def _device(kind: str) -> Stamp:
    table, wired = {"name": usual_name(kind), "kind": kind}, devices.KINDS[kind].wired
    if devices.KINDS[kind].machine:
        return Stamp("device", table, "unit", (wired,))
    return Stamp("device", table, "area" if wired == "lamps" else "at")


def stamps(document: Document) -> list[Option]:
    """The value of a fighter's or vehicle's option is a list of further options."""

    def fighters(side: str) -> list[Option]:
        return [
            option._replace(value=Stamp("unit", {"name": option.name.capitalize(), "side": side, "type": option.name}))
            for option in shelves.fighter_types()
        ]

    vehicles = [
        option._replace(value=Stamp("vehicle", {"name": option.name, "type": option.name, "heading": "east"}))
        for option in shelves.wares("vehicle")
    ]
    sides = document.sides
    sides += [side for side in ("crew", "enemy") if side not in map(plain, sides)][: max(0, 2 - len(sides))]
    return [
        *(
            Option(f"Fighter for {side}", "" if index else "the player's side", fighters(side))
            for index, side in enumerate(sides)
        ),
        Option("Vehicle", "put a fighter on it to seat them", vehicles),
        Option("Light", "a lamp, for a fight at night", Stamp("light", {"radius": 5})),
        Option("Sign", "neon lettering along a wall", Stamp("sign", {"text": "BAR", "colour": "pink"})),
        *(
            Option(
                f"Objective: {kind}",
                detail,
                Stamp("objective", _objective(document, kind), takes, seeks),
            )
            for kind, (takes, seeks, detail) in _OBJECTIVES.items()
        ),
        *(Option(f"Device: {name}", kind.stamp, _device(name)) for name, kind in devices.KINDS.items()),
        Option(
            "Safe", "data that Larceny can get at", Stamp("device", {"name": "Papers", "kind": "data", "safe": True})
        ),
        Option("Loot", "something worth carrying off as well", Stamp("loot", {"name": "cash", "value": 1000})),
        Option("Lockdown", "an area whose doors lock after the alarm", Stamp("lockdown", {"after": 10}, "area")),
        Option("Civilian", "a neutral, whom no bot attacks", Stamp("unit", {"name": "Civilian", "side": _BYSTANDERS})),
        Option("Hidden door", "put it in a wall; Spot finds it", Stamp("hidden", {"level": 1})),
        Option("Stash", "a hidden weapon; Spot finds it", Stamp("hidden", {"level": 1, "weapon": "Silenced pistol"})),
        Option("Dead zone", "an area where no deck works", Stamp("dead-zone", {}, "area")),
    ]


def copy_of(thing: Thing) -> Stamp:
    table = {
        key: deepcopy(value)
        for key, value in thing.table.items()
        if key not in ("at", "area", "aboard", "patrol", "panel")
    }
    if {"at", "area"} <= thing.table.keys():
        return Stamp(thing.kind, table | {"area": deepcopy(thing.table["area"])})
    return Stamp(thing.kind, table, "area" if "area" in thing.table else "at")


def stamped(stamp: Stamp, stroke: Sequence[Cell]) -> Toml:
    area = between(stroke[0], stroke[-1])
    places = {"at": list(stroke[-1]), "area": [area.left, area.top, area.right, area.bottom]}
    table = deepcopy(stamp.table) | {key: place for key, place in places.items() if key == stamp.takes}
    return table | ({"panel": list(stroke[-1])} if table.get("safe") is True else {})


def _board(thing: Thing, under: Sequence[Thing]) -> None:
    """A fighter put on a vehicle takes a seat."""
    vehicle = next((other for other in under if other.kind == "vehicle"), None)
    if thing.kind == "unit" and vehicle:
        thing.table.pop("at", None)
        thing.table["aboard"] = vehicle.name
        vehicle.table.setdefault("side", thing.table.get("side", ""))


def new_node(document: Document) -> Toml:
    """Add a node that is linked to the last one, so that it can be reached. Call this inside `Document.change`."""
    nodes = document.table["node"]
    links = [last["name"] for last in nodes[-1:] if "name" in last]
    node = {"name": document.spare_name("Node"), "level": 3, "links": links, "device": []}
    nodes.append(node)
    return node


def _is_of_bystanders(side: Toml) -> bool:
    return plain(str(side.get("name"))) == _BYSTANDERS


def place(document: Document, stamp: Stamp, stroke: Sequence[Cell], under: Sequence[Thing]) -> Thing:
    """`under` holds the things at the end of the stroke, topmost first. A device goes in the last node."""
    table = stamped(stamp, stroke)
    with document.change():
        if "name" in table:
            table["name"] = document.spare_name(str(table["name"]))
        if named := [other for other in under if other.kind in stamp.seeks]:
            table[stamp.takes] = named[0].table.setdefault("name", document.spare_name(named[0].name.capitalize()))
        nodes = document.table["node"]
        holder = document.table if stamp.kind != "device" else nodes[-1] if nodes else new_node(document)
        holder[stamp.kind].append(table)
        if table.get("side") == _BYSTANDERS and not any(map(_is_of_bystanders, document.table["side"])):
            document.table["side"].append({"name": _BYSTANDERS, "neutral": True})
        if stamp.kind == "light":
            document.table.setdefault("dark", True)
        _board(thing := Thing(stamp.kind, table, holder), under)
    return thing


def shifted(thing: Thing, stroke: Sequence[Cell]) -> Toml:
    """A thing's table, moved as far as the cursor has.

    A panel on the same cell moves with it. A prize moves without its area.
    """
    (from_x, from_y), (to_x, to_y) = stroke[0], stroke[-1]
    held = "aboard" in thing.table or as_cell(thing.table.get("at")) == stroke[0]
    corners = [stroke[0]] if held else thing.corners
    numbers = [number for x, y in corners for number in (x + to_x - from_x, y + to_y - from_y)]
    table = {key: value for key, value in thing.table.items() if key != "aboard"}
    if "panel" in table and table["panel"] == table.get("at"):
        table["panel"] = list(numbers)
    return table | {"area" if len(corners) == 2 else "at": numbers}


def move(document: Document, thing: Thing, stroke: Sequence[Cell], under: Sequence[Thing]) -> None:
    table = shifted(thing, stroke)
    with document.change():
        thing.table.clear()
        thing.table.update(table)
        _board(thing, under)


def route(thing: Thing) -> list[Cell]:
    """A unit's patrol, or a device's panel."""
    stops = (*listed(thing.table.get("patrol")), thing.table.get("panel"))
    return [cell for stop in stops if (cell := as_cell(stop))]
