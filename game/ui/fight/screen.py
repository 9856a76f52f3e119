"""Playing a fight: runs it on to each of the player's turns, and hands keys and clicks to the mode."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from game.analysis import hush
from game.analysis.tells import IN_PLAY
from game.analysis.ways import Path
from game.explain.text import Row, Span, row, sentence
from game.model import orders as o
from game.model.geometry import Cell
from game.model.log import Step
from game.model.refusal import Refusal, Refused
from game.session.fight import Fight
from game.session.plans import keeping, quick
from game.session.plans.planner import Planner
from game.session.plans.steps import Steps
from game.ui.fight import clock
from game.ui.fight.board import BoardPage
from game.ui.fight.modes.base import AimHabit, CursorMode, Mode
from game.ui.fight.modes.command import CommandMode
from game.ui.fight.modes.look import LookMode
from game.ui.fight.modes.opening import opening_mode
from game.ui.fight.modes.plan import PlanMode, dragging
from game.ui.fight.own_card import own_card
from game.ui.fight.plan_marks import PlanMarks
from game.ui.fight.squad_lists import squad_lists
from game.ui.map.danger_marks import danger_marks
from game.ui.map.mapview import MapView
from game.ui.map.marks import Marks, layered
from game.ui.map.stage import Frames, Stage
from game.ui.toolkit import drumming, keys, layout
from game.ui.toolkit.dialogs import Chooser
from game.ui.toolkit.keys import Action
from game.ui.toolkit.page import About

FEWEST_SQUAD_ROWS = 5
MODES_OWN = ("confirm", "longer", "shorter")


class FightScreen(BoardPage):
    HINTS = True
    LIST_TITLE = "Orders"
    CREW_FOLLOWS = True
    """Whether the crew follows its leader, until the player says otherwise."""
    SPARES_PROMPTS = True
    """Whether the pinned, the reloading and those who have run go unasked."""

    def __init__(self, fight: Fight) -> None:
        super().__init__(Stage(fight.header, fight.header.player_side, fight.header.own_side))
        self.fight = fight
        self.writer = None if fight.on_commit else fight.writer  # A campaign's record must not run ahead of the save.
        self.mode: Mode | None = None
        self.planner = Planner(follows=self.CREW_FOLLOWS, spares_prompts=self.SPARES_PROMPTS)
        self._plan_marks = PlanMarks()
        self._squads: tuple[object, list[Row]] = (None, [])
        self.aim_habits: dict[int, AimHabit | None] = {}
        self.last_chosen: dict[int, o.AnyOrder | None] = {}
        """For each decker, the try that the player last picked on the net panel in place of what it offered."""
        self.briefing_up = self.has_briefing and not fight.steps
        self.panel_room = 0
        self._last_shown: int | None = None
        self._opening: Mode | None = None
        self._ordered: int | None = None
        """The fighter who was last given an order by hand."""
        self._holding = True
        self._shows_danger = False
        self._waiting: list[Callable[[], None]] = []
        """Keys and clicks that came while the fight was running on."""
        self.paused = False
        """Whether the flow stops after the step that it is showing."""
        self.stage.batching, self.stage.kept_tells = True, IN_PLAY
        self.stage.jump(fight.steps)
        if fight.notice:
            self.say(fight.notice)

    def on_mount(self) -> None:
        if self.briefing_up:
            self.guard.arm(drumming.PAUSE)
        if self.fight.writer and self.fight.steps:
            keeping.recall(self.fight, self.planner)
            self.planner.pause()
            if not (self.planner.idle or self.message):
                self.say(f"The plans carry on. {keys.shown('back')} halts them.")
        self.start(self.flow())

    def on_unmount(self) -> None:
        if self._holding:
            self.let_go()
            if (writer := self.fight.writer) and writer.loss:
                self.game.lost.append(f"{writer.path}: the last turns could not be saved: {writer.loss}")

    def save(self) -> str | None:
        undoable, loss = self.fight.can_undo, self.fight.save()
        if undoable and self.mode:
            self.command()
        return loss

    def let_go(self) -> None:
        self._holding = False
        self.stop()
        self.fight.close()
        self.fight.header.setup.ground.shelf.clear()  # A closed screen may not be collected for a long time.
        if self.fight.writer:
            keeping.keep(self.fight, self.planner)

    # The flow of the fight

    def flow(self, first: Step | None = None, then: Callable[[], None] | None = None) -> Frames:
        """Show a step, and go on until the player is needed. `then` runs if that is still in the same turn."""
        fight, self.mode = self.fight, None
        step, self.stage.unread = first, len(self.stage.narrator.lines)
        while True:
            if step:
                yield from self.stage.play(step, animated=bool(self.game.pace))
                if step is first:
                    self.stage.ordered_to = len(self.stage.narrator.lines)
                yield 0
            if fight.over or self.paused:
                yield from self.stage.gathered()
                if fight.over:
                    self.message = [] if step else self.message  # What was said of orders no longer holds.
                    self._ended()
                return
            if not fight.awaits_player:
                step, then = fight.step(), None
            elif fight.actor in self.planner.delegated:
                step = fight.play(fight.advice())
            elif not then and (order := self.unasked_order()):
                step = self.planner.discretion.give(fight, order)
            else:
                yield from self.stage.gathered()
                self.command()
                if self.planner.reasons:
                    self.message, self.planner.reasons = clock.stop_row(self.planner, fight.view), []
                    self._waiting.clear()
                elif not then:
                    self.message = clock.waiting_row(self.planner, fight.view, self._ordered) or self.message
                if then:
                    then()
                if self._waiting:
                    self.call_later(self._catch_up)
                return

    def _ended(self) -> None:
        self.app.call_later(self.debrief)

    def unasked_order(self) -> o.AnyOrder | None:
        """The order that the fighter whose turn it is carries out unasked, if there is one."""
        assert self.fight.actor is not None
        was_running, self.planner.stops_for = self.planner.running, self.game.settings.stops_for
        order = self.planner.next(self.fight.view, self.fight.actor)
        self.message = [] if was_running and order is None else self.message
        return order

    def command(self) -> None:
        self._opening = opening_mode(self)
        self.enter(self._opening)

    def enter(self, mode: Mode) -> None:
        self.mode = mode

    def give(self, order: o.AnyOrder, steps: Steps = (), then: Callable[[], None] | None = None) -> None:
        """Give an order now, and perhaps some steps that see it through in the turns after."""
        self._ordered = who = self.fight.actor
        if self.SPARES_PROMPTS and who is not None:
            steps = quick.seeing_through(self.fight.view, who, order, steps)
        try:
            step = self.fight.give(order)
        except Refused as refused:
            self._refuse(refused.refusal)
            return
        self._follow_up(step, steps, then)

    def _follow_up(self, step: Step, steps: Steps, then: Callable[[], None] | None) -> None:
        if step.decision and (who := self._ordered) is not None:
            self.planner.note(self.fight.world.view_of(who), who, step.decision.order, steps)
        self.start(self.flow(step, then))

    def proceed(self) -> None:
        """Go on from this turn, now that the plans or the clock say what to do in it."""
        self.start(self.flow())

    def delegate(self, fighters: Iterable[int]) -> None:
        self.planner.delegated.update(fighters)
        self.say(f"The bot takes over. {keys.shown('back')} takes back command.")
        self.start(self.flow())

    def travel(self, goal: Cell, way: Path = ()) -> None:
        """Send the fighter to a cell. With no `way` given it takes the shortest, or among guards the quietest."""
        view, who = self.fight.view, self.fight.actor
        assert who is not None
        if path := way or hush.quiet_way(view, who, goal):
            self.give(hush.first_move(view, who, path), quick.going(view, who, goal, path))
        else:
            self.say(f"{Refusal.NO_WAY.capitalize()}.")

    def undo(self) -> None:
        self.fight.undo()
        assert self.fight.actor is not None
        self.planner.discretion.forget_move(self.fight.actor)
        self.stage.world = self.fight.world.copy()
        self.command()

    def debrief(self) -> None:
        from game.ui.fight.debrief import Debrief

        if not self.fight.save():
            self.fight.close()
        if self.is_active:
            self.app.push_screen(Debrief(self.fight))

    # Input

    def say(self, text: str) -> None:
        self.message = row(Span(text, "accent"))

    def _refuse(self, refusal: str) -> None:
        undoes = refusal == Refusal.RAN and self.fight.can_undo
        self.say(f"{sentence(refusal)}." + f" {keys.shown('undo')} takes the last step back." * undoes)

    def about(self) -> About | None:
        return self.mode.about() if self.mode else None

    def actions(self) -> list[Action]:
        idle = "there are none" if self.planner.idle else None
        stop = Action("back", "Halt all plans, and take back command", self._take_command, idle)
        if self.mode and self.briefing_up:  # Any key puts it away first, so the turn's choices need not be ready.
            own = [Action("confirm", "", self._attend, brief="begin, and see this turn's choices")]
        elif mode := self.mode:
            own, everyone = mode.actions(), (*range(len(self.fight.header.setup.recruits)), *mode.view.body)
            if mode.takes_orders and self._opening:
                taken = {*MODES_OWN, *(action.name for action in own)}
                own = [*own, *(each._replace(brief="") for each in self._opening.actions() if each.name not in taken)]
            own = [
                *clock.with_actions(self, own, on_bar=mode is self._opening or isinstance(mode, PlanMode)),
                Action("danger", "Each cell's chance of being hurt: show or hide", self._toggle_danger, brief="danger"),
                Action("delegate", "Hand this fighter to the bot", lambda: self.delegate([mode.who])),
                Action("delegate all", "Hand the rest of the fight to the bot", lambda: self.delegate(everyone)),
            ]
        elif self.fight.over and not self.busy:
            own = [Action("confirm", "The debrief", self.debrief, brief="debrief")]
        else:
            own = [stop._replace(brief="stop the clock" if self.planner.running else "take back command")]
        saved = "" if self.fight.writer and self.fight.writer.loss else "; the fight is saved"
        return [
            *own,
            clock.following(self),
            stop,
            Action("quit", f"Back to the menu{saved}", self.game.to_menu, brief="menu"),
            Action("more", "", self._list_actions, brief="more"),
            *self.common_actions(),
        ]

    def _toggle_danger(self) -> None:
        self._shows_danger = not self._shows_danger
        if self._shows_danger:
            self.say("The chance of being hurt if standing there: 3 is 30-39%. Point for more.")

    def _take_command(self) -> None:
        self.planner.halt()
        self.say("Plans are halted, and each fighter waits for orders.")

    def _list_actions(self) -> None:
        distinct = {action.label: action for action in reversed(self.actions()) if action.label}
        self.app.push_screen(Chooser(self.LIST_TITLE, list(reversed(distinct.values())), self.perform))

    def perform(self, action: Action) -> None:
        if action.refusal and action.name != "back":
            self._refuse(action.refusal)
        super().perform(action)

    def _attend(self) -> bool:
        """Put away the last message and the briefing, as any key or click does. True if the briefing was up."""
        self.message, reading = [], self.briefing_up
        self.side.keep_under_pointer(None)
        if reading and self.mode:
            self.briefing_up = False
            self.guard.arm(0)
        return reading

    def too_soon(self) -> None:
        self.skip()
        self.say(drumming.ADVICE)
        self.redraw()

    def _after_skipping(self, deed: Callable[[], None]) -> None:
        """Skip the animation, and do this as soon as the player has a turn."""
        self._waiting.append(deed)
        if self.planner.running:
            self.planner.pause()
        self.skip()
        self._catch_up()

    def _catch_up(self) -> None:
        while self._waiting and self.mode and self.is_active and not self.busy:
            self._waiting.pop(0)()
        if self.busy and self._waiting:
            self.skip()
        else:
            self._waiting.clear()

    def press(self, key: str) -> None:
        """During an animation Enter and the clock's key only skip, since they may be drummed. Esc halts the plans."""
        skips = (*keys.KEYS["confirm"], *keys.KEYS["run clock"])
        if self.busy and key not in skips and not keys.action_for(key, self.actions()):
            self._after_skipping(partial(self._press_late, key, self._ordered))
            return
        if self.busy:
            if key in keys.KEYS["back"]:
                self._waiting.clear()
                self._take_command()
            self.skip()
            if key in (*keys.KEYS["back"], *skips):
                return
        reading = self._attend()
        if self.mode and key in keys.STEPS:
            self.mode.step(keys.STEPS[key])
        elif isinstance(self.mode, CursorMode) and key in keys.STRIDES:
            self.mode.step(keys.STRIDES[key])
        elif not (reading and key in keys.KEYS["confirm"]):
            super().press(key)
        self.redraw()

    def _press_late(self, key: str, typed_for: int | None) -> None:
        """A step that was typed ahead for one fighter does not move the next."""
        if key not in keys.STEPS or typed_for in (None, self.fight.actor):
            self.press(key)

    def click(self, name: str) -> None:
        offered = (action.name for action in self.actions()) if self.busy else ()
        if self.busy and name in keys.KEYS and name not in ("confirm", "run clock", *offered):
            self._after_skipping(partial(self.click, name))
            return
        reading = self._attend()
        kind, _, number = name.partition(":")
        if self.mode and kind == "unit":
            self._single_out(self.mode, int(number))
        elif not ((reading and name == "confirm") or (self.mode and self.mode.choose(name))):
            super().click(name)
        self.redraw()

    def scroll_by(self, rows: int) -> None:
        if self.mode and not self.map.is_mouse_over:
            self.mode.scroll_by(rows)
            self.redraw()

    def _single_out(self, mode: Mode, who: int) -> None:
        if not mode.engage(who):
            ours = who in mode.view.squads[mode.view.side]
            self.look_beyond()
            self.enter(PlanMode(self, who) if ours else LookMode(self, mode.view.placed(who)))

    def _enemy_beyond(self, cell: Cell) -> int | None:
        """The enemy whose arrow or tag is on this cell. While a place is being chosen, those are ignored."""
        pointer = None if isinstance(self.mode, CursorMode) else self.pointers().get(cell)
        return pointer.enemy if pointer else None

    def on_panel_hovered(self) -> None:
        if isinstance(self.mode, CommandMode):
            self.mode.hover(self.mode.here)
            self.redraw()

    def on_map_view_pointed(self, message: MapView.Pointed) -> None:
        if not self.is_active:
            return
        if isinstance(self.mode, PlanMode) and not message.button and (self.mode.holding or not message.origin):
            self.mode.hover(message.cell)
            self.redraw_map_and_side()
            return
        if message.origin and self.mode and (self.mode is self._opening or isinstance(self.mode, PlanMode)):
            self.enter(dragging(self.mode, message.origin))
        enemy = self._enemy_beyond(message.cell) if self.mode else None
        cell = message.cell if enemy is None else self.stage.scene.placed(enemy) or message.cell
        if message.button and self.busy:
            self.skip()
        elif self.mode and not message.button:
            self.mode.hover(cell)
        elif self.mode and not self._attend():  # No order is given by the click that puts the briefing away.
            if message.button == 1 and enemy is not None:
                self._single_out(self.mode, enemy)
            elif message.button == 1:
                self.mode.pick(cell)
            elif self.mode is self._opening:
                self.enter(LookMode(self, cell))
            else:
                self.command()
        self.redraw()

    # Drawing

    def overlay(self) -> tuple[Marks, Marks]:
        under, over = self.mode.overlay() if self.mode else ({}, {})
        view = self.mode.view if self.mode else self.fight.world.views[self.stage.home]
        drawing = self.mode.who if isinstance(self.mode, PlanMode) else None
        plans = self._plan_marks.of(view, self.planner, len(self.fight.steps), self.cell_width, drawing)
        return (layered(plans, under) if drawing is not None else layered(under, plans)), over

    def danger(self) -> Marks:
        if not (self.mode and self._shows_danger) or self.mode.who in self.mode.view.seat:
            return {}
        return danger_marks(self.mode.exposure, self.map.window)

    def focus_cells(self) -> Sequence[Cell]:
        if self.mode:
            return self.mode.focus()
        scene, who = self.stage.scene, self._shown()
        return [scene.at(scene.vantage(who))] if who is not None and self.stage.shows(scene.vantage(who)) else []

    def look_at(self, cell: Cell) -> None:
        if isinstance(self.mode, CursorMode):
            self.mode.point_at(cell)
        super().look_at(cell)

    def chosen_node(self) -> int | None:
        return self.mode.node if self.mode else None

    def _shown(self) -> int | None:
        """Whose card is up: the player's fighter whose turn it is, or was last."""
        scene = self.stage.scene
        actor = scene.clock.actor
        if actor is not None and actor in scene.body and scene.side_of(actor) == self.stage.home:
            self._last_shown = actor
        return self._last_shown

    def status(self) -> Row:
        trouble = self.fight.writer and self.fight.writer.trouble
        return row(Span(f" NOT SAVED: {trouble} ", "ground bold on foe")) if trouble else super().status()

    def side_rows(self, width: int, height: int) -> list[Row]:
        mode, short = self.mode, height < 26
        rows = own_card(self.stage, self._shown(), mode, width, short=short, briefing=self.briefing_up)
        self.panel_room = height - len(rows) - (0 if short else FEWEST_SQUAD_ROWS)
        rows += mode.panel(width) if mode else self.briefing_panel(width) if self.briefing_up else []
        if len(rows) > height and self.briefing_up:
            rows[height - 1 :] = [layout.clickable(keys.button("briefing", "the rest"), "briefing")]
        return self.with_squads(rows, width, height)

    def with_squads(self, rows: list[Row], width: int, height: int) -> list[Row]:
        """These rows, and at the foot as many of the squads as fit."""
        room, most = height - len(rows), max(FEWEST_SQUAD_ROWS, height // 3)
        state = (self.mode, dict(self.planner.plans), width, room, most, self.briefing_up)
        if not isinstance(self.mode, PlanMode) or state != self._squads[0]:  # A drag redraws at every cell.
            lists = squad_lists(self.stage, self.planner, width, room, most, coming=not self.briefing_up)
            self._squads = (state, lists)
        return rows + self._squads[1]
