"""The warnings that come before an order is given unasked. Each comes once, so that the player can go ahead."""

from collections.abc import Callable

from game.analysis import attacks, held_aims, hush
from game.analysis.journey import Journey
from game.analysis.remembered import recalled
from game.analysis.threat import Exposure
from game.analysis.ways import Path
from game.explain.text import percent
from game.model.geometry import COMPASS, METRE, bearing, distance
from game.model.orders import AnyOrder, Fire, Go, Lob, Spray
from game.model.scene import View
from game.rules.core import fallen
from game.rules.core.wounds import crawling
from game.rules.gunfire import blasts
from game.rules.space import movement
from game.rules.vehicles.riding import is_in_flames
from game.session.plans import runner, saving
from game.session.plans.discretion import Discretion
from game.session.plans.lookout import News, listed
from game.session.plans.safety import SERIOUS, blast_words, escape, is_trapped, risk, risk_of_the_way
from game.session.plans.steps import GoTo, KeepWatch, Plan, Stay, Steps, is_casual

DETOUR = 4
"""By how many metres a new way must be longer than the one that was shown, to be asked about."""


def _friends_under(view: View, who: int, order: Fire | Spray | Lob) -> list[int]:
    if isinstance(order, Lob):
        grenade = view.kit[who].weapons[order.weapon]
        caught = () if grenade.smokes else blasts.caught(view, order.at, grenade.radius)
        return [other for other in caught if other != who and view.spares(view.side, other)]
    if isinstance(order, Spray):
        return attacks.friends_under(view, who, order, None)
    return attacks.friends_under(view, who, order, order.target) if order.target in view.place else []


