"""This subject's tactics, under the concerns that they serve."""

from game.ai.concerns import Tactics
from game.ai.melee import pressing_on, striking

TACTICS: Tactics = {"speciality": (pressing_on.keep_moving, striking.brawl)}
