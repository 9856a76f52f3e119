"""The ways to the referee's table, and on from it."""

import secrets
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.content import scenario
from game.content.blurb import blurb
from game.fight import Fight
from game.model.errors import BadInput
from game.model.log import PLAYER
from game.model.setup import Setup
from game.record import folder
from game.ui.debrief import Debrief
from game.ui.fight_screen import FightScreen
from game.ui.keys import Action
from game.ui.menu import Item, Menu
from game.ui.menus import first_menu
from game.ui.referee.screen import RefereeScreen

if TYPE_CHECKING:
    from game.ui.app import Hairtrigger


def new_table(setup: Setup, seed: int | None = None) -> Fight:
    """The table commands every side, and the fight is saved in the player's folder."""
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    return Fight.start(setup, seed, dict.fromkeys(setup.sides, PLAYER), folder.new_save(setup.title), refereed=True)


def screen_for(fight: Fight) -> FightScreen:
    """The screen on which a fight goes on."""
    return RefereeScreen(fight) if fight.header.refereed else FightScreen(fight)


def _sit_down(app: "Hairtrigger", setup: Setup) -> None:
    app.go_to(RefereeScreen(new_table(setup)))


def _entry(menu: Menu, path: Path, suffix: str = "") -> Item:
    try:
        title, briefing = blurb(path)
    except BadInput as error:
        title, briefing = path.stem, str(error)
    return Item(title + suffix, briefing, lambda: _sit_down(menu.game, scenario.load(path)))


def tables(menu: Menu) -> list[Item]:
    """A listing of the scenarios, each of which opens at the referee's table."""
    own = sorted((folder.home() / "scenarios").glob("*.toml"))
    return [
        *(_entry(menu, path) for path in scenario.shipped().values()),
        *(_entry(menu, path, " (yours)") for path in own),
    ]


def open_referee(menu: Menu) -> None:
    menu.enter("the referee's table", tables)


def first_page() -> Menu:
    """The list of scenarios, from which Esc leads to the first menu."""
    menu = Menu(first_menu)
    open_referee(menu)
    return menu


class TableDebrief(Debrief):
    def ways_on(self) -> list[Action]:
        again = partial(_sit_down, self.game, self.fight.header.setup)
        return [action._replace(run=again) if action.name == "rematch" else action for action in super().ways_on()]
