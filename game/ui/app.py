"""The application: themes, signals, and the way from one screen to another."""

import asyncio
import os
import signal
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakSet

from textual.binding import Binding
from textual.filter import LineFilter
from textual.screen import Screen
from textual.theme import Theme

from game.model.errors import BadInput
from game.model.log import Header, Step
from game.model.ruleset import STANDARD, Ruleset
from game.model.setup import Setup
from game.session.fight import Fight
from game.ui.fight.screen import FightScreen
from game.ui.launch import new_fight, new_table, page_for
from game.ui.settings import PACES, Settings
from game.ui.toolkit import bindings, layout
from game.ui.toolkit.dialogs import Reader
from game.ui.toolkit.escape import read_pairs_as_two_keys
from game.ui.toolkit.host import Host
from game.ui.toolkit.keys import Action
from game.ui.toolkit.page import Page
from game.ui.toolkit.palette import Palette, palettes
from game.ui.toolkit.plain import NoControls, PlainText

if TYPE_CHECKING:
    from game.campaign.run import CampaignRun

_PLAIN, _NO_CONTROLS = PlainText(), NoControls()
HUNG_UP = 129
"""The exit status for SIGHUP, which Windows has no name for."""


def _theme(palette: Palette) -> Theme:
    """The same colours for Textual's own widgets and the style sheet."""
    colours = palette.hex
    return Theme(
        name=palette.name,
        dark=palette.dark,
        primary=colours["friend"],
        secondary=colours["wall"],
        accent=colours["accent"],
        foreground=colours["text"],
        background=colours["ground"],
        surface=colours["panel"],
        panel=colours["raised"],
        success=colours["good"],
        warning=colours["accent"],
        error=colours["foe"],
        variables={"dim": colours["dim"]},
    )


def _menu(chosen: str = "") -> Page:
    from game.ui.menus import first_menu
    from game.ui.toolkit.menu import Menu

    return Menu(first_menu, chosen)


