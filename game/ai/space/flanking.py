"""Who goes round while the others fire, and where an enemy's cover does not face."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from game.ai.situation import FRESH, Situation
from game.ai.space import exposure, travel
from game.analysis import angles
from game.model.geometry import DIRECTIONS, METRE, Cell
from game.rules.space.bands import Ints, places

FURTHEST = 18
"""The metres from its victim within which a flanker means to end up."""
ASSAULT = (2, 4)
"""The steps from it at which a flanker will stand in the open."""
WORTH_THE_WALK = 30 * METRE
SECONDS_THERE = 5
"""How long a flanker expects to enjoy its new position."""
ON_THE_WAY = 30
"""The percentage of the harm that could be done to it, standing, that a runner expects in each second."""
LEAST_LOSS = 30
"""What each second on the way costs one who had no shot to give up."""
MOST_VICTIMS = 3
MOST_ROUTES = 4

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
    return bool(s.friends("fire", "pin", "watch")) and len(s.friends("flank")) < len(s.view.squads[s.view.side]) // 2


def _hopes(s: Situation, gain: int) -> Iterator[tuple[int, int, Cell]]:
    """The free posts, the most promising first, for as long as they would be worth going to by the straightest way.

    With each come that promise, and what its stay there is worth.
    """
    view, terrain_cache, (x, y) = s.view, s.terrain_cache, s.here
    victims = [foe for foe in s.foes if foe.age <= FRESH and foe.who not in view.seat][:MOST_VICTIMS]
    sides = [_open_side(terrain_cache, foe.at) for foe in victims if foe.away <= WORTH_THE_WALK + FURTHEST * METRE]
    if not sides:
        return
    at = np.concatenate([places([s.here], terrain_cache.width), *sides])
    worths = exposure.Survey(s, at).worths()
    stays = SECONDS_THERE * (worths - max(0, worths.item(0)))
    rows, columns = np.divmod(at, terrain_cache.width)
    ways = (np.sqrt((rows - y) ** 2 + (columns - x) ** 2) * METRE).astype(np.int64)
    hopes = stays - _loss(gain) * ways // s.move
    tried = {view.plan[friend].goal for friend in s.friends("flank")}
    for index in (-hopes).argsort(kind="stable").tolist():
        cell, hope = (columns.item(index), rows.item(index)), hopes.item(index)
        if hope <= s.profile.daring:
            return
        if ways.item(index) <= WORTH_THE_WALK and cell not in tried and cell not in view.occupant:
            tried.add(cell)
            yield hope, stays.item(index), cell


def _loss(gain: int) -> int:
    return max(LEAST_LOSS, gain)


def _new_post(s: Situation, gain: int) -> Cell | None:
    best, most = None, s.profile.daring
    for hope, stay, cell in islice(_hopes(s, gain), MOST_ROUTES):
        if hope <= most:
            break
        field = travel.near(s, cell)
        way = field[s.here]
        if way <= WORTH_THE_WALK and (profit := stay - _loss(gain) * way // s.move) > most:
            risks = exposure.Survey.of(s, travel.downhill(s.view, field, s.here)).danger().tolist()
            profit -= sum(risks) * way // s.move * ON_THE_WAY * s.profile.caution // (10_000 * len(risks))
            if profit > most:
                best, most = cell, profit
    return best


def post(s: Situation, gain: int) -> Cell | None:
    """Where to go round to, if this fighter is one to go. `gain` is the harm that it can do from where it is."""
    if not s.knows("flank") or s.move <= METRE:
        return None
    goal = s.plan.goal
    if s.plan.aim == "flank" and goal and goal != s.here and goal not in s.view.occupant:
        now, there = exposure.Survey.of(s, [s.here, goal]).worths().tolist()
        if there > max(0, now):
            return goal
    elif (s.second + s.who) % s.profile.glances or not _has_room(s):
        return None
    return _new_post(s, gain)
