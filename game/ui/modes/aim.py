"""The aim panel: choose a target and a way of firing."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from game.explain import describe
from game.explain.text import Row, Span, row
from game.model.geometry import Cell, distance
from game.model.orders import Aim, Fire
from game.rules import shooting, suppression
from game.rules.cover import shelter_from
from game.rules.lines import line_of_fire
from game.ui import cards, firing, layout
from game.ui.keys import Action
from game.ui.marks import Mark, Marks, stroke, wash
from game.ui.modes.base import Mode
from game.ui.standing import KeepFiring

if TYPE_CHECKING:
    from game.ui.fight_screen import FightScreen


class AimMode(Mode):
    brief_card = True
    takes_orders = True

    def __init__(self, screen: "FightScreen", target: int | None = None) -> None:
        """There must be someone to shoot."""
        super().__init__(screen)
        self.targets = firing.targets(self.view, self.who)
        self.rounds = min(suppression.ROUNDS_FOR_LUCK, shooting.longest_burst(self.view, self.who))
        wanted = (target, self.view.trigger[self.who].aim_at, self.targets[0])
        self._aim_at(next(enemy for enemy in wanted if enemy is not None and enemy in self.targets))

    def _aim_at(self, target: int) -> None:
        self.target = target
        self.options = firing.options(self.view, self.who, target, self.rounds)
        self.index = max(range(len(self.options)), key=lambda index: self.options[index].worth)

    @property
    def option(self) -> firing.Option:
        return self.options[self.index]

    def actions(self) -> list[Action]:
        order, screen = self.option.order, self.screen
        alone = None if len(self.targets) > 1 else "no other target"
        manual = None if shooting.longest_burst(self.view, self.who) else "the gun cannot burst"
        return [
            self.offer("fire", "Fire", order, "fire"),
            self.offer("confirm", "Fire", order),
            Action("next", "Next target", lambda: self.cycle(1), alone, "target"),
            Action("previous", "Previous target", lambda: self.cycle(-1), alone),
            Action("mode", "Next way of firing", lambda: self.step((0, 1)), brief="mode"),
            self.offer("aim", "Aim for a second: +15 on the next shot", Aim(self.target), "aim"),
            *super().actions(),
            Action("longer", "Longer burst", lambda: self.lengthen(1), manual, "rounds"),
            Action("shorter", "Shorter burst", lambda: self.lengthen(-1), manual),
            self.offer(
                "keep firing",
                "Keep firing",
                order,
                "keep on",
                lambda: screen.give(order, KeepFiring(self.view, self.who, order)),
            ),
        ]

    def cycle(self, by: int) -> None:
        self._aim_at(self.targets[(self.targets.index(self.target) + by) % len(self.targets)])

    def lengthen(self, by: int) -> None:
        """Change the long burst, and choose it unless the spray is chosen."""
        spraying = not isinstance(self.option.order, Fire)
        self.rounds = max(shooting.SHORTEST_BURST, min(shooting.longest_burst(self.view, self.who), self.rounds + by))
        self.options = firing.options(self.view, self.who, self.target, self.rounds)
        self.index = max(
            index for index, option in enumerate(self.options) if spraying or isinstance(option.order, Fire)
        )

    def step(self, direction: Cell) -> None:
        if direction[1]:
            self.index = (self.index + direction[1]) % len(self.options)
        else:
            self.cycle(direction[0])

    def pick(self, cell: Cell) -> None:
        other = self.view.occupant.get(cell)
        if other == self.target:
            self.screen.give(self.option.order)
        elif other is not None and other in self.targets:
            self._aim_at(other)
        else:
            self.screen.command()

    def choose(self, name: str) -> bool:
        kind, _, number = name.partition(":")
        if kind == "option" and int(number) == self.index:
            self.screen.give(self.option.order)
        elif kind == "option":
            self.index = int(number)
        return kind == "option"

    def focus(self) -> Sequence[Cell]:
        return [self.view.at(self.target), self.here]

    def overlay(self) -> tuple[Marks, Marks]:
        view, there, order = self.view, self.view.at(self.target), self.option.order
        suppresses = not isinstance(order, Fire) or order.mode == "burst"
        marks = wash(suppression.beaten_zone(view, self.here, there) if suppresses else (), "bad", 9)
        line = Mark(stroke(self.here, there), "accent", "accent", 14, "bold", faint=True)
        marks |= dict.fromkeys(line_of_fire(view.ground, self.here, there)[1:-1], line)
        if shelter := shelter_from(view, there, self.here):
            marks[shelter.at] = Mark(tint="bad", strength=45)
        return marks, {there: Mark("⊕◂", "ground", "accent", 100, "bold")}

    def panel(self, width: int) -> list[Row]:
        view, target = self.view, self.target
        states = describe.conditions(view, target)[:1]
        note = ", ".join([f"{round(distance(self.here, view.at(target)) / 100)} m", *states])
        name = Span(f" {view.identity[target].name} ", "ground bold on foe", "next")
        return [
            layout.heading(name, width, row(Span(note, "dim"))),
            cards.total(view, target, width),
            *firing.table(self.options, self.index, width),
            [],
            *firing.working(view, self.who, target, self.option, width),
        ]
