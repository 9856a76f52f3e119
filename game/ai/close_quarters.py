"""The tactics of casters, of brawlers, and of those whom they come for. Each answers None at once for anyone else."""

from game.ai.gunfire import repelling
from game.ai.magic import spells
from game.ai.melee import striking, withdrawing
from game.ai.situation import Tactic

TACTICS: tuple[Tactic, ...] = (spells.cast, withdrawing.keep_moving, striking.brawl, repelling.repel)
