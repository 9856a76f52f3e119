"""Editing a plan, and all that could be added to one. It is worked out where the plan would leave its fighter."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from game.analysis.threat import known_enemies
from game.analysis.ways import Ways
from game.explain import chores
from game.explain.names import bare
from game.explain.subjects import offered
from game.model import orders as o
from game.model.base import replace
from game.model.geometry import Cell, distance
from game.model.refusal import AnyRefusal, Refusal
from game.model.scene import View
from game.rules import check
from game.rules.core import fallen, tasks, wounds
from game.rules.gunfire import blasts, breaching
from game.rules.space import paths
from game.rules.vehicles import driving, riding
from game.session.plans import steps as s
from game.session.plans.steps import Steps
from game.session.plans.timetable import Timetable

MOST_STEPS = 40
_WHOM = ("target", "source", "panel", "thing")
"""The fields in which an order names what it is done to."""
_HAVE_STEPS = (o.Aid, o.Staunch, o.Board, o.Pick, o.Force, o.Alight)
"""The orders that a step of their own sees through. Any other is planned as a `Perform`."""


class Addition(NamedTuple):
    label: str
    steps: Steps


def extended(steps: Steps, more: Steps) -> Steps:
    """A plan with more steps added.

    An endless last step is replaced if the first new one is endless too, or if it is the plan's only step. It is always
    kept before a wait for a go-code.
    """
    if steps and s.is_endless(steps[-1]) and not isinstance(more[0], s.AwaitCode):
        return (*steps[:-1], *more) if len(steps) == 1 or s.is_endless(more[0]) else (*steps, *more)
    return (*steps, *more)


def waypoints(steps: Steps) -> dict[Cell, int]:
    """The goal of each move, with the place of its step in the plan."""
    return {step.goal: index for index, step in enumerate(steps) if isinstance(step, s.GoTo | s.DriveTo)}


class Draft:
    """The end of a plan, from which it can be drawn further."""

    def __init__(self, view: View, who: int, steps: Steps) -> None:
        self.steps, self.who, self.table = steps, who, Timetable(view, who, steps)
        self.view, self.end = self.table.view, self.table.end

    @cached_property
    def ways(self) -> Ways:
        return Ways(self.view, self.who)

    @property
    def drives(self) -> bool:
        return driving.driven_by(self.view, self.who) is not None

    def move(self, goal: Cell, pace: s.Pace, *, covered: bool) -> s.GoTo | s.DriveTo | AnyRefusal:
        view = self.view
        if self.drives:
            return Refusal.NO_WAY if view.ground[goal].wall else s.DriveTo(goal)
        if refusal := check.hindrance(view, self.who, o.Go):
            return refusal
        covered = covered and bool(known_enemies(view))
        way = self.ways.to(goal) if covered else paths.route(view, self.who, goal)
        return s.GoTo(way[-1], pace, covered, way) if way else Refusal.NO_WAY

    def moved(self, rest: Steps, goal: Cell, *, roughly: bool = False) -> Steps | None:
        """These steps, with the waypoint that they begin with moved. `roughly` joins the next by the shortest way."""
        first, *later = rest
        pace, covered = (first.pace, first.covered) if isinstance(first, s.GoTo) else ("run", False)
        move = self.move(goal, pace, covered=covered)
        if isinstance(move, AnyRefusal):
            return None
        index = next((index for index, step in enumerate(later) if isinstance(step, s.GoTo)), None)
        if index is not None and isinstance(onward := later[index], s.GoTo):
            there = self.table.then(move, *later[:index]).view
            way = paths.route(there, self.who, onward.goal) or ()
            covered_way = way and onward.covered and not roughly and Ways(there, self.who).to(onward.goal)
            later[index] = replace(onward, way=covered_way or way)
        return (move, *later)

    @property
    def next_code(self) -> s.GoCode:
        """The first go-code that the plan does not wait for yet."""
        used = {step.code for step in self.steps if isinstance(step, s.AwaitCode) and step.released is None}
        return next((code for code in s.GO_CODES if code not in used), s.GO_CODES[-1])

    def at(self, cell: Cell) -> list[Addition]:
        """What can be done with whatever is in a cell."""
        view = self.view
        if cell in view.hulls:
            return list(self._boarding(view.hulls[cell]))
        if view.mount(self.who):
            return []
        return [*self._opening(cell), *self._breaching(cell), *self._tending(cell), *self._reaching(cell)]

    def _tending(self, cell: Cell | None = None) -> Iterator[Addition]:
        """First aid for the friends in a cell, or with no cell, for those anywhere."""
        view = self.view
        for friend in view.body:
            needy = wounds.worst_untreated(view.body[friend]) or fallen.seconds_left(view, friend)
            if tasks.is_living_friend(view, self.who, friend) and needy and cell in (None, view.at(friend)):
                yield Addition(f"Give first aid to {view.identity[friend].name}", (s.Tend(friend),))

    def _reaching(self, cell: Cell) -> Iterator[Addition]:
        """Any order that the `use` key would offer beside a cell, and that is about the cell or something in it."""
        view = self.view
        things = {thing for thing in view.place if thing != self.who and view.at(thing) == cell}
        if (approach := self._beside(cell)) is not None:
            for chore in offered(self.table.then(*approach).view, self.who, "use"):
                order = chore.order
                about = getattr(order, "at", None) == cell or any(getattr(order, key, None) in things for key in _WHOM)
                if about and not isinstance(order, (*_HAVE_STEPS, o.Door)):
                    yield from self._on_code(f"{chore.label[0].lower()}{chore.label[1:]}", approach, s.Perform(order))

    def _beside(self, cell: Cell) -> Steps | None:
        """The move to the nearest cell that is square on to this one. None if there is no way."""
        sides = [(cell[0] + dx, cell[1] + dy) for dx, dy in breaching.SQUARE_ON]
        if self.end in sides:
            return ()
        ground = self.view.ground
        routes = ((side, paths.route(self.view, self.who, side)) for side in sides if not ground[side].wall)
        open_ = [(len(way), side) for side, way in routes if way and way[-1] == side and cell not in way]
        move = self.move(min(open_)[1], "run", covered=True) if open_ else None
        return (move,) if isinstance(move, s.GoTo) else None

    def _on_code(self, verb: str, approach: Steps, step: s.AnyStep) -> Iterator[Addition]:
        code = self.next_code
        yield Addition(f"Wait there for go-code {code}, then {verb}", (*approach, s.AwaitCode(code), step))
        yield Addition(f"Go there and {verb}", (*approach, step))

    def _opening(self, cell: Cell) -> Iterator[Addition]:
        terrain = self.view.ground[cell]
        if (terrain.locked or terrain.opens_to) and (approach := self._beside(cell)) is not None:
            if not terrain.locked:
                code = self.next_code
                storming = (*approach, s.AwaitCode(code), s.OpenDoor(cell), s.FireAtWill())
                yield Addition(f"Wait there for go-code {code}, then open it and fire at will", storming)
                yield from self._on_code("open it", approach, s.OpenDoor(cell))
                return
            force, pick = (
                chores.odds_of(self.view.rules, chance(self.view, self.who))
                for chance in (tasks.force_chance, tasks.pick_chance)
            )
            yield from self._on_code(f"force it ({force} a try)", approach, s.OpenDoor(cell))
            yield Addition(f"Pick the lock ({pick} a try)", (*approach, s.OpenDoor(cell, quietly=True)))

    def _breaching(self, cell: Cell) -> Iterator[Addition]:
        able = self.view.ground[cell].wall and breaching.charges(self.view, self.who)
        if able and (approach := self._beside(cell)) is not None:
            there = self.table.then(*approach).view
            if check.refusal(there, self.who, o.Breach(cell)) is None:
                yield from self._on_code("set a wall charge", approach, s.Perform(o.Breach(cell)))

    def _boarding(self, vehicle: int) -> Iterator[Addition]:
        view, name = self.view, self.view.identity[vehicle].name
        hostile = view.side_of(vehicle) in view.squads.keys() - {view.side}
        if not (hostile or view.mount(self.who)) and view.hull[vehicle].hp:
            free = riding.free_seats(view, vehicle)
            if 0 in free:
                yield Addition(f"Take the wheel of {name}", (s.Embark(vehicle, drives=True),))
            if any(free):
                yield Addition(f"Ride in {name}", (s.Embark(vehicle),))

    def _netting(self) -> Iterator[Addition]:
        view = self.view
        if self.who not in view.deck or view.deck[self.who].form == "controller" or not view.node:
            return
        for device, part in sorted(view.device.items()):
            held = view.side_of(device) == view.side
            for verb, on in part.nature.settings:
                if not held or (part.nature.switch and on != part.on):
                    yield Addition(f"In the net: {verb.lower()} {view.identity[device].name}", (s.Seize(device, on),))
        yield Addition("In the net: search for a device", (s.Seize(),))
        yield Addition("Jack out", (s.Perform(o.JackOut()),))

    def others(self) -> Iterator[Addition]:
        """All that needs no place to be pointed at."""
        view, who = self.view, self.who
        yield from self._netting()
        yield Addition("Ride quietly" if who in view.seat else "Stay, and hold fire", (s.Stay(),))
        yield from self._tending()
        for vehicle in sorted(view.chassis.keys() & view.place.keys()):
            if view.side_of(vehicle) == view.side:
                yield from self._boarding(vehicle)
        more = offered(view, who, "more")
        possible = (chore for chore in more if not check.RULES[type(chore.order)].check(view, who, chore.order))
        for chore in (*offered(view, who, "use", "switch", "jack"), *possible):
            if not isinstance(chore.order, _HAVE_STEPS):
                yield Addition(chore.label, (s.Perform(chore.order),))
        if who in view.seat:
            yield Addition("Get out", (s.Disembark(),))
        for friend in () if view.mount(who) else view.squads[view.side][:8]:
            if friend != who:
                yield Addition(f"Follow {view.identity[friend].name}", (s.Follow(friend),))

    def throws(self, at: Cell) -> list[Addition]:
        """A throw at a cell for each kind of grenade."""
        weapons = self.view.kit[self.who].weapons
        return [
            Addition(f"Throw the {bare(weapons[index].name)}", (s.Perform(o.Lob(index, at)),))
            for index in blasts.grenades(self.view, self.who)
        ]

    def doors(self) -> list[Cell]:
        """The shut doors, the nearest first."""
        ground = self.view.ground
        cells = ((x, y) for y in range(ground.height) for x in range(ground.width))
        shut = (cell for cell in cells if ground[cell].locked or ground[cell].opens_to)
        return sorted(shut, key=lambda cell: distance(self.end, cell))
