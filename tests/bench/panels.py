"""Every mode's panel at every prompt of whole fights, and then the viewer at every moment and in every view.

    python -m tests.bench.panels [--fights 32] [--seed 0] [--jobs N]

Random keys seldom get far into a fight. Here a bot gives most of the player's orders, and the rest are random.
"""

import argparse
import asyncio
import os
import random
import tempfile
import traceback
from collections import Counter
from multiprocessing import Pool

from game.analysis.threat import known_enemies
from game.content import generator, scenario, writing
from game.ui.app import Hairtrigger
from game.ui.fight.modes.base import CursorMode
from game.ui.fight.screen import FightScreen
from game.ui.fight.space.go import GoMode
from game.ui.launch import new_fight
from game.ui.replay.screen import ReplayScreen
from tests.monkey import any_order
from tests.ui.driver import Player

OPENERS = ("fire", "spray", "go", "look", "grenade", "cast")
MOST_PROMPTS = 120
RANDOM_ORDERS = 0.2


def setup_for(seed):
    """The shipped scenarios in turn, and a generated one after each."""
    if seed % 2:
        return scenario.from_text(writing.to_toml(generator.generate(generator.Brief(seed))))
    names = list(scenario.shipped())
    return scenario.load(names[seed // 2 % len(names)])


def look_about(screen, dice):
    """Point the mode at each next choice, and at cells round everyone known of. Gives no order."""
    mode = screen.mode
    harmless = ("next", "mode", "longer", *["fire"] * isinstance(mode, GoMode))
    for action in mode.actions():
        if action.name in harmless and not action.refusal and screen.mode is mode:
            action.run()
            screen.redraw()
    for x, y in dice.choices([mode.here, *known_enemies(mode.view).values()], k=3):
        if (cell := (x + dice.randint(-3, 3), y + dice.randint(-3, 3))) in mode.view.ground:
            (mode.point_at if isinstance(mode, CursorMode) else mode.hover)(cell)
            screen.redraw()


async def sweep(seed, counts):
    dice, fight = random.Random(seed), new_fight(setup_for(seed), seed)
    async with Hairtrigger(lambda: FightScreen(fight), pace=0).run_test(size=(80, 24)) as pilot:
        player, screen = Player(pilot), pilot.app.screen
        await player.settle()
        while not fight.over and counts["prompts"] < MOST_PROMPTS:
            counts["prompts"] += 1
            for name in (None, *OPENERS):
                screen.command()
                opening, steps = screen.mode, len(fight.steps)
                for action in screen.actions():
                    if action.name == name and not action.refusal:
                        action.run()
                        break
                if len(fight.steps) == steps and (name is None or screen.mode is not opening):
                    counts[type(screen.mode).__name__] += 1
                    look_about(screen, dice)
                await player.settle()
                if fight.over:
                    break
            else:
                wild = dice.random() < RANDOM_ORDERS
                screen.give(any_order(dice, fight.view, fight.actor) if wild else fight.advice().order)
                await player.settle()
        if not fight.over:
            await player.press("B")
        pilot.app.go_to(viewer := ReplayScreen.of_file(fight.writer.path))
        await pilot.pause()
        viewer.reel.finish()
        for _ in range(len(fight.header.setup.sides) + 1):
            for stop in range(len(viewer.reel.stops)):
                viewer.click(f"stop:{stop}")
                counts["moments"] += 1
            viewer.press("v")


def one_fight(seed):
    counts = Counter(fights=1)
    with tempfile.TemporaryDirectory() as os.environ["HAIRTRIGGER_HOME"]:
        try:
            asyncio.run(sweep(seed, counts))
        except Exception:
            print(f"Seed {seed}:\n{traceback.format_exc(-6)}", flush=True)
            counts["faults"] += 1
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name, default in {"fights": 32, "seed": 0, "jobs": os.cpu_count()}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    flags = parser.parse_args()
    with Pool(flags.jobs) as pool:
        total = sum(pool.imap_unordered(one_fight, range(flags.seed, flags.seed + flags.fights)), Counter())
    faults = total.pop("faults", 0)
    print(f"{faults} faults in " + ", ".join(f"{count} {name}" for name, count in total.most_common()))
    raise SystemExit(bool(faults))


if __name__ == "__main__":
    main()
