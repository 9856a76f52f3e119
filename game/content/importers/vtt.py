"""Universal VTT, as Dungeondraft and DungeonFog export it."""

from codecs import BOM_UTF8
from collections.abc import Iterator
from itertools import islice, pairwise
from math import hypot
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Raw, Struct

from game.content.importers.grids import check_size
from game.content.importers.tracing import METRES_A_SQUARE, Line, Point, Ruler, cells_along, clipped
from game.model.errors import BadInput
from game.model.geometry import Cell

Squares = Annotated[float, Meta(ge=-1e9, le=1e9)]
THICKEST_DOORWAY = 2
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


class Lamp(Struct):
    position: Spot
    range: Squares = 3


class Environment(Struct):
    ambient_light: str | None = None


class Plan(Struct):
    """The picture is not named here, so it is skipped and never copied. Walls are decoded one at a time."""

    resolution: Resolution
    line_of_sight: list[Raw] | None = None
    objects_line_of_sight: list[Raw] | None = None
    portals: list[Portal] | None = None
    lights: list[Lamp] | None = None
    environment: Environment | None = None

    @property
    def size(self) -> Point:
        return self.resolution.map_size.x, self.resolution.map_size.y

    def point(self, spot: Spot) -> Point:
        return spot.x - self.resolution.map_origin.x, spot.y - self.resolution.map_origin.y

    def line(self, start: Spot, end: Spot) -> Line | None:
        return clipped((self.point(start), self.point(end)), self.size)

    def walls(self) -> Iterator[Line]:
        for wall in (*(self.line_of_sight or ()), *(self.objects_line_of_sight or ())):
            yield from filter(None, (self.line(*ends) for ends in pairwise(_WALL.decode(wall))))

    @property
    def dark(self) -> bool:
        """The ambient light is hexadecimal, ending in red, green and blue; dark is when none reaches half."""
        colour = (self.environment and self.environment.ambient_light) or ""
        return len(colour) >= 6 and all(digit in "01234567" for digit in colour[-6::2])


_WALL = msgspec.json.Decoder(list[Spot])


class Tracer:
    def __init__(self, plan: Plan) -> None:
        self.across, self.down = (Ruler(plan.walls(), axis, plan.size[axis]) for axis in (0, 1))
        self.marks: dict[Cell, str] = {}

    def metres(self, point: Point) -> Point:
        return self.across(point[0]), self.down(point[1])

    def draw(self, line: Line, char: str) -> None:
        for cell in cells_along(*map(self.metres, line)):
            self.marks.setdefault(cell, char)

    def pierce(self, line: Line, char: str) -> None:
        """Carry a door square through its wall, which is more than a cell thick where it runs aslant."""
        (left, top), (right, bottom) = line
        x, y = self.metres(((left + right) / 2, (top + bottom) / 2))
        reach = 2 * THICKEST_DOORWAY / (hypot(right - left, bottom - top) or 1)
        self.marks[int(x), int(y)] = char
        for way in (reach, -reach):
            beyond = (x + (top - bottom) * way, y + (right - left) * way)
            cells = list(islice(cells_along((x, y), beyond), THICKEST_DOORWAY + 2))
            depth = next((index for index, cell in enumerate(cells) if cell not in self.marks), 0)
            self.marks.update(dict.fromkeys(cells[:depth], char))

    def rows(self) -> list[str]:
        columns = range(self.across.cells)
        return ["".join(self.marks.get((x, y), ".") for x in columns) for y in range(self.down.cells)]


def _lights(plan: Plan, tracer: Tracer) -> Iterator[dict[str, Any]]:
    for lamp in (plan.lights or [])[:MOST_LIGHTS]:
        if plan.line(lamp.position, lamp.position):
            x, y = map(int, tracer.metres(plan.point(lamp.position)))
            if (x, y) not in tracer.marks:
                yield {"at": [x, y], "radius": max(1, min(30, round(lamp.range * METRES_A_SQUARE)))}


def _trace(plan: Plan, source: str) -> dict[str, Any]:
    if min(plan.size) < 1:
        raise BadInput(f"{source}: resolution, map_size: must be at least 1 square each way")
    check_size(round(plan.size[0] * METRES_A_SQUARE), round(plan.size[1] * METRES_A_SQUARE), source)
    tracer = Tracer(plan)
    check_size(tracer.across.cells, tracer.down.cells, source)
    for wall in plan.walls():
        tracer.draw(wall, "#")
    doors = [(line, "+" if door.closed else "/") for door in plan.portals or () if (line := plan.line(*door.bounds))]
    for step in (tracer.draw, tracer.pierce):
        for door in doors:
            step(*door)
    night = {"dark": True, "light": list(_lights(plan, tracer))} if plan.dark else {}
    return {"map": "\n".join(tracer.rows()), **night}


def read(data: bytes, source: str) -> dict[str, Any]:
    """The map and, if it is dark, its lights."""
    try:
        return _trace(msgspec.json.decode(memoryview(data)[3 * data.startswith(BOM_UTF8) :], type=Plan), source)
    except msgspec.ValidationError as error:
        cause, _, place = str(error).partition(" - at ")
        place = place.strip("`").removeprefix("$.").replace("$", "a wall's point ")
        raise BadInput(f"{source}: {place or 'top level'}: not Universal VTT: {cause}") from None
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        raise BadInput(f"{source}: top level: not Universal VTT, which is JSON in UTF-8: {error}") from None
