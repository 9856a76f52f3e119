"""Random keys, clicks and resizes over every screen."""

import asyncio
import itertools
import os
import random
import tempfile
import time
import traceback
from collections import Counter

from textual import events
from textual.keys import _character_to_key

from game.campaign import growth, store
from game.campaign.run import CampaignRun
from game.ui.app import Hairtrigger
from game.ui.campaign import entrance
from game.ui.campaign.levelling import Levelling
from game.ui.fight.screen import FightScreen
from game.ui.toolkit import drumming
from game.ui.toolkit.bindings import KEYS, STEPS
from game.ui.toolkit.menu import Menu
from game.ui.toolkit.panel import Panel
from game.ui.workshop.builder import SquadBuilder, new_squad

SESSION = 250
"""The inputs given to one run of the app."""
HANG = 60
"""The seconds after which an input that has not been answered counts as a hang."""
PACES = (0, 0.02)
"""No animation, and one so quick that inputs come both during it and after."""
SIZES = ((80, 24), (80, 24), (100, 30), (120, 40), (160, 48), (81, 25), (60, 20))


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
    screens, given, began = Counter(), 0, time.process_time()
    while given < inputs:
        with tempfile.TemporaryDirectory() as home:
            os.environ["HAIRTRIGGER_HOME"] = home
            for _ in range(10):
                given, seed = given + asyncio.run(session(seed, screens, far)), seed + 1
    faults = screens.pop("faults", 0)
    print(f"{given} inputs in {time.process_time() - began:.0f} s of processor time: {faults} faults")
    print(", ".join(f"{name} {count}" for name, count in screens.most_common()))
    return faults
