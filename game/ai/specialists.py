"""The tactics of those who do not fight on foot with a gun. Each answers None at once for anyone else."""

from game.ai import close_quarters
from game.ai.net import netrunning
from game.ai.situation import Tactic
from game.ai.vehicles import ambush, riders, riding

SPECIALISTS: tuple[Tactic, ...] = (
    *netrunning.TACTICS,
    riders.ride,
    riding.embark,
    ambush.ambush,
    *close_quarters.TACTICS,
)
