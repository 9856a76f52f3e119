"""The bots by name. A bot is a profile and a list of tactics, of which the first with something to say is followed.

To teach them something new, write a function from a `Situation` to a decision or None, and put it in the list.
"""

from collections.abc import Callable
from dataclasses import dataclass

from game.ai import specialists, yardsticks
from game.ai.core import first_aid, instinct, knacks, making_do, objectives, pushing, rescue, roles, upkeep
from game.ai.gunfire import breaching, firefight, smoke
from game.ai.jobs import bystanders, working
from game.ai.profile import PROFILES, Profile
from game.ai.situation import Situation, Tactic
from game.ai.space import footwork, search
from game.ai.stealth import infiltrating, sneaking
from game.model.errors import BadInput
from game.model.orders import Decision, Wait
from game.model.scene import View

Commander = Callable[[View, int], Decision]

SOLDIER: tuple[Tactic, ...] = (
    instinct.flee,
    instinct.patrol,
    instinct.run_for_alarm,
    infiltrating.stop_the_word,
    working.work,
    roles.charge,
    *specialists.SPECIALISTS,
    smoke.screen_escape,
    instinct.escape,
    rescue.rescue,
    knacks.use_perk,
    making_do.make_do,
    footwork.end_run,
    upkeep.choose_gun,
    upkeep.rearm,
    upkeep.top_up,
    sneaking.sneak,
    first_aid.give_aid,
    breaching.breach,
    objectives.pursue,
    footwork.look_up,
    firefight.throw_at_once,
    roles.play_role,
    smoke.screen,
    footwork.reposition,
    firefight.act,
    search.press,
    objectives.defend,
    search.sweep,
    footwork.lie_low,
)


@dataclass(frozen=True)
class Bot:
    profile: Profile
    tactics: tuple[Tactic, ...] = SOLDIER

    def __call__(self, view: View, who: int) -> Decision:
        if (plan := view.plan.get(who)) and plan.done == view.clock.second:
            return Decision(Wait(), "keeping low", plan)
        situation = Situation(view, who, roles.profile_of(view, who, self.profile))
        return (
            infiltrating.infiltrate(situation, self._decide)
            if infiltrating.is_on(situation)
            else self._decide(situation)
        )

    def _decide(self, situation: Situation) -> Decision:
        for tactic in self.tactics:
            if decision := tactic(situation):
                return pushing.with_push(situation, decision)
        return Decision(Wait(), "pinned down" if situation.nerves.pinned else "holding still", situation.plan)


BOTS: dict[str, Commander] = {
    **{name: Bot(profile) for name, profile in PROFILES.items()},
    "stand": Bot(yardsticks.YARDSTICK, yardsticks.STAND),
    "charge": Bot(yardsticks.YARDSTICK, yardsticks.CHARGE),
    "camper": Bot(PROFILES["veteran"], yardsticks.CAMPER),
    "reflex": yardsticks.reflex,
}


def commander(name: str) -> Commander:
    if name not in BOTS:
        raise BadInput(f"there is no bot '{name}'; the bots are {', '.join(BOTS)}")
    return BOTS[name]


_BYSTANDER = Bot(PROFILES["rookie"], bystanders.TACTICS)


def command(name: str, view: View, who: int) -> Decision:
    """What the bot of this name does with a fighter. No bot takes a neutral into the fight."""
    return (_BYSTANDER if view.side in view.neutrals else commander(name))(view, who)
