"""This subject's tactics, under the concerns that they serve."""

from game.ai.concerns import Tactics
from game.ai.vehicles import ambush, riders, riding

TACTICS: Tactics = {"speciality": (riders.ride, riding.embark, ambush.ambush)}
