"""The soak: bot fights over every scenario, and random keys, clicks and resizes over every screen.

    python -m tests.bench.soak fights [--shipped 550] [--generated 1200] [--jobs 2]
    python -m tests.bench.soak keys [--inputs 50000] [--seed 0] [--far]

The fights also give each shipped scenario's balance, with a veteran in the player's seat at normal difficulty.
"""

import argparse
import asyncio
import itertools
import os
import random
import tempfile
import time
import traceback
from collections import Counter, defaultdict
from functools import cache
from multiprocessing import Pool
from pathlib import Path

from textual import events
from textual.keys import _character_to_key

from game.campaign import growth, store
from game.campaign.run import CampaignRun
from game.content import generator, scenario, writing
from game.model.events import Balked
from game.record.reader import read
from game.session.fight import Fight
from game.session.trials import interval
from game.session.verify import verify
from game.ui.app import Hairtrigger
from game.ui.campaign import entrance
from game.ui.campaign.levelling import Levelling
from game.ui.fight.screen import FightScreen
from game.ui.toolkit import drumming
from game.ui.toolkit.bindings import KEYS, STEPS
from game.ui.toolkit.menu import Menu
from game.ui.toolkit.panel import Panel
from game.ui.workshop.builder import SquadBuilder, new_squad

FIRST_SEED = 700_000
VERIFY_EVERY = 50
MOST_STEPS_A_TURN = 40
SESSION = 250
"""The inputs given to one run of the app."""
HANG = 60
"""The seconds after which an input that has not been answered counts as a hang."""
PACES = (0, 0.02)
"""No animation, and one so quick that inputs come both during it and after."""
SIZES = ((80, 24), (80, 24), (100, 30), (120, 40), (160, 48), (81, 25), (60, 20))


@cache
def shipped_setup(name):
    return scenario.load(name)


def one_fight(job):
    """Gives what is to be counted of it, and any fault."""
    name, seed = job
    try:
        made = name == "generated"
        setup = (
            scenario.from_text(writing.to_toml(generator.generate(generator.Brief(seed))))
            if made
            else shipped_setup(name)
        )
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "fight.jsonl" if seed % VERIFY_EVERY == 0 else None
            fight, orders = Fight.start(setup, seed, {}, path), 0
            while not fight.over:
                orders = orders + 1 if fight.step().decision else 0
                assert orders < MOST_STEPS_A_TURN, "a turn does not end"
            fight.close()
            assert path is None or verify(read(path).whole()) is None, "the save does not verify"
    except Exception:
        return name, Counter(fights=1, faults=1), f"{name}, seed {seed}:\n{traceback.format_exc()}"
    ended, balked = fight.world.ended, sum(isinstance(event, Balked) for step in fight.steps for event in step.events)
    counts = Counter(fights=1, wins=ended.winner == setup.sides[0], timeouts=ended.reason == "time", balked=balked)
    return name, counts + Counter(verified=path is not None, seconds=fight.world.truth.clock.second), None


def fights(shipped, generated, jobs, only=None):
    runs = dict.fromkeys(only or scenario.shipped(), shipped) | {"generated": generated}
    work = [(name, FIRST_SEED + run) for name, count in runs.items() for run in range(count)]
    counts = defaultdict(Counter)
    print(
        "Scenario        fights  wins    95% sure time-outs  mean s faults",
        flush=True,
    )
    with Pool(jobs) as pool:
        for name, count, fault in pool.imap(one_fight, work, 10):
            counts[name] += count
            if fault:
                print(fault, flush=True)
            if (row := counts[name])["fights"] == runs[name]:
                sure = "{:.0%}-{:.0%}".format(*interval(row["wins"], row["fights"]))
                figures = f"{row['wins'] / row['fights']:6.0%}{sure:>12}{row['timeouts']:10}"
                print(
                    f"{name:<15}{row['fights']:7}{figures}{row['seconds'] / row['fights']:8.0f}{row['faults']:7}",
                    flush=True,
                )
    total = sum(counts.values(), Counter())
    print("{fights} fights: {faults} faults, {balked} refused orders, {verified} saves verified".format_map(total))
    return total["faults"]


def any_input(dice, app):
    """Mostly what the screen offers, so as to get somewhere; the rest is any key or any place."""
    screen, chance = app.screen, dice.random()
    if chance < 0.4:
        offered = [
            action.keys[0] for action in screen.actions() if action.keys and action.name not in ("quit", "theme")
        ]
        return "key", dice.choice(offered or ["escape"])
    if chance < 0.6:
        return "key", dice.choice([*STEPS, "enter", "enter", "tab"])
    if chance < 0.7:
        return "key", dice.choice([*(keys[0] for keys in KEYS.values()), *map(chr, range(33, 127)), "李", "delete"])
    if chance < 0.85:
        spots = [
            (panel.content_region.x + sum(len(span.text) for span in row[:index]), panel.content_region.y + y)
            for panel in screen.query(Panel)
            for y, row in enumerate(panel.rows[: panel.size.height])
            for index, span in enumerate(row)
            if span.action
        ]
        if spots := [spot for spot in spots if app.size.contains_point(spot)]:
            return "click", dice.choice(spots)
    if chance < 0.99:
        return dice.choice(("click", "hover", "right-click")), (
            dice.randrange(app.size.width),
            dice.randrange(app.size.height),
        )
    return "resize", dice.choice(SIZES)


