"""Whether the review's chances come true, and how soon its first graph comes. It exits with 1 on a miss."""

import argparse
import os
import time
from collections import defaultdict
from math import sqrt

from game.content.scenario import load
from game.session.fight import Fight
from game.session.reel import Reel
from game.session.review.playouts import Batch, Probe, play_out
from game.session.review.reviewer import PASSES, Reviewer
from game.session.trials import Trial, run_all
from game.session.workers import cores

BINS = ("under 1/3", "1/3 to 2/3", "over 2/3")
WITHIN, SPACING = 0.1, 6


def fought(setup, seed):
    fight = Fight.start(setup, seed, {}, as_player=setup.sides[:1])
    fight.run()
    return Reel(fight.header, fight.steps)


def samples(setup, seed, runs):
    """Whether the first side won, and whether it won each playout from every sixth second.

    The seconds go by the seed. To choose them by the fight's length would be to use what was not yet known.
    """
    reel, side = fought(setup, seed), setup.sides[0]
    for steps in Reviewer(reel).moments[1 + seed % SPACING : -1 : SPACING]:
        winners = play_out(reel, Batch(Probe(steps), range(runs)))
        yield reel.world.ended.winner == side, [winner == side for winner in winners]


def bin_of(wins):
    return (3 * sum(wins) >= len(wins)) + (3 * sum(wins) > 2 * len(wins))


def table(title, entries):
    """Each entry is a bin, a fight, a weight, a forecast and an outcome. Gives the widest gap."""
    print(title)
    widest = 0.0
    for index, name in enumerate(BINS):
        inside = [entry[1:] for entry in entries if entry[0] == index]
        if not (moments := sum(weight for _, weight, _, _ in inside)):
            continue
        forecast = sum(weight * said for _, weight, said, _ in inside) / moments
        real = sum(weight * won for _, weight, _, won in inside) / moments
        errors = defaultdict(float)  # By fight, since the moments of one share its outcome.
        for fight, weight, said, won in inside:
            errors[fight] += weight * (won - said - (real - forecast))
        margin = 1.96 * sqrt(sum(error**2 for error in errors.values())) / moments
        print(
            f"  {name:<11} {moments:4.0f} moments of {len(errors):3} fights: forecast {forecast:4.0%}, "
            f"won {real:4.0%}, gap {100 * (real - forecast):+.1f} ±{100 * margin:.0f} points"
        )
        widest = max(widest, abs(real - forecast))
    return widest


def calibration(setup, fights, runs):
    """A few playouts land in an outer bin partly by chance, which makes even a perfect forecaster look too bold.

    So each playout in turn is the forecast, and the others choose its bin. The plain table is printed as well.
    """
    plain, held_out = [], []
    for seed in range(fights):
        for won, wins in samples(setup, seed, runs):
            plain.append((bin_of(wins), seed, 1, sum(wins) / runs, won))
            held_out += [(bin_of(wins[:run] + wins[run + 1 :]), seed, 1 / runs, wins[run], won) for run in range(runs)]
    table(f"{fights} fights, {runs} playouts from each moment, binned by those same playouts:", plain)
    widest = table("Binned by the other playouts:", held_out)
    print(f"  widest gap {100 * widest:.1f} points (at most {100 * WITHIN:.0f})")
    return widest <= WITHIN


def clocks():
    """The wall clock, and the processor time of this process and those of its children that have ended."""
    return time.perf_counter(), sum(os.times()[:4])


def first_graph(name, fights=5):
    """Both use every core, and start from cold caches."""
    began = clocks()
    list(run_all(Trial(load(name), {}, as_player=True), range(100), cores()))
    simulated, worst = [now - was for was, now in zip(began, clocks(), strict=True)], 0.0
    print(f"100 simulated fights: {simulated[0]:.1f} s, and {simulated[1]:.1f} s of processor time")
    for seed in range(fights):
        reel, began = fought(load(name), seed), clocks()
        reviewer = Reviewer(reel)
        while min(prospect.runs for prospect in reviewer.chances) < PASSES[0]:
            reviewer.work(None)
        reviewer.stop()
        wall, used = ((now - was) / whole for was, now, whole in zip(began, clocks(), simulated, strict=True))
        print(f"  the first graph of a {reel.seconds} s fight: ratio {wall:.2f}, and {used:.2f} in processor time")
        worst = max(worst, used)
    return worst <= 1


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["chances", "speed"], nargs="?", default="chances")
    parser.add_argument("--scenario", default="crossfire")
    parser.add_argument("--fights", type=int, default=200)
    parser.add_argument("--runs", type=int, default=4, help="at least 2")
    options = parser.parse_args()
    if options.part == "speed":
        raise SystemExit(not first_graph(options.scenario))
    raise SystemExit(not calibration(load(options.scenario), options.fights, options.runs))


if __name__ == "__main__":
    main()
