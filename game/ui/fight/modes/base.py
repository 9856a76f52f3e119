"""A mode lasts until the fight next changes, so it may work things out once and keep them."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple, Protocol

from textual.app import App

from game.analysis.tells import Tell
from game.analysis.threat import Exposure, known_enemies
from game.analysis.ways import Path
from game.explain.text import Row
from game.model.geometry import Cell, distance, within
from game.model.orders import AnyOrder
from game.rules import check
from game.rules.core import pushing
from game.session.fight import Fight
from game.session.plans import safety
from game.session.plans.planner import Planner
from game.session.plans.steps import Steps
from game.ui.fight.preview import reach_marks
from game.ui.fight.second_click import SecondClick
from game.ui.map.cone_marks import watched_cells
from game.ui.map.marks import Mark, Marks
from game.ui.map.stage import Stage
from game.ui.map.tell_marks import threatened_cells
from game.ui.toolkit.drumming import DrumGuard
from game.ui.toolkit.keys import Action, button
from game.ui.toolkit.page import About
from game.ui.toolkit.panel import Panel


class AimHabit(NamedTuple):
    """A way of firing that the player picked on the aim panel."""

    way: str
    rounds: int


class ModeHost(Protocol):
    """What a mode may ask of the screen of a fight."""

    fight: Fight
    mode: "Mode | None"
    planner: Planner
    stage: Stage
    side: Panel
    guard: DrumGuard
    message: Row
    briefing_up: bool
    panel_room: int
    """The rows that the side panel has for the mode."""
    aim_habits: dict[int, AimHabit | None]
    last_chosen: dict[int, AnyOrder | None]

    @property
    def app(self) -> App[object]: ...

    @property
    def cell_width(self) -> int: ...

    def command(self) -> None: ...
    def enter(self, mode: "Mode") -> None: ...
    def give(self, order: AnyOrder, steps: Steps = (), then: Callable[[], None] | None = None) -> None: ...
    def proceed(self) -> None: ...
    def travel(self, goal: Cell, way: Path = ()) -> None: ...
    def undo(self) -> None: ...
    def say(self, text: str) -> None: ...
    def click(self, name: str) -> None: ...
    def perform(self, action: Action) -> None: ...
    def briefing_panel(self, width: int) -> list[Row]: ...


class Mode:
    brief_card = False
    """Whether the fighter's wounds give up their room to this mode's panel, in a small window."""
    takes_orders = False
    """Whether the keys that give orders at the start of a turn work here too."""
    node: int | None = None
    """The node chosen, in a mode that works in the net."""
    hides_card = False
    """Whether the panel shows another fighter in place of the one whose turn it is."""
    push = False
    """Whether the order being made up is pushed."""

    def __init__(self, screen: ModeHost) -> None:
        self.screen = screen
        self.view = screen.fight.view
        assert screen.fight.actor is not None
        self.who = screen.fight.actor
        self.here = self.view.at(self.who)
        self.second_click = SecondClick(screen.say)

    @cached_property
    def exposure(self) -> Exposure:
        return Exposure(self.view, self.who)

    def known_tells(self) -> list[Tell]:
        """The tells that this fighter's side knows of. The map may show another side's view, or everything."""
        stage = self.screen.stage
        return stage.tells() if stage.side == self.view.side else safety.known_tells(self.view)

    @cached_property
    def reach(self) -> Marks:
        view = self.view
        return reach_marks(view, self.who, threatened_cells(view, self.known_tells(), view.side) | watched_cells(view))

    @property
    def needs_room(self) -> bool:
        """Whether the card gives up the boxes of each part of the body to this mode's panel, in a small window."""
        return False

    def actions(self) -> list[Action]:
        return [Action("back", "Back", self.screen.command, brief="back")]

    def toggle_push(self) -> None:
        self.push = not self.push

    @property
    def push_bargain(self) -> str:
        rules = self.view.rules
        return f"+{rules.pushing.steps * rules.tests.step} for {rules.pushing.stun} stun"

    def push_action(self) -> Action:
        label, brief = ("Do not push", "ease off") if self.push else (f"Push: {self.push_bargain}", "push")
        return Action("push", label, self.toggle_push, pushing.check_body(self.view, self.who), brief)

    def push_rows(self, pushed: bool, bargain: str = "") -> list[Row]:
        """The switch and its price, for a fighter who can pay it."""
        if pushing.check_body(self.view, self.who):
            return []
        words = f"{'PUSHED' if pushed else 'push'}: {bargain or self.push_bargain}"
        return [button("push", words, "bad bold" if pushed else "dim")]

    def about(self) -> About | None:
        """Help of its own, for a mode that the page on how to play says little of."""
        return None

    def panel(self, width: int) -> list[Row]:
        raise NotImplementedError

    def overlay(self) -> tuple[Marks, Marks]:
        """Marks to go under the fighters, and over them."""
        return {}, {}

    def focus(self) -> Sequence[Cell]:
        return [self.here]

    def step(self, direction: Cell) -> None:
        """A direction key."""

    def scroll_by(self, rows: int) -> None:
        """The wheel, or a click on the bar of this mode's list."""

    def hover(self, cell: Cell) -> None:
        """The mouse is over a cell."""

    def pick(self, cell: Cell) -> None:
        """A click on a cell."""

    def choose(self, name: str) -> bool:
        """A click on one of this mode's own spans; False if it is not one."""
        return False

    def engage(self, other: int) -> bool:
        """A click on a fighter's name or arrow; False if all that can be done is to look at it."""
        return False

    def offer(
        self, name: str, label: str, order: AnyOrder, brief: str = "", run: Callable[[], object] | None = None
    ) -> Action:
        """An action that gives an order, refused whenever the order would be."""
        refusal = check.refusal(self.view, self.who, order)
        return Action(name, label, run or (lambda: self.screen.give(order)), refusal, brief)


