"""This subject's tactics, under the concerns that they serve."""

from game.ai.concerns import Tactics
from game.ai.gunfire import breaching, firefight, repelling, smoke

TACTICS: Tactics = {
    "speciality": (repelling.repel,),
    "emergency": (smoke.screen_escape,),
    "advance": (breaching.breach,),
    "opening": (firefight.throw_at_once,),
    "position": (smoke.screen,),
    "attack": (firefight.act,),
}
