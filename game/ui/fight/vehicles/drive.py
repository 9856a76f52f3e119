"""A driver's turn: choose throttle and steering, with the outcome on the map before anything is done."""

from collections.abc import Sequence
from functools import cached_property

from game.analysis import stopping
from game.explain import terms
from game.explain.chores import odds_of
from game.explain.text import Row, Span, row, whole_metres
from game.explain.vehicles.wording import obstacle
from game.model.base import replace
from game.model.geometry import COMPASS, Cell, distance
from game.model.orders import Drive
from game.rules.core import pushing
from game.rules.vehicles import course, driving
from game.session.plans import chauffeur
from game.session.plans.steps import DriveTo
from game.ui.fight.body_panel import body_rows
from game.ui.fight.modes.base import CursorMode, ModeHost
from game.ui.fight.modes.command import CommandMode
from game.ui.map.marks import Mark, Marks, wash
from game.ui.map.vehicle_marks import NOSES, body_marks
from game.ui.toolkit import drumming, keys, layout
from game.ui.toolkit.keys import Action
from game.ui.toolkit.page import About

_STEERING = {-2: "hard left", -1: "left", 0: "straight", 1: "right", 2: "hard right"}
SNAP = 150
"""How near the mouse must be to an outcome to choose it, in centimetres."""
BODY_DANGERS = 2
"""How many of the threats to a rigger's body are named."""


class Outcome:
    """What one choice of throttle and steering comes to, as far as the side knows."""

    def __init__(self, mode: "DriveMode", vehicle: int, order: Drive) -> None:
        self.view, self.who, self.vehicle, self.order = mode.view, mode.who, vehicle, order
        self.run = course.trace(mode.view, vehicle, order)

    @property
    def crashes(self) -> bool:
        return bool(self.run.barrier and driving.crash_die(self.view, self.vehicle, self.run.barrier, self.run.closing))

    @property
    def rammed(self) -> int | None:
        barrier = self.run.barrier
        return barrier.other if barrier and self.crashes and barrier.other in self.view.chassis else None

    @property
    def tested(self) -> bool:
        return self.rammed is not None or driving.drive_chance(self.view, self.who, self.order) is not None

    @cached_property
    def risked(self) -> stopping.Crash | None:
        """What it would hit, in this second or in braking hard and straight after it."""
        return stopping.crash_ahead(self.view, self.vehicle, self.order)

    def marks(self) -> Marks:
        run = self.run
        tone = "bad" if self.crashes else "accent"
        braking = stopping.braking_cells(self.view, self.vehicle, self.order)
        marks = wash(run.swept, tone, 16, "•") | wash(braking, "bad" if self.risked else "accent", 12, "=")
        marks |= body_marks(
            self.view,
            self.vehicle,
            run.at,
            run.heading,
            Mark("▒▒", tone, tone, 30),
            Mark("", "ground", tone, 100, "bold"),
        )
        return marks | ({run.barrier.at: Mark("☼", "ground", "bad", 100, "bold")} if run.barrier else {})

    def rows(self, width: int, *, push: bool) -> list[Row]:
        view, run, order, rows = self.view, self.run, self.order, []
        turned = (run.heading - view.motion[self.vehicle].heading - order.turn) % 8 == 0
        if chance := driving.drive_chance(view, self.who, order):
            chance, push = pushing.raised(view.rules, chance, push), False
            skid = course.trace(view, self.vehicle, Drive(order.speed)).barrier
            fate = f"hits {obstacle(view, skid)}" if skid else "goes straight on"
            rows += layout.prose(
                f"Drive test {odds_of(view.rules, chance)}: a skid {fate}",
                width,
                "accent",
            )
            rows += layout.listed(terms.chance_items(chance), width, "dim")
        if not turned:
            rows.append(row(Span("No room for that turn", "bad")))
        if run.barrier:
            die = driving.crash_die(view, self.vehicle, run.barrier, run.closing)
            rows += layout.prose(
                f"Hits {obstacle(view, run.barrier)} at {run.closing} m/s: {die or 'no harm'}",
                width,
                "foe bold" if die else "dim",
            )
            if self.rammed is not None:
                ram = pushing.raised(view.rules, driving.ram_chance(view, self.who, self.rammed), push)
                rows.append(row(Span(f"{odds_of(view.rules, ram)} to take only half", "dim")))
        elif stop := driving.stopping_distance(view.rules, order.speed):
            clear = self.risked is None
            rows += layout.prose(
                f"Then {stop} m to stop{'' if clear else ': too far, unless you turn'}",
                width,
                "dim" if clear else "bad",
            )
        else:
            rows.append(row(Span("Can stop next second" if order.speed else "Stands still", "dim")))
        if run.people:
            rows += layout.prose(
                f"In the way: {', '.join(view.identity[who].name for who in run.people)}", width, "foe bold"
            )
        return rows


