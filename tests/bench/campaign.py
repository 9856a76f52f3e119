"""Whole campaigns played by bots: `python tests/bench/campaign.py [--runs N] [--seed N] [--jobs N]`."""

import argparse
import sys
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from statistics import mean
from typing import NamedTuple

from game.campaign import auto, offers, outfit, people, settle
from game.campaign.run import CampaignRun

LONG_RUN = 8
LEAST_VICTORIES, MOST_VICTORIES = 15, 50
EARLY = 5
"""Purchases are judged by those made in the first jobs: later ones follow from doing well as much as they cause it."""
DECISIVE = 40
"""The gap in points, between the victories of runs with a thing and without, at which it decides them."""


class Result(NamedTuple):
    seed: int
    ending: str
    outcomes: list[str]
    dead: int
    days: int
    specialities: set[str]
    bought: set[str]
    builds: list[set[str]]
    """The perks, weapons and armour of each who was in the crew when the last job began."""


def arms_of(member):
    return [ware.name for ware in people.carried(member) if ware.slot in (*outfit.WEAPONS, "grenade", "armour")]


def play(seed):
    run, bought = CampaignRun(settle.begin(seed)), set()
    campaign = run.campaign
    specialities = {people.calling(member) for member in campaign.crew}
    builds = []
    try:
        while campaign.ending is None and campaign.jobs <= offers.MOST_JOBS:
            auto.prepare(run)
            if last := campaign.underway.offer.kind == "last":
                builds = [{*member.perks, *arms_of(member)} for member in campaign.crew]
            fight = run.fight()
            auto.play_out(fight, stubborn=last)
            run.settle(fight)
            bought = set(campaign.bought) if campaign.jobs <= EARLY else bought
        ending = campaign.ending or "stuck"
    except Exception:
        print(f"seed {seed}, job {campaign.jobs + 1}:", traceback.format_exc(), file=sys.stderr)
        ending = "crashed"
    outcomes = [chapter.outcome for chapter in campaign.chronicle]
    return Result(seed, ending, outcomes, len(campaign.dead), campaign.day, specialities, bought, builds)


def victories(results):
    return round(100 * mean(result.ending == "victory" for result in results))


def gaps(results, field):
    """For each thing that a fifth of the runs had and a fifth lacked, the victories with it and without."""
    found = []
    for thing in sorted({thing for result in results for thing in getattr(result, field)}):
        having = [result for result in results if thing in getattr(result, field)]
        lacking = [result for result in results if thing not in getattr(result, field)]
        if 5 * min(len(having), len(lacking)) >= len(results):
            found.append((thing, len(having), victories(having), victories(lacking)))
    return sorted(found, key=lambda gap: -abs(gap[2] - gap[3]))


def report(results):
    endings, runs = Counter(result.ending for result in results), len(results)
    lengths = [len(result.outcomes) for result in results]
    long_runs = sum(length >= LONG_RUN for length in lengths)
    print(f"{runs} runs: " + ", ".join(f"{number} {ending}" for ending, number in endings.most_common()))
    print(f"jobs: {min(lengths)} to {max(lengths)}, mean {mean(lengths):.1f}; {long_runs} of {LONG_RUN} or more")
    print(f"a run takes {mean(r.days for r in results):.0f} days and costs {mean(r.dead for r in results):.1f} lives")
    by_job = ([r.outcomes[job] == "won" for r in results if job < len(r.outcomes)] for job in range(max(lengths)))
    print("won, by job: " + " ".join(f"{100 * mean(wins):.0f}%" for wins in by_job))
    widest = 0
    for field, title in (("specialities", "in the first crew"), ("bought", f"bought in the first {EARLY} jobs")):
        print(f"\n{title:<32}runs  victories with  without")
        for thing, number, having, lacking in gaps(results, field)[:8]:
            print(f"{thing:<32}{number:>4}{having:>15}%{lacking:>8}%")
            widest = max(widest, abs(having - lacking))
    builds = [build for result in results for build in result.builds]
    commonest = Counter(thing for build in builds for thing in build).most_common(6)
    print(
        f"\nof {len(builds)} who reach the last job: " + ", ".join(f"{number} {thing}" for thing, number in commonest)
    )
    checks = {
        "no perk, weapon or armour is on over half of them": all(2 * number <= len(builds) for _, number in commonest),
        "none crashes or sticks": not endings["crashed"] + endings["stuck"],
        f"most last {LONG_RUN} jobs or more": 2 * long_runs > runs,
        f"victories {victories(results)}%, wanted {LEAST_VICTORIES} to {MOST_VICTORIES}": (
            LEAST_VICTORIES <= victories(results) <= MOST_VICTORIES
        ),
        f"widest gap {widest} points, wanted under {DECISIVE}": widest < DECISIVE,
    }
    print("", *(f"{'met   ' if met else 'MISSED'} {check}" for check, met in checks.items()), sep="\n")
    return all(checks.values())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0, help="run k, from 0, uses seed + k")
    parser.add_argument("--jobs", type=int, help="processes to use")
    options = parser.parse_args()
    with ProcessPoolExecutor(options.jobs) as pool:
        sys.exit(not report(list(pool.map(play, range(options.seed, options.seed + options.runs)))))
