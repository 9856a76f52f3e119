"""Do tactics pay? Policies against each other on three even maps, with sides swapped.

python -m tests.bench.tactics [--fights 400] [--ablations 1600] [--seed 9000000] [--jobs N] [--only WORD]
"""

import argparse
import os
from concurrent.futures import ProcessPoolExecutor

from tests.bench.bouts import ABLATED, TRICKS, UNTUNED, Bout, fight_out, margin, share, verdict

MAPS = ("mirror", "freight-yard", "night-market")
PAIRINGS = [
    ("reflex", "charge", 80),
    ("veteran", "reflex", 70),
    ("elite", "veteran", 70),
    *(("elite", name, 75) for name in ("camper", *TRICKS)),
    *(("elite", name, 55) for name in ABLATED),
]
"""Who should beat whom, and in what percentage of fights."""


def bouts(policy, opponent, seed, fights):
    """They go in pairs, with the same map and seed and the sides swapped."""
    return [Bout(MAPS[n // 2 % len(MAPS)], seed + n // 2, policy, opponent, seat=n % 2) for n in range(fights)]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--fights", type=int, default=400, help="for each pairing, shared between the maps")
    parser.add_argument("--ablations", type=int, default=1600, help="the same, for the elite against itself")
    parser.add_argument("--seed", type=int, default=UNTUNED, help="the first seed")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="processes")
    parser.add_argument("--only", default="", help="only the pairings whose line holds this text")
    args = parser.parse_args()

    print(f"From seed {args.seed}, on {', '.join(MAPS)}. A draw counts as a loss.\n")
    print(f"{'Pairing':34}{'Fights':>7}{'Wins':>7}{'95%':>6}  {'By map':13}{'Late':>5}  Goal")
    with ProcessPoolExecutor(args.jobs) as pool:
        for policy, opponent, goal in PAIRINGS:
            if args.only not in (title := f"{policy} v {opponent}"):
                continue
            planned = bouts(policy, opponent, args.seed, args.ablations if opponent in ABLATED else args.fights)
            outcomes = list(pool.map(fight_out, planned, chunksize=6))
            by_map = ([each for bout, each in zip(planned, outcomes, strict=True) if bout.scenario == m] for m in MAPS)
            print(
                f"{title:34}{len(outcomes):7}{share(outcomes):6.1f}% ±{margin(outcomes):4.1f}  "
                f"{' '.join(f'{share(some):3.0f}%' for some in by_map if some):14}"
                f"{sum(each.timed_out for each in outcomes):4}  {goal}% {verdict(share(outcomes) >= goal)}",
                flush=True,
            )


if __name__ == "__main__":
    main()
