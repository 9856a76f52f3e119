"""The referee's table: the fight screen, with every side to command and the referee's tools over the map."""

from collections.abc import Callable, Sequence
from functools import partial

from game.engine.core.typed_dice import Question
from game.engine.refereeing import objection
from game.explain import house_rules
from game.explain.falls import is_attack
from game.explain.names import tone_of_side
from game.explain.text import Row, Span, row
from game.model.geometry import Cell
from game.model.log import Step
from game.model.orders import AnyOrder
from game.model.ruleset import STANDARD
from game.model.rulings import AnyRuling, Challenge
from game.session.fight import Fight
from game.session.plans.steps import Steps
from game.session.refereeing import RefereedFight
from game.ui.fight.modes.look import LookMode
from game.ui.fight.screen import FightScreen
from game.ui.map.mapview import MapView
from game.ui.map.marks import Marks, fighter_mark, layered, side_tone
from game.ui.map.stage import Frames, Stage
from game.ui.referee.arranging import Choosing
from game.ui.referee.debrief import RefereeDebrief
from game.ui.referee.guide import ONLY_DUMMIES, only_dummies_left, show_guide
from game.ui.referee.result import RollResult
from game.ui.referee.rolling import DIGITS, Rolling
from game.ui.referee.switches import switches
from game.ui.referee.tool import CursorTool, Tool
from game.ui.toolkit import drumming, keys, layout
from game.ui.toolkit.key_bar import button
from game.ui.toolkit.keys import Action
from game.ui.toolkit.lines import Lines
from game.ui.toolkit.panel import Panel
from game.ui.toolkit.text_field import TextField

PLAN_KEY = "&"
"""The key for plans at the table, where the usual key places a unit."""
_NOT_HERE = ("follow", "undo", "delegate all", "help")
_UNDER_TOOLS = ("quit", "more", "log", "why", "overview", "zoom", "theme", "rules", "help")