class DriveMode(CommandMode):
    brief_card = True

    def __init__(self, screen: ModeHost, vehicle: int) -> None:
        super().__init__(screen)
        self.vehicle, self.speeds = vehicle, driving.speeds(self.view, vehicle)
        self.here = self.view.at(vehicle)
        self._far: Cell | None = None
        default = self.turn.default
        assert default is not None
        assert isinstance(default.order, Drive)
        self._set(default.order)
        self._keyed = self.outcome
        if self.outcome.crashes:
            screen.guard.arm(drumming.GLANCE)

    @property
    def order(self) -> Drive:
        return replace(self.outcome.order, push=self.push and self.outcome.tested)

    def _set(self, order: Drive) -> None:
        speed = max(self.speeds[0], min(self.speeds[-1], order.speed))
        most = driving.most_turn(self.view.rules, self.view.chassis[self.vehicle], speed)
        turn = max(-most, min(most, order.turn))
        self.outcome = Outcome(
            self, self.vehicle, Drive(speed, turn, max(0, min(abs(speed), order.after)) if turn else 0)
        )

    @cached_property
    def _fan(self) -> dict[Cell, Outcome]:
        """Where the nose would end for each choice. Where several end in one cell, the gentlest stands for them."""
        chassis = self.view.chassis[self.vehicle]
        orders = [
            Drive(speed, turn)
            for speed in self.speeds
            for turn in (0, -1, 1, -2, 2)
            if abs(turn) <= driving.most_turn(self.view.rules, chassis, speed)
        ]
        outcomes = (Outcome(self, self.vehicle, order) for order in sorted(orders, key=lambda order: -abs(order.speed)))
        return {outcome.run.cells[0]: outcome for outcome in outcomes}

    def _adjust(self, **changes: int) -> None:
        order = self.outcome.order
        dials = {"speed": order.speed, "turn": order.turn, "after": order.after} | changes
        self._set(Drive(dials["speed"], dials["turn"], dials["after"]))
        self._keyed, self._far = self.outcome, None
        self.screen.guard.arm(0)

    def step(self, direction: Cell) -> None:
        order = self.outcome.order
        self._adjust(speed=order.speed - direction[1], turn=order.turn + direction[0])

    def choose(self, name: str) -> bool:
        kind, _, number = name.partition(":")
        if kind in ("speed", "turn", "after"):
            self._adjust(**{kind: int(number)})
            return True
        return super().choose(name)

    def hover(self, cell: Cell) -> None:
        """Near an outcome, the mouse chooses it. Further off, it shows the way there."""
        nearest = min(self._fan, key=lambda end: distance(end, cell))
        self._far = None if cell == self.here or distance(nearest, cell) <= SNAP else cell
        if cell == self.here:
            self.outcome = self._keyed
        elif self._far is None:
            self.outcome = self._fan[nearest]

    def pick(self, cell: Cell) -> None:
        target = self.target_at(cell)
        self.hover(cell)
        if target is not None and self.view.side_of(target) in self.view.squads:
            self.aim(target)
        elif self._far:
            drive_there(self.screen, self._far)
        else:
            self.screen.give(self.order)

    def about(self) -> About:
        text = (
            "Up and down are the throttle, and left and right steer. The map shows where this second would end, ◦ "
            "where else it could, and × a crash. A click on one of those drives there; further off, the driver finds "
            "the way."
        )
        return About("At the wheel", text, "vehicles", [action for action in self.actions() if not action.refusal])

    def actions(self) -> list[Action]:
        order, screen, push = self.order, self.screen, self.push_action()
        straight = None if order.turn else "no turn is chosen"
        slows = abs(order.speed) < abs(self.view.motion[self.vehicle].speed) and not order.turn
        own = [
            self.offer("confirm", "Drive", order, "slow down" if slows else "drive"),
            self.offer("end turn", "", order),
            push if self.outcome.tested else push._replace(refusal="this needs no Drive test"),
            Action("go", "Drive to a place", lambda: screen.enter(DriveToMode(screen, self.vehicle)), brief="drive to"),
            Action("flat out", "Flat out", lambda: self._adjust(speed=self.speeds[-1]), brief="floor it"),
            Action("brake", "Brake hard", lambda: self._adjust(speed=min(self.speeds, key=abs)), brief="brake"),
            Action("longer", "Turn later", lambda: self._adjust(after=order.after + 1), straight, "turn later"),
            Action("shorter", "Turn sooner", lambda: self._adjust(after=order.after - 1), straight),
        ]
        taken = {action.name for action in own}
        return [*own, *(action for action in super().actions() if action.name not in taken)]

    def focus(self) -> Sequence[Cell]:
        """Where this second ends matters more than what else the crew is looking at."""
        vehicle, *rest = super().focus()
        return [vehicle, self._keyed.run.cells[0], *rest]

    def overlay(self) -> tuple[Marks, Marks]:
        ends = {
            cell: Mark(
                "×" if each.run.barrier else "◦",
                "bad" if each.run.barrier else "friend",
                "friend",
                12,
                "bold",
                faint=True,
            )
            for cell, each in self._fan.items()
        }
        far = {self._far: Mark("╳ ", "ground", "accent", 100, "bold", faint=True)} if self._far else {}
        return ends | self.outcome.marks(), far

    def panel(self, width: int) -> list[Row]:
        if self.screen.briefing_up:
            return self.screen.briefing_panel(width)
        order, now = self.outcome.order, self.view.motion[self.vehicle].speed
        change = f"{order.speed - now:+}" if order.speed != now else "steady"
        heading = self.outcome.run.heading

        def dial(name: str, label: str, less: str, more: str, value: int, text: str) -> Row:
            down, up = (
                Span(f" {key} ", "accent bold on raised", f"{name}:{value + by}") for key, by in ((less, -1), (more, 1))
            )
            return layout.spread(row(Span(f"{label:<6}", "dim"), Span(text, "bold")), row(down, " ", up), width)

        rigs = self.who in self.view.link
        rows = [
            *(body_rows(self.exposure, self.known_tells(), width, BODY_DANGERS, wounds=False) if rigs else []),
            layout.heading("Drive", width, row(Span(f"{NOSES[heading]} {COMPASS[heading]}", "dim"))),
            dial("speed", "speed", "↓", "↑", order.speed, f"{order.speed} m/s {change}"),
            dial("turn", "steer", "←", "→", order.turn, _STEERING[order.turn]),
            *(
                [dial("after", "", "-", "+", order.after, f"after {order.after} m" if order.after else "at once")]
                if order.turn
                else []
            ),
            *self.outcome.rows(width, push=self.push),
            *(self.push_rows(self.push) if self.outcome.tested else []),
        ]
        if self._far:
            return rows + layout.prose("Click to drive there.", width, "good")
        if not now and (current := self.view.objective(self.view.side)) and current[1].area:
            way = Span(f"{keys.shown('go')} {keys.shown('next')}", "accent bold")
            rows.append(layout.clickable(row(way, " finds the objective"), "go"))
        return rows + self.second_click.guarding(self.turn.shot_row(width) + self.openings(width), self._final)


