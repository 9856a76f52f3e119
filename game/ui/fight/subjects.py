"""Every subject's actions, gathered."""

from game.ui.fight.core.actions import ACTIONS as CORE
from game.ui.fight.gunfire.actions import ACTIONS as GUNFIRE
from game.ui.fight.jobs.actions import ACTIONS as JOBS
from game.ui.fight.magic.actions import ACTIONS as MAGIC
from game.ui.fight.modes.turn_mode import Rank, TurnMode
from game.ui.fight.net.actions import ACTIONS as NET
from game.ui.fight.space.actions import ACTIONS as SPACE
from game.ui.fight.stealth.actions import ACTIONS as STEALTH
from game.ui.fight.vehicles.actions import ACTIONS as VEHICLES
from game.ui.toolkit.keys import Action

SUBJECTS = (NET, CORE, MAGIC, GUNFIRE, STEALTH, VEHICLES, JOBS, SPACE)
"""In the order in which their actions of any one rank are listed."""


def actions_of(mode: TurnMode, *ranks: Rank) -> list[Action]:
    return [action for rank in ranks for subject in SUBJECTS if rank in subject for action in subject[rank](mode)]
