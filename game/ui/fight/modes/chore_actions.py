"""A fighter's chores as actions: a key gives the only one of its family, or asks which."""

from collections.abc import Iterable

from game.analysis.alternatives import Alternative
from game.explain import chores
from game.explain.subjects import offered
from game.model import orders as o
from game.model.geometry import Cell
from game.rules.core import pushing
from game.session.plans import quick
from game.ui.fight.modes.base import Mode
from game.ui.toolkit.dialogs import Chooser
from game.ui.toolkit.keys import Action

_WITHIN_REACH = "Use what is within reach"


class ChoreActions:
    def __init__(self, mode: Mode, pushed_attack: Action) -> None:
        self._mode, self._attack = mode, pushed_attack
        self.view, self.who, self.screen = mode.view, mode.who, mode.screen

    def uses(self, aid: Alternative | None) -> list[Action]:
        """While the panel offers aid under the key, the key gives it, and the rest are in the list of orders."""
        found = offered(self.view, self.who, "use")
        staunch = [job for job in found if aid and job.order == o.Staunch(aid.others[0])]
        rest = [self.within_reach()] if staunch and len(found) > 1 else []
        return self.family("use", _WITHIN_REACH, staunch or found, "nothing within reach") + rest

    def within_reach(self) -> Action:
        """An action that lists the chores within reach, even if there is only one."""
        found = (job._replace(risky=True) for job in offered(self.view, self.who, "use"))
        (listing,) = self.family("", _WITHIN_REACH, found, "nothing within reach")
        return listing._replace(label=f"{_WITHIN_REACH}…", brief="", rare=False)

    def at(self, cell: Cell) -> Action:
        """For a click or a step on a vehicle or a locked door. An order is given at once only if it is about that."""
        found = offered(self.view, self.who, "use")
        only = found[0].order if len(found) == 1 else None
        boards = isinstance(only, o.Board) and only.vehicle == self.view.hulls.get(cell)
        opens = isinstance(only, o.Pick | o.Force) and only.at == cell
        return self.family("", _WITHIN_REACH, found, "")[0] if boards or opens else self.within_reach()

    def push(self) -> Action:
        """Lists what can be pushed from here, or opens the aim panel if that is only an attack."""
        view, who, screen = self.view, self.who, self.screen
        jobs = chores.pushed(view.rules, offered(view, who, "use", "jack", "perk", "more"))
        choices = [self.carry_out("", *job[:3]) for job in jobs]
        attack = self._attack
        title, refusal = f"Push: {self._mode.push_bargain}", pushing.check_body(view, who)
        if not choices:
            return Action("push", title, attack.run, refusal or attack.refusal)
        return Action(
            "push", title, lambda: screen.app.push_screen(Chooser(title, [attack, *choices], screen.perform)), refusal
        )

    def carry_out(self, name: str, label: str, order: o.AnyOrder, brief: str) -> Action:
        """An order that is seen through, if it takes more than a turn."""
        return self._mode.offer(name, label, order, brief, lambda: self.screen.give(order, quick.finishing(order)))

    def family(self, name: str, title: str, found: Iterable[chores.Chore], none: str) -> list[Action]:
        """One key for a family of orders: it gives the only one, or asks which."""
        jobs = sorted(found, key=lambda job: (not job.urgent, not job.rare))
        if len(jobs) == 1 and not jobs[0].risky:
            return [self.carry_out(name, *jobs[0][:3])._replace(rare=jobs[0].rare)]
        choices = [self.carry_out("", *job[:3]) for job in jobs]

        def ask() -> None:
            push = [self.push()] if any(pushing.can_push(job.order) for job in jobs) else []
            self.screen.app.push_screen(Chooser(title, [*choices, *push], self.screen.perform))

        refusals = {choice.refusal for choice in choices} or {none}
        possible = [job for job, choice in zip(jobs, choices, strict=True) if choice.refusal is None]
        lead = next((job for job in possible if job.rare), None)
        brief = lead.brief if lead else possible[0].brief if possible else ""
        label = f"{lead.label}…" if lead else title
        return [
            Action(name, label, ask, None if possible or len(refusals) > 1 else refusals.pop(), brief, rare=bool(lead))
        ]
