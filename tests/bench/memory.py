"""The memory left in use by playing every shipped scenario in one process, against the most that one takes alone.

python -m tests.bench.memory    # Linux only
"""

import resource
from multiprocessing import get_context
from pathlib import Path

from game.content.scenario import load, shipped
from game.session.fight import Fight

TARGET = 1.25


def played(names):
    """The megabytes resident at the end, and at the peak."""
    for name in names:
        Fight.start(load(name), 1, {}).run()
    resident = int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize()
    return resident / 1e6, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6


def main():
    names = list(shipped())
    with get_context("spawn").Pool(2, maxtasksperchild=1) as pool:
        (end, peak), *alone = pool.map(played, [names, *([name] for name in names)], chunksize=1)
    most, largest = max((peak, name) for (_, peak), name in zip(alone, names, strict=True))
    print(f"The largest alone, {largest}: {most:.0f} MB")
    print(f"All {len(names)} in one process: {end:.0f} MB at the end, {peak:.0f} MB at the peak")
    print(f"  ratios {end / most:.2f} and {peak / most:.2f} (at most {TARGET})")


if __name__ == "__main__":
    main()
