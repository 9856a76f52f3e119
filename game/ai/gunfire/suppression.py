"""What it is worth to keep heads down: the harm that each enemy would do with the turn that it loses."""

from game.ai.situation import Foe, Situation
from game.ai.space import exposure
from game.model.geometry import Cell, within
from game.rules.core import rolls
from game.rules.gunfire import suppression

FRIEND_PINNED = 300
ALMOST_THERE = 6
"""The metres from its post within which a flanker is about to fire."""
Stakes = list[tuple[int, int]]
"""Those who would test Nerve, each with the worth of its failing."""


def _must_reload(s: Situation, foe: Foe) -> bool:
    """Whether it was last seen to be filling its gun, or about to, which it can do as well when pinned."""
    view = s.view
    return foe.who in view.task or (view.weapon(foe.who) is not None and not view.load(foe.who).rounds)


def _posts_at_hand(s: Situation, flankers: list[int]) -> list[Cell]:
    view = s.view
    return [goal for who in flankers if (goal := view.plan[who].goal) and within(view.at(who), goal, ALMOST_THERE)]


def must_stay_down(s: Situation, foe: Foe) -> bool:
    """Whether anything comes of keeping a hidden enemy hidden: a flanker is passing or about to fire, or a grenade
    lies beside it. Otherwise it is better let up and shot."""
    flankers = s.friends("flank")
    passing = any(exposure.harm_from(s, foe, [s.view.at(who) for who in flankers]))
    return passing or bool(_posts_at_hand(s, flankers)) or foe.at in s.perils


def _stake(s: Situation, foe: Foe) -> int:
    """The harm that it would do, and the harm that a flanker will do it if it cannot turn to meet the threat."""
    view = s.view
    if foe.seen and suppression.cornered(view, foe.who, s.who):
        return exposure.SURRENDER
    flankers = s.friends("flank")
    cells = [view.at(who) for who in view.squads[view.side] if who in flankers or not view.stance[who].down]
    harm = max(exposure.harm_from(s, foe, [s.here, *cells]))
    if _must_reload(s, foe):
        harm //= 4
    if posts := _posts_at_hand(s, flankers):
        harm += max(exposure.harm_to(s, foe, posts))
    return harm * s.profile.pin * (100 - exposure.still_pinned(s, foe)) // 10_000


def stakes(s: Situation, at: Cell) -> Stakes:
    """Of a burst or spray at a cell: a gain for each enemy under it, seen or not, and a loss for each friend."""
    view = s.view
    under = suppression.under_fire_of(view, s.who, at)
    friends = (who for who in under if view.side_of(who) == view.side and not view.nerves[who].pinned)
    found = [(who, -FRIEND_PINNED) for who in friends]
    if s.knows("pin"):
        zone = suppression.beaten_zone(view, s.here, at)
        placed = (foe for foe in s.foes if foe.who in view.body and (foe.who in under if foe.seen else foe.at in zone))
        found += [(foe.who, _stake(s, foe)) for foe in placed]
    return [(who, stake) for who, stake in found if stake and suppression.can_be_pinned(view, who)]


def worth(s: Situation, at_stake: Stakes, rounds: int) -> int:
    """Of so many rounds, by how likely each is to dive."""
    return sum(
        stake * (10_000 - rolls.likelihood(s.view.rules, suppression.nerve_chance(s.view, who, rounds))) // 10_000
        for who, stake in at_stake
    )
