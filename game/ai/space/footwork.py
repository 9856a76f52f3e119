"""Where to stand in a firefight: each cell in reach is scored by the harm done from it, the harm taken in it, and
how far it is from where the fighter wants to be. That pull grows for as long as it is idle, so no stand-off lasts.
"""

import numpy as np

from game.ai.core import objectives, squad
from game.ai.gunfire import blasts
from game.ai.situation import FRESH, Situation
from game.ai.space import exposure, flanking, stops, travel
from game.model.base import Data
from game.model.geometry import METRE, Cell
from game.model.orders import Decision
from game.model.words import Role
from game.rules.space import movement
from game.rules.space.bands import Ints
from game.rules.space.cover import shelters

HORIZON = 2
"""The seconds, after this one, for which a fighter expects to stay where it goes."""
FLANKING, ERRAND, RETREAT, RESTLESS = 85, 45, 40, 30
"""What each metre of progress is worth; the last, for every second that patience has been overrun."""
SETTLED = 80
"""A fighter in cover that can do this much harm has no need to close in."""
AFTER_A_WALK = 70
"""The percentage of a shot's worth that is left after walking."""


class Urge(Data, frozen=True):
    aim: Role
    why: str
    goals: tuple[Cell, ...] = ()
    pull: int = 0


STAY = Urge("cover", "moving to a better position")


def _urge(s: Situation, gain: int) -> Urge:
    restless = RESTLESS * max(0, s.idle - s.profile.patience)
    if objective := objectives.errand(s):
        if objective.area is None:
            return STAY
        return Urge("objective", "pushing for the objective", objectives.floor_of(s, objective.area), ERRAND + restless)
    if not s.armed:
        return STAY
    if friend := squad.rally(s):
        return Urge("fall back", "outnumbered, so falling back", (friend,), RETREAT)
    if post := flanking.post(s, gain):
        return Urge("flank", "working round their cover", (post,), FLANKING + restless)
    if gain >= SETTLED and not restless:
        return STAY
    nearest = s.foes[0]
    aim: Role = "search" if nearest.age > FRESH else "advance"
    why = "going to where they were last placed" if aim == "search" else "closing in"
    return Urge(aim, why, (travel.landmark(s, nearest.at),), s.profile.closing + restless)


def covered(s: Situation) -> bool:
    """Whether it has cover from every enemy with a line to it."""
    for _, angle in s.lines:
        if not angle.cover:
            return False
    return True


def _has_arrived(s: Situation) -> bool:
    """Whether it has made this second's move, rather than been stopped on the way by a new enemy."""
    return bool(s.stance.spent) and (s.plan.goal == s.here or covered(s))


def take_cover(s: Situation) -> Decision | None:
    """Move only to be safer."""
    if not s.move or not s.knows("cover") or covered(s) or _has_arrived(s):
        return None
    return _best_move(s, STAY)


def reposition(s: Situation) -> Decision | None:
    if not s.foes or not s.move or not s.knows("cover") or _has_arrived(s):
        return None
    if s.nerves.pinned:
        return take_cover(s)
    if s.view.trigger[s.who].aim and s.marks and covered(s):
        return None
    gain = exposure.gain_here(s) if s.armed else 0
    if s.marks and gain >= SETTLED and s.plan.goal == s.here and s.plan.aim in ("advance", "cover", "flank"):
        return None  # It fires from a new position before it leaves it, or two could dodge each other for ever.
    urge = _urge(s, gain)
    if not urge.pull and covered(s):
        return None
    if urge.aim in ("advance", "search") and (watching := covered(s) and squad.overwatch(s, urge.goals[0])):
        return None if s.marks else watching
    return _best_move(s, urge)


def _budget(s: Situation, urge: Urge) -> int:
    if s.stance.down and s.rise(""):
        return s.move - s.stance.spent
    left = movement.run_left(s.view, s.who)
    # A crawler saves up for a step over several seconds.
    return (
        max(left, s.view.rules.movement.climb * METRE) if s.stance.down and urge.pull and not s.stance.spent else left
    )


