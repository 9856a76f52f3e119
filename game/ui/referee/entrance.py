"""The ways to the referee's table, and on from it."""

import secrets
from functools import partial
from typing import TYPE_CHECKING

from game.content import scenario
from game.model.log import PLAYER
from game.model.setup import Setup
from game.record import folder
from game.session.fight import Fight
from game.ui.fight.debrief import Debrief
from game.ui.menus import first_menu, scenario_items
from game.ui.referee.screen import RefereeScreen
from game.ui.toolkit.keys import Action
from game.ui.toolkit.menu import Menu

if TYPE_CHECKING:
    from game.ui.app import Hairtrigger


def new_table(setup: Setup, seed: int | None = None) -> Fight:
    """The table commands every side, and the fight is saved in the player's folder."""
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    return Fight.start(setup, seed, dict.fromkeys(setup.sides, PLAYER), folder.new_save(setup.title), refereed=True)


def _sit_down(app: "Hairtrigger", setup: Setup) -> None:
    app.go_to(RefereeScreen(new_table(setup)))


def open_referee(menu: Menu) -> None:
    """List the scenarios, each of which opens at the referee's table."""
    menu.enter("the referee's table", lambda _: scenario_items(lambda path: _sit_down(menu.game, scenario.load(path))))


def first_page() -> Menu:
    """The list of scenarios, from which Esc leads to the first menu."""
    menu = Menu(first_menu)
    open_referee(menu)
    return menu


class RefereeDebrief(Debrief):
    def ways_on(self) -> list[Action]:
        again = partial(_sit_down, self.game, self.fight.header.setup)
        return [action._replace(run=again) if action.name == "rematch" else action for action in super().ways_on()]
