"""A bot driver's turn on an open 512 x 512 map, against a fighter's turn in `getaway`.

python -m tests.bench.driver
"""

import tomllib
from time import process_time

from game.content.scenario import from_table, load, shipped
from game.model.events import Turn
from game.model.setup import MOST_CELLS_A_SIDE
from game.rules.vehicles.driving import driven_by
from game.session.fight import Fight

MOST = 10


def open_road():
    """The cars and crews of `getaway` on bare road. The dock and the bridge are in the far corners."""
    table, side = tomllib.loads(shipped()["getaway"].read_text("utf-8")), MOST_CELLS_A_SIDE
    corners = ([side - 30, side - 30, side - 15, side - 15], [15, side - 30, 30, side - 15])
    objectives = [{"kind": "reach", "area": area} for area in corners]
    cast = {key: table[key] for key in ("title", "vehicle", "unit")}
    return from_table(cast | {"map": "\n".join(["_" * side] * side), "objective": objectives, "seconds": 30})


def turns(setup, seed):
    """The processor time of each fighter's turn, with whether it was at the wheel."""
    fight, found = Fight.start(setup, seed, {}), []
    scene = fight.world.truth
    while not fight.over:
        began = process_time()
        step = fight.step()
        if fight.actor in scene.body and any(isinstance(event, Turn) for event in step.events):
            found.append([0.0, driven_by(scene, fight.actor) is not None])
        if found:
            found[-1][0] += process_time() - began
    return found


def main(fights=2):
    usual, big = [], []
    for seed in range(fights):
        usual += [spent for spent, _ in turns(load("getaway"), seed)]
        big += [spent for spent, driving in turns(open_road(), seed) if driving]
    turn, drive = sum(usual) / len(usual), sum(big) / len(big)
    print(f"A turn in getaway: {turn * 1e3:.1f} ms, the mean of {len(usual)}")
    print(
        f"A driver's on the open map: {drive * 1e3:.1f} ms, the mean of {len(big)}; the longest {max(big) * 1e3:.0f} ms"
    )
    print(f"  ratio {drive / turn:.1f} (at most {MOST})")


if __name__ == "__main__":
    main()
