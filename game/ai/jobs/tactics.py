"""This subject's tactics, under the concerns that they serve."""

from game.ai.concerns import Tactics
from game.ai.jobs import working

TACTICS: Tactics = {"duty": (working.work,)}
