"""This subject's tactics, under the concerns that they serve."""

from game.ai.concerns import Tactics
from game.ai.magic import spells

TACTICS: Tactics = {"speciality": (spells.cast,)}
