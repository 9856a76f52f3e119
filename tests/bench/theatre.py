"""The theatre's speed and a save's size: `uv run python -m tests.bench.theatre [FILE]`.

The long fight takes a minute or two to record. Name a FILE to keep it in, and later runs use it again.
"""

import asyncio
import os
import random
import sys
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

from msgspec.structs import replace

from game.model.components import LOCATIONS, Body, Track
from game.record.folder import shipped_saves
from game.record.reader import read
from game.session.fight import Fight
from tests.kit import crew, foe, setup_of
from tests.terminal import Terminal

SIZE = (120, 40)
SECONDS, A_SIDE = 600, 10
ROUNDS, SEEKS = 3, 100


def record_long_fight(path):
    """Veterans who move, fire and wound each other all through: light pistols, and 1,000 boxes everywhere."""
    ground = " ".join("".join("=" if x in (20, 39) and y % 3 else "." for x in range(60)) for y in range(40))
    gear = {"weapon": {"skill": "pistol", "damage": "d3", "range": 25}, "armour": "Kevlar vest"}
    units = [
        side(f"{side.__name__} {number}", (x, 2 + 4 * number), **gear)
        for side, x in ((crew, 19), (foe, 40))
        for number in range(A_SIDE)
    ]
    setup = setup_of(*units, map=ground, seconds=SECONDS, rules={"morale": {"overrun": False}})  # So no one breaks.
    body = Body(Track(1000), (Track(1000),) * len(LOCATIONS))
    recruits = (
        replace(recruit, parts=tuple(body if isinstance(part, Body) else part for part in recruit.parts))
        for recruit in setup.recruits
    )
    fight = Fight.start(replace(setup, recruits=tuple(recruits)), 1, {}, path)
    fight.run()
    fight.close()
    assert fight.world.truth.clock.second == SECONDS, "the long fight ended early"


def launch_ms(home, sign, *arguments):
    """From starting the process to the first frame that holds `sign`."""
    env = {"HAIRTRIGGER_HOME": home, "PYTHONPYCACHEPREFIX": f"{home}/cache", "PYTHONDONTWRITEBYTECODE": ""}
    began = time.perf_counter()
    with Terminal(sys.executable, "-m", "game", *arguments, size=SIZE, env=env) as terminal:
        terminal.until(lambda: sign.encode() in terminal.output)
        return (time.perf_counter() - began) * 1000


def launches(path, home):
    runs = [
        (launch_ms(home, "║", "replay", str(path)), launch_ms(home, "━", "play", "crossfire", "--seed", "1"))
        for _ in range(1 + ROUNDS)
    ]
    return [min(times) for times in zip(*runs[1:], strict=True)]


def painted_ms(screen, change):
    """The processor time of a change, and of painting all that it dirties, as far as the bytes for the terminal."""
    began = time.process_time()
    change()
    compositor = screen._compositor
    compositor.update_widgets({widget for widget in screen.query("*") if widget._repaint_regions})
    if update := compositor.render_update():
        update.render_segments(screen.app.console)
    return (time.process_time() - began) * 1000


async def seeks(path):
    from game.ui.app import Hairtrigger
    from game.ui.replay.screen import ReplayScreen

    async with Hairtrigger(lambda: ReplayScreen.of_file(path), pace=0).run_test(size=SIZE) as pilot:
        began = time.process_time()
        screen, dice, rows = pilot.app.screen, random.Random(1), []
        screen.reel.finish()
        indexed = (time.process_time() - began) * 1000
        for view in ("all", "a side's"):
            await pilot.pause()
            repaint, seek, back = [], [], []
            for _ in range(SEEKS):
                stop = dice.randrange(len(screen.reel.stops))
                seek.append(painted_ms(screen, lambda stop=stop: screen.click(f"stop:{stop}")))
                back.append(painted_ms(screen, lambda: screen.press("left")))
                repaint.append(painted_ms(screen, screen.map.refresh))
            for name, times in (("A seek anywhere", seek), ("A step back", back)):
                rows.append((f"{name}, {view} view", median(times), median(repaint), 3))
                rows.append(("  the slowest in 20", quantiles(times, n=20)[-1], median(repaint), 3))
            screen.press("v")
        return rows, indexed


async def browser_ms(home, saves):
    from game.ui.app import Hairtrigger
    from game.ui.replay.browser import Browser

    os.environ["HAIRTRIGGER_HOME"] = f"{home}/{saves}"
    folder, sample, times = Path(home, str(saves), "saves"), shipped_saves()[0].read_bytes(), []
    folder.mkdir(parents=True)
    for number in range(saves):
        (folder / f"fight {number}.jsonl").write_bytes(sample)
    async with Hairtrigger(pace=0).run_test(size=SIZE) as pilot:
        for _ in range(ROUNDS):
            await pilot.pause()
            began = time.process_time()
            await pilot.app.push_screen(screen := Browser())
            while not any("fight " in strip.text for strip in screen._compositor.render_strips()):
                await pilot.pause(0)
            times.append((time.process_time() - began) * 1000)
            await pilot.app.pop_screen()
    return min(times)


def main(kept=None):
    with tempfile.TemporaryDirectory() as home:
        os.environ["HAIRTRIGGER_HOME"] = home
        path = Path(kept or f"{home}/long.jsonl")
        if not path.exists():
            record_long_fight(path)
        save = read(path).whole()
        scene = save.world.truth
        print(f"{scene.clock.second} s, {len(scene.body)} fighters, {len(scene.out)} out, {len(save.steps)} steps")
        print(f"The file is {path.stat().st_size / 1e6:.1f} MB; the target is under 10.")
        del save, scene
        rows, indexed = asyncio.run(seeks(path))
        rows.append(("Opening it, against a new fight", *launches(path, home), 2))
        rows.append(("Browser, 1,000 saves against 10", *(asyncio.run(browser_ms(home, n)) for n in (1000, 10)), 3))
    print(f"The rest of it is read in {indexed:.0f} ms, behind the open screen.")
    print(f"{'':36}{'ms':>8}{'against':>9}{'ratio':>7}{'target':>8}")
    for name, cost, yardstick, target in rows:
        print(f"{name:36}{cost:8.1f}{yardstick:9.1f}{cost / yardstick:7.2f}{target:8}")


if __name__ == "__main__":
    main(*sys.argv[1:])
