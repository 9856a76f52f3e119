"""Grenades: digging out those whom bullets cannot reach."""

from collections.abc import Iterator

from game.ai.melee import blows
from game.ai.situation import FRESH, Bid, Foe, Situation
from game.ai.space import exposure
from game.model.gear import Weapon
from game.model.geometry import METRE, Cell, touching, within
from game.model.orders import Lob, Prime
from game.rules.core import odds, rolls
from game.rules.gunfire import blasts
from game.rules.space.cover import altitude, in_hull

STALE = 2
"""An enemy lost for more seconds than this is not worth a grenade, except to one who stalks."""
SAFE_MARGIN = 2
"""The metres beyond a blast that friends must be, since a throw may stray."""
NEAR_MISS = 30
"""What a throw that strays still does, as a percentage."""
LINGERS = 20
"""How likely one who can run from a grenade is to be caught all the same, as a percentage."""


def harmful_grenades(s: Situation) -> Iterator[tuple[int, Weapon]]:
    """Those that it carries, other than smoke, each with its place in the kit. Where no one may die, only stun."""
    weapons = s.view.kit[s.who].weapons
    for index in blasts.grenades(s.view, s.who):
        if not weapons[index].smokes and ("stun" in weapons[index].tags or not blows.spares_lives(s.view)):
            yield index, weapons[index]


def _rooted(s: Situation, foe: Foe) -> bool:
    """Whether an enemy is known to be unable to run from a grenade."""
    return foe.who in s.view.body and (
        exposure.still_pinned(s, foe) == 100
        or exposure.is_held(s, foe)
        or exposure.is_lame(s, foe)
        or foe.who in s.view.hull
    )


def endangers(s: Situation, at: Cell, radius: int) -> bool:
    """Whether a grenade thrown at a cell might catch the thrower, or anyone else whom the side spares."""
    return any(within(at, s.view.at(who), radius + SAFE_MARGIN) for who in s.living)


def _catch(s: Situation, weapon: Weapon, at: Cell, foe: Foe, *, cooked: bool) -> int:
    """What a grenade on a cell is worth against one enemy: the harm if it stays, or the cover that it must leave."""
    view = s.view
    guard = odds.guard_of(view, foe.who, None) if foe.who in view.kit else s.guard
    harm = odds.mean_damage(view.rules, blasts.grenade_blow(view.rules, weapon, direct=touching(at, foe.at)), guard)
    if "dazing" in weapon.tags:
        harm += 2 * s.profile.tempo
    if _rooted(s, foe):
        return harm
    if cooked:
        return harm * exposure.presence(foe) // 100
    flushed = s.profile.flush if s.their_cover(foe) else 0
    return (harm * LINGERS // 100 + flushed) * exposure.presence(foe) // 100


def _lands(s: Situation, order: Lob) -> int:
    """The percentage of its harm that a throw can expect to do, counting what a near miss does."""
    lands = rolls.likelihood(s.view.rules, blasts.lob_chance(s.view, s.who, order)) // 100
    return lands + (100 - lands) * NEAR_MISS // 100


def grenade_bids(s: Situation, *, rooted: bool = False) -> Iterator[Bid]:
    """To throw or cook each kind of grenade at each enemy; with `rooted`, only at those who cannot run."""
    kinds = {weapon: index for index, weapon in harmful_grenades(s) if weapon.radius} if s.knows("grenade") else {}
    if not kinds or not s.may(Lob):
        return
    view, furthest = s.view, blasts.longest_throw(s.view, s.who) * METRE
    lately = [foe for foe in s.foes if foe.age <= (FRESH if s.knows("stalk") else STALE)]
    if view.chassis:
        lately = [foe for foe in lately if not in_hull(view, foe.who) and not altitude(view, foe.who)]
    for weapon, index in kinds.items():
        for foe in (foe for foe in lately if not rooted or _rooted(s, foe)):
            order = Lob(index, foe.at)
            if foe.away > furthest or foe.at in s.perils or blasts.check_lob(view, s.who, order):
                continue
            if endangers(s, foe.at, weapon.radius):
                continue
            cooked = blasts.goes_off_at_once(view, s.who, weapon, foe.at)
            near = (other for other in lately if within(other.at, foe.at, weapon.radius))
            worth = sum(_catch(s, weapon, foe.at, other, cooked=cooked) for other in near) * _lands(s, order) // 100
            worth -= exposure.throw_toll(s)
            if cooked:
                yield Bid(worth, order, "a grenade that gives no time to run", "grenade")
            elif _rooted(s, foe):
                yield Bid(worth - s.profile.grenade, order, "a grenade for one who cannot run", "grenade")
            elif view.has(s.who, "grenadier") and s.targets and not s.stance.down:
                yield Bid(worth + s.profile.tempo, Prime(foe.at), "cooking a grenade to dig them out", "grenade")
            else:
                yield Bid(worth - s.profile.grenade, order, "a grenade to flush them out of cover", "grenade")
