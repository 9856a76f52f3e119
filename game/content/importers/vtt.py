"""Universal VTT, as Dungeondraft and DungeonFog export it."""

import re
from codecs import BOM_UTF8
from itertools import pairwise
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Raw, Struct

from game.content.importers.drawing import Drawing, Pieces
from game.content.importers.fitting import Fitting
from game.content.importers.grids import check_size
from game.content.importers.report import Report, counted
from game.content.importers.tracing import METRES_A_SQUARE, Line, Point, clipped
from game.model.errors import BadInput
from game.model.geometry import Cell
from game.model.setup import MOST_CELLS_A_SIDE

Squares = Annotated[float, Meta(ge=-1e9, le=1e9)]
ENLARGEMENTS = (1, 1.15, 1.33, 1.5, 2)
MOST_PLACES = 5
MOST_LIGHTS = 200


class Spot(Struct, frozen=True, gc=False):
    x: Squares
    y: Squares


class Resolution(Struct):
    map_size: Spot
    map_origin: Spot = Spot(0, 0)


class Portal(Struct):
    bounds: tuple[Spot, Spot]
    closed: bool = True
    """Whether it blocks light: a door does, and a window does not."""


class Lamp(Struct):
    position: Spot
    range: Squares = 3


class Environment(Struct):
    ambient_light: str | None = None


class FloorPlan(Struct):
    """The picture is left raw, so it is never copied. Walls are decoded one at a time."""

    resolution: Resolution
    line_of_sight: list[Raw] | None = None
    objects_line_of_sight: list[Raw] | None = None
    portals: list[Portal] | None = None
    lights: list[Lamp] | None = None
    environment: Environment | None = None
    image: Raw = Raw()

    @property
    def size(self) -> Point:
        return self.resolution.map_size.x, self.resolution.map_size.y

    def point(self, spot: Spot) -> Point:
        return spot.x - self.resolution.map_origin.x, spot.y - self.resolution.map_origin.y

    def line(self, start: Spot, end: Spot) -> Line | None:
        return clipped((self.point(start), self.point(end)), self.size)

    def lines(self, walls: list[Raw] | None) -> list[Line | None]:
        """Each straight stretch, or None for one that is off the map."""
        return [self.line(*ends) for wall in walls or () for ends in pairwise(_WALL.decode(wall))]

    @property
    def dark(self) -> bool:
        """The ambient light is hexadecimal, ending in red, green and blue; dark is when none reaches half."""
        colour = (self.environment and self.environment.ambient_light) or ""
        return len(colour) >= 6 and all(digit in "01234567" for digit in colour[-6::2])


_WALL = msgspec.json.Decoder(list[Spot])


def _fit(drawing: Drawing, source: str, report: Report) -> Fitting:
    """The map at its true scale or, if that would part what is joined, at the least scale that does not."""
    tried: list[Fitting] = []
    for enlargement in ENLARGEMENTS:
        edges = drawing.edges(METRES_A_SQUARE * enlargement)
        width, height = (len(axis) - 1 for axis in edges)
        if tried and max(width, height) > MOST_CELLS_A_SIDE:
            break
        check_size(width, height, source)
        tried.append(Fitting(Pieces(drawing, edges)))
        if not tried[-1].cut_off:
            break
    best = min(tried, key=lambda fitting: len(fitting.cut_off))
    if best is not tried[0]:
        more = ENLARGEMENTS[tried.index(best)] - 1
        report(f"The map is enlarged by {more:.0%}, to keep its narrow places open.")
    if best.cut_off:
        report(f"Left out: the way into {counted(len(best.cut_off), 'cramped place')}, at {_places(best.cut_off)}.")
    if unfitted := best.unfitted_portals():
        portals = counted(len(unfitted), "door or window", "doors or windows")
        report(f"Left out: {portals} with no room, at {_places(unfitted)}.")
    return best


