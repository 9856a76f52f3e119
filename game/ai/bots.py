"""The bots by name. A bot is a profile and a list of tactics, of which the first with something to say is followed.

To teach them something new, write a function from a `Situation` to a decision or None, and list it in its
subject's `tactics.py`.
"""

from collections.abc import Callable
from dataclasses import dataclass

from game.ai import yardsticks
from game.ai.core import pushing, roles
from game.ai.jobs import bystanders
from game.ai.profile import PROFILES, Profile
from game.ai.situation import Situation, Tactic
from game.ai.stealth import infiltrating
from game.ai.subjects import TACTICS
from game.model.errors import BadInput
from game.model.orders import Decision, Wait
from game.model.scene import View

Commander = Callable[[View, int], Decision]

SOLDIER = tuple(tactic for tactics in TACTICS.values() for tactic in tactics)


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
