"""The short plans that see an order through, when it is given by hand."""

from collections.abc import Mapping

from game.analysis import attacks, hush
from game.analysis.suggestion import DUCKING, Suggestion, holds_ground
from game.analysis.threat import known_enemies, placed_enemies
from game.analysis.ways import Path
from game.model.base import replace
from game.model.geometry import Cell
from game.model.orders import Aim, AnyOrder, Strike, Wait, Watch
from game.model.scene import View
from game.session.plans import engaging
from game.session.plans import steps as s
from game.session.plans.conduct import openings, smoke_left
from game.session.plans.steps import Steps

PATIENCE = 10
"""The seconds after which an order to hold or keep watching lapses."""
LONGEST_UNASKED = 4
"""The seconds after which a wait for a known enemy lapses: an aim, a watch, or lying low."""


def holding() -> Steps:
    return (s.Stay(PATIENCE - 1),)


def holding_here(view: View) -> Steps:
    """A hold that the player has asked for by name. Among guards it lasts until there is news."""
    return (s.Stay(),) if hush.is_hushed(view) else holding()


def is_outlived(view: View, who: int, plan: s.Plan) -> bool:
    """Whether it is such a hold, and the fight has since opened."""
    held = not plan.drawn and plan.steps == (s.Stay(),) and who in view.squads[view.side]
    return held and not hush.is_hushed(view)


def watching(view: View, who: int, order: AnyOrder, seconds: int = PATIENCE) -> Steps:
    """The steps that keep a watch up after `order`, which counts as its first second if it is a watch.

    In smoke, the watch lasts until that clears.
    """
    expecting = known_enemies(view) and not (holds_ground(view, who) or hush.is_hushed(view))
    seconds = smoke_left(view, who) or (LONGEST_UNASKED if expecting else seconds)
    return (s.KeepWatch(None, seconds - isinstance(order, Watch), openings(view, who)),)


def discreet(view: View, order: AnyOrder, steps: Steps) -> AnyOrder:
    """Among guards who have noticed nothing, a watch that is kept up holds its fire, and asks when it has a target."""
    kept = isinstance(order, Watch) and any(isinstance(step, s.KeepWatch) for step in steps)
    return Wait() if kept and hush.is_hushed(view) else order


def renewed_watches(view: View, plans: Mapping[int, s.Plan]) -> dict[int, s.Plan]:
    """Among guards, a watch starts afresh whenever the player is asked, so it lapses only if everyone is waiting."""
    found: dict[int, s.Plan] = {}
    for who in view.squads[view.side]:
        match plans[who].steps if who in plans else ():
            case (s.KeepWatch(seconds=int()) as watch,) if hush.is_hushed(view):
                found[who] = replace(plans[who], steps=(replace(watch, seconds=PATIENCE),))
    return found


def holding_aim(view: View, who: int, target: int) -> Steps:
    return _aim(view, who, target, None)


def _aim(view: View, who: int, target: int, odds: int | None) -> Steps:
    return engaging.reviewed(view, who, (s.HoldAim(target, LONGEST_UNASKED, odds=odds),))


def _going_for(view: View, who: int, target: int, *, stun: bool) -> Steps:
    return engaging.reviewed(view, who, (s.Engage(Strike(target, stun=stun)),))


def _closing_on(view: View, who: int, enemy: int | None) -> Steps:
    """For one with no gun in hand, a move at an enemy is the start of a close fight."""
    if enemy is None or enemy not in view.enemies(view.side) or engaging.has_gun(view, who) or hush.is_hushed(view):
        return ()
    return _going_for(view, who, enemy, stun=attacks.is_to_live(view, enemy))


def for_a_second() -> Steps:
    """The steps that make an order last for only this turn."""
    return (s.Stay(0),)


def seeing_through(view: View, who: int, order: AnyOrder, steps: Steps) -> Steps:
    """The steps that see through an aim, a blow, a run at an enemy or a watch in smoke, as one decision.

    Any other order keeps the `steps` that came with it.
    """
    match order, steps:
        case Aim(target=target), (s.HoldAim(),):
            return _aim(view, who, target, engaging.percent(attacks.on_rising(view, who, target)[1]))
        case Aim(target=target), () if aimed := attacks.after_aiming(view, who, target):
            return _aim(view, who, target, engaging.percent(aimed[1]))
        case Strike(target=target, entangle=False, stun=stun), ():
            return _going_for(view, who, target, stun=stun)
        case Watch(toward=toward), () if seconds := smoke_left(view, who):
            return (s.KeepWatch(toward, seconds - 1, openings(view, who)),)
        case _, (s.GoTo(goal=goal),):
            return _closing_on(view, who, view.occupant.get(goal)) or steps
    return steps


def finishing(order: AnyOrder) -> Steps:
    return (s.Perform(order, begun=True),)


def going(view: View, who: int, goal: Cell, way: Path, quarry: int | None = None) -> Steps:
    return (s.GoTo(goal, "crawl" if view.stance[who].down else hush.gait_for(view, who, way), way=way, quarry=quarry),)


def carrying_on(view: View, who: int, suggestion: Suggestion) -> Steps:
    """The steps that carry on from the order that Enter gives."""
    order, path, then_watch = suggestion.order, suggestion.path, s.KeepWatch(seconds=LONGEST_UNASKED)
    match suggestion.then:
        case "hold":
            return holding()
        case "lie low":
            return (s.Stay(LONGEST_UNASKED, under_aim=True),)
        case "watch":
            return watching(view, who, order, DUCKING)
        case "finish":
            return finishing(order)
        case "finish and watch":
            return (*finishing(order), then_watch)
        case "advance":
            return (*going(view, who, path[-1], path, suggestion.enemy), then_watch)
        case "go" if suggestion.enemy is not None:
            return going(view, who, placed_enemies(view)[suggestion.enemy], path)
        case "go":
            return going(view, who, path[-1], path)
    return _closing_on(view, who, suggestion.enemy) if path else ()
