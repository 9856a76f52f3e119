"""The tactics of those who do not fight on foot with a gun. Each answers None at once for anyone else."""

from game.ai import boarding, close_quarters, netrunning, riders
from game.ai.situation import Tactic

SPECIALISTS: tuple[Tactic, ...] = (*netrunning.TACTICS, riders.ride, boarding.embark, *close_quarters.TACTICS)