async def give(pilot, kind, what):
    if kind == "key":
        single = len(what) == 1
        pilot.app.post_message(events.Key(_character_to_key(what) if single else what, what if single else None))
    elif kind == "resize":
        await pilot.resize_terminal(*what)
    else:
        press = (events.MouseDown, events.MouseUp, events.Click) if kind != "hover" else ()
        for kind_of_event in (events.MouseMove, *press):
            button = 0 if kind_of_event is events.MouseMove else 3 if kind == "right-click" else 1
            pilot.app.screen._forward_event(kind_of_event(None, *what, 0, 0, button, False, False, False))
    await pilot.pause(0)
    await pilot.pause(0)


def stuck(screen):
    """Whether a fight has stopped with nothing to show, no turn to take, and nothing for Enter to do."""
    if not isinstance(screen, FightScreen) or screen.busy or screen.mode or screen.paused:
        return False
    return all(action.name != "confirm" for action in screen.actions())


def go_far(app, seed):
    """To one of the screens that random inputs seldom find."""
    if seed % 3 == 0:
        app.push_screen(SquadBuilder(new_squad(f"Squad {seed}", random.Random(seed))))
        return
    run = CampaignRun.start(seed)
    if seed % 3 == 1:
        run.campaign.crew[0].experience = growth.experience_for(3)
        app.go_to(hub := entrance.page_for(run))
        app.push_screen(Levelling(hub, run.campaign.crew[0]))
    else:
        store.saved()[0].write_text("damaged")
        app.go_to(entrance.first_page())


async def session(seed, screens, far):
    """One run of the app, from some entry of the menu or a far screen. Gives the inputs that it took."""
    drumming.monotonic = itertools.count(60, 60).__next__  # No Enter is taken for a stray one.
    dice, given = random.Random(seed), []
    app = Hairtrigger(pace=dice.choice(PACES))
    try:
        async with app.run_test(size=dice.choice(SIZES[:-1])) as pilot:
            await pilot.pause()
            opening = [("key", "down")] * (seed % (len(app.screen.items) - 1)) + [("key", "enter")]
            opening += [("key", "down")] * dice.randrange(16) * (seed % 2) + [("key", "enter")]
            if far:
                opening = []
                go_far(app, seed)
                await pilot.pause()
            while len(given) < SESSION and app.is_running and app.return_code is None:
                cramped = app.screen.cramped and dice.random() < 0.5
                given.append(opening.pop(0) if opening else ("resize", SIZES[0]) if cramped else any_input(dice, app))
                screens[type(app.screen).__name__] += 1
                if isinstance(app.screen, Menu) and not opening and len(given) > 40:
                    break
                await asyncio.wait_for(give(pilot, *given[-1]), HANG)
                assert not (app.is_running and app.screen.is_mounted and stuck(app.screen)), "the fight is stuck"
    except Exception as error:
        fault = "".join(traceback.format_exception(app.fault or error)[-6:])
        print(f"Session {seed}, after {given[-6:]}:\n{fault}", flush=True)
        screens["faults"] += 1
    return len(given)


def keys(inputs, seed, far):
    """Each ten sessions share a data folder, so that there are saves and campaigns to come back to."""
    screens, given, began = Counter(), 0, time.monotonic()
    while given < inputs:
        with tempfile.TemporaryDirectory() as home:
            os.environ["HAIRTRIGGER_HOME"] = home
            for _ in range(10):
                given, seed = given + asyncio.run(session(seed, screens, far)), seed + 1
    faults = screens.pop("faults", 0)
    print(f"{given} inputs in {time.monotonic() - began:.0f} s: {faults} faults")
    print(", ".join(f"{name} {count}" for name, count in screens.most_common()))
    return faults


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=("fights", "keys"))
    for name, default in {
        "shipped": 550,
        "generated": 1200,
        "jobs": os.cpu_count(),
        "inputs": 50_000,
        "seed": 0,
    }.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    parser.add_argument("--only", nargs="+", metavar="SCENARIO")
    parser.add_argument("--far", action="store_true", help="start on the screens that are seldom found")
    flags = parser.parse_args()
    faults = (
        keys(flags.inputs, flags.seed, flags.far)
        if flags.what == "keys"
        else fights(flags.shipped, flags.generated, flags.jobs, flags.only)
    )
    raise SystemExit(bool(faults))


if __name__ == "__main__":
    main()
