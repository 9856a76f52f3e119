"""This subject's tactics, under the concerns that they serve."""

from game.ai.concerns import Tactics
from game.ai.melee import striking, withdrawing

TACTICS: Tactics = {"speciality": (withdrawing.keep_moving, striking.brawl)}
