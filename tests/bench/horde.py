"""How long a second of `horde` takes to work out, against a second of `mirror` in the same run.

python -m tests.bench.horde
"""

import argparse
from statistics import mean
from time import process_time
from typing import NamedTuple

from game.content.scenario import load
from game.session.fight import Fight

MOST = 15
LARGE = 70
"""A crowd is large while this many of its hundred are still coming."""


class Second(NamedTuple):
    crowd: int
    bots: float
    engine: float

    @property
    def total(self):
        return self.bots + self.engine


def seconds_of(setup, seed):
    """Each whole second of a fight, with the size of the second side as it began."""
    fight = Fight.start(setup, seed, {})
    scene = fight.world.truth
    fight.step()
    while True:
        second, crowd, bots, engine = scene.clock.second, len(scene.squads[setup.sides[1]]), 0.0, 0.0
        while scene.clock.second == second:
            began = process_time()
            decision = None if fight.actor is None else fight.advice()
            decided = process_time()
            fight.play(decision)
            bots, engine = bots + decided - began, engine + process_time() - decided
            if fight.over:
                return
        yield Second(crowd, bots, engine)


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--fights", type=int, default=5, help="of horde; mirror is fought twice as often")
    fights = parser.parse_args(arguments).fights
    horde_setup, mirror_setup = load("horde"), load("mirror")
    mirror, horde = [], []
    for seed in range(fights + 1):
        calm = [*seconds_of(mirror_setup, 2 * seed), *seconds_of(mirror_setup, 2 * seed + 1)]
        crowded = [second for second in seconds_of(horde_setup, seed) if second.crowd >= LARGE]
        if seed:  # The first round only warms the caches, for both alike.
            mirror += calm
            horde += crowded
    usual = mean(second.total for second in mirror)
    for name, seconds in (("mirror", mirror), (f"horde, {LARGE} or more", horde)):
        bots, engine = (1000 * mean(getattr(second, part) for second in seconds) for part in ("bots", "engine"))
        print(f"{name:20}{len(seconds):4} seconds: bots {bots:5.1f} ms, engine {engine:5.1f} ms each")
    for name, pick in (("mean", mean), ("worst", max)):
        ratio = pick(second.total for second in horde) / usual
        print(f"The {name} second: {ratio:4.1f} times mirror's; at most {MOST}: {'met' if ratio <= MOST else 'MISSED'}")


if __name__ == "__main__":
    main()
