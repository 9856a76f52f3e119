"""The mode a turn starts in: keys step and give orders, and the mouse previews and goes."""

from collections.abc import Sequence
from functools import cached_property

from game.analysis import hush
from game.analysis.suggestion import Suggestion
from game.explain.core.wording import rescues
from game.explain.subjects import offered
from game.explain.text import Row, Span, row, sentence
from game.model import orders as o
from game.model.geometry import Cell
from game.model.refusal import Refusal
from game.rules import check
from game.rules.space import movement
from game.rules.vehicles import riding
from game.session.plans import quick
from game.session.plans.conduct import in_contact
from game.ui.fight.alarm import alarm_rows, arc_rows, cooked_rows
from game.ui.fight.alternative_rows import KEYS
from game.ui.fight.exposure import exposure_rows
from game.ui.fight.guard_rows import guard_rows
from game.ui.fight.gunfire.aim import AimMode, hidden_at
from game.ui.fight.inspect import cell_rows, entity_at
from game.ui.fight.modes.look import LookMode
from game.ui.fight.modes.plan import PlanMode
from game.ui.fight.modes.turn_mode import TurnMode
from game.ui.fight.preview import Preview
from game.ui.fight.second_click import ASKS, LINE_AGAIN, lit_line
from game.ui.fight.space.go import GoMode, go_by_click
from game.ui.fight.subjects import actions_of
from game.ui.map import camera
from game.ui.map.marks import Marks
from game.ui.toolkit import drumming, keys, layout
from game.ui.toolkit.bindings import HOTKEYS
from game.ui.toolkit.keys import Action

_BERTHS = {"fire": len("attack"), "go": len("go"), "end turn": len("end"), "stance": len("down")}
"""The orders that keep their places on the key bar from turn to turn, with room for the longest word of each."""


