"""This subject's tactics, under the concerns that they serve."""

from game.ai.concerns import Tactics
from game.ai.net import netrunning, rigging

TACTICS: Tactics = {
    "speciality": (
        netrunning.turret,
        netrunning.dive,
        rigging.rig,
        netrunning.plug_in,
        rigging.swat,
        netrunning.cut_breaker,
        netrunning.guard,
        netrunning.steal_by_hand,
    )
}
