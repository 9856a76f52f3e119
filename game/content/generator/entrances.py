"""The ways into a site, each of its own kind, and the windows in its outer walls."""

from collections.abc import Iterator
from typing import NamedTuple

from game.content.generator.brief import Toml
from game.content.generator.passages import floor, steps_from
from game.content.generator.plot import OPEN, Plot, Room, WayIn, edge, inset
from game.content.generator.streets import KERB
from game.model.geometry import Area, Cell, beside, distance

THICKEST = 3
CRAWL = 4
"""The cells for which a vent or sewer runs along the wall, so that no one can see through it."""
APART = 600
"""The least distance between two ways in, in centimetres."""
GLAZED = 60
"""The chance in a hundred that a room has windows, on a site that has any."""
SIGNS = {"service door": "STAFF", "vent": "VENT", "sewer": "SEWER", "weak wall": "UNSAFE"}


class Piercing(NamedTuple):
    """A line through an outer wall."""

    room: Room
    inside: Cell
    wall: list[Cell]
    outside: Cell
    step: Cell


def _piercings(plot: Plot) -> Iterator[Piercing]:
    indoors = {cell for room in plot.rooms if room.walled for cell in inset(room.area, -1).cells()}
    outdoors = steps_from(plot, floor(plot, plot.gates[0])).keys() - indoors
    for room in (room for room in plot.rooms if room.walled and room.purpose != "carriage"):
        area, (middle_x, middle_y) = room.area, room.area.centre
        lines = [((x, middle_y), (0, dy)) for x in range(area.left, area.right + 1) for dy in (-1, 1)]
        lines += [((middle_x, y), (dx, 0)) for y in range(area.top, area.bottom + 1) for dx in (-1, 1)]
        for (x, y), (dx, dy) in lines:
            while (x + dx, y + dy) in area and plot[x + dx, y + dy] != "#":
                x, y = x + dx, y + dy
            ray = [(x + dx * far, y + dy * far) for far in range(1, THICKEST + 2)]
            thick = next((index for index, cell in enumerate(ray) if plot[cell] != "#"), 0)
            if thick and plot[x, y] in OPEN and plot[ray[thick]] in OPEN and ray[thick] in outdoors:
                yield Piercing(room, (x, y), ray[:thick], ray[thick], (dx, dy))


def front_door(plot: Plot, style: Toml, room: Room) -> None:
    """A path from the pavement to the first room, with a lamp over its end."""
    x, y = room.area.centre[0], room.area.top - 1
    hewn, built = "hewn" in style, room.walled and "hewn" not in style
    path = Area(x - (not hewn), KERB + 1, x + 1, room.area.centre[1] if hewn else y - 1)
    plot.fill(path, "." if hewn else style.get("paths", ":").replace(",", "."))
    plot.kept.update(path.cells())
    if built:
        wall = list(edge(inset(room.area, -1), "n").cells())
        plot.let_in(wall, style["front"])
        plot.kept.update(wall)
        x = min((cell for cell in wall if plot[cell] in "+/:"), key=lambda cell: abs(cell[0] - x))[0]
    plot.entries.append(WayIn("front door" if built else "main way in", room, (x, y), (x, y - 1)))
    plot.lamps.append((x, y - 1))


def _crawlway(plot: Plot, line: Piercing, ground: str) -> Cell | None:
    """Build a duct along the outside of the wall, if there is room to walk round it. Gives the cell at its mouth."""
    (x, y), (dx, dy) = line.outside, line.step
    for turn in plot.rolls.shuffled((-1, 1)):
        grid = [
            [(x + dx * out + dy * turn * along, y + dy * out + dx * turn * along) for along in range(-1, CRAWL + 1)]
            for out in range(-1, 3)
        ]
        backing, duct, casing, beyond = grid
        free = all(plot[cell] in OPEN and cell not in plot.kept for cell in (*duct, *casing))
        if free and all(plot[cell] in OPEN for cell in beyond) and all(plot[cell] == "#" for cell in backing[:-2]):
            plot.cells.update(dict.fromkeys((duct[0], *casing[:-1]), "#"))
            plot.cells.update(dict.fromkeys((*line.wall, *duct[1:-1]), ground))
            plot.kept.update((*backing, *duct, *casing, *beyond))
            return duct[-1]
    return None


