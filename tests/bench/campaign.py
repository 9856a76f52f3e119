"""Whole campaigns played by bots: `python tests/bench/campaign.py [--runs N] [--seed N] [--jobs N]`."""

import argparse
import sys
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from statistics import mean
from typing import NamedTuple

from game.campaign import auto, lieutenants, offers, outfit, people, settle
from game.campaign.run import CampaignRun

LONG_RUN = 8
LEAST_VICTORIES, MOST_VICTORIES = 15, 50
LEAST_LAST, MOST_LAST = 35, 70
LEAST_DONE = 70
MOST_STEPS = 40_000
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
    jobs: list[tuple[str, str, str]]
    """The mission, outcome and reason of each."""
    tally: Counter


class Stuck(Exception):
    pass


def mind_the_steps(fight, _):
    if len(fight.steps) > MOST_STEPS:
        raise Stuck


def arms_of(member):
    return [ware.name for ware in people.carried(member) if ware.slot in (*outfit.WEAPONS, "grenade", "armour")]


def last_job_facts(campaign):
    free = len(lieutenants.at_large(campaign))
    return {"last jobs": 1, "lieutenants left for them": free, "last jobs with allies": int(bool(campaign.favours))}


def fallen(campaign):
    """What became of those who fell on the job just done."""
    fell = {moment.who for moment in campaign.chronicle[-1].moments if moment.tone in ("bad", "foe bold")}
    died = sum(grave.job == campaign.jobs and grave.name in fell for grave in campaign.dead)
    held = sum(prisoner.job == campaign.jobs for prisoner in campaign.prisoners)
    when = "on the last job" if campaign.ending in ("victory", "defeat") else "before the last job"
    return {f"fell {when}": len(fell), f"died at once {when}": died, "taken prisoner": held}


def percent(part, whole):
    return round(100 * part / max(1, whole))


def report_jobs(results):
    """Gives the percent of wins that did the job."""
    jobs = [job for result in results for job in result.jobs]
    print(f"\n{'mission':<12}jobs  won  out of time")
    for mission, number in Counter(job[0] for job in jobs).most_common():
        own = [job for job in jobs if job[0] == mission]
        won, late = sum(job[1] == "won" for job in own), sum(job[2] == "time" for job in own)
        print(f"{mission:<12}{number:>4}{percent(won, number):>4}%{late:>13}")
    print()
    for fact, number in sorted(sum((result.tally for result in results), Counter()).items()):
        print(f"{fact:<36}{number:>5}")
    wins = [job for job in jobs if job[1] == "won"]
    return percent(sum(job[2] == "objective" for job in wins), len(wins))


def play(seed):
    run, bought = CampaignRun(settle.begin(seed)), set()
    campaign = run.campaign
    specialities = {people.calling(member) for member in campaign.crew}
    builds, tally = [], Counter()
    try:
        while campaign.ending is None and campaign.jobs <= offers.MOST_JOBS:
            auto.prepare(run)
            if last := campaign.underway.offer.kind == "last":
                builds = [{*member.perks, *arms_of(member)} for member in campaign.crew]
                tally.update(last_job_facts(campaign))
            fight = run.fight()
            fight.on_commit = mind_the_steps
            auto.play_out(fight, stubborn=last)
            run.settle(fight)
            tally.update(fallen(campaign))
            bought = set(campaign.bought) if campaign.jobs <= EARLY else bought
        ending = campaign.ending or "stuck"
    except Stuck:
        print(f"seed {seed}, job {campaign.jobs + 1}: a turn does not end", file=sys.stderr)
        ending = "stuck"
    except Exception:
        print(f"seed {seed}, job {campaign.jobs + 1}:", traceback.format_exc(), file=sys.stderr)
        ending = "crashed"
    outcomes = [chapter.outcome for chapter in campaign.chronicle]
    jobs = [(chapter.mission, chapter.outcome, chapter.reason) for chapter in campaign.chronicle]
    tally["survivors who went on a job"] = sum(member.jobs > 0 for member in campaign.crew)
    tally["of them with nothing to tell"] = sum(member.jobs > 0 and not member.deeds for member in campaign.crew)
    tally["operations"] = campaign.nemesis.launched
    tally["operations suffered"] = sum(" succeeds" in line.text for line in campaign.nemesis.record)
    tally["sites that changed hands"] = sum(site.since > 0 for site in campaign.city.sites)
    tally["lieutenants' escapes"] = sum(one.escapes for one in campaign.nemesis.lieutenants)
    return Result(seed, ending, outcomes, len(campaign.dead), campaign.day, specialities, bought, builds, jobs, tally)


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
    widest, done = 0, report_jobs(results)
    reached = endings["victory"] + endings["defeat"]
    last = percent(endings["victory"], reached)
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
        f"{done}% of wins do the job, wanted {LEAST_DONE} or more": done >= LEAST_DONE,
        f"the last job is won by {last}% of the {reached} who reach it, wanted {LEAST_LAST} to {MOST_LAST}": (
            LEAST_LAST <= last <= MOST_LAST
        ),
        "every survivor who went on a job has a deed": not any(
            r.tally["of them with nothing to tell"] for r in results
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
