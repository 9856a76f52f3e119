"""A raid on guards who test Spot: until the alarm, silent guns only, and only for a shot that should settle it."""

from game.ai.core import objectives
from game.ai.gunfire import shooting
from game.ai.situation import Situation
from game.model.geometry import METRE
from game.model.orders import Aim, Decision, Ready
from game.rules.space import sight

SURE_ENOUGH = 250
TOO_CLOSE = 6 * METRE
"""A guard this near is about to notice, so any gun will do."""


def _undetected(s: Situation) -> bool:
    """Whether every enemy known of is off its guard, and there is reason to think that the rest are."""
    view, met = s.view, False
    for contact in view.contacts.values():
        if contact.heard:
            return False
    for who, nerves in view.nerves.items():
        if view.hostile(view.side, who) and who not in view.out:
            if not nerves.unaware:
                return False
            met = True
    return met or (view.dark and objectives.errand(s) is not None)


def _go_loud(s: Situation) -> Decision | None:
    """Once the alarm is up, trade a silent gun for one that hits harder, in a moment with nothing to shoot."""
    if s.gun is None or "silent" not in s.gun.tags or s.targets or not s.foes:
        return None
    for index, weapon in enumerate(s.view.kit[s.who].weapons):
        better = weapon.damage.highest > s.gun.damage.highest and weapon.range >= s.gun.range
        if weapon.gun and better and s.view.arms[s.who].loads[index].rounds:
            return s.decide(Ready(index), "no more need for quiet")
    return None


def sneak(s: Situation) -> Decision | None:
    if not s.knows("stealth"):
        return None
    if s.view.rules.stealth.cones or not _undetected(s):
        return _go_loud(s)
    view, objective = s.view, objectives.errand(s)
    silent = s.gun is not None and "silent" in s.gun.tags
    if not silent:
        for index, weapon in enumerate(view.kit[s.who].weapons):
            usable = weapon.gun and "silent" in weapon.tags and view.arms[s.who].loads[index].rounds
            if usable and (drawn := s.decide(Ready(index), "this calls for a quiet gun")):
                return drawn
    shot = shooting.best_shot(s)
    if shot and (shot.foe.away <= TOO_CLOSE or (silent and shot.aimed >= SURE_ENOUGH)):
        unseen = not sight.sees(view, shot.foe.who, s.who)
        if unseen and shooting.can_aim_longer(s, shot.foe.who):
            return s.decide(Aim(shot.foe.who), "unseen, so taking time to aim", since=s.second)
        return s.decide(shot.order, "dropping a guard before the alarm", since=s.second)
    return objectives.carry_on(s, objective) if objective else None