class Cautions:
    def __init__(self) -> None:
        self._warned: tuple[int, int] | None = None
        self._dared: tuple[int, int, str] | None = None
        self._trapped: tuple[int, int] | None = None
        self._begged: tuple[int, int] | None = None
        self._detours: dict[int, Path] = {}
        self._held_down: set[tuple[int, int]] = set()
        """Each aim that has kept a plan from getting up, with its victim."""
        self._watchers: set[tuple[int, int]] = set()
        self._in_the_way: dict[int, tuple[int, list[int]]] = {}
        """For each fighter, the second of its last attack, and the friends who were under it."""
        self._stirs: dict[int, tuple[int, int]] = {}
        """For each guard, the second of the last warning of it, and the suspicion that this foresaw."""

    def of_order(self, view: View, who: int, order: AnyOrder) -> News | None:
        """The warning that any order may need, which cannot be switched off."""
        return self.endangering(view, who, order) or self._daring(view, who, order)

    def of_move(self, view: View, who: int, order: AnyOrder, plan: Plan, left: Steps) -> list[News]:
        """The warnings that the next order of a move or a wait may need. `left` is the plan after it.

        The watches across a move by hand were in its preview.
        """
        found = [self._detour(view, who, plan.steps, left)]
        if isinstance(order, Go):
            found.append((self._crossing(view, who, order) if plan.drawn else None) or self._blunder(view, who, order))
        elif not plan.drawn and isinstance(plan.steps[0], Stay | KeepWatch) and hush.is_hushed(view):
            found.append(self._blunder(view, who, None))
        return [*filter(None, found)]

    def ahead(self, view: View, who: int, plan: Plan | None) -> list[News]:
        """The warnings that a fighter's next unasked order would need. A stop gives them, to spare another."""
        if order := escape(view, who):
            return [*filter(None, [self.of_order(view, who, order)])]
        if plan is None or is_casual(plan) or (move := runner.next_order(view, who, plan.steps)).order is None:
            return []
        warning = self.of_order(view, who, move.order)
        return [*filter(None, [warning]), *self.of_move(view, who, move.order, plan, move.steps)]

    def foretold(self, view: View) -> dict[int, int]:
        """The suspicion that each guard was expected to reach, by a warning in this second or the last."""
        return {guard: level for guard, (second, level) in self._stirs.items() if view.clock.second - second <= 1}

    def endangering(self, view: View, who: int, order: AnyOrder) -> News | None:
        """A warning of the friends who would be under an attack, and were not in this second or the last."""
        if not isinstance(order, Fire | Spray | Lob):
            return None
        (second, before), friends = self._in_the_way.get(who, (0, [])), _friends_under(view, who, order)
        self._in_the_way[who] = view.clock.second, friends
        new = [friend for friend in friends if friend not in before or view.clock.second - second > 1]
        return News(None, f"{view.identity[who].name}'s attack could hit {listed(view, new)}", (who,)) if new else None

    def _detour(self, view: View, who: int, steps: Steps, left: Steps) -> News | None:
        """A warning that a move has had to find a new way, which is clearly longer or riskier than the one shown."""
        old, new = (steps[-len(left)], left[0]) if 0 < len(left) <= len(steps) else (None, None)
        if not (isinstance(old, GoTo) and isinstance(new, GoTo) and (shown := runner.rest_of(view, who, old))):
            return None
        if not new.way or new.way in (shown[: len(new.way)], self._detours.get(who)):
            return None
        exposure, passable = Exposure(view, who), shown[: movement.length(movement.hops(view, who, shown))]
        was = risk_of_the_way(exposure, passable) if passable else risk(view, who)
        now = risk_of_the_way(exposure, new.way)
        if len(new.way) <= len(shown) + DETOUR and now < was + SERIOUS:
            return None
        self._detours[who] = new.way
        words = f"it must go another way, of {len(new.way)} m" + f", which risks {percent(now)}" * (now > 0)
        return News(None, f"{view.identity[who].name} asks: {words}", (who,), asks=True)

    def dying(self, view: View, who: int, steps: Callable[[int], Steps], told: Discretion) -> News | None:
        """A warning, once in a turn, that an idle fighter could still save a friend."""
        turn = (who, view.clock.second)
        if self._begged == turn or (patient := next(saving.patients(view, who, steps, told), None)) is None:
            return None
        self._begged, name = turn, view.identity[patient].name
        here, there = view.at(who), view.at(patient)
        metres = distance(here, there) // METRE
        away = f", {metres} m {COMPASS[bearing(here, there)]}" if metres > 3 else ""
        if is_in_flames(view, patient):
            words = f"could still pull {name} out of the fire{away}"
        else:
            words = f"could still save {name}{away}, who has {fallen.seconds_left(view, patient)} s to live"
        return News(None, f"{view.identity[who].name} {words}", (who,))

    def _blunder(self, view: View, who: int, move: Go | None) -> News | None:
        """A warning of the guards who would notice this second's part of a move, or a wait. It comes once in a turn."""
        now = Journey(view, who, move.path[-1], move.path).now if move and view.vigil else ()
        stirs = hush.stirs(view, who, now) if now or move is None else []
        if not stirs or self._warned == (who, view.clock.second):
            return None
        self._warned = who, view.clock.second
        self._stirs |= {stir.guard: (view.clock.second, stir.after) for stir in stirs}
        guards, how = listed(view, [stir.guard for stir in stirs]), "go on" if move else "where it is"
        return News("noticed", f"{guards} would notice {view.identity[who].name} {how}", (who,))

    def _daring(self, view: View, who: int, order: AnyOrder) -> News | None:
        """A warning of the aims that an order would set off.

        For a step or a throw it comes once in a turn, and for getting up only once for each aimer.
        """
        aimers = [*held_aims.drawn_by(recalled(view)[0], who, order)]
        pairs = {(aimer, who) for aimer in aimers}
        verb = "step" if isinstance(order, Go) else "throw" if isinstance(order, Lob) else ""
        if verb and aimers and self._dared != (who, view.clock.second, verb):
            self._dared, words = (who, view.clock.second, verb), f"would {verb} into"
        elif not (verb or pairs <= self._held_down):
            self._held_down, words = self._held_down | pairs, "is held down by"
        else:
            return None
        return News(None, f"{view.identity[who].name} {words} the aim of {listed(view, aimers)}", (who,), aimers[0])

    def trapped(self, view: View, who: int) -> News | None:
        """A warning, once in a turn, that one who is pinned or can only crawl has no safer way out of a blast."""
        turn, pinned = (who, view.clock.second), view.nerves[who].pinned
        slow = pinned or crawling(view.body[who])
        if self._trapped == turn or not slow or view.stance[who].spent or not is_trapped(view, who):
            return None
        self._trapped, state = turn, "pinned " * pinned + f"under {blast_words(view, who)}"
        return News(None, f"{view.identity[who].name} is {state}, and cannot crawl to safety", (who,))

    def _crossing(self, view: View, who: int, move: Go) -> News | None:
        """A warning of the watches that this second's part of a move would walk into, once for each watcher."""
        watchers = Journey(view, who, move.path[-1], move.path).watchers
        new = [enemy for enemy in watchers if (enemy, who) not in self._watchers]
        self._watchers.update((enemy, who) for enemy in new)
        if not new:
            return None
        return News("threat", f"{view.identity[who].name}'s way is watched by {listed(view, new)}", (who,))
