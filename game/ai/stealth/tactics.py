"""This subject's tactics, under the concerns that they serve."""

from game.ai.concerns import Tactics
from game.ai.stealth import infiltrating, sneaking

TACTICS: Tactics = {"duty": (infiltrating.stop_the_word,), "quiet": (sneaking.sneak,)}
