"""The map of a scenario, and the places named on it."""

from collections.abc import Sequence
from textwrap import dedent

from game.content.entry import Entry, quoted
from game.content.skim import map_too_big
from game.model.geometry import Area, Cell
from game.model.setup import Light, Sign
from game.model.terrain import TERRAINS, Ground

SIGN_COLOURS = ("pink", "cyan", "amber", "green", "violet")
_EITHER_CASE = str.maketrans({char.swapcase(): char for char in TERRAINS if char.isalpha()})


def drawn_rows(text: str) -> list[str]:
    """As they were typed, mistakes and all, without the margins."""
    return dedent("\n".join(row.rstrip() for row in text.split("\n"))).strip("\n").split("\n")


def redrawn(text: str, rows: Sequence[str]) -> str:
    """A map's text with other rows, inside the same margins."""
    lines, old = text.split("\n"), drawn_rows(text)
    first = next(y for y, line in enumerate(lines) if line.strip())
    margin = lines[first].rstrip().removesuffix(old[0])
    drawn = (lines[first + y] if old[y : y + 1] == [row] else margin + row for y, row in enumerate(rows))
    return "\n".join([*lines[:first], *drawn, *lines[first + len(old) :]])


def read_ground(top: Entry) -> Ground | None:
    """None if the map is too broken to place anything on."""
    text = top.raw("map")
    if not isinstance(text, str) or not text.strip():
        top.complain(
            "map", "is missing; draw it between ''' and '''" if not text else "must be text between ''' and '''"
        )
        return None
    rows = [row.translate(_EITHER_CASE) for row in drawn_rows(text)]
    widths = [len(row) for row in rows]
    if cause := map_too_big(max(widths), len(rows)):
        top.complain("map", cause)
        return None
    width = max(dict.fromkeys(widths), key=widths.count)
    strange: dict[str, Cell] = {}
    for y, row in enumerate(rows):
        if len(row) != width:
            cause = f"has {len(row)} cells where the other rows have {width}"
            top.complain(f"map, row {y} (from 0)", cause, (min(len(row), width - 1), y))
        for char in sorted(set(row) - TERRAINS.keys() - strange.keys()):
            strange[char] = (row.index(char), y)
    for char, (x, y) in strange.items():
        cause = f"unknown map character {quoted(char)}; use one of {' '.join(TERRAINS)}"
        top.complain(f"map, cell [{x}, {y}]", cause, (x, y))
    as_floor = str.maketrans(dict.fromkeys(strange, "."))
    return Ground(tuple(row.translate(as_floor).ljust(width, ".")[:width] for row in rows))


def on_map(entry: Entry, key: str, cell: Cell | None, ground: Ground, *, standing: bool = False) -> Cell | None:
    """The cell if it is on the map and, for `standing`, can be stood in."""
    if cell is None:
        return None
    if cell not in ground:
        entry.complain(
            key, f"{list(cell)} is off the map, which runs from [0, 0] to [{ground.width - 1}, {ground.height - 1}]"
        )
    elif standing and ground[cell].wall:
        entry.complain(key, f"{list(cell)} is in a {ground[cell].name}", cell)
    else:
        return cell
    return None


def read_area(entry: Entry, ground: Ground, *, standing: bool = True, only: str = "") -> Area | None:
    """`area = [left, top, right, bottom]`, or `at` for one cell. `only` names the one of them that is read."""
    if not only and "at" in entry and "area" in entry:
        entry.complain("", "give 'at' or 'area', not both")
    if only != "area" and (cell := on_map(entry, "at", entry.cell("at"), ground, standing=standing)):
        return Area(*cell, *cell)
    if only == "at":
        return None
    corners = entry.as_numbers("area", entry.raw("area"), "[left, top, right, bottom]") if "area" in entry else None
    if corners is None:
        return None
    (left, right), (top, bottom) = sorted(corners[::2]), sorted(corners[1::2])
    if not (on_map(entry, "area", (left, top), ground) and on_map(entry, "area", (right, bottom), ground)):
        return None
    area = Area(left, top, right, bottom)
    if all(ground[cell].solid for cell in area.cells()):
        entry.complain("area", "is all wall")
    return area


def read_lights(top: Entry, ground: Ground) -> tuple[Light, ...]:
    lights = []
    for entry in top.entries("light"):
        entry.require("at")
        at, radius = on_map(entry, "at", entry.cell("at"), ground, standing=True), entry.number("radius", 1, 30, 5)
        entry.finish()
        if at:
            lights.append(Light(at, radius))
    return tuple(lights)


def read_signs(top: Entry, ground: Ground) -> tuple[Sign, ...]:
    signs = []
    for entry in top.entries("sign"):
        entry.require("at", "text")
        at, text = on_map(entry, "at", entry.cell("at"), ground), entry.text("text")
        colour = entry.word("colour", SIGN_COLOURS, "pink")
        entry.finish()
        if at:
            signs.append(Sign(at, text, colour))
    return tuple(signs)
