"""The tactics of those who do not fight on foot with a gun. Each answers None at once for anyone else."""

from game.ai.situation import Tactic

SPECIALISTS: tuple[Tactic, ...] = ()
