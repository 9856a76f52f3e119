"""A checked scenario: everything a fight starts from, with no name left to look up."""

from collections.abc import Collection
from functools import cached_property
from typing import Literal, TypeVar, get_args

from game.model.base import Data, replace
from game.model.components import AnyComponent, Body, Component, Identity, Nerves
from game.model.geometry import Area, Cell
from game.model.net import Node
from game.model.orders import AnyOrder
from game.model.ruleset import STANDARD, Ruleset
from game.model.ruleset.values import StoredRules, restored, stored
from game.model.terrain import Ground
from game.model.words import Difficulty

DEFAULT_SECONDS = 300
MOST_SECONDS = 3600
MOST_CELLS_A_SIDE = 512
MOST_UNITS = 500
MOST_RECRUITS = 4 * MOST_UNITS
"""Units, and the things of the net with them."""
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)
NOBODY = ""
"""The side of things that belong to no one."""

T = TypeVar("T", bound=Component)
ObjectiveKind = Literal["defeat", "reach", "hold", "extract", "steal", "fetch", "rescue", "capture", "sabotage"]
BRINGING: tuple[ObjectiveKind, ...] = ("rescue", "capture")
"""The kinds in which someone of another side is to be brought out alive."""


class Cue(Data, frozen=True):
    """One line of a script: an order, or a place to go to."""

    order: AnyOrder | None = None
    goal: Cell | None = None


class Recruit(Data, frozen=True):
    """An entity to bring on. Its id is its index among the setup's recruits."""

    parts: tuple[AnyComponent, ...]
    arrives: int = 1
    script: tuple[Cue, ...] | None = None
    alarm: bool = False
    """It arrives that many seconds after an alarm begins to sound, if it still does."""
    difficulties: tuple[Difficulty, ...] = DIFFICULTIES
    """At any other, it never comes."""

    def has(self, kind: type[Component]) -> bool:
        return kind in map(type, self.parts)

    def part(self, kind: type[T]) -> T:
        return next(part for part in self.parts if isinstance(part, kind))


class Objective(Data, frozen=True):
    """One stage of a side's way to win. A side meets its objectives in order."""

    side: str
    kind: ObjectiveKind
    text: str
    area: Area | None = None
    who: tuple[int, ...] = ()
    """Those to defeat or bring out, the data to steal, or those who must arrive. Empty for everyone, or anyone."""
    seconds: int = 0
    """How long to hold, or how long a charge takes to plant."""
    bloodless: bool = False
    """It fails if anyone dies before it is met."""
    required: bool = False
    """Until it is met, beating the enemy does not win."""
    prize: int | None = None
    """What is to be fetched, by its index among the setup's prizes."""
    fuse: int = 0
    """The seconds from the planting of a saboteur's charge to its blast."""
    lull: int = 0
    """The longest that a hold-out waits with no enemy standing; 0 for no limit."""
    alarm: bool = False
    """Meeting it raises the enemy's alarm."""


class Prize(Data, frozen=True):
    """A thing to carry: what a side must fetch, or loot."""

    name: str
    at: Cell
    takers: tuple[str, ...]
    """The sides that can pick it up."""
    value: int = 0
    """In dollars."""
    seconds: int = 0
    """The work that it takes to get it out of its place."""
    tracked: bool = False
    """While the alarm is up, it tells the enemy where its bearer is."""


class Lockdown(Data, frozen=True):
    """Doors that shut and lock, so many seconds into an alarm."""

    after: int
    doors: tuple[Cell, ...]


class Camp(Data, frozen=True):
    """How a side stands to the others. One that has no camp is at war with every side that is not neutral."""

    side: str
    neutral: bool = False
    allies: tuple[str, ...] = ()
    """All of them, each of which has a camp that names this side."""


class Light(Data, frozen=True):
    at: Cell
    radius: int


class Sign(Data, frozen=True):
    """Lettering on the map. It has no effect on play."""

    at: Cell
    text: str
    colour: str = "pink"


class Setup(Data, frozen=True, dict=True, gc=True):
    title: str
    ground: Ground
    recruits: tuple[Recruit, ...]
    briefing: str = ""
    seconds: int = DEFAULT_SECONDS
    objectives: tuple[Objective, ...] = ()
    dark: bool = False
    lights: tuple[Light, ...] = ()
    signs: tuple[Sign, ...] = ()
    dead_zones: tuple[Area, ...] = ()
    stored_rules: StoredRules | None = None
    """None in a save that names no rules, which is played under the standard ones."""
    difficulty: Difficulty = "normal"
    """Which of the recruits come."""
    camps: tuple[Camp, ...] = ()
    prizes: tuple[Prize, ...] = ()
    lockdowns: tuple[Lockdown, ...] = ()

    @cached_property
    def rules(self) -> Ruleset:
        return STANDARD if self.stored_rules is None else restored(self.stored_rules)

    @cached_property
    def off_guard(self) -> tuple[str, ...]:
        """The sides that have someone unaware."""
        unaware = (one for one in self.recruits if one.has(Nerves) and one.part(Nerves).unaware)
        return tuple(dict.fromkeys(recruit.part(Identity).side for recruit in unaware))

    @cached_property
    def watchful(self) -> frozenset[str]:
        """The sides that keep a watch of their own, by a guard who is unaware or by a net, and their allies."""
        keepers = {*self.off_guard, *(one.part(Identity).side for one in self.recruits if one.has(Node))}
        return frozenset(keepers.union(*(camp.allies for camp in self.camps if camp.side in keepers)))

    @cached_property
    def sides(self) -> tuple[str, ...]:
        """In order of appearance: the first is the player's."""
        return tuple(dict.fromkeys(recruit.part(Identity).side for recruit in self.recruits if recruit.has(Body)))

    def briefing_for(self, side: str | None) -> str:
        """It is the first side's, and also shown to one who sees all sides."""
        return self.briefing if side in (None, self.sides[0]) else ""

    @cached_property
    def side_order(self) -> dict[str, int]:
        """Each side's place in that order."""
        return {side: place for place, side in enumerate(self.sides)}

    @property
    def neutrals(self) -> frozenset[str]:
        return frozenset(camp.side for camp in self.camps if camp.neutral)

    @cached_property
    def foes(self) -> dict[str, Collection[str]]:
        """The sides with which each side is at war, in order of appearance."""
        neutrals, allies = self.neutrals, {camp.side: camp.allies for camp in self.camps}
        warring = dict.fromkeys(side for side in self.sides if side not in neutrals)
        found: dict[str, Collection[str]] = dict.fromkeys(neutrals, ())
        for side in warring:
            found[side] = others = warring.copy()
            for friend in (side, *allies.get(side, ())):
                others.pop(friend, None)
        return found


def with_rules(setup: Setup, rules: Ruleset) -> Setup:
    """The same fight under other rules."""
    return replace(setup, stored_rules=stored(rules))


def at_difficulty(setup: Setup, difficulty: str | None) -> Setup:
    """The same fight with the units of one difficulty: those of normal, if none is named."""
    return replace(setup, difficulty=DIFFICULTIES[DIFFICULTIES.index(difficulty or "normal")])
