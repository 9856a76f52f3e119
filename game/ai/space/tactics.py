"""This subject's tactics, under the concerns that they serve."""

from game.ai.concerns import Tactics
from game.ai.space import footwork, search

TACTICS: Tactics = {
    "emergency": (footwork.end_run,),
    "advance": (footwork.look_up,),
    "position": (footwork.reposition,),
    "attack": (search.press,),
    "idle": (search.sweep, footwork.lie_low),
}
