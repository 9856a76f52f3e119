"""Grenades: flushing out those who are dug in, and crossing open ground under smoke."""

from typing import NamedTuple

from game.ai.situation import Foe, Notes, Situation
from game.ai.space import exposure
from game.model.geometry import METRE, Cell, within
from game.model.orders import Decision, Lob, Prime
from game.rules.core import damage, odds, rolls
from game.rules.core.wounds import crawling
from game.rules.gunfire import blasts
from game.rules.space.cover import altitude, in_hull
from game.rules.space.lines import line

STALE = 2
"""An enemy lost for more seconds than this is not worth a grenade."""
WORTH_A_GRENADE = 130
SAFE_MARGIN = 2
"""The metres beyond a blast that friends must be, since a throw may stray."""
WORTH_SMOKE = 400
"""The harm to expect on open ground that makes a fighter screen it first."""
NEAR_MISS = 4000
"""How many in 10,000 of the throws that stray still catch their mark."""


class LobChoice(NamedTuple):
    worth: int
    order: Lob
    rooted: bool
    """Whether its mark could not run from it."""


def _carried(s: Situation, *, smoke: bool) -> int | None:
    weapons = s.view.kit[s.who].weapons
    for index in blasts.grenades(s.view, s.who) if len(weapons) > (s.gun is not None) else ():
        if ("smoke" in weapons[index].tags) == smoke:
            return index
    return None


def _rooted(s: Situation, foe: Foe) -> bool:
    view = s.view
    if foe.who not in view.body:
        return False
    return exposure.still_pinned(s, foe) == 100 or crawling(view.body[foe.who]) or foe.who in view.hull


def endangers(s: Situation, at: Cell, radius: int) -> bool:
    return any(within(at, s.view.at(who), radius + SAFE_MARGIN) for who in s.living)


def _best_throw(s: Situation, index: int) -> LobChoice | None:
    view, weapon = s.view, s.view.kit[s.who].weapons[index]
    lately = [foe for foe in s.foes if foe.age <= STALE]
    if view.chassis:
        lately = [foe for foe in lately if not in_hull(view, foe.who) and not altitude(view, foe.who)]
    throws, furthest = [], blasts.longest_throw(view, s.who) * METRE
    for foe in lately:
        if foe.away > furthest or foe.at in s.perils or not (s.gun is None or s.their_cover(foe)):
            continue
        order = Lob(index, foe.at)
        if blasts.check_lob(view, s.who, order) or endangers(s, foe.at, weapon.radius):
            continue
        lands = rolls.likelihood(view.rules, blasts.lob_chance(view, s.who, order))
        lands += (10_000 - lands) * NEAR_MISS // 10_000
        caught = (other.who for other in lately if within(other.at, foe.at, weapon.radius))
        guards = (odds.guard_of(view, who, None) if who in view.kit else s.guard for who in caught)
        harm = sum(odds.mean_damage(view.rules, damage.blow_of(view.rules, weapon), guard) for guard in guards)
        throws.append(LobChoice(harm * lands // 10_000, order, _rooted(s, foe)))
    return max(throws, key=lambda throw: (throw.rooted, throw.worth), default=None)


def flush(s: Situation) -> Decision | None:
    """Throw at those whom bullets cannot reach, when that beats firing."""
    if not s.foes or not s.knows("grenade") or not s.may(Lob) or (index := _carried(s, smoke=False)) is None:
        return None
    throw = _best_throw(s, index)
    if throw is None or throw.worth < WORTH_A_GRENADE:
        return None
    notes: Notes = {"aim": "grenade", "since": s.second}
    if blasts.is_cooked(s.view, s.who):
        return s.decide(throw.order, "a cooked grenade, with no time to run", **notes)
    if s.marks and exposure.gain_here(s) >= throw.worth:
        return None
    if throw.rooted:
        return s.decide(throw.order, "a grenade for one who cannot run", **notes)
    if s.knows("cook") and s.stance.down and not s.marks:
        return s.decide(Prime(), "cooking a grenade out of sight", **notes)
    return s.decide(throw.order, "a grenade to flush them out of cover", **notes)


def screen(s: Situation, crossing: Cell, risk: int) -> Decision | None:
    """Put smoke between a cell that the fighter means to cross and the enemy who would do most harm there."""
    if risk < WORTH_SMOKE or not s.knows("smoke") or (index := _carried(s, smoke=True)) is None:
        return None
    view = s.view
    if any("smoke" in fuse.weapon.tags for who, fuse in view.fuse.items() if view.side_of(who) == view.side):
        return None
    worst = max(s.foes, key=lambda foe: exposure.harm_from(s, foe, [crossing])[0])
    between = line(crossing, worst.at)[view.kit[s.who].weapons[index].radius :]
    throws = (s.decide(Lob(index, cell), "smoke, to cross open ground", aim="smoke") for cell in between[:3])
    return next(filter(None, throws), None)