class Hairtrigger(Host, inherit_bindings=False):
    CSS_PATH = "game.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS = [Binding("ctrl+q", "quit", priority=True), Binding("ctrl+c", "copy_or_quit", priority=True)]

    def __init__(
        self,
        first: Callable[[], Page] | None = None,
        pace: float | None = None,
        once_open: Callable[[], None] | None = None,
    ) -> None:
        """`first` makes the opening screen, if that is not the menu, and `once_open` is called when that has been
        painted. `pace` overrides the setting for animation."""
        self.settings = Settings.load()
        super().__init__()
        self._pace, self._once_open = pace, once_open
        self.fault: Exception | None = None
        self.last_key = ""
        self.typed = deque()
        self.lost: list[str] = []
        """What was still not saved when the game ended, for the command to report."""
        self._left: WeakSet[Page] = WeakSet()
        self._first = first or _menu
        self._palettes = palettes(sixteen=self.console.color_system in ("standard", "windows"))
        for palette in self._palettes.values():
            self.register_theme(_theme(palette))
        self.theme = self._styled = self.settings.theme
        self.stylesheet.set_variables(self.get_css_variables())
        bindings.move(self.settings.keys)
        read_pairs_as_two_keys()

    @property
    def palette(self) -> Palette:
        return self._palettes[self.settings.theme]

    @property
    def full_colour(self) -> bool:
        """Whether the terminal can show a soft tint."""
        return self.is_headless or (self.console.color_system == "truecolor" and not self.no_color)

    @property
    def pace(self) -> float:
        """What the animation's pauses are multiplied by; 0 turns it off."""
        return PACES[self.settings.animation] if self._pace is None else self._pace

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), _NO_CONTROLS, *[_PLAIN] * (self.settings.theme == "plain")]

    def refresh_css(self, animate: bool = True) -> None:
        """Textual also asks for this as it starts, and would parse every style sheet a second time."""
        if self._styled != self.theme:
            self._styled = self.theme
            super().refresh_css(animate)

    def on_mount(self) -> None:
        # By default these signals end the process at once, and leave the terminal raw.
        for name in ("SIGHUP", "SIGTERM", "SIGINT"):
            with suppress(AttributeError, NotImplementedError, RuntimeError):  # Windows, or not the main thread
                number = getattr(signal, name)
                asyncio.get_running_loop().add_signal_handler(number, self.exit, None, 128 + number)
        if not self.is_headless:
            self.set_interval(0.5, self._check_terminal)
        self.call_later(self._open)

    def _open(self) -> None:
        """Open the first screen.

        This waits until Textual has started, because it drops anything that is painted before then.
        """
        page = self._first()
        self.push_screen(page)
        if self._once_open:
            page.call_after_refresh(self._once_open)
        if self.settings.trouble:
            self.complain(self.settings.trouble, "The settings have a mistake")

    def _check_terminal(self) -> None:
        """A terminal can close with no SIGHUP, and Textual would then read its end for ever."""
        if not os.isatty(0):
            self.exit(None, HUNG_UP)

    def _handle_exception(self, error: Exception) -> None:
        """Keep a fault for the command to report, in place of Textual's traceback."""
        self.fault = self.fault or error
        super()._handle_exception(error)

    def _print_error_renderables(self) -> None:
        self._exit_renderables.clear()

    @property
    def rules_in_force(self) -> Ruleset:
        owned = (page.own_rules() for page in reversed(self.screen_stack) if isinstance(page, Page))
        return next(filter(None, owned), STANDARD)

    def common_actions(self) -> list[Action]:
        return [
            Action("theme", "Next theme", lambda: self.change_setting("theme")),
            Action("rules", "The rulebook", self._show_rules),
            Action("help", "Help", self.explain, brief="help"),
        ]

    def _show_rules(self) -> None:
        from game.ui.teaching.book import show_rules

        show_rules(self, self.rules_in_force)

    def explain(self) -> None:
        """Help for the screen on top."""
        from game.ui.fight.help import show_help
        from game.ui.toolkit.guide import Guide

        if isinstance(page := self.screen, Page) and (about := page.about()):
            self.push_screen(Guide(page, about))
        else:
            show_help(self)

    def change_setting(self, name: str, by: int = 1) -> None:
        self.settings.cycle(name, by)
        self.keep_settings()

    def keep_settings(self) -> None:
        """Put the settings to work, and write them down."""
        self.theme = self.settings.theme
        bindings.move(self.settings.keys)
        for screen in self.screen_stack:
            screen.query("*").refresh()
        if trouble := self.settings.save():
            self.complain(trouble, "This lasts only until you quit")

    def leave(self, then: Callable[[], object]) -> None:
        """Have every open screen save and let go of its files, and go on. If a save fails, ask first."""
        pages = [page for page in self.screen_stack if isinstance(page, Page) and page not in self._left]

        def go() -> None:
            self._left.update(pages)
            for page in pages:
                page.let_go()
            then()

        if reasons := [reason for page in pages if (reason := page.save())]:
            from game.ui.unsaved import Unsaved

            self.push_screen(Unsaved(reasons[0], partial(self.leave, then), go))
        else:
            go()

    def quit(self) -> None:
        """Quit, asking first if work is unsaved. If that question is already on screen, quit at once."""
        from game.ui.unsaved import Unsaved

        if isinstance(self.screen, Unsaved):
            self.exit()
        else:
            self.leave(self.exit)

    async def action_quit(self) -> None:
        self.quit()

    def action_copy_or_quit(self) -> None:
        if isinstance(page := self.screen, Page) and page.field and page.field.display and page.field.selected_text:
            page.field.action_copy()
        else:
            self.quit()

    def go_to(self, page: Screen[None]) -> None:
        """Leave every open screen for this one."""
        self.leave(partial(self._switch_to, page))

    def _switch_to(self, page: Screen[None]) -> None:
        while len(self.screen_stack) > 2:
            self.pop_screen()
        self.switch_screen(page)

    def to_menu(self, chosen: str = "") -> None:
        self.go_to(_menu(chosen))

    # These screens are imported when they are wanted, so that the first menu comes up quickly.

    def to_lessons(self, chosen: str = "") -> None:
        from game.ui.teaching.school import School

        self.go_to(School(chosen))

    def to_campaign(self, run: "CampaignRun") -> None:
        from game.ui.campaign import entrance

        self.go_to(entrance.page_for(run))

    def choose_campaign(self) -> None:
        from game.ui.campaign import entrance

        entrance.choose_campaign(self)

    def referee(self, setup: Setup) -> None:
        self.go_to(page_for(new_table(setup)))

    def play(self, setup: Setup, seed: int | None = None) -> None:
        self.go_to(FightScreen(new_fight(setup, seed, self.settings.difficulty)))

    def resume(self, path: Path) -> None:
        self.go_to(page_for(Fight.resume(path)))

    def watch_fight(self, header: Header, steps: Sequence[Step]) -> None:
        from game.ui.replay.screen import ReplayScreen

        self.go_to(ReplayScreen(header, steps))

    def watch_file(self, path: Path) -> None:
        from game.ui.replay.screen import ReplayScreen

        self.go_to(ReplayScreen.of_file(path))

    def complain(self, error: BadInput | str, title: str = "That cannot be done") -> None:
        self.push_screen(Reader(title, lambda width: layout.prose(str(error), width)))
