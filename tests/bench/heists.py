"""How generated jobs go for a crew that is treated as a player's: `uv run python -m tests.bench.heists`."""

import argparse
import sys
import time
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import mean
from typing import NamedTuple

from game.ai.roster import DEFAULT_BOT
from game.content.generator import HEISTS, MISSIONS, SITES, Brief, generate
from game.content.scenario import from_text
from game.content.writing import to_toml
from game.model.events import Alerted
from game.session.fight import Fight


class Heist(NamedTuple):
    brief: Brief
    won: bool
    reason: str
    alarm: bool
    """Whether it was raised at any time, even if it was silenced later."""
    loot: int
    seconds: int
    cpu: float

    @property
    def mission(self):
        return self.brief.choice("mission", MISSIONS)

    @property
    def drives(self):
        return self.brief.has_getaway or self.mission == "chase"


def play(bot, mission, seed):
    began, brief = time.process_time(), Brief(seed, mission=mission)
    setup = from_text(to_toml(generate(brief)), f"seed {seed}")
    crew = setup.sides[0]
    fight = Fight.start(setup, seed, dict.fromkeys(setup.sides, DEFAULT_BOT) | {crew: bot}, None, as_player=(crew,))
    fight.run()
    events = (event for step in fight.steps for event in step.events)
    alarm = any(isinstance(event, Alerted) and event.level == "alarm" and event.side != crew for event in events)
    ended, second = fight.world.ended, fight.world.truth.clock.second
    return Heist(brief, ended.winner == crew, ended.reason, alarm, ended.loot, second, time.process_time() - began)


def share(jobs, test):
    return sum(map(test, jobs)) / max(1, len(jobs))


def won(jobs):
    return share(jobs, lambda job: job.won)


def late(jobs):
    return share(jobs, lambda job: job.reason == "time")


def quiet(jobs):
    """Of the wins. A hold-out or a chase has no alarm to keep down, and never counts as quiet."""
    return share(
        [job for job in jobs if job.won], lambda job: not job.alarm and job.mission not in ("hold out", "chase")
    )


def tabulate(elite, reflex):
    kinds = {
        "mission": lambda job: job.mission,
        "ending": lambda job: "by car" if job.drives else "heist on foot" if job.mission in HEISTS else "in place",
        "site": lambda job: job.brief.choice("site", SITES),
        "twist": lambda job: job.brief.chosen_twist,
    }
    for title, kind in kinds.items():
        print(f"\n{title:16} jobs   won quiet  late  secs   cpu | reflex won  late")
        groups = defaultdict(lambda: ([], []))
        for index, jobs in enumerate((elite, reflex)):
            for job in jobs:
                groups[kind(job)][index].append(job)
        for name, (ours, theirs) in sorted(groups.items()):
            cost = f"{mean(job.seconds for job in ours):5.0f} {mean(job.cpu for job in ours):5.2f}"
            rates = f"{won(ours):5.0%} {quiet(ours):5.0%} {late(ours):5.0%}"
            print(f"{name:16} {len(ours):4} {rates} {cost} | {won(theirs):10.0%} {late(theirs):5.0%}")


def judge(elite, reflex):
    wins = [job for job in elite if job.won]
    done, gap = share(wins, lambda job: job.reason == "objective"), won(elite) - won(reflex)
    figures = [
        ("won by elite", won(elite), "50% to 80%", 0.5 <= won(elite) <= 0.8),
        ("wins that do the job", done, "90% or more", done >= 0.9),
        ("wins with no alarm", quiet(elite), "15% to 70%", 0.15 <= quiet(elite) <= 0.7),
        ("out of time", late(elite), "under 2%", late(elite) < 0.02),
        *[("reflex wins fewer by", gap, "35% or more", gap >= 0.35)] * bool(reflex),
    ]
    print(f"\n{len(elite)} jobs, {mean(job.cpu for job in elite):.2f} s of processor time each")
    for name, figure, wanted, met in figures:
        print(f"{name:22} {figure:6.1%}  wanted {wanted}{'' if met else '  MISSED'}")
    print(f"wins with loot: {share(wins, lambda job: job.loot > 0):.0%}")
    for bot, jobs in (("elite", elite), ("reflex", reflex)):
        print(f"{bot} lost by:", dict(Counter(job.reason for job in jobs if not job.won)))
        print(f"{bot} ran out of time in:", [job.brief.seed for job in jobs if job.reason == "time"])
    return all(met for *_, met in figures)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs-count", type=int, default=500)
    parser.add_argument("--seed", type=int, default=0, help="of the first job")
    parser.add_argument("--workers", type=int)
    parser.add_argument("--mission", choices=MISSIONS)
    parser.add_argument("--no-reflex", action="store_true")
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + options.jobs_count)
    with ProcessPoolExecutor(options.workers) as pool:
        elite = list(pool.map(partial(play, "elite", options.mission), seeds))
        reflex = [] if options.no_reflex else list(pool.map(partial(play, "reflex", options.mission), seeds))
    tabulate(elite, reflex)
    sys.exit(not judge(elite, reflex))


if __name__ == "__main__":
    main()
