"""Does thought pay? Each shipped scenario with `reflex` and then `elite` in the player's seat, against `veteran`.

python -m tests.bench.balance [SCENARIO]... [--fights 400] [--seed 9000000] [--jobs N]
"""

import argparse
import os
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from statistics import median

from game.ai.roster import OPPONENTS
from game.content import scenario
from game.model import orders as o
from tests.bench.bouts import UNTUNED, Bout, fight_out, share, verdict

GUNFIGHTS = ("crossfire", "mirror", "freight-yard", "night-market")


def watch_share(outcomes):
    """Watches, as a percentage of watches, aims and shots."""
    orders = sum((outcome.orders for outcome in outcomes), Counter())
    return 100 * orders[o.Watch] / max(1, sum(orders[kind] for kind in (o.Watch, o.Aim, o.Fire, o.Spray)))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("scenarios", nargs="*", default=scenario.shipped())
    parser.add_argument("--fights", type=int, default=400, help="for each figure")
    parser.add_argument("--seed", type=int, default=UNTUNED, help="the first seed")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="processes")
    args = parser.parse_args()

    with ProcessPoolExecutor(args.jobs) as pool:

        def play(name, policy, difficulty="normal"):
            seeds = range(args.seed, args.seed + args.fights)
            bouts = [Bout(name, seed, policy, OPPONENTS[difficulty], 0, True, difficulty) for seed in seeds]
            return list(pool.map(fight_out, bouts, chunksize=4))

        print(f"{args.fights} fights a figure, from seed {args.seed}. Late is the fights that ran out of time.\n")
        print(
            f"{'Scenario':15}{'reflex':>7}{'late':>5}{'elite':>7}{'late':>5}{'Seconds':>8}{'Watch':>6}{'Gap':>5}  Goal"
        )
        gunfights = []
        for name in args.scenarios:
            reflex, elite = play(name, "reflex"), play(name, "elite")
            gunfights += elite * (name in GUNFIGHTS)
            gap, goal = share(elite) - share(reflex), 45 if name in GUNFIGHTS else 30
            both = "".join(f"{share(some):6.0f}%{sum(each.timed_out for each in some):5}" for some in (reflex, elite))
            seconds = median(each.seconds for each in elite)
            print(
                f"{name:15}{both}{seconds:8.1f}{watch_share(elite):5.0f}%{gap:5.0f}  {goal} {verdict(gap >= goal)}",
                flush=True,
            )
        if gunfights:
            seconds, watches = median(each.seconds for each in gunfights), watch_share(gunfights)
            print(f"\nThe elite's gunfights last a median of {seconds} s; at most 12: {verdict(seconds <= 12)}")
            print(f"Watches are {watches:.0f}% of its watches, aims and shots; at most 30: {verdict(watches <= 30)}")
        if "crossfire" in args.scenarios:
            stand, easy, hard = (
                share(play("crossfire", *how)) for how in (("stand",), ("reflex", "easy"), ("reflex", "hard"))
            )
            print(f"\nIn crossfire, stand wins {stand:.1f}%; at most 15: {verdict(stand <= 15)}")
            print(f"reflex wins {easy:.0f}% on easy and {hard:.0f}% on hard; 35 apart: {verdict(easy - hard >= 35)}")


if __name__ == "__main__":
    main()
