"""Putting two squads on a bare map, where they can reach each other, with something between them to fight over."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from game.content.importers.report import Report, counted
from game.model.errors import BadInput
from game.model.geometry import Cell, beside, distance, touching

APART = 24
"""The most steps from the middle of the fight to either squad."""
HOLD = 15
ROOM = 24
"""The fewest cells that two squads can share."""
OPEN, ROUGH, DOORS, BARRED = "._-:;", ",~", "+/", "#|X"
SQUADS = {
    "crew": {"Vesper": "runner", "Brick": "gunner", "Juno": "marksman", "Patch": "medic"},
    "guards": {"Kessler": "trooper", "Moss": "trooper", "Crane": "trooper", "Pike": "enforcer"},
}
Floor = dict[Cell, str]


def _steps(floor: Floor, origin: Cell) -> dict[Cell, int]:
    """The cells that can be walked to, the nearest first."""
    steps, queue = {origin: 0}, [origin]
    for cell in queue:
        for near in beside(cell):
            if near in floor and near not in steps:
                steps[near] = steps[cell] + 1
                queue.append(near)
    return steps


def _parts(floor: Floor) -> list[list[Cell]]:
    parts, seen = [], set[Cell]()
    for cell in floor:
        if cell not in seen:
            parts.append(list(_steps(floor, cell)))
            seen.update(parts[-1])
    return parts


def _enclosed(floor: Floor, rows: list[str]) -> set[Cell]:
    """The cells from which the map's edge cannot be reached without a door or a window."""
    rooms = _parts({cell: char for cell, char in floor.items() if char not in DOORS})
    inner = (room for room in rooms if all(0 < x < len(rows[0]) - 1 and 0 < y < len(rows) - 1 for x, y in room))
    return {cell for room in inner for cell in room}


def _between_walls(rows: list[str]) -> set[Cell]:
    """The cells with a wall somewhere on all four sides, as in a building whose doorway has no door."""

    def span(line: Iterable[str]) -> range:
        walls = [index for index, char in enumerate(line) if char in BARRED + DOORS]
        return range(walls[0], walls[-1]) if walls else range(0)

    columns = [span(column) for column in zip(*rows, strict=True)]
    return {(x, y) for y, row in enumerate(rows) for x in span(row) if y in columns[x]}


def _arena(floor: Floor, rows: list[str], *, buildings: bool) -> list[Cell]:
    """The cells to start in: indoors if there is room, and in the part with most doors, since the void round a
    dungeon may be larger than the dungeon."""
    enclosed, between = (_enclosed(floor, rows), _between_walls(rows)) if buildings else (set(), set())
    best: tuple[tuple[bool, int, int], list[Cell]] = (False, 0, 0), []
    for part in _parts(floor):
        dry = [cell for cell in part if floor[cell] in OPEN]
        cells = dry if len(dry) > 1 else [cell for cell in part if floor[cell] in OPEN + ROUGH]
        indoors = [cell for cell in cells if cell in enclosed]
        walled = [cell for cell in cells if cell in enclosed or cell in between]
        if len(walled) > 2 * len(indoors):
            indoors = walled
        doors = sum(floor[cell] in DOORS for cell in part) if len(cells) >= ROOM else 0
        roomy = len(indoors) >= ROOM
        arena = indoors if roomy else cells
        if (worth := (roomy or doors > 0, doors, len(arena))) > best[0]:
            best = worth, arena
    return best[1]


def _report_unreachable(rows: list[str], start: Cell, report: Report) -> None:
    ground = {(x, y): char for y, row in enumerate(rows) for x, char in enumerate(row) if char != "#"}
    if apart := len(ground) - len(_steps(ground, start)):
        report(f"Out of the fight: {counted(apart, 'cell')} of ground with no way in from where the squads start.")


def _spread(cells: list[Cell], count: int) -> list[Cell]:
    """The first few cells, with a gap between them if there is room."""
    chosen: list[Cell] = []
    for cell in cells:
        if len(chosen) < count and not any(touching(cell, other) for other in chosen):
            chosen.append(cell)
    return (chosen + [cell for cell in cells if cell not in chosen])[:count]


def stage(table: dict[str, Any], path: Path, report: Report, *, buildings: bool) -> dict[str, Any]:
    """`buildings` says whether walled ground is the inside of something, and not just a hole in the map."""
    rows = table["map"].split("\n")
    floor = {(x, y): char for y, row in enumerate(rows) for x, char in enumerate(row) if char not in BARRED}
    arena = _arena(floor, rows, buildings=buildings)
    if len(arena) < 2:
        raise BadInput(f"{path}: map: has no two cells of floor that are joined, so no one could fight on it")
    mean = (sum(x for x, _ in arena) // len(arena), sum(y for _, y in arena) // len(arena))
    middle = min(arena, key=lambda cell: distance(cell, mean))
    starts = set(arena)
    nearest = {cell: steps for cell, steps in _steps(floor, middle).items() if cell in starts}
    field = [cell for index, (cell, steps) in enumerate(nearest.items()) if steps <= APART or index < ROOM]
    ours = _steps(floor, field[-1])
    theirs = _steps(floor, max(field, key=ours.__getitem__))
    units = []
    for (side, squad), own, other in zip(SQUADS.items(), (ours, theirs), (theirs, ours), strict=True):
        half = [cell for cell in own if cell in starts and own[cell] < other[cell]]
        for (name, kind), cell in zip(squad.items(), _spread(half, len(squad)), strict=False):
            units.append({"name": name, "side": side, "type": kind, "at": list(cell)})
    if missing := sum(map(len, SQUADS.values())) - len(units):
        report(f"Left out: {counted(missing, 'fighter')}, for lack of room.")
    _report_unreachable(rows, middle, report)
    x, y = min(field, key=lambda cell: max(ours[cell], theirs[cell]))
    area = [max(0, x - 1), max(0, y - 1), min(len(rows[0]) - 1, x + 1), min(len(rows) - 1, y + 1)]
    title = " ".join("".join(c if c.isprintable() and c not in "-_" else " " for c in path.stem).split())
    return {
        "title": (title[:1].upper() + title[1:])[:60] or "Imported map",
        "briefing": f"Beat the guards, or hold the ground between you for {HOLD} seconds.",
        **table,
        "objective": [{"kind": "hold", "area": area, "seconds": HOLD}],
        "unit": units,
    }
