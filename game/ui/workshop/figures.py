"""How a scenario's things look on the editor's map. They are drawn from their tables, mistakes and all."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from game.content.catalogue import machine
from game.content.document import Document, Thing, Toml, as_cell
from game.content.entry import listed, match, plain
from game.content.ground import SIGN_COLOURS
from game.content.shapes import SHAPES
from game.content.vehicles import POINTS
from game.model.errors import BadInput
from game.model.footprint import footprint, seat_cell
from game.model.geometry import COMPASS, Cell
from game.model.setup import Light, Setup, Sign
from game.model.terrain import Ground
from game.ui.map.marks import FACINGS, Mark, Marks, initial, wash
from game.ui.map.vehicle_marks import NOSES

_DEPTH = ("dead-zone", "lockdown", "objective", "loot", "sign", "hidden", "light", "device", "vehicle", "unit")
_AREAS = {"objective": ("good", "◇"), "lockdown": ("bad", "╳"), "dead-zone": ("violet", "≠"), "device": ("violet", "°")}


class Figure(NamedTuple):
    thing: Thing
    marks: Marks
    """An area has marks only round its edge, so that what is inside can be seen and clicked."""


def heading_of(vehicle: Toml) -> int:
    word = match(str(vehicle.get("heading")), (*COMPASS, *POINTS)) or "east"
    return COMPASS.index(POINTS.get(word, word))


def _vehicle_cells(vehicle: Thing) -> tuple[list[Cell], int]:
    """Its footprint and its width."""
    with suppress(BadInput):
        chassis = machine(vehicle.table).chassis
        return footprint(vehicle.corners[0], chassis.width, chassis.length, heading_of(vehicle.table)), chassis.width
    return vehicle.corners[:1], 1


def _tone(thing: Thing, player: str) -> str:
    side = thing.table.get("side")
    return "stone" if side is None else "friend" if plain(str(side)) == plain(player) else "foe"


def _facing(table: Toml) -> str:
    word = match(str(next(iter(listed(table.get("facing"))), "")), COMPASS)
    return FACINGS[COMPASS.index(word)] if word else " "


def _unit_mark(thing: Thing, player: str) -> Mark:
    tone, table = _tone(thing, player), thing.table
    glyph = initial(thing.name, friend=tone == "friend") + ("×" if table.get("count", 1) != 1 else _facing(table))
    if table.get("arrives", 1) != 1 or table.get("on-alarm") or table.get("difficulty"):
        return Mark(glyph, tone, tone, 25, "bold")
    return Mark(glyph, "ground", tone, 100, "bold")


def _within(ground: Ground, cell: Cell) -> Cell:
    return max(0, min(ground.width - 1, cell[0])), max(0, min(ground.height - 1, cell[1]))


def marks_of(thing: Thing, ground: Ground, player: str) -> Marks:
    corners = thing.corners
    if not corners:
        return {}
    at = corners[0]
    if thing.kind == "unit":
        return {at: _unit_mark(thing, player)}
    if thing.kind == "vehicle":
        (cells, width), tone = _vehicle_cells(thing), _tone(thing, player)
        nose = Mark(NOSES[heading_of(thing.table)], "ground", tone, 75, "bold")
        return {cell: nose if index < width else Mark("░░", tone, tone, 38) for index, cell in enumerate(cells)}
    if thing.kind == "loot":
        return {at: Mark("$ ", "accent", "accent", 25, "bold")}
    if thing.kind == "light":
        return {at: Mark("☼", "lamp", "lamp", 20, "bold")}
    if thing.kind == "hidden":
        return {at: Mark("⌐" if "weapon" in thing.table else "+", "violet", "violet", 35, "bold")}
    if thing.kind == "sign":
        letters = ((at[0] + offset, at[1]) for offset in range(len(thing.name)))
        return {cell: Mark("" if ground[cell].solid else "¶", "dim", "pink", 8) for cell in letters}
    if thing.kind == "device" and len(corners) == 1:
        return {at: Mark(thing.nature.glyph if thing.nature else "", "violet", "violet", 35, "bold")}
    tint, glyph = _AREAS.get(thing.kind, ("dim", "°"))
    marks = wash(SHAPES["room"]([_within(ground, corner) for corner in corners]), tint, 22, glyph)
    prize = as_cell(thing.table.get("at")) if len(corners) == 2 else None
    return marks | ({prize: Mark("◈ ", "ground", "good", 100, "bold")} if prize else {})


def _seats(document: Document, vehicle: Thing, player: str) -> Iterable[Figure]:
    riders = [unit for unit in document.things("unit") if plain(str(unit.table.get("aboard"))) == plain(vehicle.name)]
    cells, width = _vehicle_cells(vehicle) if riders else ([], 0)
    for index, rider in enumerate(riders):
        yield Figure(
            rider, {seat_cell(cells, width, max(len(riders), len(cells) - width), index): _unit_mark(rider, player)}
        )


def figures(document: Document) -> list[Figure]:
    """Everything on the map in the order of drawing, so that the last is on top."""
    player = next(iter(document.sides), "")
    things = [thing for kind in _DEPTH for thing in document.things(kind) if thing.corners]
    found = [Figure(thing, marks_of(thing, document.ground, player)) for thing in things if "aboard" not in thing.table]
    for thing, marks in found:
        if thing.kind == "unit" and document.standing(str(thing.table.get("side"))) == "neutral":
            marks.update(
                {cell: mark._replace(ink="ground", tint="violet", strength=100) for cell, mark in marks.items()}
            )
    return found + [seat for thing in things if thing.kind == "vehicle" for seat in _seats(document, thing, player)]


def backdrop(document: Document) -> Setup:
    """The ground with its lamps and lettering, for the map widget."""
    lights, signs, ground = [], [], document.ground
    for thing in document.things("light", "sign"):
        at, radius = next(iter(thing.corners), (-1, -1)), thing.table.get("radius", 5)
        if at in ground and thing.kind == "sign":
            signs.append(Sign(at, thing.name, match(str(thing.table.get("colour")), SIGN_COLOURS) or "pink"))
        elif at in ground and type(radius) is int and 1 <= radius <= 30:
            lights.append(Light(at, radius))
    return Setup("", ground, (), dark=document.table.get("dark") is True, lights=tuple(lights), signs=tuple(signs))
