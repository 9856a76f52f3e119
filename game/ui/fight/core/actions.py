"""Perks, reloading and withdrawing."""

from collections.abc import Iterator

from game.explain.chores import Chore
from game.explain.subjects import offered
from game.model import orders as o
from game.model.core.orders import CoreRefusal
from game.model.scene import View
from game.rules import check
from game.rules.core import tasks
from game.rules.gunfire import rotary
from game.session.plans.lookout import listed
from game.ui.fight.modes.turn_mode import Actions, TurnMode
from game.ui.toolkit.dialogs import Confirmation
from game.ui.toolkit.keys import Action


def _perks(mode: TurnMode) -> Iterator[Action]:
    if knacks := offered(mode.view, mode.who, "perk"):
        yield from mode.chores.family("perk", "Use a perk", knacks, "")


def _far_belt(view: View, who: int) -> str | None:
    """If a rotary gun cannot be reloaded because no belt is near enough, the words that say who has one."""
    carriers = [other for other in view.squads[view.side] if rotary.RELOAD in view.kit[other].items]
    if not carriers or check.refusal(view, who, o.Reload()) != CoreRefusal.NO_LOADER:
        return None
    has, one = ("has a belt", "") if len(carriers) == 1 else ("have belts", "one ")
    return f"{listed(view, carriers)} {has}, but {one}must be within {view.rules.rotary.loading_range} m of the gun"


def _reload(mode: TurnMode) -> Iterator[Action]:
    view, who = mode.view, mode.who
    weapon = view.weapon(who)
    if check.refusal(view, who, o.Unjam()) is None:
        yield mode.offer("reload", "Clear the jam", o.Unjam(), "unjam")
    elif far := _far_belt(view, who):
        yield mode.chores.carry_out("reload", "Reload", o.Reload(), "reload")._replace(refusal=far)
    elif weapon and weapon.rotary and (left := view.load(who).rounds):
        waste = Chore(f"Load a fresh belt, with {left} rounds still in this one", o.Reload(), "reload", risky=True)
        yield from mode.chores.family("reload", "Reload", [waste], "")
    else:
        yield mode.chores.carry_out("reload", f"Reload: {tasks.reload_seconds(view, who)} s", o.Reload(), "reload")


def _withdraw(mode: TurnMode) -> Iterator[Action]:
    screen = mode.screen

    def ask() -> None:
        question = f"Withdraw {mode.view.identity[mode.who].name}? There is no coming back."
        screen.app.push_screen(Confirmation(question, "Stay and fight", "Withdraw", lambda: screen.give(o.Withdraw())))

    yield mode.offer("", "Withdraw: this fighter leaves the fight for good", o.Withdraw(), run=ask)


ACTIONS: Actions = {"speciality": _perks, "usual": _reload, "last": _withdraw}
