"""Putting two squads on a bare map, where they can reach each other, with something between them to fight over."""

from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import Any

from game.model.errors import BadInput
from game.model.geometry import Cell, distance, touching

APART = 24
"""The most steps from the middle of the fight to either squad."""
HOLD = 15
OPEN, DOORS, BARRED = "._-:;", "+/", "#|X"
SQUADS = {
    "crew": {"Vesper": "runner", "Brick": "gunner", "Juno": "marksman", "Patch": "medic"},
    "guards": {"Kessler": "trooper", "Moss": "trooper", "Crane": "trooper", "Pike": "enforcer"},
}
Floor = dict[Cell, str]


def _steps(floor: Floor, origin: Cell, most: int | None = None) -> dict[Cell, int]:
    """The cells that can be walked to, the nearest first."""
    steps, queue = {origin: 0}, [origin]
    for x, y in queue:
        if (step := steps[x, y]) == most:
            break
        for near in ((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)):
            if near in floor and near not in steps:
                steps[near] = step + 1
                queue.append(near)
    return steps


def _arena(floor: Floor) -> list[Cell]:
    """The open cells of the part to fight in: that with most doors, since the void round a dungeon may be larger."""
    parts, seen = [], set[Cell]()
    for cell in floor:
        if cell not in seen:
            parts.append(part := _steps(floor, cell))
            seen.update(part)

    def worth(part: Iterable[Cell]) -> tuple[int, int]:
        chars = [floor[cell] for cell in part]
        room = sum(map(chars.count, OPEN))
        return sum(map(chars.count, DOORS)) if room > 2 * APART else 0, room

    return [cell for cell in max(parts, key=worth, default={}) if floor[cell] in OPEN]


def _spread(cells: list[Cell], count: int) -> list[Cell]:
    """The first few cells, with a gap between them if there is room."""
    chosen: list[Cell] = []
    for cell in cells:
        if len(chosen) < count and not any(touching(cell, other) for other in chosen):
            chosen.append(cell)
    return chosen


def stage(table: dict[str, Any], path: Path) -> dict[str, Any]:
    rows = table["map"].split("\n")
    floor = {(x, y): char for y, row in enumerate(rows) for x, char in enumerate(row) if char not in BARRED}
    arena = _arena(floor)
    if len(arena) < 2:
        raise BadInput(f"{path}: map: has no two cells of floor that are joined, so no one could fight on it")
    mean = (sum(x for x, _ in arena) // len(arena), sum(y for _, y in arena) // len(arena))
    middle = min(arena, key=lambda cell: distance(cell, mean))
    field = [cell for cell in _steps(floor, middle, APART) if floor[cell] in OPEN]
    field = field if len(field) > 1 else arena
    ours = _steps(floor, field[-1])
    theirs = _steps(floor, max(field, key=ours.__getitem__))
    units = []
    for (side, squad), own, other in zip(SQUADS.items(), (ours, theirs), (theirs, ours), strict=True):
        half = [cell for cell in islice(own, APART**2) if floor[cell] in OPEN and own[cell] < other[cell]]
        for (name, kind), cell in zip(squad.items(), _spread(half, len(squad)), strict=False):
            units.append({"name": name, "side": side, "type": kind, "at": list(cell)})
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