def _places(cells: list[Cell]) -> str:
    return ", ".join(f"[{x}, {y}]" for x, y in cells[:MOST_PLACES]) + (" and more" if cells[MOST_PLACES:] else "")


def _lighting(plan: FloorPlan, fitting: Fitting, report: Report) -> dict[str, Any]:
    lamps = plan.lights or []
    if not plan.dark:
        if lamps:
            report(f"Left out: {counted(len(lamps), 'light')}, since the map is not dark.")
        return {}
    lights = [
        {"at": list(cell), "radius": max(1, min(30, round(lamp.range * METRES_A_SQUARE)))}
        for lamp in lamps
        if plan.line(lamp.position, lamp.position) and (cell := fitting.floor_near(plan.point(lamp.position)))
    ]
    if len(lights) < len(lamps):
        report(f"Left out: {counted(len(lamps) - len(lights), 'light')} off the map or inside a wall.")
    if len(lights) > MOST_LIGHTS:
        report(f"Left out: {counted(len(lights) - MOST_LIGHTS, 'light')} over the limit of {MOST_LIGHTS}.")
    return {"dark": True, "light": lights[:MOST_LIGHTS]}


def _draw(plan: FloorPlan, report: Report) -> Drawing:
    walls, objects = plan.lines(plan.line_of_sight), plan.lines(plan.objects_line_of_sight)
    doors, windows = (
        [plan.line(*portal.bounds) for portal in plan.portals or () if portal.closed is closed]
        for closed in (True, False)
    )
    for lines, names in (
        (walls + objects, ("stretch of wall", "stretches of wall")),
        (doors, ("door", "doors")),
        (windows, ("window", "windows")),
    ):
        if None in lines:
            report(f"Left out: {counted(lines.count(None), *names)} beyond the map's edge.")
    if not any(walls + objects):
        report("The file has no walls on the map, so it is open ground.")
    return Drawing(plan.size, *(list(filter(None, lines)) for lines in (walls, objects, doors, windows)))


def _trace(plan: FloorPlan, source: str, report: Report) -> dict[str, Any]:
    if min(plan.size) < 1:
        raise BadInput(f"{source}: resolution, map_size: must be at least 1 square each way")
    check_size(round(plan.size[0] * METRES_A_SQUARE), round(plan.size[1] * METRES_A_SQUARE), source)
    if len(plan.image) > len("null"):
        report("Left out: the picture, with any furniture, water or stairs that only it shows.")
    fitting = _fit(_draw(plan, report), source, report)
    return {"map": "\n".join(fitting.rows()), **_lighting(plan, fitting, report)}


def _malformed(data: bytes, start: int, complaint: str) -> str:
    """The decoder counts bytes from `start`, but an editor shows lines and columns."""
    found = re.fullmatch(r"(.*) \(byte (\d+)\)", complaint)
    if found is None:
        return f"top level: not Universal VTT, which is JSON in UTF-8: {complaint}"
    at = start + int(found[2])
    line, opening = data.count(b"\n", 0, at) + 1, max(start, data.rfind(b"\n", 0, at) + 1)
    column = len(data[opening:at].decode(errors="replace")) + 1
    return f"line {line}, column {column}: not Universal VTT: {found[1]}"


def read(data: bytes, source: str, report: Report) -> dict[str, Any]:
    """The map and, if it is dark, its lights."""
    start = len(BOM_UTF8) * data.startswith(BOM_UTF8)
    try:
        return _trace(msgspec.json.decode(memoryview(data)[start:], type=FloorPlan), source, report)
    except msgspec.ValidationError as error:
        cause, _, place = str(error).partition(" - at ")
        place = place.strip("`").removeprefix("$.").replace("$", "a wall's point ")
        raise BadInput(f"{source}: {place or 'top level'}: not Universal VTT: {cause}") from None
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        raise BadInput(f"{source}: {_malformed(data, start, str(error))}") from None