class RefereeScreen(FightScreen):
    HINTS = CREW_FOLLOWS = SPARES_PROMPTS = False
    LIST_TITLE = "The table"

    def __init__(self, fight: Fight) -> None:
        fresh = not fight.steps
        self.session = RefereedFight(fight)
        super().__init__(self.session)
        self.briefing_up = fresh and self.has_briefing
        self.fog = True
        self.tool: Tool | None = None
        self.switches = Panel("switches", "raised")
        self.die = self.field = self.side.field = TextField(most=3, restrict="[0-9]*")
        """The face of a real die, as it is typed."""
        self._viewer = self.stage.home
        """The side that last had a turn at the table."""
        self._stages: dict[str | None, tuple[Stage, int]] = {}
        """Each viewpoint, and how many steps it had taken when it was last put away."""
        self._real: Stage | None = None
        """The stage as it stands between steps, while half of one is being shown."""
        self._hand: CursorTool | None = None
        """The tool to go back to, once a ruling has its dice."""
        self._spent = False
        """Whether the last side to act had only dummies left to fire at."""
        if fresh:
            self.say(f"You command every side. {keys.shown('help')} shows what else a referee can do.")

    def on_mount(self) -> None:
        self.query_one("#field").mount(self.switches, before=0)

    # Whose view

    def _restage(self, taken: int | None = None) -> None:
        """Switch to the viewpoint that is now wanted, and bring it up to date.

        `taken` is how many steps the current stage has played, if that is not all of them.
        """
        steps = self.fight.steps
        self.stage, self._real = self._real or self.stage, None
        self._stages[self.stage.side] = (self.stage, len(steps) if taken is None else taken)
        side = self._viewer if self.fog and not isinstance(self.tool, CursorTool) else None
        self.stage, behind = self._stages.get(side) or (Stage(self.fight.header, side), 0)
        self.stage.batching = True
        self.stage.jump(steps[behind:])
        self._keep_colours()

    def _keep_colours(self) -> None:
        """A view draws its own side as the friend, so it trades that colour with the one that the side usually has."""
        tone = tone_of_side(self.fight.world.truth, self.stage.home, self.fight.header.player_side)
        if tone != self.friend_tone:
            self.friend_tone = tone
            for panel in self.query(Lines):
                panel.refresh()

    def command(self) -> None:
        self._viewer = self.fight.view.side
        self._restage()
        super().command()
        spent, self._spent = self._spent, only_dummies_left(self.fight.world.truth, self._viewer)
        if self._spent and not spent:
            self.say(ONLY_DUMMIES.format(undo=keys.shown("undo"), quit=keys.shown("quit")))

    def toggle_fog(self) -> None:
        self.fog = not self.fog
        self._restage()
        if isinstance(self.tool, Rolling):
            self.ask(self.tool)

    # Stopping and going on

    def flow(self, first: Step | None = None, then: Callable[[], None] | None = None) -> Frames:
        """After a step with typed dice, play waits until the result has been read."""
        try:
            if first and first.faces:
                self.mode, self.stage.unread = None, len(self.stage.narrator.lines)
                result = RollResult(self, first, partial(self._show, None, then))
                yield from self.stage.play(first)
                yield from self.stage.gathered()
                self._hold_up(result)
            else:
                yield from super().flow(first, then)
        except Question as question:
            yield from self.stage.gathered()
            self.ask(Rolling(self, question, self._show, None))

    def _hold_up(self, result: RollResult) -> None:
        self.use(result)
        self.guard.arm(drumming.PAUSE)

    def _show(self, step: Step | None, then: Callable[[], None] | None = None) -> None:
        self._put_away()
        self.start(self.flow(step, then))

    def _put_away(self) -> None:
        self.stage, self._real, self.tool, self.paused = self._real or self.stage, None, None, False

    def use(self, tool: Tool | None) -> None:
        self.tool, self.mode, self.paused = tool, None, True
        self._restage()

    def hold(self) -> None:
        """Wait where the fight stands: for an order if one is due, and otherwise for the word to play on."""
        hand, self._hand = self._hand, None
        self.session.announce(None)
        self.use(None if self.fight.over else hand)
        if self.fight.over:
            self._ended()
        elif hand is None and self.fight.awaits_player:
            self.paused = False
            self.command()

    def play_on(self) -> None:
        self.hold()
        if self.paused:
            self.paused = False
            self.start(self.flow())

    def _ended(self) -> None:
        self.say(f"{keys.shown('confirm')} opens the debrief, and {keys.shown('undo')} takes the ending back.")

    def debrief(self) -> None:
        """The save stays open and locked, as the ending may yet be undone."""
        self.app.push_screen(RefereeDebrief(self.fight))

    # Real dice

    def attempt(self, deed: Callable[[], Step], then: Callable[[Step], object], earlier: Rolling | None = None) -> None:
        try:
            step = deed()
        except Question as question:
            self.ask(Rolling(self, question, then, earlier))
        else:
            then(step)

    def ask(self, rolling: Rolling) -> None:
        """The map and the log show the step as far as it has got."""
        if rolling is not self.tool:
            self.die.clear()
        self.tool, self.mode = rolling, None
        self.session.announce(rolling.question)
        self._restage()
        self._real, self.stage = self.stage, self.stage.ahead(rolling.question.resolver.events)

    def modify_roll(self, rolling: Rolling, name: str, points: int) -> None:
        self.session.modify_waiting(rolling.question, name, points)
        self._restage(len(self.fight.steps) - 1)
        self.attempt(partial(self.session.answer, rolling.question.faces), rolling.then, rolling.earlier)
        self.redraw()

    def give(self, order: AnyOrder, steps: Steps = (), then: Callable[[], None] | None = None) -> None:
        def go_on(step: Step) -> None:
            self._put_away()
            self._follow_up(step, steps, then)

        try:
            super().give(order, steps, then)
        except Question as question:
            self.ask(Rolling(self, question, go_on, None))

    # Rulings

    def rule(self, ruling: AnyRuling) -> None:
        if fault := objection(self.fight.world.truth, ruling):
            self.say(f"Not done: {fault}.")
        else:
            self._hand = self.tool if isinstance(self.tool, CursorTool) else None
            self.attempt(lambda: self.fight.take_step(None, ruling), self._ruled)
        self.redraw()

    def _ruled(self, step: Step) -> None:
        self.stage = self._real or self.stage
        result = RollResult(self, step, self.hold) if step.faces or isinstance(step.ruling, Challenge) else None
        self._restage(len(self.fight.steps) - 1)
        self.planner.clear()
        if result:
            self._hold_up(result)
        else:
            self.hold()

    @property
    def subject(self) -> int | None:
        """The fighter whose turn it is, or was last."""
        return self._last_shown if self.fight.actor is None else self.fight.actor

    def edit(self) -> Choosing:
        scene, who, window = self.fight.world.truth, self.subject, self.map.window
        if isinstance(self.tool, CursorTool):
            cursor = self.tool.cursor
        elif isinstance(self.mode, LookMode):
            cursor = self.mode.cursor
        elif who is not None and who in scene.place:
            cursor = scene.at(who)
        else:
            cursor = window.centre if window.centre in scene.ground else (0, 0)
        self.use(tool := Choosing(self, cursor, who))
        return tool

    def travel_in_time(self, move: Callable[[], None], word: str) -> None:
        before = len(self.fight.steps)
        move()
        self.planner.halt()
        self.planner.clear()
        if len(self.fight.steps) < before:
            self.stage, self._stages, self._real, before = Stage(self.fight.header, None), {}, None, 0
        if isinstance(self.tool, CursorTool) and not self.fight.over:
            self._hand = Choosing(self, self.tool.cursor)
        self._restage(before)
        self.hold()
        self.say(word)

    def redo(self) -> None:
        """If the step was undone while its result was on show, no steps follow it, so play goes on afterwards."""
        self.travel_in_time(self.session.redo, "Redone.")
        if self.tool is None and self.fight.actor is None and not (self.session.can_redo or self.fight.over):
            self.play_on()

    def undo(self) -> None:
        self.travel_in_time(self.session.undo, "Undone. The game's dice will fall the same; D lets you throw your own.")

    # Input

    def actions(self) -> list[Action]:
        usual = [action for action in super().actions() if action.name not in _NOT_HERE]
        usual = [action._replace(own_keys=(PLAN_KEY,)) if action.name == "plan" else action for action in usual]
        usual.append(Action("help", "Help", partial(show_guide, self.game, self.fight), brief="help"))
        if self.tool:
            shared = (action for action in usual if action.name in _UNDER_TOOLS)
            usual = [*self.tool.actions(), *shared]
        elif self.busy:
            usual = [
                action._replace(refusal=None, brief="pause") if action.name == "back" else action for action in usual
            ]
        elif self.paused and not self.fight.over:
            usual.insert(0, Action("confirm", "Play on", self.play_on, brief="play on"))
        return [*usual, *(action._replace(brief="") for action in switches(self))]

    def _interrupt(self, action: Action | None) -> bool:
        """If this is one of the referee's own actions, stop play at the end of the current step.

        Return whether play was stopped.
        """
        names = ("back", "more", *(switch.name for switch in switches(self)))
        if self.busy and action and action.name in names:
            self.paused = True
            while self.busy:
                self.skip()
            if self.tool is None:
                self.hold()
            return True
        return False

    def _obey(self, action: Action | None, usual: Callable[[], None]) -> None:
        if not self._interrupt(action) or action is None:
            usual()
        elif action.name == "back":
            self._take_command()
            self.message = []
        else:
            self.click(action.name)
            if action.name in ("dice", "fog") and self.tool is None:
                self.play_on()
        self.redraw()

    def own_keys(self) -> set[str]:
        return super().own_keys() | set(DIGITS)

    def press(self, key: str) -> None:
        if self.tool and self.tool.take(key):
            self._attend()
            self.redraw()
        elif isinstance(self.tool, RollResult) and not keys.action_for(key, self.actions()):
            self.tool.go_on()
            if self.tool is None:
                self.press(key)
        else:
            self._obey(keys.action_for(key, self.actions()), partial(super().press, key))

    def click(self, name: str) -> None:
        kind, _, number = name.partition(":")
        if kind == "unit" and isinstance(self.tool, Choosing):
            self.tool.go_to(int(number))
        elif not (isinstance(self.tool, Rolling) and self.tool.take(name)):
            action = next((action for action in self.actions() if action.name == name), None)
            self._obey(action, partial(super().click, name))
        self.redraw()

    def show_why(self, index: int | None = None) -> None:
        """With no line given, explain the last attack, unless a roll other than a Nerve test has been made since."""
        lines = self.stage.narrator.lines
        rolled = (at for at in reversed(range(len(lines))) if lines[at].working and not lines[at].minor)
        cause = next((at for at in rolled if getattr(lines[at].events[0], "test", None) != "nerve"), None)
        if index is None and cause is not None and lines[cause].second == lines[-1].second:
            index = cause if is_attack(lines[cause].events) else None
        super().show_why(index)

    def _attend(self) -> bool:
        self.message, self.briefing_up, reading = [], False, self.briefing_up
        self.side.keep_under_pointer(None)
        return reading

    def on_map_view_pointed(self, message: MapView.Pointed) -> None:
        if self.tool and self.is_active:
            message.prevent_default()
            if message.button:
                self._attend()
            self.tool.point(message.cell, message.button)
            self.redraw()

    # Drawing

    def redraw(self) -> None:
        super().redraw()
        width, shown = self.switches.size.width, [action for action in switches(self) if action.brief]
        groups = [[span for action in group for span in button(action)] for group in (shown[:5], shown[5:])]
        one = sum(map(layout.width_of, groups)) <= width
        self.switches.styles.height = 1 if one else 2
        self.switches.show([layout.spread(groups[0], groups[1], width)] if one else groups)

    def status(self) -> Row:
        scene, who = self.stage.scene, self.stage.scene.clock.actor
        if self.fight.writer and self.fight.writer.trouble:
            return super().status()
        rules = Span(f"{house_rules.name(scene.rules)} " * (scene.rules != STANDARD), "dim", "house rules")
        if isinstance(self.tool, CursorTool | RollResult) or who is None or who not in scene.body:
            return row(rules, Span(" REFEREE ", "ground bold on violet"))
        tone = side_tone(scene, who, self.stage.home)
        acting = Span(f" {scene.side_of(who)} ", f"ground bold on {tone}", "sides")
        return row(rules, acting, Span(" to act", "dim"), *self._way_out())

    def _way_out(self) -> Row:
        """A dummy never falls, so a table with one does not end by itself."""
        scene = self.stage.scene
        endless = any(scene.has(who, "dummy") for who in scene.sheet)
        return row("  ", *keys.button("quit", "leave")) if endless else []

    def overlay(self) -> tuple[Marks, Marks]:
        """With the fog lifted the sides keep their colours, so an enemy's colour can be on the `@`."""
        (under, over), scene, who = super().overlay(), self.stage.scene, self.stage.scene.clock.actor
        if self.mode and who is not None and self.stage.side is None and scene.side_of(who) != self.stage.home:
            over = layered({scene.at(who): fighter_mark(scene, who, self.stage.home, acting=True)}, over)
        return under, self.tool.marks() if self.tool else over

    def focus_cells(self) -> Sequence[Cell]:
        return self.tool.focus() if self.tool else super().focus_cells()

    def look_at(self, cell: Cell) -> None:
        if isinstance(self.tool, CursorTool):
            self.tool.point_at(cell)
        super().look_at(cell)

    def _shown(self) -> int | None:
        scene = self.stage.scene
        if scene.clock.actor in scene.body:
            self._last_shown = scene.clock.actor
        return self._last_shown if self._last_shown in scene.body and self.stage.shows(self._last_shown) else None

    def side_rows(self, width: int, height: int) -> list[Row]:
        if self.tool:
            return self.with_squads(self.tool.panel(width), width, height)
        if self.paused and not (self.busy or self.fight.over):
            words = f"No order is due. {keys.shown('confirm')} plays on."
            return self.with_squads(
                [layout.heading("Paused", width), *layout.prose(words, width, "dim")], width, height
            )
        return super().side_rows(width, height)
