"""Who goes round while the others fire, and where an enemy's cover does not face."""

from collections.abc import Hashable
from functools import lru_cache

from game.ai import exposure, travel
from game.ai.situation import FRESH, Foe, Situation
from game.model.geometry import DIRECTIONS, METRE, Cell, distance, neighbours, within
from game.model.terrain import Ground
from game.rules.cover import shelter_from
from game.rules.lines import sightlines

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


@lru_cache(maxsize=2048)
def _slot(_scenery: Hashable, _at: Cell) -> list[list[Cell]]:
    return []


@lru_cache(maxsize=1024)
def _beside_cover(ground: Ground, y: int) -> list[Cell]:
    floor = ((x, y) for x in range(ground.width) if not ground[x, y].cover)
    return [cell for cell in floor if any(ground[beside].cover for beside in neighbours(cell))]


def _open_side(s: Situation, foe: Foe) -> list[Cell]:
    """The cells from which an enemy has no cover: those with cover from it, and a few close by without."""
    view, at = s.view, foe.at
    slot = _slot(s.scenery, at)
    if not slot:
        rows = range(at[1] - FURTHEST, at[1] + FURTHEST + 1)
        far = (cell for y in rows for cell in _beside_cover(view.ground, y) if within(at, cell, FURTHEST))
        cells = [cell for cell in far if shelter_from(view, cell, at)]
        close = ((at[0] + dx * steps, at[1] + dy * steps) for dx, dy in DIRECTIONS for steps in ASSAULT)
        cells += [cell for cell in close if not view.ground[cell].cover]
        clear = sightlines(view.ground).joins
        slot.append([c for c in cells if not shelter_from(view, at, c) and c not in view.hulls and clear(at, c)])
    return slot[0]


def _has_room(s: Situation) -> bool:
    """At most half a squad goes round, and only while someone else has the enemy's attention."""
    squad = len(s.view.squads[s.view.side])
    return len(s.friends("flank")) < squad // 2 and any(s.friends(aim) for aim in ("fire", "pin", "watch"))


def _worths(s: Situation, cells: list[Cell]) -> list[int]:
    survey, caution = exposure.Survey(s, cells), s.profile.caution
    return [gain - risk * caution // 100 for gain, risk in zip(survey.opportunity(), survey.danger(), strict=True)]


def _profit(s: Situation, there: int, now: int, gain: int, way: int) -> int:
    return SECONDS_THERE * (there - max(0, now)) - max(LEAST_LOSS, gain) * way // s.move


def _new_post(s: Situation, gain: int) -> Cell | None:
    view, here = s.view, s.here
    victims = [foe for foe in s.foes if foe.age <= FRESH and foe.who not in view.seat][:MOST_VICTIMS]
    claimed = [view.plan[friend].goal for friend in s.friends("flank")]
    near = dict.fromkeys(cell for foe in victims for cell in _open_side(s, foe))
    cells = [cell for cell in near if within(here, cell, WORTH_THE_WALK // METRE) and cell not in view.occupant]
    cells = [cell for cell in cells if cell not in claimed]
    if not cells:
        return None
    now, *worths = _worths(s, [here, *cells])
    hopes = [
        (_profit(s, worth, now, gain, distance(here, cell)), worth, cell)
        for cell, worth in zip(cells, worths, strict=True)
    ]
    best, most = None, s.profile.daring
    for hope, worth, cell in sorted(hopes, reverse=True)[:MOST_ROUTES]:
        if hope <= most:
            break
        field = travel.distances(view.ground, (cell,))
        way = field.item(here[1], here[0])
        if way <= WORTH_THE_WALK and (profit := _profit(s, worth, now, gain, way)) > most:
            risks = exposure.danger(s, travel.downhill(view, field, here))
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
        now, there = _worths(s, [s.here, goal])
        if there > max(0, now):
            return goal
    elif (s.second + s.who) % s.profile.glances or not _has_room(s):
        return None
    return _new_post(s, gain)
