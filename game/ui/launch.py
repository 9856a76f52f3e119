"""Starting a fight for a player."""

import os
import random
from typing import TYPE_CHECKING

from game.ai.roster import OPPONENTS
from game.model.log import PLAYER
from game.model.setup import Setup, at_difficulty
from game.record.folder import new_save
from game.session.fight import Fight
from game.ui.settings import Settings

if TYPE_CHECKING:
    from game.ui.toolkit.page import Page


def new_fight(setup: Setup, seed: int | None = None, difficulty: str | None = None) -> Fight:
    """The player commands the first side, and the fight is saved in the player's folder.

    The difficulty, or else the one in the settings, chooses the units that come and the bot for every other side.
    """
    seed = random.randrange(1_000_000) if seed is None else seed
    setup = at_difficulty(setup, difficulty or Settings.load().difficulty)
    opponents = dict.fromkeys(setup.sides, OPPONENTS[setup.difficulty])
    return Fight.start(setup, seed, opponents | {setup.sides[0]: PLAYER}, new_save(setup.title))


def new_table(setup: Setup, seed: int | None = None, difficulty: str | None = None) -> Fight:
    """The table commands every side, and the fight is saved in the player's folder."""
    seed = random.randrange(1_000_000) if seed is None else seed
    setup = at_difficulty(setup, difficulty or Settings.load().difficulty)
    return Fight.start(setup, seed, dict.fromkeys(setup.sides, PLAYER), new_save(setup.title), refereed=True)


def page_for(fight: Fight) -> "Page":
    """The screen on which a fight goes on: the referee's table, its campaign's, or the usual one.

    A copy of a job that is under way leads to the job itself.
    """
    from game.ui.fight.screen import FightScreen

    if fight.header.refereed:
        from game.ui.referee.screen import RefereeScreen

        return RefereeScreen(fight)
    if fight.writer and os.path.exists(fight.writer.path):  # noqa: PTH110 - Path.exists can raise
        from game.campaign.run import fighting, owner_of
        from game.ui.campaign import entrance

        if run := owner_of(fight.writer.path) or (None if fight.over else fighting(fight.header)):
            fight.close()
            return entrance.page_for(run)
    return FightScreen(fight)
