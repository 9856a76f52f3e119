"""The soak: whole fights over every scenario, and random keys, clicks and resizes over every screen.

    python -m tests.bench.soak fights [--shipped 550] [--generated 1200] [--only SCENARIO...] [--kinds KIND...]
    python -m tests.bench.soak keys [--inputs 50000] [--far]

The keys are pressed in one process, whatever `--jobs` says. For two cores, start two with seeds 1,000 apart.

To play one fight again: `fights --only NAME --shipped 1 --generated 0 --seed SEED --kinds KIND`.
"""

import argparse
import gc
import os

from game.content import scenario
from tests.bench.soak.fights import FIRST_SEED, KINDS, fights
from tests.bench.soak.keys import keys


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=("fights", "keys"))
    for name, default in {"shipped": 550, "generated": 1200, "jobs": os.cpu_count(), "inputs": 50_000}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    parser.add_argument("--seed", type=int, help="the first seed")
    parser.add_argument("--only", nargs="+", metavar="SCENARIO", default=scenario.shipped())
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=KINDS)
    parser.add_argument("--far", action="store_true", help="start on the screens that are seldom found")
    flags = parser.parse_args()
    gc.freeze()
    gc.set_threshold(50_000, 10, 10)  # As in the tests: a frame makes too many objects to search them every 700.
    if flags.what == "keys":
        faults = keys(flags.inputs, flags.seed or 0, flags.far)
    else:
        runs = {"generated": flags.generated} | dict.fromkeys(flags.only, flags.shipped)
        faults = fights(runs, FIRST_SEED if flags.seed is None else flags.seed, flags.kinds, flags.jobs)
    raise SystemExit(bool(faults))


if __name__ == "__main__":
    main()
