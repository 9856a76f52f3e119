"""The application: themes, signals, and the way from one screen to another."""

import asyncio
import signal
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from textual.app import App
from textual.binding import Binding

from game.fight import Fight
from game.model.errors import BadInput
from game.model.log import Header, Step
from game.model.setup import Setup
from game.record.reader import read
from game.ui import layout
from game.ui.dialogs import Reader
from game.ui.fight_screen import FightScreen
from game.ui.help import show_help, show_rules
from game.ui.keys import Action
from game.ui.launch import new_fight
from game.ui.menu import Menu
from game.ui.page import Page
from game.ui.palette import palettes
from game.ui.replay_screen import ReplayScreen
from game.ui.settings import Settings


class Hairtrigger(App[None], inherit_bindings=False):
    CSS_PATH = "game.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS = [Binding("ctrl+c,ctrl+q", "quit", priority=True)]

    def __init__(self, first: Callable[[], Page] | None = None, pace: float = 1.0) -> None:
        """`first` makes the opening screen, if that is not the menu. `pace` scales the animation; 0 turns it off."""
        super().__init__()
        self.pace = pace
        self.settings = Settings.load()
        self.fault: Exception | None = None
        self._first = first or Menu
        for palette in palettes().values():
            self.register_theme(palette.theme())
        self.palette = palettes().get(self.settings.theme) or next(iter(palettes().values()))
        self.theme = self.palette.name

    def on_mount(self) -> None:
        # By default these signals end the process at once, and leave the terminal raw.
        for name in ("SIGHUP", "SIGTERM", "SIGINT"):
            with suppress(AttributeError, NotImplementedError, RuntimeError):  # Windows, or not the main thread
                number = getattr(signal, name)
                asyncio.get_running_loop().add_signal_handler(number, self.exit, None, 128 + number)
        self.push_screen(self._first())

    def _handle_exception(self, error: Exception) -> None:
        """Keep a fault for the command to report, in place of Textual's traceback."""
        self.fault = self.fault or error
        super()._handle_exception(error)

    def _print_error_renderables(self) -> None:
        self._exit_renderables.clear()

    def common_actions(self) -> list[Action]:
        return [
            Action("theme", "Next theme", self.next_theme),
            Action("rules", "The rulebook", lambda: show_rules(self)),
            Action("help", "Help", lambda: show_help(self), brief="help"),
        ]

    def next_theme(self) -> None:
        names = list(palettes())
        self.palette = palettes()[names[(names.index(self.palette.name) + 1) % len(names)]]
        self.theme = self.settings.theme = self.palette.name
        self.settings.save()
        for screen in self.screen_stack:
            screen.query("*").refresh()

    def go_to(self, page: Page) -> None:
        """Leave every open screen for this one."""
        while len(self.screen_stack) > 2:
            self.pop_screen()
        self.switch_screen(page)

    def to_menu(self) -> None:
        self.go_to(Menu())

    def play(self, setup: Setup) -> None:
        self.go_to(FightScreen(new_fight(setup)))

    def resume(self, path: Path) -> None:
        self.go_to(FightScreen(Fight.resume(path)))

    def watch_fight(self, header: Header, steps: Sequence[Step], notice: str | None = None) -> None:
        self.go_to(ReplayScreen(header, steps, notice))

    def watch_file(self, path: Path) -> None:
        save = read(path)
        self.watch_fight(save.header, save.steps, save.damage or save.notice)

    def complain(self, error: BadInput) -> None:
        self.push_screen(Reader("That cannot be opened", lambda width: layout.prose(str(error), width)))
