"""Turns a plan and its side's view into the next ordinary order. It keeps nothing, and sees nothing else."""

from typing import NamedTuple

from game.analysis import held_aims
from game.analysis.default_action import Choices
from game.analysis.flanking import bare
from game.analysis.threat import known_enemies, placed_enemies
from game.analysis.ways import Path, Ways
from game.model import orders as o
from game.model import term_keys
from game.model.base import replace
from game.model.geometry import METRE, Cell, distance, within
from game.model.refusal import Refusal
from game.model.scene import View
from game.rules import check
from game.rules.core import fallen, tasks
from game.rules.gunfire import shooting, watching
from game.rules.net import decking
from game.rules.space import movement, paths, sight
from game.rules.space.cover import cover_from, shelters
from game.rules.vehicles import driving, riding
from game.session.plans import chauffeur, conduct, engaging, errands, quick
from game.session.plans import steps as s
from game.session.plans.conduct import possible
from game.session.plans.lookout import listed
from game.session.plans.steps import Steps

AT_HEEL = 3
"""How near a follower keeps to its leader, in metres."""
UNLIMITED = 10**9
_PASSING = (Refusal.RAN, Refusal.MOVED, Refusal.PINNED)
"""The refusals that a new turn lifts."""


class NextMove(NamedTuple):
    """With no order, the plan is finished, or else stuck."""

    order: o.AnyOrder | None
    steps: Steps = ()
    """What is left of the plan."""
    trouble: str = ""
    """Why a step could not be done. It is among those left only if it can be taken up again."""


def next_order(view: View, who: int, steps: Steps) -> NextMove:
    while steps:
        outcome = _Runner(view, who, steps).run()
        if outcome.trouble:
            return outcome
        if outcome.order is None:
            steps = outcome.steps
        elif (refusal := check.refusal(view, who, outcome.order)) is None:
            return outcome
        elif refusal in _PASSING or (refusal is Refusal.NO_MOVE and view.stance[who].spent):
            return NextMove(conduct.forced(view, who) or o.Wait(), steps)
        else:
            return NextMove(None, steps[1:], refusal)
    return NextMove(None)


def is_over(view: View, who: int, steps: Steps, *, halted: bool) -> bool:
    """Whether a fighter who is asked for orders has nothing left to carry on. What halts a plan may also end it."""
    if all(engaging.has_lapsed(view, who, step) for step in steps):
        return True
    return halted and next_order(view, who, engaging.reviewed(view, who, steps)) == NextMove(None)


def why_it_lapsed(view: View, who: int, step: s.AnyStep) -> str:
    """Why this step is over, if it is a watch or an aim that has lapsed."""
    name = view.identity[who].name
    if isinstance(step, s.KeepWatch) and (why := _end_of_watch(view, who, step, conduct.openings(view, who))):
        return f"{name}'s watch is over: {why}"
    if isinstance(step, s.HoldAim) and step.target in view.out:
        return f"{name}'s aim is over: {view.identity[step.target].name} is out of the fight"
    if isinstance(step, s.HoldAim) and step.seconds <= 0 and view.trigger[who].aim_at == step.target:
        return f"{name} has not fired: it has waited long enough for {view.identity[step.target].name}"
    return ""


def _end_of_watch(view: View, who: int, step: s.KeepWatch, openings: tuple[int, ...]) -> str:
    if step.seconds is None:
        return ""
    if new := [enemy for enemy in openings if enemy not in step.passed_over]:
        lined = [enemy for enemy in conduct.targets_in_line(view, who) if enemy in new]
        return f"{'it has a shot at' if lined else 'a short move would give it a line to'} {listed(view, lined or new)}"
    if view.trigger[who].recoil and conduct.targets_in_line(view, who):
        return "it has fired"
    if conduct.faces_the_pinned(view, who):
        return "an enemy is pinned"
    return "nothing has come of it" if step.seconds <= 0 else ""


