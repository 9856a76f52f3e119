"""This subject's tactics, under the concerns that they serve."""

from game.ai.concerns import Tactics
from game.ai.core import first_aid, instinct, knacks, making_do, objectives, rescue, roles, upkeep

TACTICS: Tactics = {
    "instinct": (instinct.flee, instinct.patrol, instinct.run_for_alarm),
    "duty": (roles.charge,),
    "emergency": (instinct.escape, rescue.rescue, knacks.use_perk, making_do.make_do),
    "upkeep": (upkeep.choose_gun, upkeep.rearm, upkeep.top_up),
    "quiet": (first_aid.give_aid,),
    "advance": (objectives.pursue,),
    "opening": (roles.play_role,),
    "idle": (objectives.defend,),
}
