"""Every figure of docs/balance.md: the simulator's speed, each scenario's balance, and what each tactic is worth.

python -m tests.bench.balance [--fights 402] [--runs 550] [--jobs N]
"""

import argparse
import os

from tests.bench import horde, simulator, soak, tactics


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--fights", default="402", help="for each pairing of bots")
    parser.add_argument("--runs", type=int, default=550, help="of each scenario")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="processes")
    args = parser.parse_args()
    simulator.main()
    horde.main([])
    print()
    soak.fights(args.runs, 0, args.jobs)
    print()
    tactics.main(["--fights", args.fights, "--jobs", str(args.jobs)])


if __name__ == "__main__":
    main()