class CommandMode(TurnMode):
    _pointed: Cell | None = None
    _preview: Preview | None = None

    @property
    def needs_room(self) -> bool:
        return len(self.turn.offered) > 1 and not self.turn.alternatives.threats

    @cached_property
    def _reach(self) -> Marks:
        return {} if check.hindrance(self.view, self.who, o.Go) else self.reach

    def actions(self) -> list[Action]:
        return self._actions

    @cached_property
    def _actions(self) -> list[Action]:
        view, who, screen = self.view, self.who, self.screen
        no_undo = None if screen.fight.can_undo else "no step that revealed nothing"
        actions = [
            self._obvious(),
            *actions_of(self, "attack", "speciality", "moving", "usual"),
            *self.chores.uses(self.turn.alternatives.first("aid")),
            Action("undo", "Take back the last step", screen.undo, no_undo, "undo"),
            self.chores.push(),
            *actions_of(self, "seldom"),
            Action("look", "Look", lambda: screen.enter(LookMode(screen)), brief="look"),
            *(self._follow(friend) for friend in view.squads[view.side][:8] if friend != who and not view.mount(who)),
            *self.chores.family("switch", "Change weapon", offered(view, who, "switch"), Refusal.NO_WEAPON),
            *(self.chores.carry_out("", *chore[:3]) for chore in offered(view, who, "more")),
            *actions_of(self, "last"),
            *(Action(name, "", screen.command, hotkey.lack) for name, hotkey in HOTKEYS.items() if hotkey.lack),
        ]
        return [action._replace(berth=_BERTHS.get(action.name, 0)) for action in actions]

    def _obvious(self) -> Action:
        """What Enter does, as the panel says."""
        default = self.turn.default
        if default is None:
            return Action("confirm", "", self.screen.command, self.turn.cannot_fire or "no target worth a shot")
        return self.offer("confirm", "", default.order, run=lambda: self._take(default))

    def _take(self, default: Suggestion) -> None:
        if default.attack and self.turn.gives_pause(default.attack):
            self.screen.enter(AimMode(self.screen, default.enemy, remembering=False))
            self.screen.guard.arm(drumming.PAUSE)
        else:
            steps = quick.carrying_on(self.view, self.who, default)
            self.screen.give(quick.discreet(self.view, default.order, steps), steps)

    def choose(self, name: str) -> bool:
        if name.startswith(ASKS):
            if self.second_click.comes(name := name.removeprefix(ASKS), LINE_AGAIN):
                self.screen.click(name)
            return True
        screen, steps = self.screen, len(self.screen.fight.steps)
        line, (kind, _, number) = lit_line(screen.side.rows, name), name.partition(":")
        if name == "flank":
            screen.enter(going := GoMode(screen))
            going.next_post()
            line = line if going.cursor != going.here else None
        elif kind == "alternative" and int(number) < len(self.turn.offered):
            self.take_up(self.turn.offered[int(number)])
        elif name == "cooked":
            screen.click("grenade")
        else:
            return kind == "alternative"
        if line and screen.mode is not self and len(screen.fight.steps) == steps:
            screen.side.keep_under_pointer(line)
            screen.say(LINE_AGAIN)
        return True

    def engage(self, other: int) -> bool:
        """Aim at the one who was clicked. The click may only be to see who it is, so it never gets a fighter up."""
        able = other in self.turn.targets and not (self.turn.must_rise or self.turn.cannot_fire)
        if able := able or other in self.turn.hidden:
            self.aim(other)
        return able

    def _follow(self, leader: int) -> Action:
        def follow() -> None:
            self.screen.planner.follow(self.who, leader)
            self.screen.proceed()

        return Action("", f"Follow {self.view.identity[leader].name}", follow)

    def step(self, direction: Cell) -> None:
        view, who = self.view, self.who
        cell = (self.here[0] + direction[0], self.here[1] + direction[1])
        other = view.occupant.get(cell)
        if refusal := check.hindrance(view, who, o.Go):
            self.screen.say(f"{sentence(refusal)}: {keys.shown('use')} lists what can be done.")
            return
        if other is not None and view.hostile(view.side, other):
            self.screen.give(self.turn.bump(other))
            return
        if view.ground[cell].locked or cell in view.hulls:
            self.screen.perform(self.chores.at(cell))
            return
        path: tuple[Cell, ...] = (cell,)
        while (other := view.occupant.get(path[-1])) is not None and not view.hostile(view.side, other):
            path += ((path[-1][0] + direction[0], path[-1][1] + direction[1]),)
        cost = sum(hop.cost for hop in movement.hops(view, who, path))
        if cost <= movement.run_left(view, who):
            self.screen.give(o.Go(path))
        elif view.stance[who].spent and in_contact(view):
            self.screen.say(f"No Move left this second. Press {keys.shown('end turn')} to end the turn.")
        else:
            self.screen.travel(path[-1])

    def target_at(self, cell: Cell) -> int | None:
        other = entity_at(self.view, cell)
        return other if other in self.turn.targets else None

    def hover(self, cell: Cell) -> None:
        self._pointed = None if cell == self.here else cell
        self.hides_card = self._pointed is not None and entity_at(self.view, cell) is not None
        bare = self._pointed and self._reach and not self.hides_card and not self.view.ground[cell].solid
        self._preview = Preview(self.view, self.who, cell) if bare else None

    def _can_help_at(self, cell: Cell) -> bool:
        """Whether someone lies there who could be staunched or dragged from here."""
        orders = (chore.order for chore in rescues(self.view, self.who))
        return any(isinstance(order, o.Staunch | o.Drag) and self.view.at(order.target) == cell for order in orders)

    def pick(self, cell: Cell) -> None:
        """A click goes to a place, aims, helps the fallen, and gets into a vehicle that no enemy is using."""
        view, other = self.view, entity_at(self.view, cell)
        boardable = (
            other is not None and other in view.chassis and view.side_of(other) not in view.squads.keys() - {view.side}
        )
        if (hidden := hidden_at(view, self.turn.hidden, cell)) is not None:
            self.aim(hidden)
        elif other is None and self._can_help_at(cell):
            self.screen.perform(self.chores.within_reach())
        elif other is None:
            go_by_click(self, cell)
        elif other == self.who:
            self.screen.click("more" if movement.walk_left(view, other) >= 0 else "end turn")
        elif boardable and (view.mount(self.who) or riding.within_reach(view, self.who, other)):
            self.screen.perform(self.chores.at(cell))
        elif boardable:
            go_by_click(self, cell)
        elif other in self.turn.targets:
            self.aim(other)
        elif other in view.squads[view.side]:
            self.screen.enter(PlanMode(self.screen, other))
        else:
            self.screen.enter(LookMode(self.screen, cell))

    @cached_property
    def _focus(self) -> Sequence[Cell]:
        return camera.of_turn(self.exposure, self.turn.foremost)

    def focus(self) -> Sequence[Cell]:
        return camera.of_turn(self.exposure) if self.screen.briefing_up else self._focus

    def overlay(self) -> tuple[Marks, Marks]:
        move = self._preview or (None if self.screen.briefing_up else self.turn.suggested_move)
        return (self._reach | move.marks() if move else self._reach), {}

    def panel(self, width: int) -> list[Row]:
        view = self.view
        if self._preview:
            return self._over_enter(self._preview.rows(self.exposure, width, self.screen.fight.steadfast), width)
        if self._pointed and self.hides_card:
            return self._over_enter(cell_rows(view, self._pointed, view.side, width), width)
        if self.screen.briefing_up:
            return self.screen.briefing_panel(width)
        threats, found = self.turn.alternatives.threats, self.known_tells()
        over = cooked_rows(view, self.who, width)
        over += alarm_rows(view, self.who, threats, width) or arc_rows(view, self.who, found, width)
        hushed, openings = hush.is_hushed(view), self.openings(width)
        dangers = (
            guard_rows(view, self.who, width) if hushed else exposure_rows(self.exposure, self.exposure.staying, width)
        )
        kept = 1 + bool(self.exposure.flanker(self.exposure.staying)) if threats else 3
        room = self.screen.panel_room - len(over) - len(openings) - min(len(dangers), kept)
        return self.second_click.guarding([*over, *self.turn.rows(width, room), *openings, *dangers], self._final)

    def _over_enter(self, pointed: list[Row], width: int) -> list[Row]:
        """What the pointer rests on is for a click, so Enter's own order stays in sight below it."""
        enter = [] if self.screen.briefing_up else self.turn.enter_rows(width)[:3]
        below = [layout.heading("With no click", width), *enter] if enter else []
        return pointed[: self.screen.panel_room - len(below)] + below if below else pointed

    @cached_property
    def _final(self) -> set[str]:
        """The actions of the panel's lines that give an order at once. The other lines open a mode or a list."""
        listed = (f"alternative:{at}" for at, one in enumerate(self.turn.offered) if self.is_final(one))
        cursors = {name for name, hotkey in HOTKEYS.items() if hotkey.cursor}
        openings = (each for each in self.actions() if each.rare and each.name not in cursors)
        jobs = (each.name for each in openings if not each.label.endswith("…"))
        return {"confirm", "keep watching", "fire", *listed, *jobs}

    def openings(self, width: int) -> list[Row]:
        """What this fighter could do here and now that it usually cannot, and that the key bar may have no room for."""
        listed = {KEYS[one.kind][0] for one in self.turn.offered} | {"grenade"}
        return [
            layout.clickable(line, action.name)
            for action in self.actions()
            if action.rare and action.refusal is None and action.name not in listed
            for line in layout.wrap(row(Span(f"{action.key} ", "accent bold"), action.label), width, 2)
        ]
