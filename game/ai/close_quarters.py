"""The tactics of casters, of brawlers, and of those whom they come for. Each answers None at once for anyone else."""

from game.ai import brawling, repelling, sorcery
from game.ai.situation import Tactic

TACTICS: tuple[Tactic, ...] = (sorcery.cast, brawling.brawl, repelling.repel)
