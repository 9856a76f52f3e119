"""Where to stand in a firefight: each cell in reach is scored by the harm done from it, the harm taken in it, and
how far it is from where the fighter wants to be. That pull grows for as long as it is idle, so no stand-off lasts.
"""

import numpy as np

from game.ai.core import objectives
from game.ai.situation import FRESH, Situation
from game.ai.space import exposure, flanking, stops, travel
from game.model.base import Data
from game.model.geometry import METRE, Cell, distance
from game.model.orders import Decision, Drop, Wait
from game.model.words import Role
from game.rules.gunfire import blasts
from game.rules.space import movement
from game.rules.space.bands import Ints
from game.rules.space.cover import shelters

ERRAND, RESTLESS = 45, 30
"""What each metre of progress is worth; the last, for every second that patience has been overrun."""
AFTER_A_WALK = 70
"""The percentage of a shot's worth that is left after walking."""
BUNCHED = 3
"""The metres within which friends share the fire that is meant for one."""


class Urge(Data, frozen=True):
    """Where a fighter wants to be, and why. `pull` is what each metre nearer to the goals is worth."""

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
    if post := flanking.post(s, gain):
        return Urge("flank", "working round their cover", (post,), flanking.pull(s) + restless)
    if gain >= s.profile.settled and not restless:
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
    return bool(s.stance.spent) and s.plan.aim != "smoke" and (s.plan.goal == s.here or covered(s))


def take_cover(s: Situation) -> Decision | None:
    """Move only to be safer."""
    if not s.move or not s.knows("cover") or covered(s) or _has_arrived(s):
        return None
    return _best_move(s, STAY)


def _keeps_aim(s: Situation) -> bool:
    """Whether an aim on a hidden enemy is worth staying for: it is about to find a gap, or can be kept from cover."""
    trigger = s.view.trigger[s.who]
    foe = next((foe for foe, _ in s.lines if foe.who == trigger.aim_at), None)
    if foe is None or exposure.aimed_harm(s, "up"):
        return False
    finding_a_gap = foe.age <= 1 and trigger.aim + 1 == s.view.rules.shooting.gap_seconds
    return finding_a_gap or (s.knows("stalk") and foe.age <= FRESH and covered(s))


def reposition(s: Situation) -> Decision | None:
    """Move to a better cell, unless it has an aim, a cooked grenade or a good new position to keep."""
    if not s.foes or not s.move or not s.knows("cover") or _has_arrived(s):
        return None
    if s.nerves.pinned:
        return take_cover(s)
    aim_at = s.view.trigger[s.who].aim_at
    if blasts.is_cooked(s.view, s.who) or any(foe.who == aim_at for foe in s.marks) or _keeps_aim(s) or s.held_still:
        return None
    gain, threatened = exposure.gain_here(s) if s.armed else 0, exposure.aimed_harm(s, "up") > 0
    settled = s.plan.goal == s.here and s.plan.aim in ("advance", "cover", "flank")
    if s.marks and gain >= s.profile.settled and settled and not threatened:
        return None  # It fires from a new position before it leaves it, or two could dodge each other for ever.
    urge = _urge(s, gain)
    if not urge.pull and covered(s) and not threatened:
        return None
    unseen = urge.pull and not s.lines  # It loses nothing by getting up first, and need then choose only once.
    return (s.rise(urge.why) if unseen else None) or _best_move(s, urge)


def _budget(s: Situation, urge: Urge) -> int:
    """How far it can still go this second, getting up first if it may."""
    if s.stance.down and s.rise(""):
        return s.move - s.stance.spent
    left = movement.run_left(s.view, s.who)
    # A crawler saves up for a step over several seconds.
    return (
        max(left, s.view.rules.movement.climb * METRE) if s.stance.down and urge.pull and not s.stance.spent else left
    )


def _friends_near(s: Situation, choice: stops.Shortlist) -> Ints:
    """For each cell, how many friends a burst or a grenade that was meant for it would catch as well."""
    view, count = s.view, np.zeros(len(choice.places), dtype=np.int64)
    rows, columns = np.divmod(choice.places, view.ground.width)
    reach = movement.run_left(view, s.who) + 2 * BUNCHED * METRE
    for who in view.squads[view.side]:
        if who != s.who and distance(s.here, at := view.at(who)) <= reach:
            count += (columns - at[0]) ** 2 + (rows - at[1]) ** 2 <= BUNCHED**2 + 1
    return count


