"""Plays the first fight by keys and draws docs/screenshot.png. It needs the font DejaVu Sans Mono.

Run it with `uv run python docs/take_screenshot.py`.
"""

import asyncio
import os
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from game.content.scenario import load
from game.ui.app import Hairtrigger
from game.ui.fight.gunfire.aim import AimMode
from game.ui.fight.screen import FightScreen
from game.ui.launch import new_fight

SEED, SECOND = 3, 3
COLUMNS, ROWS = 144, 36
WIDTH, HEIGHT = 10, 20
FONTS = {False: ImageFont.truetype("DejaVuSansMono.ttf", 17), True: ImageFont.truetype("DejaVuSansMono-Bold.ttf", 17)}


async def play():
    """The screen's rows at the first aim panel of an automatic weapon, from SECOND on."""
    app = Hairtrigger(lambda: FightScreen(new_fight(load("crossfire"), SEED)), pace=0)
    async with app.run_test(size=(COLUMNS, ROWS)) as pilot:
        screen = app.screen
        while not screen.fight.over:
            await pilot.press("f")
            aiming = isinstance(screen.mode, AimMode)
            if (
                aiming
                and screen.stage.scene.clock.second >= SECOND
                and screen.stage.scene.weapon(screen.fight.actor).burst
            ):
                return screen._compositor.render_strips()
            await pilot.press("f" if aiming else ".")
    raise SystemExit("The fight ended too soon: choose another seed.")


def draw(strips):
    image = Image.new("RGB", (COLUMNS * WIDTH, ROWS * HEIGHT))
    for y, strip in enumerate(strips):
        for x, (char, style) in enumerate((char, segment.style) for segment in strip for char in segment.text):
            cell = Image.new("RGB", (WIDTH, HEIGHT), style.bgcolor.get_truecolor())
            if char != " ":
                ImageDraw.Draw(cell).text((0, 0), char, style.color.get_truecolor(), FONTS[bool(style.bold)])
            image.paste(cell, (x * WIDTH, y * HEIGHT))
    return image


with tempfile.TemporaryDirectory() as os.environ["HAIRTRIGGER_HOME"]:
    draw(asyncio.run(play())).save(Path(__file__).with_name("screenshot.png"), optimize=True)
