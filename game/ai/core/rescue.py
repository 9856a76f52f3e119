"""Getting to the fallen in time: to rouse them, to staunch them, and to drag them into cover or to the way out."""

from collections.abc import Callable, Iterable, Iterator

from game.ai.core import first_aid, objectives
from game.ai.situation import Situation
from game.ai.space import exposure, footwork, travel
from game.ai.vehicles import riding
from game.model.geometry import METRE, Cell, ceil_div, distance, neighbours, square, touching
from game.model.orders import Decision, Drag, Release, Staunch, Stim, Wait
from game.model.scene import View
from game.rules.core import fallen, wounds
from game.rules.core.objectives import is_carried_into, must_spare_lives
from game.rules.space import movement, paths, sight

MOST_DANGER = 300
"""The harm in a second, in hundredths of a point, that it will lie under beside a patient."""
STIM_SECONDS = 2
"""The longest run on which it will bring anyone a stim."""
SPARE_SECONDS = 3
"""With an enemy to shoot at, it sets out no earlier than leaves this long to work in."""


def _is_able(view: View, who: int) -> bool:
    """Whether one of the squad is free to go to someone."""
    if who in view.seat or who in view.hull or who in view.swarm:
        return False
    return not (view.nerves[who].absent or wounds.crawling(view.body[who]))


def _is_able_medic(view: View, who: int) -> bool:
    return first_aid.is_medic(view, who) and _is_able(view, who)


def _is_nearest(s: Situation, other: int, can_help: Callable[[View, int], bool]) -> bool:
    """Whether it can help, and no one of the squad who can is nearer to the other."""
    view, there = s.view, s.view.at(other)
    away = distance(s.here, there)
    about = view.on_foot_in(square(there, ceil_div(away + 1, METRE)))
    nearer = (
        who for who in about if view.owns(view.side, who) and (distance(view.at(who), there), who) < (away, s.who)
    )
    return can_help(view, s.who) and not any(can_help(view, who) for who in nearer)


def _worth_a_stim(s: Situation, who: int) -> bool:
    view = s.view
    if not (view.rules.fallen.stims and "stim" in view.kit[s.who].items and view.side_of(who) == view.side):
        return False
    return 0 not in view.sheet[who].stats.values() and not wounds.crawling(fallen.roused(view.rules, view.body[who]))


def _patients(s: Situation, needy: Iterable[int]) -> Iterator[tuple[int, int]]:
    """Those of these to whom it should go, each after its distance. An enemy is saved if none may die."""
    view, merciful = s.view, must_spare_lives(s.view, s.view.side)
    for who in needy:
        if (merciful or view.identity[who].side == view.side) and fallen.is_out(view, who) and who not in view.seat:
            away = distance(s.here, view.place[who].at)
            if _is_its_patient(s, who, away):
                yield away, who


def _is_its_patient(s: Situation, who: int, away: int) -> bool:
    """A medic goes to one who bleeds, and with no medic left the nearest does."""
    view, left = s.view, fallen.seconds_left(s.view, who)
    seconds = 0 if touching(s.here, view.at(who)) else ceil_div(away, s.move)
    if seconds <= STIM_SECONDS and _worth_a_stim(s, who) and not 0 < left <= seconds:
        return True
    if left <= seconds or (seconds and left > seconds + SPARE_SECONDS and s.targets):
        return False
    has_medic = any(_is_able_medic(view, other) for other in view.squads[view.side])
    return _is_nearest(s, who, _is_able_medic if has_medic else _is_able)


def _safest(s: Situation, reach: paths.Reach, cells: list[Cell]) -> tuple[int, Cell] | None:
    """The least danger among the free cells of these, lying down, and the nearest cell that has it."""
    free = [cell for cell in cells if s.view.occupant.get(cell, s.who) == s.who and cell not in s.perils]
    if not free:
        return None
    dangers = exposure.Survey.of(s, free).danger("ducked").tolist()
    danger, _, cell = min(zip(dangers, (reach.costs[cell] for cell in free), free, strict=True))
    return danger, cell


