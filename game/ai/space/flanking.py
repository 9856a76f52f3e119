"""Who goes round while the others fire, and where an enemy's cover does not face."""

from itertools import islice

import numpy as np

from game.ai.situation import FRESH, Foe, Situation
from game.ai.space import exposure, travel
from game.analysis import angles
from game.model.geometry import DIRECTIONS, METRE, Cell
from game.model.words import Role
from game.rules.space.bands import Ints, places

FURTHEST = 14
"""The metres from its victim within which a flanker means to end up."""
ASSAULT = (2, 4)
"""The steps from it at which a flanker will stand in the open."""
WORTH_THE_WALK = 26 * METRE
"""No one goes round an enemy, or to a post, that is further off."""
DASH = 100
"""What each metre nearer the post is worth while no enemy is free to fire."""
MOST_VICTIMS = 3
MOST_ROUTES = 2
"""The ways to only so many of the best posts are checked for danger."""
ENGAGED: tuple[Role, ...] = ("fire", "pin", "watch", "grenade")

_POSTS = angles.FLANKING & angles.COVERED & (angles.METRES <= FURTHEST)


def _open_side(terrain_cache: angles.TerrainCache, at: Cell) -> Ints:
    """The places from which an enemy has no cover: those with cover from it, and a few close by without."""
    if ("open side", at) not in terrain_cache.notes:
        field = terrain_cache.field(at)
        far = np.flatnonzero(_POSTS[field.values]) + field.first
        cells = ((at[0] + dx * steps, at[1] + dy * steps) for dx, dy in DIRECTIONS for steps in ASSAULT)
        close = places(filter(terrain_cache.ground.__contains__, cells), terrain_cache.width)
        found = np.concatenate((far, close[angles.FLANKING[field.take(close)]]))
        terrain_cache.notes["open side", at] = found[terrain_cache.floor[found]]
    side: Ints = terrain_cache.notes["open side", at]
    return side


def _has_room(s: Situation) -> bool:
    """At most half a squad goes round, and only while someone else has the enemy's attention."""
    return any(map(s.friends, ENGAGED)) and len(s.friends("flank")) < len(s.view.squads[s.view.side]) // 2


def _is_worth_turning(s: Situation, foe: Foe) -> bool:
    return foe.age <= FRESH and foe.away <= WORTH_THE_WALK and foe.who not in s.view.seat


def _new_post(s: Situation, gain: int) -> Cell | None:
    """The free post whose stay is worth most, less the shots given up and the harm risked on the way."""
    terrain_cache, profile = s.terrain_cache, s.profile
    sides = [_open_side(terrain_cache, foe.at) for foe in s.foes if _is_worth_turning(s, foe)][:MOST_VICTIMS]
    if not sides:
        return None
    field, at = travel.near(s, s.here), np.concatenate([places([s.here], terrain_cache.width), *sides])
    worths, ways = exposure.Survey(s, at).worths(), field.take(at)
    hopes = (worths - max(0, worths.item(0))) * profile.stay // 100 - max(profile.haste, gain) * ways // s.move
    hopes[ways > WORTH_THE_WALK] = 0
    taken = {s.view.plan[friend].goal for friend in s.friends("flank")}
    best, most = None, profile.daring
    cells = ((divmod(at.item(index), terrain_cache.width)[::-1], index) for index in (-hopes).argsort(kind="stable"))
    for cell, index in islice((each for each in cells if each[0] not in taken), MOST_ROUTES):
        if hopes.item(index) <= most or cell in s.view.occupant:
            continue
        risks = exposure.Survey.of(s, travel.downhill(s.view, field, cell)).danger().tolist()
        risk = sum(risks) * ways.item(index) // s.move * profile.stealth // (100 * len(risks))
        if hopes.item(index) - risk > most:
            best, most = cell, hopes.item(index) - risk
    return best


def post(s: Situation, gain: int) -> Cell | None:
    """Where to go round to, if this fighter is one to go. `gain` is the harm that it can do from where it is."""
    if not s.knows("flank") or s.move <= METRE:
        return None
    goal = s.plan.goal
    if s.plan.aim == "flank" and goal and goal != s.here and goal not in s.view.occupant:
        now, there = exposure.Survey.of(s, [s.here, goal]).worths().tolist()
        if there > max(0, now) + s.profile.daring:
            return goal
    elif s.stance.spent or (s.second + s.who) % s.profile.glances or not _has_room(s):
        return None
    return _new_post(s, gain)


def pull(s: Situation) -> int:
    """What each metre nearer the post is worth. It dashes only while no enemy is free to fire at it."""
    fixed = all(exposure.is_held(s, foe) or exposure.still_pinned(s, foe) for foe in s.foes)
    return DASH if fixed else s.profile.closing
