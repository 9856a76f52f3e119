"""What a file joins is joined in the game, and what it parts is parted.

The file's side is worked out here, on a lattice twice as fine as the importer's. The game's side uses its own rule for
a step. Lamps are the probes, since the import says in which cell each one lands.
"""

from itertools import combinations, pairwise
from math import dist
from random import Random

import numpy as np
import pytest
import tcod.path

from game.content.importers import convert
from game.model.geometry import neighbours
from game.model.ruleset import STANDARD
from game.model.terrain import Ground
from game.rules.space.movement import ground_cost
from tests.content.importers.plans import box, building, passage, scribble, spots, vtt

SIDE, GRAIN = 16, 16
CRACK, WAY, STANDING = 0.1, 0.25, 0.4
"""Half the width, in squares, of a gap that must be shut, one that must be open, and a place to put a probe."""
Y, X = (np.mgrid[: SIDE * GRAIN, : SIDE * GRAIN] + 0.5) / GRAIN


def clearance(lines):
    least = np.full(X.shape, np.inf)
    for (x, y), (to_x, to_y) in lines:
        dx, dy = to_x - x, to_y - y
        along = (((X - x) * dx + (Y - y) * dy) / (dx * dx + dy * dy or 1)).clip(0, 1)
        least = np.minimum(least, (X - x - along * dx) ** 2 + (Y - y - along * dy) ** 2)
    return np.sqrt(least)


def spaces(free, probes):
    """For each probe, the first that it can reach."""
    found = {}
    for probe in probes:
        if probe not in found:
            steps = tcod.path.maxarray(free.shape)
            steps[probe] = 0
            tcod.path.dijkstra2d(steps, free.astype(np.int8), 1, None, out=steps)
            found |= {other: probe for other in probes if steps[other] < free.size}
    return found


def walks(ground, cells, barred):
    found = {}
    for cell in cells:
        queue = [] if cell in found else [cell]
        found.setdefault(cell, cell)
        for here in queue:
            for to in neighbours(here):
                if to not in found and ground[to].char not in barred and ground_cost(STANDARD, ground, here, to):
                    found[to] = cell
                    queue.append(to)
    return found


def check(draw, seed, folder):
    dice = Random(seed)
    walls, doors, windows = draw(dice)
    away = {"#": clearance([*walls, *pairwise(box(0, 0, SIDE, SIDE))]), "+": clearance(doors), "|": clearance(windows)}
    standing = np.argwhere(np.minimum.reduce(list(away.values())) >= STANDING).tolist()
    probes = [tuple(probe) for probe in dice.sample(standing, 150)]
    wide = spaces(away["#"] >= WAY, probes)
    probes = [probe for probe in probes if list(wide.values()).count(wide[probe]) > 3]
    lights = [{"position": spots((X[probe], Y[probe]))[0]} for probe in probes]
    night = {"lights": lights, "environment": {"ambient_light": "ff000000"}}
    (path := folder / "plan.uvtt").write_text(vtt((SIDE, SIDE), walls, doors, windows=windows, **night))
    table = convert(path)
    ground = Ground(tuple(table["map"].split("\n")))
    cells = {probe: tuple(light["at"]) for probe, light in zip(probes, table["light"], strict=True)}
    for probe, (x, y) in cells.items():
        assert dist((X[probe], Y[probe]), ((x + 0.5) * SIDE / ground.width, (y + 0.5) * SIDE / ground.height)) < 3
    for barred in ("#", "#+", "#|", "#+|"):
        room = np.minimum.reduce([away[char] for char in barred])
        must, may = spaces(room >= WAY, probes), spaces(room >= CRACK, probes)
        game = walks(ground, cells.values(), barred)
        for a, b in combinations(probes, 2):
            joined = game[cells[a]] == game[cells[b]]
            assert (must[a] == must[b]) <= joined <= (may[a] == may[b]), (barred, cells[a], cells[b], table["map"])


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("draw", [building, passage, scribble])
def test_the_game_joins_and_parts_what_the_file_does(draw, seed, tmp_path):
    check(draw, seed, tmp_path)
