"""Where and when each step of a plan falls, if nothing gets in its way. It is reckoned from the side's view."""

from copy import copy
from typing import NamedTuple

from game.analysis.supposing import supposing
from game.analysis.ways import Path
from game.model import orders as o
from game.model.base import replace
from game.model.components import Place, Seat, Stance
from game.model.geometry import METRE, Cell, ceil_div, distance
from game.model.scene import View
from game.model.terrain import OPEN_DOOR, RUBBLE
from game.rules import check
from game.rules.core import tasks
from game.rules.gunfire import breaching, shooting
from game.rules.space import movement, paths, sight
from game.rules.vehicles import riding
from game.session.plans import runner
from game.session.plans import steps as s
from game.session.plans.steps import Steps

CRUISING = 12
"""A guess at a vehicle's mean speed through streets, in metres a second."""


class When(NamedTuple):
    second: int
    """Of the fight, or after the go-code, which is given in second 0."""
    code: s.GoCode | None = None
    sure: bool = True
    """False once it hangs on a roll, or on a guess."""


class Slot(NamedTuple):
    step: s.AnyStep
    at: Cell
    """Where the fighter is when the step is done."""
    when: When
    """When a move ends, or anything else begins."""
    path: Path = ()


class Timetable:
    """Follows a plan in a copy of the view, which afterwards has the fighter as the plan would leave it."""

    def __init__(self, view: View, who: int, steps: Steps = ()) -> None:
        second, order, turn, actor = view.clock
        self.view, self.who, self.slots = view, who, list[Slot]()
        self._when = When(second + (who != actor and who in order[: turn + 1]))
        stance = view.stance[who]
        self._spent, self._carry, self._down = stance.spent * (who == actor), stance.carry, stance.down
        self._move = movement.full_move(view, who)
        self._crawl = min(self._move, view.rules.movement.crawl * METRE)
        self._pinned = view.nerves[who].pinned
        self._here = view.at(view.vantage(who))
        self.view = supposing(view, who, replace(view.nerves[who], pinned=False))
        self._last: tuple[Steps, Timetable] | None = None
        self._settle()
        for step in steps:
            self._take(step)

    def then(self, *steps: s.AnyStep) -> "Timetable":
        """The same with more steps. It goes on from the last that it made, if they begin alike."""
        taken, start = self._last if self._last and steps[: len(self._last[0])] == self._last[0] else ((), self)
        longer = copy(start)
        longer.slots, longer._last = list(start.slots), None
        for step in steps[len(taken) :]:
            longer._take(step)
        self._last = steps, longer
        return longer

    @property
    def end(self) -> Cell:
        return self._here

    def _settle(self) -> None:
        """Put the fighter where it has got to, with a whole turn before it."""
        view, who = self.view, self.who
        moved = [Place(self._here)] if not view.mount(who) and view.at(who) != self._here else []
        self.view = supposing(view, who, Stance(down=self._down), *moved)

    def _reshape(self, *tiles: tuple[Cell, str]) -> None:
        self.view = copy(self.view)
        self.view.ground = self.view.ground.changed(tiles)

    def _pass(self, seconds: int = 1, carry: int = 0) -> None:
        self._when = self._when._replace(second=self._when.second + seconds)
        self._spent, self._carry = 0, min(carry, movement.most_carry(self.view.rules))
        self._pinned = False

    def _doubt(self) -> None:
        self._when = self._when._replace(sure=False)

    def _left(self) -> int:
        return (self._crawl if self._down else self._move) + self._carry - self._spent

    def _travel(self, path: Path, pace: s.Pace = "run") -> None:
        view, who = self.view, self.who
        if not path or not self._move:
            return
        if self._pinned and pace != "crawl":
            self._pass()
        if self._down != (pace == "crawl"):
            self._down, self._carry = pace == "crawl", 0
        walk = movement.walk_limit(view, who)
        for hop in movement.hops(view, who, path):
            if pace == "walk" and self._spent and self._spent + hop.cost > walk:
                self._end_turn()
            for _ in range(ceil_div(hop.cost, METRE)):
                if hop.cost > self._left():
                    self._pass(carry=max(0, self._left()))
            self._spent, self._here = self._spent + hop.cost, hop.cells[-1]

    def _end_turn(self) -> None:
        """A run that has left too little for any step keeps its fraction."""
        left = self._left()
        self._pass(carry=left if self._spent and 0 < left < METRE else 0)

    def _act(self, cost: check.Cost = check.Cost.ACTION, seconds: int | None = 1) -> When:
        """Spend the time that an order takes, and give when it begins. With no `seconds`, the turn stays open."""
        most = {check.Cost.ACTION: movement.walk_limit(self.view, self.who), check.Cost.TURN: 0}.get(cost, self._spent)
        if self._spent > most or (self._pinned and cost is check.Cost.ACTION):
            self._pass()
        when = self._when
        if cost is not check.Cost.MOVEMENT and seconds is not None:
            self._pass(seconds)
        return when

    def _approach(self, cell: Cell) -> Path:
        path = paths.route(self.view, self.who, cell) or ()
        self._travel(path := path[:-1] if path and path[-1] == cell else path)
        return path

    def _take(self, step: s.AnyStep) -> None:
        when, path = self._follow(step)
        self.slots.append(Slot(step, self._here, when, path))
        self._settle()

    def _follow(self, step: s.AnyStep) -> tuple[When, Path]:
        view, who, rules = self.view, self.who, self.view.rules
        path: Path = ()
        match step:
            case s.GoTo() if not view.mount(who):
                self._travel(path := runner.way_of(view, who, step) or (), step.pace)
            case s.TakeCover() if not view.mount(who):
                self._travel(path := paths.route(view, who, runner.nearest_cover(view, who)) or ())
                self._down = True
            case s.DriveTo():
                self._pass(ceil_div(distance(self._here, step.goal), CRUISING * METRE))
                self._here = step.goal
                self._doubt()
            case s.OpenDoor():
                path = () if sight.within_reach(view, who, step.at) else self._approach(step.at)
                return self._open(step), path
            case s.Embark() if step.vehicle in view.place:
                path = () if view.mount(who) else self._approach(view.at(step.vehicle))
                self._here = riding.place_of_seat(view, step.vehicle, 0)
                self.view = supposing(view, who, Seat(step.vehicle, 0 if step.drives else 1), Place(self._here))
                return self._act(), path
            case s.Disembark() if who in view.seat:
                if self._here in view.cells(view.seat[who].vehicle):
                    self._here = next(iter(riding.exits(view, who)), self._here)
                self.view = supposing(view, who, Place(self._here), afoot=True)
                return self._act(), path
            case s.Tend() if step.patient in view.place:
                path = () if sight.can_touch(view, who, step.patient) else self._approach(view.at(step.patient))
                return self._act(check.Cost.TURN, tasks.aid_seconds(view, who)), path
            case s.Perform():
                return self._perform(step), path
            case s.Suppress():
                rounds = min(shooting.longest_burst(view, who), rules.suppression.rounds_for_luck)
                return self._act(seconds=ceil_div(view.load(who).rounds, rounds) if rounds else 1), path
            case s.AwaitCode():
                return self._await(step), path
            case s.Stay(seconds=int(seconds)) | s.KeepWatch(seconds=int(seconds)) | s.HoldAim(seconds=seconds):
                return self._act(check.Cost.CHARGE, seconds), path
            case s.Seize() | s.Repeat() | s.Engage():
                when = self._act()
                self._doubt()
                return when, path
            case s.Stay() | s.Follow():
                return self._act(check.Cost.CHARGE), path
            case s.KeepWatch() | s.FireAtWill():
                return self._act(), path
        return self._when, path

    def _await(self, step: s.AwaitCode) -> When:
        """Wait for a go-code, and give when the wait begins. An endless step before it is cut short."""
        when = self.slots[-1].when if self.slots and s.is_endless(self.slots[-1].step) else self._when
        if step.released is None:
            self._pass()
            self._when = When(0, step.code)
        elif step.released > when.second:
            self._pass(step.released - self._when.second)
        return when

    def _open(self, step: s.OpenDoor) -> When:
        terrain, rules = self.view.ground[step.at], self.view.rules
        when = self._when
        if terrain.locked:
            picking = tasks.pick_seconds(self.view, self.who)
            when = self._act(check.Cost.TURN, picking) if step.quietly else self._act()
            self._doubt()
        elif terrain.opens_to:
            if self._left() < rules.movement.door * METRE:
                self._end_turn()
            when, self._spent = self._when, self._spent + rules.movement.door * METRE
        if terrain.locked or terrain.opens_to:
            self._reshape((step.at, terrain.opens_to or OPEN_DOOR.char))
        return when

    def _perform(self, step: s.Perform) -> When:
        view, who, order = self.view, self.who, step.order
        rule = check.RULES[type(order)]
        cost, seconds = rule.cost, rule.seconds(view, who, order)
        if step.begun:
            seconds = view.task[who].seconds - view.task[who].done if who in view.task else 0
        if isinstance(order, o.Lob) and not check.ends_turn(view, who, order):
            when = self._act(cost, None)
            self._spent += METRE
            return when
        when = self._act(cost, seconds) if seconds else self._when
        if isinstance(order, o.Drop | o.Rise):
            self._down, self._carry = isinstance(order, o.Drop), 0
        elif isinstance(order, o.Breach) and (way := breaching.heading(self._here, order.at)) is not None:
            self._reshape(*((cell, RUBBLE.char) for cell in breaching.hole(view, order.at, way).cells))
        return when
