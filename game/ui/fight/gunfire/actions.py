"""Firing, aiming, throwing, breaching, watching and spraying."""

from collections.abc import Iterator

from game.analysis.mounted_guns import better_gun
from game.analysis.suggestion import watches_blind
from game.model import orders as o
from game.model.geometry import neighbours
from game.model.refusal import Refusal
from game.rules import check
from game.rules.gunfire import blasts, breaching, shooting
from game.session.plans import quick
from game.ui.fight.gunfire.breach import BreachMode
from game.ui.fight.gunfire.lob import LobMode
from game.ui.fight.gunfire.spray import SprayMode
from game.ui.fight.gunfire.watch import WatchMode
from game.ui.fight.modes.turn_mode import Actions, TurnMode
from game.ui.toolkit.keys import Action

_SHOTS = {1: "a single", 2: "a double"}


def _mounted_fire(mode: TurnMode) -> Action | None:
    """A rider who works none of the vehicle's guns takes the best first. Tab still aims its own weapon."""
    mount = mode.view.mount(mode.who)
    gun = better_gun(mode.view, mode.who) if mount and mount.gun is None else None
    if gun is None:
        return None
    return Action(
        "fire", "Take the best gun and fire", lambda: mode.screen.give(gun, then=mode.aim_if_able), brief="fire"
    )


def _attacks(mode: TurnMode) -> Iterator[Action]:
    turn = mode.turn
    verb = "attack" if shooting.check_gun(mode.view, mode.who) else "fire"
    label = f"Get up and {verb}" if turn.must_rise else verb.capitalize()
    if turn.cannot_fire and turn.hidden:
        label, verb = "Hold an aim on an enemy's cover", "aim"
    no_aim = None if turn.hidden else turn.cannot_fire
    yield _mounted_fire(mode) or Action("fire", label, mode.aim, no_aim, verb)
    yield Action("next", "", mode.takes_up("spoil", "pin", otherwise=mode.aim), None if turn.targets else no_aim)
    yield Action("aim", "", mode.takes_up("aim", "hold aim", otherwise=mode.aim), no_aim)


def _explosives(mode: TurnMode) -> Iterator[Action]:
    view, who = mode.view, mode.who
    if blasts.grenades(view, who):
        cooked = blasts.is_cooked(view, who)
        label = "Throw the cooked grenade" if cooked else "Throw a grenade"
        throw = mode.takes_up("smoke", "screen", "grenade", otherwise=mode.opens(LobMode))
        yield Action("grenade", label, throw, check.refusal(view, who, o.Prime()), "grenade", rare=cooked)
    if breaching.charges(view, who):
        walls = [check.refusal(view, who, o.Breach(cell)) for cell in neighbours(mode.here)]
        refusal = None if None in walls else next((why for why in walls if why is not Refusal.NO_WALL), walls[0])
        yield Action("breach", "Set a wall charge", mode.opens(BreachMode), refusal, "charge", rare=True)


def _watching(mode: TurnMode, name: str, label: str, order: o.Watch, brief: str = "", *, keep: bool = False) -> Action:
    """One who could see nothing from behind its cover gets up first. A watch all round has no arc to choose."""
    view, who, screen = mode.view, mode.who, mode.screen

    def watch() -> None:
        if name == "watch" and order.toward is not None:
            screen.enter(WatchMode(screen))
        else:
            steps = quick.watching(screen.fight.view, who, order) if keep else ()
            screen.give(quick.discreet(screen.fight.view, order, steps), steps)

    if not watches_blind(view, who) or check.refusal(view, who, order):
        return mode.offer(name, label, order, brief, watch)
    label = f"Get up and {label[0].lower()}{label[1:]}"
    stuck = check.refusal(view, who, o.Rise()) and "it cannot get up, and would see nothing from behind its cover"
    return Action(name, label, lambda: mode.get_up(watch), stuck, brief)


def _watch(mode: TurnMode) -> Iterator[Action]:
    best = mode.best_watch
    yield _watching(mode, "watch", f"Watch: {_SHOTS[best.shots]} at an enemy who moves", best, "watch")


def _spray_and_other_watches(mode: TurnMode) -> Iterator[Action]:
    view, who, best = mode.view, mode.who, mode.best_watch
    no_burst = check.hindrance(view, who, o.Spray) or shooting.check_gun(view, who, burst=True)
    yield Action("spray", "Spray a place", mode.takes_up("spray", otherwise=mode.opens(SprayMode)), no_burst, "spray")
    other = o.Watch(1 if best.shots == 2 else 2, best.toward)
    yield _watching(mode, "", f"Watch with {_SHOTS[other.shots]}", other)
    yield _watching(mode, "keep watching", "Keep watching", best, keep=True)


ACTIONS: Actions = {"attack": _attacks, "speciality": _explosives, "usual": _watch, "seldom": _spray_and_other_watches}