def drive_there(screen: ModeHost, goal: Cell) -> None:
    view, who = screen.fight.view, screen.fight.actor
    assert who is not None
    order = chauffeur.drive_to(view, who, goal)
    if isinstance(order, str):
        screen.say(f"Steer by hand: {order}.")
    elif order:
        screen.give(order, (DriveTo(goal),))
    else:
        screen.say("There is no way there for this vehicle.")


class DriveToMode(CursorMode):
    brief_card = True

    def __init__(self, screen: ModeHost, vehicle: int) -> None:
        super().__init__(screen, screen.fight.view.cells(vehicle)[0])
        self.vehicle, self.here = vehicle, self.view.at(vehicle)

    def stops(self) -> list[Cell]:
        current = self.view.objective(self.view.side)
        return [current[1].area.centre] if current and current[1].area else []

    def confirm(self) -> None:
        drive_there(self.screen, self.cursor)

    def actions(self) -> list[Action]:
        tab, *others = super().actions()
        go = [Action("go", "Drive there", self.confirm, brief="drive there"), Action("confirm", "", self.confirm)]
        return [*go, tab._replace(brief="objective"), *others]

    def overlay(self) -> tuple[Marks, Marks]:
        return {}, self.cursor_mark()

    def panel(self, width: int) -> list[Row]:
        away = whole_metres(distance(self.here, self.cursor))
        text = f"The driver finds a safe way, until there is news. {keys.shown('back')} takes the wheel back."
        return [layout.heading("Drive to", width, row(away)), *layout.prose(text, width, "dim")]
