"""The turns that a fighter takes unasked because they hold nothing to decide, and the risk that ends an order."""

from collections.abc import Collection

from game.analysis import onward
from game.analysis.alternatives import Alternatives
from game.analysis.default_action import Choices
from game.analysis.suggestion import LastMove
from game.analysis.threat import known_enemies
from game.model import orders as o
from game.model.events import Damaged
from game.model.geometry import METRE
from game.model.log import Step
from game.model.scene import View
from game.rules.space import movement
from game.session.fight import Fight
from game.session.plans import conduct, engaging, errands, quick, safety
from game.session.plans import steps as s
from game.session.plans.courses import SENT, Courses, Deed, Told
from game.session.plans.lookout import News, listed

KEEPS_COURSE = 6
"""The seconds after a move is given for which Enter does not turn back from it."""


def _is_smoke(view: View, who: int, order: o.AnyOrder) -> bool:
    weapons = view.kit[who].weapons
    return isinstance(order, o.Lob) and order.weapon < len(weapons) and weapons[order.weapon].smokes


def _watch_set(view: View, who: int, order: o.AnyOrder, steps: s.Steps) -> s.KeepWatch | None:
    if steps and isinstance(steps[0], s.KeepWatch):
        return steps[0]
    return s.KeepWatch(order.toward, None, conduct.openings(view, who)) if isinstance(order, o.Watch) else None