def _refuge(s: Situation, patient: int) -> Cell | None:
    """A cell out of the fire, to which it could drag a patient this second, and then still be in time."""
    view, left = s.view, fallen.seconds_left(s.view, patient)
    if not s.lines or footwork.covered(s) or s.stance.down:
        return None
    budget = (movement.run_left if left >= SPARE_SECONDS else movement.walk_left)(view, s.who)
    reach = paths.Reach(view, s.who, budget * fallen.pace(view, s.who, patient) // 100)
    best, here = _safest(s, reach, list(reach.costs)), _safest(s, reach, [s.here])
    return best[1] if best and here and 2 * best[0] < here[0] else None


def _treat(s: Situation, patient: int) -> Decision | None:
    view = s.view
    if s.who in view.dragging and s.plan.goal and s.plan.goal != s.here:
        way = paths.route(view, s.who, s.plan.goal) or ()
        if going := s.go(way, "dragging a friend into cover", goal=None):
            return going
    refuge = _refuge(s, patient) if fallen.seconds_left(view, patient) else None
    if refuge and (hold := s.decide(Drag(patient), "taking hold of a friend", aim="aid", goal=refuge)):
        return hold
    stim = s.decide(Stim(patient), "getting a friend back up", since=s.second) if _worth_a_stim(s, patient) else None
    treat = stim or s.decide(Staunch(patient), "stopping the bleeding", since=s.second)
    if treat is None and not s.stance.spent:
        return None
    return footwork.duck(s) or treat or s.decide(Wait(), "beside the wounded")


def _go_to(s: Situation, patient: int) -> Decision | None:
    if s.held_still:
        return None
    view, there = s.view, s.view.at(patient)
    posts = [cell for cell in (there, *neighbours(there)) if cell in view.ground and sight.clear(view, cell, there)]
    if not posts or exposure.Survey.of(s, posts).danger("ducked").min() > MOST_DANGER:
        return None
    reach = paths.Reach(view, s.who, distance(s.here, there) + s.move, to=posts)
    best = _safest(s, reach, [cell for cell in posts if cell in reach.costs])
    if best is None or best[0] > MOST_DANGER:
        return None
    way = reach.path_to(best[1])
    if exposure.toll(s, exposure.watchers(s), way) > MOST_DANGER:
        return None
    return s.go(way, "going to a fallen friend", aim="aid", goal=None, since=s.second)


def _bring_out(s: Situation) -> Decision | None:
    """The nearest fetches one who has fallen, and without whom the side cannot leave."""
    view, job = s.view, objectives.errand(s)
    if job is None or job.kind != "extract" or job.area is None:
        return None
    for who in riding.wanted_out(view):
        if is_carried_into(view, who, job.area):
            continue
        bearer = fallen.bearer_of(view, who)
        if bearer == s.who:
            onward = s.decide(Staunch(who), "stopping the bleeding") or riding.embark(s) or objectives.carry_on(s, job)
            return onward or s.decide(Wait(), "keeping hold of a friend")
        if bearer is None and _is_nearest(s, who, _is_able):
            return (
                s.decide(Staunch(who), "stopping the bleeding")
                or s.decide(Drag(who), "taking hold of a friend")
                or travel.head_for(s, view.at(who), "going to a fallen friend", aim="aid", since=s.second)
            )
    return None


def rescue(s: Situation) -> Decision | None:
    view = s.view
    if not view.out or not s.move or s.who in view.hull or s.who in view.swarm or s.nerves.unaware:
        return None
    if decision := _bring_out(s):
        return decision
    needy = view.out if "stim" in view.kit[s.who].items else view.bleeding
    for _, patient in sorted(_patients(s, needy)) if needy and s.knows("aid") else ():
        if decision := _treat(s, patient) if sight.can_touch(view, s.who, patient) else _go_to(s, patient):
            return decision
    hold = view.dragging.get(s.who)
    if hold and fallen.is_charge_of(view, s.who, hold.who):
        return None
    if hold and fallen.seconds_left(view, hold.who):
        return _treat(s, hold.who) or s.decide(Wait(), "beside the wounded")
    return s.decide(Release(), "back to the fight") if hold else None