def _open(plot: Plot, kind: str, line: Piercing) -> Cell | None:
    """Make a way in of some kind, if it can be made here. Gives the cell from which it is entered."""
    if kind in ("vent", "sewer"):
        ground = "~" if kind == "sewer" else ","
        if len(line.wall) == 1:
            return _crawlway(plot, line, ground)
        plot.cells.update(dict.fromkeys(line.wall, ground))
    elif kind == "service door":
        plot.cells.update(dict.fromkeys(line.wall, ".") | {line.wall[-1]: "+"})
    elif kind == "window":
        plot.cells.update(dict.fromkeys(line.wall, ".") | {line.wall[-1]: "|"})
    else:
        plot.cells.update(dict.fromkeys(line.wall[:-1], ".") | {line.outside: ","})
    return line.outside


def _add(plot: Plot, kind: str, lines: list[Piercing]) -> bool:
    """Try to add a way in of one kind, and return whether it was added.

    Only a weak wall may lead straight to the prize. Side rooms that have no other way in are tried first.
    """
    used = [entry.room for entry in plot.entries]

    def fitness(line: Piercing) -> tuple[int, ...]:
        near = distance(line.room.area.centre, plot.prize.area.centre) if kind == "weak wall" else 0
        return line.room in used, near, line.room.hub, line.step == (0, -1)

    for line in sorted(lines, key=fitness):
        (x, y), (dx, dy) = line.wall[-1], line.step
        jambs = [(x + dy, y + dx), (x - dy, y - dx)]
        sound = all(plot[cell] == "#" and cell not in plot.kept for cell in (*line.wall, *jambs))
        alone = plot[line.outside] in OPEN and all(distance((x, y), entry.at) >= APART for entry in plot.entries)
        if sound and alone and (kind == "weak wall" or line.room != plot.prize) and (mouth := _open(plot, kind, line)):
            plot.entries.append(WayIn(kind, line.room, (x, y), mouth))
            plot.kept.update((line.inside, *line.wall, *jambs, line.outside, mouth))
            if kind in SIGNS:
                reach = len(SIGNS[kind])
                plot.sign(SIGNS[kind], "amber", Area(x - reach, y, x + reach, y))
            return True
    return False


def other_ways_in(plot: Plot, style: Toml, count: int, *, windows: bool) -> None:
    """A service door, and so many more of other kinds."""
    lines = plot.rolls.shuffled(_piercings(plot))
    _add(plot, "service door", lines)
    kinds = [style["crawl"], "weak wall", *["window"] * windows]
    for kind in plot.rolls.shuffled(kinds):
        count -= count > 0 and _add(plot, kind, lines)
    if pattern := style.get("windows"):
        glazed = [room for room in plot.rooms if room != plot.prize and plot.rolls.chance(GLAZED)]
        for room, _, (cell, *_), outside, _ in lines:
            plain = plot[cell] == "#" and all(plot[near] != "+" for near in beside(cell))
            if room in glazed and plain and cell not in plot.kept and plot[outside] in OPEN:
                plot.put(cell, pattern[sum(cell) % len(pattern)])


def fence(plot: Plot, pattern: str, row: int, right: int) -> None:
    """Run a fence along the front of the lot, leaving the path open and a gap somewhere else."""
    gap = plot.rolls.between(1, right - 2)
    for x in range(right + 1):
        if (x, row) not in plot.kept and x not in (gap, gap + 1) and plot[x, row] in OPEN:
            plot.put((x, row), pattern[x % len(pattern)])
