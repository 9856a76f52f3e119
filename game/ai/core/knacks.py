"""When a bot uses an action that a perk gives it. The other perks reach it through the rules' own chances."""

from game.ai.gunfire import shooting
from game.ai.situation import Situation
from game.model.orders import Decision, Hearten, PointOut, SecondWind
from game.rules.core import knacks, perks, wounds
from game.rules.gunfire.shooting import check_gun, check_target

FREED, BRACED, HELPED = 220, 80, 180
"""What it is worth, in hundredths of a point, to unpin a friend, to end its daze, and to point out its target."""


def _own_shot(s: Situation) -> int:
    shot = shooting.best_shot(s)
    return shot.worth if shot else 0


def _catch_breath(s: Situation) -> Decision | None:
    body = s.view.body[s.who]
    needed = body.total.marked >= perks.WIND or wounds.crawling(body) or (body.total.marked and s.nerves.pinned)
    return s.decide(SecondWind(), "finding a second wind") if needed else None


def _hearten(s: Situation) -> Decision | None:
    worth = sum(FREED if s.view.nerves[friend].pinned else BRACED for friend in knacks.heartened(s.view, s.who))
    return s.decide(Hearten(), "steadying its friends") if worth and s.foes and worth > _own_shot(s) else None


def _point_out(s: Situation) -> Decision | None:
    view = s.view
    friends = (friend for friend in view.squads[view.side] if friend != s.who and not view.nerves[friend].pinned)
    guns = [friend for friend in friends if not view.nerves[friend].absent and check_gun(view, friend) is None]
    sights = {foe.who: sum(check_target(view, friend, foe.who) is None for friend in guns) for foe in s.targets}
    target = max(sights, key=sights.__getitem__, default=None)
    if target is None or sights[target] < 2 or HELPED * sights[target] <= _own_shot(s):
        return None
    return s.decide(PointOut(target), "pointing out a target for its friends")


def use_perk(s: Situation) -> Decision | None:
    view, who = s.view, s.who
    if not view.sheet[who].perks:
        return None
    return (
        (_catch_breath(s) if view.knows(who, "second wind") else None)
        or (_hearten(s) if view.knows(who, "steady voice") else None)
        or (_point_out(s) if view.knows(who, "spotter") else None)
    )