def _scores(s: Situation, urge: Urge, choice: stops.Shortlist) -> tuple[Ints, Ints]:
    """What each cell is worth for the fighting there, and the harm to expect on running there and dropping."""
    survey, caution = exposure.Survey(s, choice.places), s.profile.caution
    gains = survey.opportunity() if s.armed and not s.nerves.pinned else survey.nothing
    risks = survey.danger()
    feared = risks * caution // 100
    ducked = survey.danger("ducked") if s.knows("keep low") else risks
    fighting, hiding = gains - feared, -(feared if ducked is risks else ducked * caution // 100)
    walking = np.maximum(fighting - gains * (100 - AFTER_A_WALK) // 100, hiding)
    now = np.where(choice.costs <= s.move // 2 - s.stance.spent, walking, hiding) - choice.costs // 50
    staying = fighting.item(0) if s.marks else max(fighting.item(0) - gains.item(0) // 2, hiding.item(0))
    now[0] = staying + s.profile.inertia
    # One who is on its way somewhere will not stay in a bad place.
    return now + HORIZON * (np.maximum(fighting, hiding >> 1) if urge.pull else fighting), ducked


def _best_move(s: Situation, urge: Urge) -> Decision | None:
    choice = stops.within_reach(s, _budget(s, urge), bold=urge.pull > ERRAND)
    if len(choice.places) == 1:
        return None
    scores, ducked = _scores(s, urge, choice)
    if urge.pull:
        away = travel.around(s, urge.goals).take(choice.places)
        scores -= urge.pull * away // METRE
    index = _least_watched(s, choice, scores)
    if urge.aim in ("flank", "objective") and covered(s):
        # The open ground to screen is where it is going or, if it dare not move, where it would like to.
        crossing = index or next(filter(choice.free, away.argsort(kind="stable").tolist()), 0)
        if smoke := blasts.screen(s, choice.cell(crossing), ducked.item(crossing)):
            return smoke
    if not index:
        return None
    best = choice.cell(index)
    sheltering = urge.aim == "cover" and not covered(s) and shelters(s.view, best)
    goal = urge.goals[0] if urge.aim == "flank" else best
    why = "getting behind cover" if sheltering else urge.why
    return s.go(choice.way_to(best), why, aim=urge.aim, goal=goal, since=s.busy)


def _least_watched(s: Situation, choice: stops.Shortlist, scores: Ints) -> int:
    """The index of the best free cell, once the way to each is charged for the watchers that it would set off."""
    best, most, on_watch = 0, scores.item(0), exposure.watchers(s) if s.knows("bound") else []
    for index in (-scores).argsort(kind="stable").tolist():
        score = scores.item(index)
        if score <= most:
            break
        if choice.free(index):
            score -= (
                exposure.toll(s, on_watch, choice.way_to(choice.cell(index))) * s.profile.caution // 100
                if on_watch
                else 0
            )
            if score > most:
                best, most = index, score
    return best


def look_up(s: Situation) -> Decision | None:
    """Get up from behind cover that hides the enemy, unless there is a better target from down here."""
    if not s.stance.down or s.nerves.pinned or not any(angle.cover for _, angle in s.lines) or not s.armed:
        return None
    if s.knows("prone") and any(s.view.trigger[s.who].aim or not s.their_cover(foe) for foe in s.targets):
        return None
    return s.rise("up to look for a shot")


def duck(s: Situation) -> Decision | None:
    """With nothing more to do this second, get out of the line of fire. Doing so after a run is a skill of its own."""
    if s.stance.down:
        return None
    wise = s.knows("keep low") if s.stance.spent > s.move // 2 else s.knows("duck") and s.lines
    return s.drop("keeping low") if wise else None


def stand_up(s: Situation) -> Decision | None:
    return s.rise("back on its feet")
