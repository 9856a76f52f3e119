"""Who goes round while the others fire, and where an enemy's cover does not face."""

from game.ai.situation import FRESH, Foe, Situation
from game.model.geometry import DIRECTIONS, METRE, Cell
from game.rules import sight
from game.rules.cover import shelter_from
from game.rules.wounds import crawling

STAND_OFF = (3, 5, 7)
"""The steps from its victim at which a flanker means to end up."""
WORTH_THE_WALK = 28 * METRE


def victim(s: Situation) -> Foe | None:
    """The enemy to go round, if this fighter is one to go: at most half a squad does, and only under friendly fire."""
    if not s.knows("flank") or crawling(s.view.body[s.who]):
        return None
    foe = next((foe for foe in s.foes if foe.age <= 2 * FRESH), None)
    if foe is None or foe.away > WORTH_THE_WALK or not shelter_from(s.view, foe.at, s.here):
        return None
    if any(not shelter_from(s.view, target.at, s.here) for target in s.targets):
        return None
    if s.plan.aim == "flank":
        return foe
    firing = s.friends("fire")
    room = len(s.friends("flank")) < len(s.view.squads[s.view.side]) // 2
    reach = s.gun.range if s.gun else 0
    stays = any((gun := s.view.weapon(friend)) and gun.range >= reach for friend in firing)
    return foe if room and stays else None


def open_side(s: Situation, foe: Foe) -> tuple[Cell, ...]:
    """Cells near an enemy from which it has no cover."""
    view, at = s.view, foe.at
    ring = ((at[0] + dx * steps, at[1] + dy * steps) for dx, dy in DIRECTIONS for steps in STAND_OFF)
    floor = (cell for cell in ring if not view.ground[cell].cover and not shelter_from(view, at, cell))
    return tuple(cell for cell in floor if sight.clear(view, cell, at)) or (at,)