def rest_of(view: View, who: int, step: s.GoTo) -> Path:
    """What is left of the way that was shown."""
    here = view.at(who)
    return step.way[step.way.index(here) + 1 :] if here in step.way else step.way


def way_of(view: View, who: int, step: s.GoTo) -> Path | None:
    """What is left of the way that was shown, or if that is shut or has been left, a new one. None if there is none."""
    if view.at(who) == step.goal:
        return ()
    rest = rest_of(view, who, step)
    if rest and movement.length(movement.hops(view, who, rest)) == len(rest):
        return rest
    shortest = paths.route(view, who, step.goal)
    return Ways(view, who).to(step.goal) if shortest and step.covered else shortest


def nearest_cover(view: View, who: int) -> Cell:
    """The best cover within a run: the nearest of the cells that the fewest known enemies have a clear shot at."""
    enemies = known_enemies(view).values()
    costs = paths.Reach(view, who, movement.full_move(view, who)).costs
    free = (cell for cell in costs if view.occupant.get(cell, who) == who and shelters(view, cell))

    def price(cell: Cell) -> tuple[int, int]:
        return sum(not cover_from(view, cell, at) and sight.clear(view, at, cell) for at in enemies), costs[cell]

    return min(free, key=price, default=view.at(who))


class _Runner:
    """One look at the first step of a plan."""

    def __init__(self, view: View, who: int, steps: Steps) -> None:
        self.view, self.who, self.steps, self.rest = view, who, steps, steps[1:]
        self.here = view.at(who)
        self.done = NextMove(None, self.rest)

    def _go_on(self, order: o.AnyOrder, step: s.AnyStep | None = None) -> NextMove:
        return NextMove(order, (step, *self.rest) if step else self.steps)

    def _stuck(self, why: str) -> NextMove:
        return NextMove(None, self.rest, why)

    def run(self) -> NextMove:
        step, wait = self.steps[0], s.current_wait(self.steps)
        if wait and wait.released is not None and wait.released <= self.view.clock.second:
            return self.done
        outcome = self._first(step)
        order = outcome.order
        ends_turn = order and (isinstance(order, o.Wait) or check.ends_turn(self.view, self.who, order))
        brief = s.is_endless(step) and self.rest and not wait
        return outcome._replace(steps=self.rest) if brief and ends_turn else outcome

    def _first(self, step: s.AnyStep) -> NextMove:
        view, who = self.view, self.who
        match step:
            case s.GoTo():
                return self._go_to(step)
            case s.DriveTo():
                return self._drive_to(step)
            case s.Follow():
                return self._follow(step)
            case s.KeepWatch():
                return self._watch(step)
            case s.HoldAim():
                verdict = engaging.aim_on(view, who, step)
                if isinstance(verdict, o.Fire):
                    return NextMove(verdict, self.rest)
                return self._heed(verdict, replace(step, seconds=step.seconds - 1))
            case s.Engage():
                return self._heed(engaging.fight_on(view, who, step), step)
            case s.FireAtWill():
                return self._go_on(self._after_running() or conduct.at_will(view, who, step.odds))
            case s.Stay(seconds=None) if conduct.should_drive_off(view, who):
                return self.done
            case s.Stay(seconds=None):
                return self._go_on(conduct.upkeep(view, who) or o.Wait())
            case s.Stay(seconds=int(seconds)):
                over = seconds <= 0 or (step.under_aim and not held_aims.drawn(view, who, rising=True))
                return self.done if over else self._go_on(o.Wait(), replace(step, seconds=seconds - 1))
            case s.Suppress():
                return self._suppress(step)
            case s.OpenDoor():
                return self._open(step)
            case s.TakeCover():
                return NextMove(None, (s.GoTo(nearest_cover(view, who)), s.Perform(o.Drop()), *self.rest))
            case s.Embark():
                return self._embark(step)
            case s.Disembark():
                return self._disembark()
            case s.Tend():
                return self._tend(step)
            case s.Seize():
                return self._seize(step)
            case s.Perform():
                return self._perform(step)
            case s.Repeat():
                return self._repeat(step)
            case _:
                return self._go_on(self._after_running() or conduct.unplanned(view, who))

    def _after_running(self) -> o.AnyOrder | None:
        return conduct.after_running(self.view, self.who) if movement.has_run(self.view, self.who) else None

    def _move(self, path: Path, pace: s.Pace = "run") -> o.AnyOrder:
        """The next thing to do, to get along a path at a pace."""
        view, who, stance = self.view, self.who, self.view.stance[self.who]
        if pace != "crawl" and view.nerves[who].pinned:
            return conduct.upkeep(view, who) or o.Wait()
        if posture := possible(view, who, o.Drop() if pace == "crawl" else o.Rise()):
            return posture
        if pace != "walk":
            return o.Go(path)
        if walk := movement.affordable(movement.hops(view, who, path), movement.walk_left(view, who)):
            return o.Go(walk)
        if not stance.spent and (hops := movement.hops(view, who, path)):
            return o.Go(hops[0].cells)
        if conduct.is_quiet(view):
            return o.Wait()
        return possible(view, who, conduct.shot(Choices(view, who), s.USUAL_ODDS), conduct.watch(view, who)) or o.Wait()

    def _quarry_is_settled(self, step: s.GoTo, quarry: int) -> bool:
        view, at = self.view, placed_enemies(self.view).get(quarry)
        easy = (bare(view, view.at(enemy), self.here) for enemy in conduct.targets_in_line(view, self.who))
        return at is None or not sight.clear(view, step.goal, at) or (not view.stance[self.who].spent and any(easy))

    def _go_to(self, step: s.GoTo) -> NextMove:
        if step.quarry is not None and self._quarry_is_settled(step, step.quarry):
            return NextMove(None)
        if self.who in self.view.seat:
            return self._stuck(Refusal.ABOARD)
        if path := way_of(self.view, self.who, step):
            return self._go_on(self._move(path, step.pace), replace(step, way=path))
        beside = within(self.here, step.goal, AT_HEEL) or step.goal in self.view.hulls
        arrived = (path is not None and beside) or errands.is_queueing(self.view, self.who, step.goal)
        return self.done if arrived else self._stuck(Refusal.NO_WAY)

    def _drive_to(self, step: s.DriveTo) -> NextMove:
        """A waypoint that has another after it is driven through."""
        view, vehicle = self.view, driving.driven_by(self.view, self.who)
        if vehicle is None:
            return self._stuck("it is not at the wheel")
        speed, away = view.motion[vehicle].speed, min(distance(cell, step.goal) for cell in view.cells(vehicle))
        passing = bool(self.rest) and isinstance(self.rest[0], s.DriveTo)
        if passing and away <= max(AT_HEEL, abs(speed) // 2) * METRE:
            return self.done
        order = chauffeur.drive_to(view, self.who, step.goal, stop=not passing)
        if isinstance(order, str):
            return NextMove(None, self.steps, order)
        if order and (speed or order != o.Drive(0)):
            return self._go_on(order)
        return self.done if away <= AT_HEEL * METRE else self._stuck(Refusal.NO_WAY)

    def _follow(self, step: s.Follow) -> NextMove:
        """Keep near the leader, and go into the objective if the leader stands in it."""
        view, who = self.view, self.who
        if step.casual and who in view.seat:
            return self._go_on(o.Wait()) if conduct.sits_tight(view, who) else self.done
        if not view.fighting(step.leader) or view.nerves[who].absent or (step.casual and conduct.in_contact(view)):
            return self.done
        there, current = view.at(step.leader), view.objective(view.side)
        area = current[1].area if current and current[1].area and there in current[1].area else None
        if area and self.here not in area:
            goal = paths.first_free(view, (cell for cell in area.cells() if not view.ground[cell].wall))
            path = paths.route(view, who, goal) if goal else None
        else:
            path = None if within(self.here, there, AT_HEEL - 1) else paths.route(view, who, there)
            path = path and movement.affordable(movement.hops(view, who, path[: 1 - AT_HEEL]), UNLIMITED)
        if who in view.hull or not path or view.stance[who].spent:
            return self._go_on(o.Wait() if step.casual else self._after_running() or conduct.unplanned(view, who))
        return self._go_on(self._move(path))

    def _watch(self, step: s.KeepWatch) -> NextMove:
        view, who = self.view, self.who
        watch, origin = conduct.watch(view, who), view.at(view.vantage(who))
        watch = replace(watch, toward=step.toward) if step.toward not in (None, origin) else watch
        if step.seconds is not None:
            if _end_of_watch(view, who, step, marks := conduct.openings(view, who)):
                return self.done
            order = o.Wait() if movement.has_run(view, who) else quick.discreet(view, watch, (step,))
            return self._go_on(order, replace(step, seconds=step.seconds - 1, passed_over=marks))
        if movement.has_run(view, who):
            return self._go_on(o.Wait())

        def in_arc(target: int) -> bool:
            return watching.in_arc(view.rules, origin, step.toward, view.at(target))

        blind = view.stance[who].down and (step.toward is None or conduct.hides_from(view, self.here, step.toward))
        fire = None if conduct.is_quiet(view) else conduct.shot(Choices(view, who), s.USUAL_ODDS, in_arc)
        return self._go_on(possible(view, who, o.Rise() if blind else None, fire, conduct.upkeep(view, who)) or watch)

    def _heed(self, verdict: engaging.Verdict, step: s.AnyStep) -> NextMove:
        if verdict is None:
            return self.done
        return self._stuck(verdict) if isinstance(verdict, str) else self._go_on(verdict, step)

    def _suppress(self, step: s.Suppress) -> NextMove:
        view, who = self.view, self.who
        rounds = min(shooting.longest_burst(view, who), view.rules.suppression.rounds_for_luck)
        if unjam := possible(view, who, o.Unjam()):
            return self._go_on(unjam)
        if not rounds:
            return self.done
        spray = o.Spray(step.at, rounds)
        blind = check.refusal(view, who, spray) is Refusal.NO_LINE
        return self._go_on(possible(view, who, o.Rise() if blind else None) or spray)

    def _open(self, step: s.OpenDoor) -> NextMove:
        terrain = self.view.ground[step.at]
        if not (terrain.locked or terrain.opens_to):
            return self.done
        if not sight.within_reach(self.view, self.who, step.at):
            path = paths.route(self.view, self.who, step.at) or ()
            path = path[:-1] if path and path[-1] == step.at else path
            return self._go_on(self._move(path)) if path else self._stuck(Refusal.NO_WAY)
        if terrain.locked:
            return self._go_on(o.Pick(step.at) if step.quietly else o.Force(step.at))
        return self._go_on(o.Door(step.at))

    def _approach(self, other: int) -> NextMove:
        path = paths.route(self.view, self.who, self.view.at(other))
        path = path[:-1] if path and path[-1] == self.view.at(other) else path
        return self._go_on(self._move(path)) if path else self._stuck(Refusal.NO_WAY)

    def _embark(self, step: s.Embark) -> NextMove:
        view, who, seat = self.view, self.who, self.view.seat.get(self.who)
        if seat and seat.vehicle == step.vehicle and (seat.number == 0) == step.drives:
            return self.done
        if step.vehicle not in view.place:
            return self._stuck("the vehicle is gone")
        if not (seat or riding.within_reach(view, who, step.vehicle)):
            return self._approach(step.vehicle)
        free = [number for number in riding.free_seats(view, step.vehicle) if (number == 0) == step.drives]
        return self._go_on(o.Board(step.vehicle, free[0])) if free else self._stuck("the seat is taken")

    def _disembark(self) -> NextMove:
        view, seat = self.view, self.view.seat.get(self.who)
        if seat is None:
            return self.done
        if riding.bailing_die(view.rules, view.motion[seat.vehicle].speed):
            return self._go_on(conduct.unplanned(view, self.who))
        exits = riding.exits(view, self.who)
        return self._go_on(o.Alight(exits[0])) if exits else self._stuck(Refusal.NO_WAY)

    def _tend(self, step: s.Tend) -> NextMove:
        view, who = self.view, self.who
        if not tasks.is_living_friend(view, who, step.patient):
            return self._stuck(Refusal.NO_PATIENT)
        if not sight.can_touch(view, who, step.patient):
            return self._approach(step.patient)
        if fallen.seconds_left(view, step.patient):
            return self._go_on(o.Staunch(step.patient))
        if step.patient in view.out:
            return self.done
        return NextMove(None, (s.Perform(o.Aid(step.patient)), *self.rest))

    def _seize(self, step: s.Seize) -> NextMove:
        """It fights whatever it meets in a node. A device that is not a switch is done with once it is spent."""
        view, who, node = self.view, self.who, decking.node_of(self.view, self.who)
        goal = None if step.device not in view.device or step.device is None else view.device[step.device].node
        if node is None:
            entries = sorted(view.node, key=lambda entry: decking.hops_from(view, entry).get(goal or entry, UNLIMITED))
            refusals = {entry: decking.check_jack_in(view, who, o.JackIn(entry)) for entry in entries}
            if doors := [entry for entry, refusal in refusals.items() if refusal is None]:
                return self._go_on(o.JackIn(doors[0]))
            telling = (refusal for refusal in refusals.values() if refusal and refusal is not Refusal.NO_ENTRY)
            return self._stuck(next(telling, Refusal.NO_ENTRY))
        if foes := decking.hostiles(view, node, view.side):
            return self._go_on(o.Hack(foes[0]))
        if step.device is None:
            theirs = (device for device, part in view.device.items() if part.node == node)
            if any(view.side_of(device) != view.side for device in theirs) and node not in step.searched:
                return self.done
            step = replace(step, searched=tuple({*step.searched, node}))
            goal = next((other for other in decking.hops_from(view, node) if other not in step.searched), None)
        elif goal == node:
            device, use = view.device[step.device], o.Use(step.device, step.on)
            set_so = view.side_of(step.device) == view.side and device.nature.switch and device.on == step.on
            return self.done if set_so or check.refusal(view, who, use) is Refusal.NO_USE else self._go_on(use)
        away = {} if goal is None else decking.hops_from(view, goal)
        if node not in away:
            return self._stuck("there is no more of the net to search" if step.device is None else Refusal.NO_LINK)
        return self._go_on(o.Hop(min(decking.links(view, node), key=away.__getitem__)), step)

    def _perform(self, step: s.Perform) -> NextMove:
        view, who, order = self.view, self.who, step.order
        needless = check.refusal(view, who, order) in (Refusal.FULL, Refusal.ALREADY_DOWN, Refusal.ALREADY_UP)
        if needless or (step.begun and who not in view.task):
            return self.done
        if check.RULES[type(order)].cost is check.Cost.TURN:
            return self._go_on(order, replace(step, begun=True))
        return NextMove(order, self.rest)

    def _repeat(self, step: s.Repeat) -> NextMove:
        order, refusal = step.order, check.refusal(self.view, self.who, step.order)
        if refusal is Refusal.NO_TARGET:
            return self.done
        if isinstance(order, o.Fire) and refusal is None:
            first = shooting.shot_chances(self.view, self.who, order)[0]
            if first.terms.get(term_keys.RECOIL, 0) <= conduct.RUINOUS_RECOIL:
                return self.done
        return self._go_on(order)
