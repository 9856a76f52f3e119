"""What a bot attends to, the most pressing first. Each subject's `tactics.py` lists its tactics under these."""

from collections.abc import Mapping
from typing import Literal

from game.ai.situation import Tactic

Concern = Literal[
    "instinct",  # What it does without thinking: it flees, walks its round, or runs for the alarm.
    "duty",  # What its job or its role demands, whatever the danger.
    "speciality",  # Any way of fighting other than on foot with a gun. The yardsticks have these tactics too.
    "emergency",  # What cannot wait: a live grenade, a dying friend, a useless weapon, or the end of a run.
    "upkeep",  # Having the right gun in hand, and loaded.
    "quiet",  # What is done while no one is shooting: sneaking, and first aid.
    "advance",  # Getting to the objective, or to where it can see the enemy.
    "opening",  # A chance that is not to be given up for a better place.
    "position",  # Finding that better place.
    "attack",  # Fighting from where it stands, or else pressing on.
    "idle",  # With no one to fight: it guards, searches or lies low.
]
Tactics = Mapping[Concern, tuple[Tactic, ...]]