class Discretion:
    def __init__(self) -> None:
        self.done: dict[int, str] = {}
        """What each has done unasked since the player was last told."""
        self._told: dict[int, Told] = {}
        """Each fighter's last order by hand, the latest last. One who has been told nothing does nothing unasked."""
        self._moves: dict[int, tuple[int, LastMove]] = {}
        """Each fighter's last move by hand, and the second in which it was given."""
        self._shown: Collection[int] = ()
        """The enemies who were known when the player was last asked."""
        self._entrusted: tuple[int, int] | None = None
        """The fighter and second for which the order about to be given is one of the panel's."""
        self._risks: dict[int, tuple[int, float]] = {}
        """The second in which the player last saw a fighter's risk, and the lowest that it has been since."""
        self.used = False
        """Whether there is anything for the player to take back."""
        self.steadfast: Collection[str] = ()
        """The sides that never break."""
        self.weighed: Courses | None = None
        """The courses that were weighed in a turn that held no plain one. They hold only until the next order."""

    def note(self, view: View, who: int, order: o.AnyOrder, steps: s.Steps) -> None:
        """A move into the objective sends a fighter on to it, wherever that move is cut short.

        One who is on its way out goes on after any other order, except one to wait or to watch.
        """
        second = view.clock.second
        offered, rises = self._entrusted == (who, second), isinstance(order, o.Rise)
        self._entrusted = self._entrusted if rises else None  # A move may begin with getting up.
        was_sent, ducked = self.is_sent(view, who), self.has_just_ducked(view, who)
        self.forget(who)
        if isinstance(order, o.Go) and order.path:
            self._note_move(view, who, order, steps)
        if steps == quick.for_a_second():
            return
        if not view.fighting(who) or not conduct.is_afoot_in_a_fight(view, who):
            self._told[who] = Told(second, order)
            return
        if _is_smoke(view, who, order) and not offered:  # It may be meant to cover anyone's move.
            self._told = {other: told for other, told in self._told.items() if told.is_sent(view)}
        sent = any(conduct.runs_for_the_objective(view, step) for step in steps)
        aside = was_sent and not sent and bool(onward.exit_of(view)) and not isinstance(order, o.Wait | o.Watch)
        sent |= aside
        risk, crowd = safety.risk(view, who), engaging.crowd(view, who)
        down, sent_to = view.stance[who].down, view.destination(view.side) if sent else None
        crawled_out = down and isinstance(order, o.Go) and not sent and movement.run_left(view, who) < METRE
        settled = crawled_out or self._ran_as_shown(view, who, steps)
        entrusted = (offered and not rises) or settled
        watch, harm = _watch_set(view, who, order, steps), view.body[who].total.marked
        self._told[who] = Told(second, order, risk, crowd, down, sent_to, entrusted, aside, watch, harm, ducked)
        self._risks[who] = (second, risk)
        self.used |= sent or self.keeps_firing(view, who)

    def _note_move(self, view: View, who: int, order: o.Go, steps: s.Steps) -> None:
        """The steps of one turn count as one move."""
        goal = steps[0].goal if steps and isinstance(steps[0], s.GoTo) else order.path[-1]
        earlier = self._last_move(view, who, 0)
        self._moves[who] = view.clock.second, LastMove(earlier.start if earlier else order.path[0], goal)

    def _last_move(self, view: View, who: int, seconds: int) -> LastMove | None:
        second, move = self._moves.get(who, (0, None))
        return move if view.clock.second - second <= seconds else None

    def remind(self, choices: Choices) -> None:
        """Tell Enter what the player has just done, so that it does not undo it."""
        view, who = choices.view, choices.who
        choices.ducked, choices.moved = self.has_just_ducked(view, who), self._last_move(view, who, KEEPS_COURSE)

    def _ran_as_shown(self, view: View, who: int, steps: s.Steps) -> bool:
        """Whether a run has got to the place whose risk the player saw, and has shown no new enemy."""
        there = bool(steps) and isinstance(steps[0], s.GoTo) and steps[0].goal == view.at(who)
        return there and movement.has_run(view, who) and all(enemy in self._shown for enemy in known_enemies(view))

    def asked(self, view: View) -> None:
        self._shown = known_enemies(view)

    def _others_asked(self, view: View, who: int) -> bool:
        crew = [other for other in self._told if other in view.squads[view.side]]
        return crew[-1] != who and view.clock.second - self._told[crew[-1]].second < quick.LONGEST_UNASKED

    def send(self, view: View, who: int) -> None:
        """Send a fighter to the objective, starting in this turn or its next."""
        self._told[who], self.used = Told(view.clock.second - 1, SENT, sent_to=view.destination(view.side)), True

    def entrust(self, view: View, who: int) -> None:
        """The order about to be given is one of the panel's. It then stands for the turn, if the rest is plain."""
        self._entrusted = (who, view.clock.second)

    def is_sent(self, view: View, who: int) -> bool:
        return who in self._told and self._told[who].is_sent(view)

    def keeps_firing(self, view: View, who: int) -> bool:
        """Whether a fighter was last told to fire, and is likely to go on."""
        told = self._told.get(who)
        fired = told is not None and isinstance(told.order, o.Fire | o.Spray) and told.risk < safety.SERIOUS
        return fired and view.fighting(who) and engaging.can_fire_freely(view, who)

    def ran(self, view: View, who: int) -> bool:
        """Whether a fighter's last order by hand was a run."""
        moved = who in self._told and isinstance(self._told[who].order, o.Go)
        return moved and view.fighting(who) and view.stance[who].ran

    def has_just_ducked(self, view: View, who: int) -> bool:
        told = self._told.get(who)
        return told is not None and told.second == view.clock.second and isinstance(told.order, o.Drop)

    def forget(self, who: int) -> None:
        """Forget a fighter's last order, so that it is asked in every turn until it has a new one."""
        self._told.pop(who, None)

    def forget_move(self, who: int) -> None:
        """A step has been taken back, so Enter has no course to keep."""
        self._moves.pop(who, None)

    def withdraw(self) -> None:
        self._told, self.done, self.used, self._entrusted = {}, {}, False, None

    def accept_risk(self, view: View, who: int) -> None:
        if view.fighting(who) and conduct.is_afoot_in_a_fight(view, who):
            self._risks[who] = (view.clock.second, safety.risk(view, who))

    def risk_has_risen(self, view: View, who: int, step: s.AnyStep, order: o.AnyOrder) -> bool:
        """Whether the next order of a step runs a risk that is much greater than any the player has seen."""
        too_late = view.stance[who].spent and not isinstance(order, o.Go)
        if (
            too_late
            or isinstance(step, s.Follow)
            or view.nerves[who].pinned
            or not conduct.is_afoot_in_a_fight(view, who)
        ):
            return False
        quarry = step.order.target if isinstance(step, s.Engage) else None
        risk = safety.risk(view, who, order, order.target if isinstance(order, o.Fire) else quarry)
        second, accepted = self._risks.get(who, (view.clock.second, risk))
        if second == view.clock.second:
            self._risks[who] = (second, max(accepted, risk))
            return False
        self._risks[who] = (second, min(accepted, risk))
        return risk >= accepted + safety.MUCH_RISKIER

    def _is_free(self, view: View, who: int) -> bool:
        """A turn that the player has begun is the player's to end, unless it was entrusted."""
        if who not in self._told or who in view.task or view.nerves[who].pinned:
            return False
        told = self._told[who]
        return (told.second != view.clock.second or told.entrusted) and conduct.is_afoot_in_a_fight(view, who)

    def deed(self, view: View, who: int) -> Deed | None:
        """What a fighter with no plan to follow does unasked, if its turn holds no choice."""
        self.weighed = None
        if not self._is_free(view, who):
            return None
        courses = Courses(view, who, self._told[who], self.steadfast, others_asked=self._others_asked(view, who))
        self.remind(courses.choices)
        deed = courses.plain()
        self.weighed = None if deed else courses
        return deed

    def hitches(self, view: View, who: int, told: list[News]) -> list[str]:
        """Why one who was sent to the objective is asked instead, if it is and the news does not say."""
        if not (self.weighed and self.weighed.hitch and self.is_sent(view, who) and who in errands.free_to_go(view)):
            return []
        said = any(news.asks and who in news.about for news in told)
        return [] if said else [f"{view.identity[who].name} asks: {self.weighed.hitch}"]

    def hand_over(self) -> Alternatives | None:
        """What was worked out for the turn that is now asked for, so that the panel need not do so again."""
        weighed, self.weighed = self.weighed, None
        return weighed.panel if weighed else None

    def give(self, fight: Fight, order: o.AnyOrder) -> Step:
        """Gives an unasked order, and notes what the player would not expect: a stray hit, or a drop after a run."""
        view, who, self.weighed = fight.view, fight.actor, None
        assert who is not None
        ran, step = movement.has_run(view, who), fight.give(order)
        if isinstance(order, o.Drop) and ran:
            self.record(view, who, Deed(order, "got down after running"))
        elif isinstance(order, o.Fire) and who in self.done:
            hits = (event.who for event in step.events if isinstance(event, Damaged) and event.by == who)
            if strays := [other for other in dict.fromkeys(hits) if other != order.target and view.perceives(other)]:
                self.done[who] += f" and hit {listed(view, strays)}"
        return step

    def record(self, view: View, who: int, deed: Deed) -> None:
        self.used = True
        if deed.words:
            self.done[who] = deed.words
        if deed.steps:
            self.accept_risk(view, who)
