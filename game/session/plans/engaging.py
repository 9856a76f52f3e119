"""Seeing an aim or a close fight through, and what is new enough to hand it back to the player."""

from game.analysis import answers, attacks, held_aims, hush, throws
from game.analysis.default_action import Choices
from game.analysis.tells import Tell, prepared_shot
from game.model import orders as o
from game.model.base import replace
from game.model.scene import View
from game.rules import check
from game.rules.core import fallen
from game.rules.gunfire import blasts, shooting
from game.rules.space import movement, paths
from game.session.plans import conduct, safety
from game.session.plans import steps as s
from game.session.plans.safety import SERIOUS

MUCH_BETTER = 25
"""By how many points of the chance to hurt another target must lead, to be worth asking about."""
WORTH_SPOILING = 0.3
"""The chance to spoil a threat to a friend from which it is worth asking about."""
POOR_ODDS = 30
"""The chance to hurt, in percent, under which a fighter does not keep firing unasked."""
LAVISH_ODDS = 50
"""The same for a spray or a long burst."""

Verdict = o.AnyOrder | str | None
"""The next order, or why the player is wanted, or None when it is simply over."""


def percent(option: attacks.AttackOption) -> int:
    return round(100 * option.forecast.wound)


def has_gun(view: View, who: int) -> bool:
    weapon = view.weapon(who)
    return bool(weapon and weapon.gun)


def _rival(view: View, who: int, target: int) -> attacks.AttackOption | None:
    """The best attack on anyone else."""
    return max((each for each in Choices(view, who).favourites() if each.target != target), key=percent, default=None)


def _menaces(view: View) -> dict[int, Tell]:
    """The enemies who have set up a serious shot or throw at one of the side."""
    theirs = (tell for tell in safety.known_tells(view) if tell.act not in ("grenade", "charge", "held aim"))
    return {
        tell.who: tell
        for tell in theirs
        if view.hostile(view.side, tell.who)
        and any(view.side_of(who) == view.side and odds.hurt >= SERIOUS for who, odds in tell.victims.items())
    }


def reviewed(view: View, who: int, steps: s.Steps) -> s.Steps:
    """The player has seen the threats and targets as they are now, so none of them is new any more."""
    step = steps[0]
    if not isinstance(step, s.HoldAim | s.Engage):
        return steps
    rival = _rival(view, who, step.target if isinstance(step, s.HoldAim) else step.order.target)
    seen, odds = tuple(_menaces(view)), percent(rival) if rival else 0
    noted: s.AnyStep = replace(step, passed_over=seen, rival=odds)
    return (noted, *steps[1:])


def _distraction(view: View, who: int, target: int, odds: int, step: s.HoldAim | s.Engage) -> str | None:
    """Why to ask the player: another target is more urgent, or much better, than when the order was given.

    `odds` is the chance to hurt the present target, in percent.
    """
    for enemy, tell in _menaces(view).items():
        spoiler = None if enemy in (target, *step.passed_over) else answers.best_spoiler(view, who, tell)
        if spoiler and answers.spoil_chance(view, tell, spoiler) >= WORTH_SPOILING:
            return f"it could spoil what {view.identity[enemy].name} has set up"
    rival = None if _is_quarry(view, target) else _rival(view, who, target)
    if rival and percent(rival) >= max(odds, step.rival) + MUCH_BETTER:
        return f"{view.identity[rival.target].name} is a better target"
    return None


def _is_quarry(view: View, target: int) -> bool:
    current = view.objective(view.side)
    return current is not None and current[1].kind == "defeat" and target in current[1].who


def aim_on(view: View, who: int, step: s.HoldAim) -> Verdict:
    """Keep the aim while its target is down behind cover, and fire when there is a shot."""
    target = step.target
    if view.trigger[who].aim_at != target or target in view.out or step.seconds <= 0:
        return None
    if held_aims.can_hold(view, who, target):
        if view.nerves[target].unaware and not view.stance[target].down:
            return f"{view.identity[target].name} has walked out of sight"
        return _distraction(view, who, target, 0, step) or o.Aim(target)
    if step.odds is None:
        return None
    order = None if shooting.check_target(view, who, target) else prepared_shot(view, who, target)
    options = attacks.options(view, who, target) if order else []
    option = next((each for each in options if each.order == order), None)
    if option is None:
        return f"it has lost its line to {view.identity[target].name}"
    if option.friends:
        return f"{view.identity[option.friends[0]].name} is in the way"
    if hush.is_hushed(view):
        return f"it has a {percent(option)}% shot, which could give the crew away"
    if 2 * percent(option) < step.odds:
        return f"its shot has fallen to {percent(option)}%"
    return _distraction(view, who, target, percent(option), step) or option.order


