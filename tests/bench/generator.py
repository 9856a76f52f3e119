"""The figures for generating and importing, on Linux: `uv run python -m tests.bench.generator [--seeds N]`."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

from game.content.generator import DIFFICULTIES, FACTIONS, MISSIONS, SITES, Brief, generate
from game.content.scenario import from_text
from game.content.writing import to_toml
from game.session.trials import Trial
from tests.content.generator.checks import unreachable
from tests.content.generator.likeness import cornered, shares, slid, walls
from tests.terminal import Terminal

PICTURE_MB = 80
PEAK = "import resource, sys; from game.cli.making import import_map; import_map(sys.argv[1:], standalone_mode=False); "
PEAK += "print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)"


class Outcome(NamedTuple):
    brief: Brief
    reachable: bool
    won: bool
    timed_out: bool
    seconds: int


def trial(difficulty, mission, seed):
    brief = Brief(seed, mission=mission, difficulty=difficulty)
    setup = from_text(to_toml(generate(brief)), f"seed {seed}")
    result = Trial(setup, dict.fromkeys(setup.sides, "veteran")).run(seed)
    return Outcome(brief, not unreachable(setup), result.winner == setup.sides[0], result.timed_out, result.seconds)


def line(name, trials):
    won, late = mean(each.won for each in trials), mean(each.timed_out for each in trials)
    seconds = mean(each.seconds for each in trials)
    print(f"{name:22} {len(trials):4} fights  won {won:4.0%}  timed out {late:5.1%}  {seconds:3.0f} s")


def fights(options):
    with ProcessPoolExecutor(options.jobs) as pool:
        seeds = range(options.first, options.first + options.seeds)
        trials = list(pool.map(partial(trial, options.difficulty, options.mission), seeds))
    for what, choices in (("mission", MISSIONS), ("site", SITES), ("faction", FACTIONS), ("twist", None)):
        groups = defaultdict(list)
        for each in trials:
            groups[each.brief.choice(what, choices) if choices else each.brief.chosen_twist].append(each)
        for name in sorted(groups):
            line(name, groups[name])
        print()
    line("all", trials)
    print("wanted: won 35% to 75% at normal, timed out under 2%")
    print(f"valid, with everything reachable: {sum(each.reachable for each in trials)} of {len(trials)}")
    print("timed out:", [each.brief.seed for each in trials if each.timed_out])


def twins(sets):
    """The share of a plan's walls that its nearest twin has, in sets of eight seeds of one site."""
    found = {cornered: [], slid: []}
    for site in SITES:
        plans = [walls(generate(Brief(seed, site, "extraction"))["map"]) for seed in range(8 * sets)]
        for common, figures in found.items():
            figures += [
                share for first in range(0, len(plans), 8) for share in shares(plans[first : first + 8], common)
            ]
        own = found[cornered][-len(plans) :]
        print(f"{site:22} walls shared {min(own):4.0%} to {max(own):4.0%}, mean {mean(own):4.0%}")
    for common, figures in found.items():
        over = sum(share >= 0.4 for share in figures)
        spread = f"{min(figures):.0%} to {max(figures):.0%}, mean {mean(figures):.0%}"
        print(f"{common.__name__}: {spread}; {over} of {len(figures)} plans at 40% or more")
    print("wanted: under 40%, cornered")


def launch_seconds():
    """The time to the first frame of the first fight."""
    began = time.perf_counter()
    with Terminal(sys.executable, "-m", "game", "play", "crossfire", size=(120, 40)) as terminal:
        terminal.until(lambda: b"Vesper" in terminal.output)
        return time.perf_counter() - began


def generating_seconds(seed):
    began = time.perf_counter()
    to_toml(generate(Brief(seed)))
    return time.perf_counter() - began


def speed():
    launch, costs = min(launch_seconds() for _ in range(3)), [generating_seconds(seed) for seed in range(60)]
    print(
        f"generating / launch: median {median(costs) / launch:.2f}, worst {max(costs) / launch:.2f} (wanted: under 1)"
    )


def memory(folder):
    path, square = folder / "big.dd2vtt", [{"x": x, "y": y} for x, y in ((2, 2), (9, 2), (9, 9), (2, 9))]
    plan = {"resolution": {"map_size": {"x": 60, "y": 40}}, "line_of_sight": [square]}
    with path.open("w") as file:
        file.write(json.dumps(plan)[:-1] + ', "image": "')
        file.writelines("A" * 2**20 for _ in range(PICTURE_MB))
        file.write('"}')
    printed = subprocess.check_output([sys.executable, "-c", PEAK, path, "-o", folder / "big.toml"], text=True)
    ratio = int(printed.split()[-1]) * 1024 / path.stat().st_size
    print(f"peak memory / size, importing {PICTURE_MB} MB: {ratio:.2f} (wanted: under 4)")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=500, help="0 measures no fights")
    parser.add_argument("--sets", type=int, default=4, help="the sets of eight plans of each site to compare")
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--mission", choices=MISSIONS)
    parser.add_argument("--difficulty", choices=DIFFICULTIES, default="normal")
    options = parser.parse_args()
    if options.seeds:
        fights(options)
    if options.sets:
        twins(options.sets)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["HAIRTRIGGER_HOME"] = folder
        memory(Path(folder))
        speed()


if __name__ == "__main__":
    main()
