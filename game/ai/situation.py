"""What one fighter makes of its side's view, worked out afresh for each decision and shared by the tactics.

All that is remembered is the fighter's `Plan`: `aim` is its role, which friends can read; `goal` is the cell that it
is making for; `since` is the second from which it counts itself idle; `step` is the last second in which it dropped
(on patrol, its next stop).
"""

from collections.abc import Callable
from functools import cached_property
from typing import Any, NamedTuple

from msgspec.structs import replace

from game.ai.profile import Profile, Skill
from game.model.components import Plan
from game.model.geometry import Cell, distance
from game.model.orders import AnyOrder, Decision, Drop, Go, Rise
from game.model.scene import View
from game.rules import check, shooting, sight

FRESH = 4
"""For this many seconds, an enemy that was lost from sight is taken to be where it was."""
MOST_FOES = 8
NO_PLAN = Plan()


class Foe(NamedTuple):
    away: int
    who: int
    at: Cell
    age: int
    """The seconds since it was seen or heard."""
    seen: bool


class Situation:
    def __init__(self, view: View, who: int, profile: Profile) -> None:
        self.view, self.who, self.profile = view, who, profile
        self.here = view.at(who)
        self.second = view.clock.second
        self.stance, self.nerves = view.stance[who], view.nerves[who]
        self.plan = view.plan.get(who) or Plan(since=self.second)
        weapon = view.weapon(who)
        self.gun = weapon if weapon and weapon.gun else None

    @cached_property
    def known(self) -> list[Foe]:
        """Every enemy in sight or with a contact, nearest first."""
        view, here = self.view, self.here
        foes = [Foe(distance(here, view.at(who)), who, view.at(who), 0, True) for who in view.enemies(view.side)]
        for who, contact in view.contacts.items():
            foes.append(Foe(distance(here, contact.at), who, contact.at, self.second - contact.second, False))
        return sorted(foes)

    @cached_property
    def foes(self) -> list[Foe]:
        """The enemies worth a thought: the nearest of those lately placed or, failing any, of the rest."""
        return ([foe for foe in self.known if foe.age <= 2 * FRESH] or self.known)[:MOST_FOES]

    @cached_property
    def targets(self) -> list[Foe]:
        """The enemies in this fighter's own sight, nearest first."""
        return [foe for foe in self.known if foe.seen and sight.sees(self.view, self.who, foe.who)][:MOST_FOES]

    @property
    def armed(self) -> bool:
        """Whether the gun in hand would fire."""
        return shooting.check_gun(self.view, self.who) is None

    @property
    def idle(self) -> int:
        """The seconds it has held still since it last had a shot worth taking."""
        return self.second - self.plan.since

    @property
    def busy(self) -> int:
        """The plan's `since`, moved on so that this second does not count as idle."""
        return min(self.second, self.plan.since + 1)

    def friends(self, aim: str) -> list[int]:
        """The others of the squad who have this role."""
        view = self.view
        return [who for who in view.squads[view.side] if who != self.who and view.plan.get(who, NO_PLAN).aim == aim]

    def knows(self, tactic: Skill) -> bool:
        return tactic in self.profile.tactics

    def may(self, kind: type[AnyOrder]) -> bool:
        return check.hindrance(self.view, self.who, kind) is None

    def decide(self, order: AnyOrder, why: str, **notes: Any) -> Decision | None:
        """The order, with any changes to the plan; None if it would be refused. Every tactic answers through this."""
        if check.refusal(self.view, self.who, order):
            return None
        return Decision(order, why, replace(self.plan, **notes))

    def drop(self, why: str) -> Decision | None:
        return self.decide(Drop(), why, step=self.second)

    def rise(self, why: str) -> Decision | None:
        """Never in the turn in which it dropped, so every turn comes to an end."""
        return None if self.plan.step == self.second else self.decide(Rise(), why)

    def go(self, path: tuple[Cell, ...], why: str, **notes: Any) -> Decision | None:
        """Follow a path, getting up first if it can."""
        return (self.rise(why) or self.decide(Go(path), why, **notes)) if path else None


Tactic = Callable[[Situation], Decision | None]
"""One thing that a fighter might do, or None when this is not the moment."""
