"""The turns that a fighter takes unasked because they hold nothing to decide, and the risk that ends an order."""

from typing import NamedTuple

from game.analysis import attacks, onward
from game.analysis.alternatives import Alternatives
from game.analysis.default_action import Choices
from game.analysis.risks import Risks
from game.analysis.suggestion import holds_ground
from game.analysis.threat import Exposure
from game.model import orders as o
from game.model.scene import View
from game.session.plans import audience, conduct, safety
from game.session.plans import steps as s

WORTH_STAYING = 50
"""The chance to hurt, in percent, from which a shot is worth weighing against running from a grenade."""
NEAR_CERTAIN = 0.8
LONGEST_LOW = 4
"""The seconds for which a fighter lies low unasked."""


class Deed(NamedTuple):
    order: o.AnyOrder
    words: str
    """They follow the fighter's name."""


class Discretion:
    def __init__(self) -> None:
        self.done: dict[int, str] = {}
        """What each has done unasked since the player was last told."""
        self._last: dict[int, tuple[int, o.AnyOrder]] = {}
        """Each fighter's last order by hand, and its second. One with none does nothing unasked."""
        self._risks: dict[int, tuple[int, float]] = {}
        """The second in which the player last saw a fighter's risk, and the lowest that it has been since."""
        self.used = False
        """Whether there is anything for the player to take back."""

    def note(self, view: View, who: int, order: o.AnyOrder) -> None:
        self._last[who] = (view.clock.second, order)

    def ran(self, view: View, who: int) -> bool:
        """Whether a fighter's last order by hand was a run."""
        moved = who in self._last and isinstance(self._last[who][1], o.Go)
        return moved and view.fighting(who) and view.stance[who].ran

    def withdraw(self) -> None:
        """Everyone is asked again, until it has been given an order."""
        self._last, self.done, self.used = {}, {}, False

    def accept_risk(self, view: View, who: int) -> None:
        if view.fighting(who) and conduct.is_afoot_in_a_fight(view, who):
            self._risks[who] = (view.clock.second, safety.risk(view, who))

    def risen_risk(self, view: View, who: int, step: s.AnyStep, order: o.AnyOrder) -> float | None:
        """The risk at which the next order of a step leaves a fighter, if the player has seen none like it."""
        too_late = view.stance[who].spent and not isinstance(order, o.Go)
        if (
            too_late
            or isinstance(step, s.Follow)
            or view.nerves[who].pinned
            or not conduct.is_afoot_in_a_fight(view, who)
        ):
            return None
        quarry = step.order.target if isinstance(step, s.Engage) else None
        risk = safety.risk(view, who, order, order.target if isinstance(order, o.Fire) else quarry)
        second, accepted = self._risks.get(who, (view.clock.second, risk))
        if second == view.clock.second:
            self._risks[who] = (second, max(accepted, risk))
            return None
        self._risks[who] = (second, min(accepted, risk))
        return risk if risk >= accepted + safety.MUCH_RISKIER else None

    def _is_free(self, view: View, who: int) -> bool:
        """A turn that the player has begun is the player's to end."""
        fresh = who in self._last and self._last[who][0] != view.clock.second
        return fresh and conduct.is_afoot_in_a_fight(view, who) and who not in view.task and not view.nerves[who].pinned

    def _take(self, who: int, deed: Deed | None) -> o.AnyOrder | None:
        if deed:
            self.done[who], self.used = deed.words, True
        return deed.order if deed else None

    def run_clear(self, view: View, who: int) -> o.AnyOrder | None:
        """For one who can only leave a blast by running, can do so safely, and gives up nothing by it."""
        if not self._is_free(view, who) or view.stance[who].spent or not safety.must_run(view, who):
            return None
        if view.trigger[who].aim_at is not None or conduct.shot(view, who, WORTH_STAYING):
            return None
        order = safety.escape(view, who)
        return self._take(who, Deed(order, "ran clear of a grenade") if order else None)

    def order(self, view: View, who: int) -> o.AnyOrder | None:
        """For one with no plan."""
        if not self._is_free(view, who) or audience.can_save(view, who) or conduct.is_needed_for_the_job(view, who):
            return None
        return self._take(who, self._deed(view, who))

    def _deed(self, view: View, who: int) -> Deed | None:
        (second, last), exposure = self._last[who], Exposure(view, who)
        risk, way_out = Risks(exposure).at().hurt, onward.exit_of(view)
        home = way_out is not None and view.at(who) in way_out
        if risk < safety.SERIOUS and (home or (isinstance(last, o.Go) and holds_ground(view, who))):
            order = conduct.unplanned(view, who)
            if safety.risk(view, who, order) < safety.SERIOUS:
                return Deed(order, "holds the way out" if home else "holds its place")
        if risk >= safety.NO_RISK or view.stance[who].spent:
            return None
        if chore := conduct.only_way_to_fire(view, who):
            return Deed(chore, "cleared a jam" if isinstance(chore, o.Unjam) else "reloads")
        down, choices = view.stance[who].down, Choices(view, who)
        if choices.enemies or view.sheet[who].spells or who in view.deck or not (down or conduct.smoke_left(view, who)):
            return None
        offered = Alternatives(choices, exposure, safety.known_tells(view)).offered
        if not down:
            watch = conduct.possible(view, who, attacks.best_watch(view, who))
            idle = all(one.kind == "watch" for one in offered)
            return Deed(watch, "watches the smoke") if watch and idle else None
        rising = [one for one in offered if one.kind != "stay down"]
        held = offered and all(one.kind in ("look up", "rise") and one.risk.hurt >= NEAR_CERTAIN for one in rising)
        return Deed(o.Wait(), "stays down") if held and view.clock.second - second <= LONGEST_LOW else None
