"""Where to stand in a firefight: each cell in reach is scored by the harm done from it, the harm taken in it, and
how far it is from where the fighter wants to be. That pull grows for as long as it is idle, so no stand-off lasts.
"""

from typing import NamedTuple

from game.ai import exposure, flanking, mission, travel
from game.ai.situation import Situation
from game.model.geometry import METRE, Cell
from game.model.orders import Decision
from game.rules import movement, paths
from game.rules.cover import shelter_from, shelters

HORIZON = 3
"""The seconds for which a fighter expects to stay where it goes."""
INERTIA = 60
"""What a move must gain, over those seconds, to be worth making."""
CLOSING, FLANKING, ERRAND, RESTLESS = 6, 25, 15, 10
"""What each metre of progress is worth; the last, for every second that patience has been overrun."""
SETTLED = 80
"""A fighter in cover that can do this much harm looks no further."""


class Urge(NamedTuple):
    aim: str
    why: str
    goals: tuple[Cell, ...] = ()
    pull: int = 0


STAY = Urge("cover", "moving to a better position")


def _urge(s: Situation, chance: int) -> Urge:
    restless = RESTLESS * max(0, s.idle - s.profile.patience)
    if objective := mission.errand(s):
        if objective.area is None:
            return STAY
        return Urge("objective", "pushing for the objective", mission.floor_of(s, objective.area), ERRAND + restless)
    if not s.armed:
        return STAY
    if foe := flanking.victim(s):
        return Urge("flank", "working round their cover", flanking.open_side(s, foe), FLANKING + restless)
    if chance >= SETTLED and not restless:
        return STAY
    return Urge("advance", "closing in", (s.foes[0].at,), CLOSING + restless)


def covered(s: Situation) -> bool:
    """Whether it has cover from every enemy with a line to it."""
    return all(shelter_from(s.view, s.here, foe.at) for foe in exposure.in_line(s))


def reposition(s: Situation) -> Decision | None:
    view, here = s.view, s.here
    if not s.foes or not s.move or not s.knows("cover") or (s.stance.spent and s.plan.goal == here):
        return None
    safe = covered(s)
    if safe and s.marks and (view.trigger[s.who].aim or (s.plan.aim == "fire" and (s.second + s.who) % 2)):
        return None  # One that is trading fire from cover looks about it every other second.
    armed = s.armed and not s.nerves.pinned
    chance = exposure.opportunity(s, [here])[0] if armed else 0
    if s.marks and chance >= SETTLED and s.plan.goal == here and s.plan.aim in ("advance", "cover"):
        return None  # It fires from a new position before it leaves it, or two could dodge each other for ever.
    urge = STAY if s.nerves.pinned else _urge(s, chance)
    if not urge.pull and safe:
        return None
    upright = s.stance.down and s.rise("") is not None
    budget = movement.full_move(view, s.who) - s.stance.spent if upright else movement.run_left(view, s.who)
    if s.stance.down and not upright and urge.pull and not s.stance.spent:
        budget = max(budget, movement.CLIMB)  # A crawler saves up for a step over several seconds.
    reach = paths.Reach(view, s.who, budget)
    bold = urge.pull > ERRAND
    cells = [cell for cell in reach.costs if cell == here or (_is_stop(s, cell, bold=bold) and cell not in s.perils)]
    scores = _scores(s, cells, urge, armed=armed)
    # Walking spoils this second's shot, and running loses it.
    walk, shot = movement.walk_left(view, s.who), chance if s.marks else 0
    for index, cell in enumerate(cells[1:], 1):
        cost = reach.costs[cell]
        scores[index] -= INERTIA + cost // 50 + (shot // 3 if cost <= walk else shot)
    best = cells[scores.index(max(scores))]
    why = urge.why if safe or urge.aim == "flank" or not shelters(view, best) else "getting behind cover"
    return s.go(reach.path_to(best), why, aim=urge.aim, goal=best, since=s.busy)


def _is_stop(s: Situation, cell: Cell, *, bold: bool) -> bool:
    """Whether a cell is worth scoring: one beside cover or, for the bold, one in four of the rest."""
    wanted = shelters(s.view, cell) or (bold and not (cell[0] % 2 or cell[1] % 2))
    return bool(wanted) and not s.view.ground[cell].cover


def _scores(s: Situation, cells: list[Cell], urge: Urge, *, armed: bool) -> list[int]:
    gains = exposure.opportunity(s, cells) if armed else [0] * len(cells)
    risks = exposure.danger(s, cells)
    scores = [HORIZON * (gain - risk * s.profile.caution // 100) for gain, risk in zip(gains, risks, strict=True)]
    if urge.pull:
        field = travel.distances(s.view.ground, urge.goals)
        for index, (x, y) in enumerate(cells):
            scores[index] -= HORIZON * urge.pull * field.item(y, x) // METRE
    return scores


def look_up(s: Situation) -> Decision | None:
    """Get up from behind cover that hides the enemy."""
    if s.stance.down and s.armed and any(shelter_from(s.view, s.here, foe.at) for foe in exposure.in_line(s)):
        return s.rise("up to look for a shot")
    return None


def duck(s: Situation) -> Decision | None:
    """With nothing more to do this second, get out of the line of fire."""
    if s.knows("duck") and not s.stance.down and exposure.in_line(s):
        return s.drop("keeping low")
    return None


def stand_up(s: Situation) -> Decision | None:
    return s.rise("back on its feet")
