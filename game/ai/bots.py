"""The bots by name. A bot is a profile and a list of tactics, of which the first with something to say is followed.

To teach them something new, write a function from a `Situation` to a decision or None, and put it in the list.
"""

from collections.abc import Callable
from dataclasses import dataclass

from game.ai import making_do, specialists
from game.ai.core import first_aid, instinct, objectives, squad, upkeep
from game.ai.gunfire import blasts, shooting
from game.ai.profile import PROFILES, Profile
from game.ai.situation import Situation, Tactic
from game.ai.space import footwork, search
from game.ai.stealth import sneaking
from game.model.errors import BadInput
from game.model.orders import Alight, Board, Decision, Drive, Go, Wait
from game.model.scene import View

Commander = Callable[[View, int], Decision]

SOLDIER: tuple[Tactic, ...] = (
    instinct.flee,
    instinct.patrol,
    *specialists.SPECIALISTS,
    instinct.escape,
    making_do.make_do,
    upkeep.choose_gun,
    upkeep.rearm,
    upkeep.top_up,
    sneaking.sneak,
    first_aid.give_aid,
    objectives.pursue,
    blasts.flush,
    footwork.look_up,
    squad.ambush,
    footwork.reposition,
    shooting.shoot,
    search.press,
    objectives.defend,
    search.sweep,
    shooting.spray,
    shooting.watch,
    footwork.duck,
)

_GUNNER: tuple[Tactic, ...] = (
    *specialists.SPECIALISTS,
    making_do.make_do,
    upkeep.choose_gun,
    upkeep.rearm,
    footwork.stand_up,
    shooting.shoot,
)


def _rooted(tactic: Tactic) -> Tactic:
    def unmoving(s: Situation) -> Decision | None:
        decision = tactic(s)
        return None if decision and isinstance(decision.order, Go | Drive | Board | Alight) else decision

    return unmoving


STAND = tuple(map(_rooted, _GUNNER))
"""A yardstick that never moves."""

CHARGE: tuple[Tactic, ...] = (instinct.flee, instinct.patrol, *_GUNNER, search.hunt, search.sweep)
"""A yardstick that goes straight for the enemy until it has a shot."""

YARDSTICK = Profile(targets=8)


@dataclass(frozen=True)
class Bot:
    profile: Profile
    tactics: tuple[Tactic, ...] = SOLDIER

    def __call__(self, view: View, who: int) -> Decision:
        situation = Situation(view, who, self.profile)
        for tactic in self.tactics:
            if decision := tactic(situation):
                return decision
        return Decision(Wait(), "pinned down" if situation.nerves.pinned else "holding still", situation.plan)


DEFAULT_BOT = "veteran"
BOTS: dict[str, Commander] = {
    **{name: Bot(profile) for name, profile in PROFILES.items()},
    "stand": Bot(YARDSTICK, STAND),
    "charge": Bot(YARDSTICK, CHARGE),
}


def commander(name: str) -> Commander:
    if name not in BOTS:
        raise BadInput(f"there is no bot '{name}'; the bots are {', '.join(BOTS)}")
    return BOTS[name]