class CursorMode(Mode):
    """A mode in which the player points at a cell."""

    deed = ""
    """The words for what a click does, if that cannot be taken back. Such a click must be on a cell already chosen."""

    def __init__(self, screen: ModeHost, start: Cell | None = None) -> None:
        super().__init__(screen)
        self.cursor = self._keyed = start or self.here

    def stops(self) -> list[Cell]:
        """The cells that Tab goes round."""
        return []

    def confirm(self) -> None:
        raise NotImplementedError

    def actions(self) -> list[Action]:
        none = None if self.stops() else "nothing to go round"
        return [
            Action("next", "Next", lambda: self.cycle(1), none, "next"),
            Action("previous", "Previous", lambda: self.cycle(-1), none),
            *super().actions(),
        ]

    def cycle(self, by: int) -> None:
        stops = self.stops()
        index = stops.index(self.cursor) + by if self.cursor in stops else min(0, by)
        self.point_at(stops[index % len(stops)])

    def point_at(self, cell: Cell) -> None:
        self.cursor = self._keyed = cell

    def nearest_first(self, cells: Sequence[Cell]) -> list[Cell]:
        return sorted(set(cells), key=lambda cell: (distance(self.here, cell), cell))

    def thickest_first(
        self, cells: Sequence[Cell], radius: int, weight: Callable[[int], float] = lambda _: 1
    ) -> list[Cell]:
        """Sort cells by the weight of the enemies within `radius`, most first. Cells with friends near come last."""
        view, enemies = self.view, [(at, weight(enemy)) for enemy, at in known_enemies(self.view).items()]
        friends = [view.at(friend) for friend in view.squads[view.side]]

        def catch(cell: Cell) -> tuple[int, float]:
            caught = sum(worth for at, worth in enemies if within(cell, at, radius))
            return sum(within(cell, at, radius) for at in friends), -round(caught, 6)

        return sorted(self.nearest_first(cells), key=catch)

    def cursor_mark(self) -> Marks:
        return {self.cursor: Mark("╳ ", "ground", "accent", 100, "bold", faint=True)}

    def focus(self) -> Sequence[Cell]:
        """The camera follows the keys but not the mouse, which it would run from."""
        return [self._keyed, self.here]

    def step(self, direction: Cell) -> None:
        (x, y), ground = self.cursor, self.view.ground
        x, y = x + direction[0], y + direction[1]
        self.point_at((max(0, min(ground.width - 1, x)), max(0, min(ground.height - 1, y))))

    def engage(self, other: int) -> bool:
        if (cell := self.view.placed(other)) is not None:
            self.point_at(cell)
        return True

    def hover(self, cell: Cell) -> None:
        self.cursor = cell

    def pick(self, cell: Cell) -> None:
        self.cursor = cell
        giving = (action for action in self.actions() if action.name == "confirm" and action.refusal)
        if self.deed and (refused := next(giving, None)):
            self.screen.perform(refused)
        elif not self.deed or self.was_chosen(cell, f"Click again to {self.deed}."):
            self.confirm()

    def was_chosen(self, cell: Cell, advice: str) -> bool:
        """Whether a cell that is clicked is the one that the keys, the panel or the last click chose."""
        return cell == self._keyed or self.second_click.comes(cell, advice)