def crowd(view: View, who: int) -> int:
    """The most known enemies that one of a fighter's grenades could catch."""
    weapons, places = view.kit[who].weapons, throws.marks(view).values()
    harmful = (index for index in blasts.grenades(view, who) if not weapons[index].smokes)
    lobs = (o.Lob(index, at) for index in harmful for at in places)
    able = (throw for throw in lobs if check.refusal(view, who, throw) is None)
    zones = (set(blasts.zone(view, throw.at, weapons[throw.weapon].radius)) for throw in able)
    return max((sum(at in zone for at in places) for zone in zones), default=0)


def can_fire_freely(view: View, who: int) -> bool:
    """Whether a fighter on foot in an open fight has no other work, and a gun that it need not ration."""
    weapon = view.weapon(who)
    if weapon is None or not weapon.gun or weapon.rotary or not conduct.is_afoot_in_a_fight(view, who):
        return False
    dying = (other for other in view.out if view.side_of(other) == view.side and other in view.place)
    if any(fallen.seconds_left(view, other) for other in dying) or conduct.is_nearly_dry(view, who):
        return False
    return not (conduct.is_quiet(view) or conduct.is_needed_for_the_job(view, who))


def thrifty_shot(view: View, who: int, target: int, given: o.AnyOrder) -> attacks.AttackOption | None:
    """The best shot at decent odds. It is a spray or a long burst only if the order given was one, and no longer.

    One who cannot afford to repeat such an order has none, since a lesser shot is a new choice.
    """
    if conduct.cannot_afford(view, who, given):
        return None
    most = conduct.rounds_in(given)

    def is_thrifty(option: attacks.AttackOption) -> bool:
        if attacks.needs_thought(view, option) or conduct.is_nearly_dry(view, who, option.rounds):
            return False
        if conduct.is_wasteful(view, who, option):
            return False
        if isinstance(option.order, o.Fire) and not conduct.is_lavish(view, who, option.order):
            return percent(option) >= POOR_ODDS
        return type(option.order) is type(given) and percent(option) >= LAVISH_ODDS

    found = [option for option in attacks.options(view, who, target, most) if is_thrifty(option)]
    return attacks.favourite(view, found) if found else None


def fight_on(view: View, who: int, step: s.Engage) -> Verdict:
    """Strike, or close in to do so. One with a gun in hand does not give chase."""
    order, target = step.order, step.order.target
    if target not in view.enemies(view.side) or target in view.seat or view.nerves[who].pinned or hush.is_hushed(view):
        return None
    if view.nerves[target].fleeing and not _is_quarry(view, target):
        return None
    blow = next((each for each in attacks.blows(view, who, target) if each.order == order), None)
    if has_gun(view, who) and (blow is None or blow.path):
        return None
    if blow and blow.forecast.wound < attacks.HOPELESS:
        return f"it can hardly hurt {view.identity[target].name}"
    if not view.stance[who].spent and (why := _distraction(view, who, target, percent(blow) if blow else 100, step)):
        return why
    if check.refusal(view, who, o.Rise()) is None:
        return o.Rise()
    if blow:
        return o.Go(blow.path) if blow.path else order
    path = paths.route(view, who, view.at(target)) or ()
    path = path[:-1] if path and path[-1] == view.at(target) else path
    if not path and not view.stance[who].spent:
        return f"it has no way to {view.identity[target].name}"
    return o.Go(path) if movement.affordable(movement.hops(view, who, path), movement.run_left(view, who)) else o.Wait()


def has_lapsed(view: View, who: int, step: s.AnyStep) -> bool:
    """Whether a step leaves nothing to carry on, once its fighter has been asked for orders."""
    if isinstance(step, s.HoldAim):
        return view.trigger[who].aim_at != step.target
    return isinstance(step, s.Stay) and step.under_aim
