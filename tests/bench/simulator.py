"""The simulator's speed, as ratios: a turn against a path search, ten times the fight or the sides, and two cores.

python -m tests.bench.simulator [turn] [tenfold] [sides] [cores]
"""

import gc
import sys
import time
import tracemalloc
from math import ceil
from multiprocessing import Process

import numpy as np
import tcod.path
from msgspec.structs import replace

from game.content.scenario import from_table, load
from game.model.components import Identity, Place
from game.model.terrain import Ground
from game.rules.space.lines import mask
from game.session.trials import Trial, run_all

SECONDS = 12
"""Of each fight in the comparison of sizes: while most of the fighters are still in it."""


def trial_of(setup):
    return Trial(setup, dict.fromkeys(setup.sides, "veteran"))


def path_search(setup):
    """The processor time of one whole-map dijkstra2d."""
    cost = (~mask(setup.ground, lambda terrain: terrain.solid)).astype(np.int32)
    x, y = setup.recruits[0].part(Place).at
    began = time.process_time()
    for _ in range(50):
        distances = tcod.path.maxarray(cost.shape, dtype=np.int32)
        distances[y, x] = 0
        tcod.path.dijkstra2d(distances, cost, 100, 141, out=distances)
    return (time.process_time() - began) / 50


def turn_cost(runs=100):
    """From cold caches, as `simulate` starts."""
    setup = load("mirror")
    trial, spent, turns, searches = trial_of(setup), 0.0, 0, []
    for seed in range(runs):
        began = time.process_time()
        turns += trial.run(seed).turns
        spent += time.process_time() - began
        searches += [path_search(setup)] if seed % 10 == 0 else []
    search = sum(searches) / len(searches)
    print(f"A turn on mirror: {spent / turns * 1e6:.0f} us over {runs} fights; dijkstra2d {search * 1e6:.0f} us")
    print(f"  ratio {spent / turns / search:.2f} (at most 1.5)")


def tenfold(setup):
    """Ten copies of a map, one below another, each with its own fighters, and the walls between them opened."""
    rows, height = setup.ground.rows, setup.ground.height
    gate = "#" + "." * (setup.ground.width - 2) + "#"
    stacked = [row for _ in range(10) for row in (gate, *rows[1:-1], gate)]
    stacked[0], stacked[-1] = rows[0], rows[-1]

    def moved(part, copy):
        if isinstance(part, Place):
            return Place((part.at[0], part.at[1] + copy * height))
        return replace(part, name=f"{part.name} {copy}") if isinstance(part, Identity) else part

    recruits = tuple(
        replace(recruit, parts=tuple(moved(part, copy) for part in recruit.parts))
        for copy in range(10)
        for recruit in setup.recruits
    )
    return replace(setup, ground=Ground(tuple(stacked)), recruits=recruits, signs=())


def second_cost(setup, seeds):
    """Processor time for each game second; and the peak memory of as many more fights, for each of their seconds."""
    trial = trial_of(replace(setup, seconds=SECONDS))
    began = time.process_time()
    seconds = sum(trial.run(seed).seconds for seed in seeds)
    spent, peaks = time.process_time() - began, []
    for seed in seeds:
        gc.collect()
        tracemalloc.start()
        length = trial.run(seed + len(seeds)).seconds
        peaks.append(tracemalloc.get_traced_memory()[1] / length)
        tracemalloc.stop()
    return spent / seconds, sum(peaks) / len(peaks)


def scaling(runs=6):
    """The same number of fights at each size, after a first that is not counted."""
    small, figures = load("mirror"), []
    for setup in (small, tenfold(small)):
        trial_of(replace(setup, seconds=SECONDS)).run(999)
        figures.append(second_cost(setup, range(1000, 1000 + runs)))
    (time_1, memory_1), (time_10, memory_10) = figures
    print(f"A game second: {time_1 * 1e3:.1f} ms and {memory_1 / 1e3:.0f} kB on mirror;", end=" ")
    print(f"{time_10 * 1e3:.1f} ms and {memory_10 / 1e3:.0f} kB at ten times the fighters and area")
    print(f"  ratios {time_10 / time_1:.1f} in time and {memory_10 / memory_1:.1f} in memory (at most 15)")


def free_for_all(sides):
    """Two sides of one fighter in each room, and ten rooms to a row."""
    room = ["#" * 12, *["#" + "." * 11] * 2, "#...==......", "#" + "." * 11, "#......==...", *["#" + "." * 11] * 2]
    rows = [row * 10 + "#" for _ in range(ceil(sides / 20)) for row in room] + ["#" * 121]
    places = ([12 * (n // 2 % 10) + 2 + 8 * (n % 2), 8 * (n // 20) + 3 + 2 * (n % 2)] for n in range(sides))
    units = [{"name": f"Guard {n}", "side": f"side {n}", "type": "guard", "at": at} for n, at in enumerate(places)]
    return from_table({"title": "Free for all", "map": "\n".join(rows), "unit": units, "seconds": 2})


def many_sides():
    """From cold maps, with the making of the world, after a first fight that is not counted."""
    figures = {}
    for sides in (20, 50, 500):
        trial, began = trial_of(free_for_all(sides)), time.process_time()
        seconds = trial.run(1).seconds
        figures[sides] = (time.process_time() - began) / seconds
    print(f"A game second: {figures[50]:.2f} s with 50 sides, and {figures[500]:.2f} s with 500")
    print(f"  ratio {figures[500] / figures[50]:.1f} (10 is linear)")


def cores(runs=200):
    trial, took = trial_of(load("mirror")), {}
    for jobs in (2, 1):
        began = time.perf_counter()
        list(run_all(trial, range(2000, 2000 + runs), jobs))
        took[jobs] = time.perf_counter() - began
    print(f"{runs} fights: {took[1]:.1f} s in one process, {took[2]:.1f} s in two")
    print(f"  ratio {took[1] / took[2]:.2f} (at least 1.7)")


def main():
    """Each in a process of its own, so that none finds the caches that another has filled."""
    measures = {"turn": turn_cost, "tenfold": scaling, "sides": many_sides, "cores": cores}
    for name in sys.argv[1:] or measures:
        process = Process(target=measures[name])
        process.start()
        process.join()
        if process.exitcode:
            raise SystemExit(process.exitcode)


if __name__ == "__main__":
    main()
