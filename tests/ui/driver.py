"""Playing the app with no terminal: `async with playing(...) as player`, in a test marked `@on_screen`."""

import asyncio
from contextlib import asynccontextmanager
from functools import wraps

from rich.cells import cell_len
from textual import events
from textual.keys import _character_to_key

from game.ui.app import Hairtrigger
from game.ui.fight.screen import FightScreen
from game.ui.launch import new_fight
from tests.kit import setup_of


def on_screen(test):
    @wraps(test)
    def run(*args, **kwargs):
        asyncio.run(test(*args, **kwargs))

    return run


class Player:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def screen(self):
        return self.app.screen

    @property
    def fight(self):
        return self.screen.fight

    @property
    def scene(self):
        return self.fight.world.truth

    @property
    def actor(self):
        return self.scene.identity[self.fight.actor].name

    @property
    def lines(self):
        return [strip.text for strip in self.screen._compositor.render_strips()]

    @property
    def text(self):
        return "\n".join(self.lines)

    async def settle(self):
        await self.pilot.pause(0)
        await self.pilot.pause(0)
        while getattr(self.screen, "busy", False):
            assert self.app.fault is None, "a crashed app would be busy for ever"
            await self.pilot.pause(0.001)

    async def finish_work(self):
        """Wait for what goes on in the background, such as an export."""
        await self.app.workers.wait_for_complete()
        await self.settle()

    async def press(self, *keys):
        """Pilot's own `press` waits for the processor to go idle, which is slow."""
        for key in keys:
            single = len(key) == 1
            self.app.post_message(events.Key(_character_to_key(key) if single else key, key if single else None))
            await self.settle()

    async def click_on(self, words):
        y, line = next((y, line) for y, line in enumerate(self.lines) if words in line)
        await self.pilot.click(offset=(cell_len(line[: line.index(words)]), y))
        await self.settle()

    async def click_twice_on(self, words):
        await self.click_on(words)
        await self.click_on(words)

    def _offset(self, cell):
        view = self.screen.map
        return (cell[0] - view.corner[0]) * view.cell_width, cell[1] - view.corner[1]

    async def click(self, cell, button=1):
        await self.pilot.click("#map", self._offset(cell), button=button)
        await self.settle()

    async def hover(self, cell):
        await self.pilot.hover("#map", self._offset(cell))
        await self.settle()

    async def resize(self, width, height):
        await self.pilot.resize_terminal(width, height)
        await self.pilot.pause()


@asynccontextmanager
async def playing(*units, size=(80, 24), seed=1, pace=0, **top):
    """A fight of these units, or with none, the menu."""
    first = (lambda: FightScreen(new_fight(setup_of(*units, **top), seed))) if units else None
    async with Hairtrigger(first, pace=pace).run_test(size=size) as pilot:
        await pilot.pause()
        yield Player(pilot)