def _scores(s: Situation, urge: Urge, choice: stops.Shortlist) -> Ints:
    """What each cell is worth: in this second, acting there or lying low, and then for the fighting to come."""
    survey, profile, able = exposure.Survey(s, choice.places), s.profile, s.armed and not s.nerves.pinned
    clear = exposure.Survey(s, choice.places, later=True) if s.view.cloud and s.knows("smoke") else survey
    later = clear.opportunity() if able else survey.nothing
    line = (later > 0) * profile.line
    gains = survey.opportunity(now=True) if able else survey.nothing
    gains = gains + (gains > 0) * profile.line
    feared = survey.danger(now=True) * profile.caution // 100
    hiding = -(survey.danger("ducked", now=True) * profile.caution // 100 if s.knows("duck") else feared)
    walking = np.maximum(gains * AFTER_A_WALK // 100 - feared, hiding)
    now = np.where(choice.costs <= movement.walk_limit(s.view, s.who) - s.stance.spent, walking, hiding)
    now = now - choice.costs // 50 + survey.shocks()
    now[0] = max(gains.item(0) - feared.item(0), hiding.item(0)) + profile.inertia
    if profile.shelter:
        now += profile.shelter * ((s.terrain_cache.shelters[choice.places] > 0) - survey.open_to())
    fighting = later + line - clear.danger() * profile.foresight // 100
    # One who is on its way somewhere will not stay in a bad place.
    scores: Ints = now + (np.maximum(fighting, hiding >> 1) if urge.pull else fighting) * profile.horizon // 100
    return scores - profile.spacing * _friends_near(s, choice) if profile.spacing else scores


def _best_move(s: Situation, urge: Urge) -> Decision | None:
    may_turn = s.knows("flank") and bool(s.foes) and s.foes[0].away < s.move + s.view.rules.morale.outflank * METRE
    choice = stops.within_reach(s, _budget(s, urge), bold=may_turn or urge.aim == "flank" or urge.pull > ERRAND)
    if len(choice.places) == 1:
        return None
    scores = _scores(s, urge, choice)
    if urge.pull:
        away = travel.around(s, urge.goals).take(choice.places)
        scores -= urge.pull * away // METRE
    index = _least_watched(s, choice, scores)
    if not index:
        return None
    best = choice.cell(index)
    sheltering = urge.aim == "cover" and not covered(s) and shelters(s.view, best)
    goal = urge.goals[0] if urge.aim == "flank" else best
    why = "getting behind cover" if sheltering else urge.why
    return s.go(choice.way_to(best), why, aim=urge.aim, goal=goal, since=s.busy)


def _least_watched(s: Situation, choice: stops.Shortlist, scores: Ints) -> int:
    """The index of the best free cell, once the way to each is charged for the watchers that it would set off."""
    best, most, on_watch = 0, scores.item(0), exposure.watchers(s)
    for index in (-scores).argsort(kind="stable").tolist():
        score = scores.item(index)
        if score <= most:
            break
        if choice.free(index):
            if on_watch:
                score -= exposure.toll(s, on_watch, choice.way_to(choice.cell(index))) * s.profile.caution // 100
            if score > most:
                best, most = index, score
    return best


def look_up(s: Situation) -> Decision | None:
    """Get up from behind cover that hides the enemy, unless there is a better target from down here."""
    if not s.stance.down or s.nerves.pinned or not any(angle.cover for _, angle in s.lines) or not s.armed:
        return None
    if any(s.view.trigger[s.who].aim_at == foe.who or not s.their_cover(foe) for foe in s.targets):
        return None
    if s.idle <= s.profile.patience and exposure.toll(s, exposure.watchers(s), [s.here]):
        return None
    return s.rise("up to look for a shot")


def _should_duck(s: Situation) -> bool:
    return s.knows("duck") and not s.stance.down and bool(s.stance.spent or s.lines)


def duck(s: Situation) -> Decision | None:
    """Get out of the line of fire, before something that can be done as well from there."""
    return s.drop("keeping low") if _should_duck(s) else None


def lie_low(s: Situation) -> Decision | None:
    """The same with nothing more to do this second."""
    return s.decide(Drop(), "keeping low", step=s.second, done=s.second) if _should_duck(s) else None


def stand_up(s: Situation) -> Decision | None:
    return s.rise("back on its feet")


def end_run(s: Situation) -> Decision | None:
    """One who has run as far as it meant to has nothing left to weigh."""
    if not s.stance.spent or s.here in s.perils or not movement.has_run(s.view, s.who):
        return None
    arrived = s.plan.goal == s.here or s.plan.aim == "sweep" or movement.run_left(s.view, s.who) < METRE
    return (lie_low(s) or s.decide(Wait(), "at the end of a run")) if arrived or (s.stance.down and s.foes) else None
