"""What each subject's actions are given at the start of a turn, and the ranks at which they are listed."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property, partial
from typing import Literal

from game.analysis import attacks, held_aims
from game.analysis.alternatives import Alternative, Alternatives, Kind
from game.analysis.default_action import Choices
from game.analysis.remembered import recalled
from game.analysis.suggestion import watches_blind
from game.analysis.threat import either
from game.explain.text import percent
from game.model.orders import Drop, Rise, Watch
from game.session.plans.lookout import listed
from game.session.plans.safety import SERIOUS
from game.ui.fight.alternative_rows import KEYS
from game.ui.fight.gunfire.aim import AimMode, last_target
from game.ui.fight.gunfire.lob import LobMode
from game.ui.fight.gunfire.spray import SprayMode
from game.ui.fight.modes.base import Mode, ModeHost
from game.ui.fight.modes.chore_actions import ChoreActions
from game.ui.fight.space.go import GoMode
from game.ui.fight.turn import TurnPanel
from game.ui.toolkit.dialogs import Confirmation
from game.ui.toolkit.keys import Action

Rank = Literal[
    "attack",
    "speciality",  # What only some fighters can do, and so is offered only to them.
    "moving",
    "usual",
    "seldom",
    "last",  # What cannot be taken back.
]
"""An action's place in the Space list and on the key bar, which drops the later ones if it is short of room."""
Actions = Mapping[Rank, Callable[["TurnMode"], Iterable[Action]]]


class TurnMode(Mode):
    def __init__(self, screen: ModeHost, weighed: Alternatives | None = None) -> None:
        """`weighed` are this turn's alternatives, if the planner has begun to work them out."""
        super().__init__(screen)
        self._weighed = weighed
        if weighed:
            self.exposure = weighed.exposure

    @cached_property
    def turn(self) -> TurnPanel:
        screen, habit = self.screen, self.screen.aim_habits.get(self.who)
        last = last_target(screen.fight, self.who)
        panel = TurnPanel(self.exposure, self.known_tells(), screen.fight.steadfast, self._weighed, habit, last)
        screen.planner.discretion.remind(panel)
        return panel

    @cached_property
    def chores(self) -> ChoreActions:
        return ChoreActions(self, Action("fire", "Attack…", lambda: self.aim(push=True), self.turn.cannot_fire))

    @cached_property
    def best_watch(self) -> Watch:
        return attacks.best_watch(self.view, self.who)

    def opens(self, mode: Callable[[ModeHost], Mode]) -> Callable[[], None]:
        """What a key does that enters another mode."""
        return lambda: self.screen.enter(mode(self.screen))

    def takes_up(self, *kinds: Kind, otherwise: Callable[[], None]) -> Callable[[], None]:
        """What a key does that takes up the alternative which the panel shows under it, if there is one."""

        def run() -> None:
            one = self.turn.alternatives.first(*kinds)
            return self.take_up(one) if one else otherwise()

        return run

    def take_up(self, one: Alternative) -> None:
        """Open an alternative's mode, with its cell or attack chosen. With nothing to choose, do what its key does."""
        screen = self.screen
        if one.attack:
            screen.enter(AimMode(screen, one.attack.target, way=one.attack.name))
        elif one.throw:
            screen.enter(LobMode(screen, one.throw, ducks=one.ducks))
        elif one.kind == "spray":
            screen.enter(SprayMode(screen, one.at))
        elif one.at and one.kind not in ("rise", "aid"):
            screen.enter(GoMode(screen, one.at, self.turn.offered))
        else:
            screen.click(KEYS[one.kind][0])

    def is_final(self, one: Alternative) -> bool:
        """Whether taking it up gives an order at once."""
        if one.kind == "watch":
            return self.best_watch.toward is None or watches_blind(self.view, self.who)
        return one.kind in ("stay down", "duck", "rise", "look up", "aid")

    def aim(self, target: int | None = None, *, push: bool = False) -> None:
        screen = self.screen
        if self.turn.must_rise and target is None:
            self.get_up(lambda: self.aim_if_able(push))
        else:
            screen.enter(AimMode(screen, target, push=push))

    def aim_if_able(self, push: bool = False) -> None:
        """It opens on an enemy who has set something up against the crew, if one is in line."""
        choices = Choices(self.screen.fight.view, self.who)
        if choices.enemies or choices.hidden:
            crew, found = choices.view.squads[choices.view.side], self.known_tells()
            menaces = (tell.who for tell in found if tell.who in choices.enemies and set(crew) & set(tell.victims))
            self.screen.enter(AimMode(self.screen, next(menaces, None), push=push))
        else:
            self.screen.say("No enemy in sight from here.")

    def get_down(self) -> None:
        """It asks first in a grenade's blast, if the fighter would do much better to leave."""
        weighed, drop = self.turn.alternatives, partial(self.screen.give, Drop())
        way = weighed.first("leave") if any(tell.act == "grenade" for tell in weighed.threats) else None
        hurt = weighed.risks.at(self.exposure.staying._replace(down=True)).hurt if way else 0
        if way is None or hurt - way.risk.hurt < SERIOUS:
            drop()
            return
        question = f"Get down in the blast? {percent(hurt)} to be hurt, and {percent(way.risk.hurt)} if you leave."
        self.screen.app.push_screen(Confirmation(question, "Stay up", "Get down", drop))

    def get_up(self, then: Callable[[], None] | None = None) -> None:
        """It asks first if that would draw an aimed shot."""
        drawn = held_aims.drawn(recalled(self.view)[0], self.who, rising=True)
        rise, hurt = partial(self.screen.give, Rise(), then=then), either(drawn.values())
        if hurt < SERIOUS:
            rise()
            return
        question = f"Get up into the aim of {listed(self.view, tuple(drawn))}? {percent(hurt)} to be hurt."
        self.screen.app.push_screen(Confirmation(question, "Stay down", "Get up", rise))
