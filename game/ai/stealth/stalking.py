"""Dealing with a guard or a camera that is in the way, and with the body afterwards."""

from game.ai.stealth.creeping import FOUND, Creep
from game.model.geometry import METRE, Cell, distance, neighbours, touching, within
from game.model.orders import Decision, Drag, Lure, Ready, Release, Smash, Takedown
from game.rules.space import movement, paths, sight
from game.rules.stealth import cones, tricks

HAUL = 8 * METRE
"""How far a body is worth dragging."""
HAUL_SECONDS = 5
LURE_AFTER = 2
"""The seconds for which a fighter waits on a sentry before it tosses a coin."""
CLOSE = 3
"""The metres within which a guard is too near to be left, or a coin to be tossed."""


def in_the_way(creep: Creep, goal: Cell) -> list[int]:
    """The guards and cameras that look over the way ahead, or are coming to look for someone. Nearest first."""
    s, way, found = creep.s, {*creep.way(goal)}, []
    for who, beats in creep.guards.items():
        near = within(s.here, beats[0].at, 2 * cones.reach(s.view, who))
        if near and (s.view.vigil[who].mood != "calm" or not way.isdisjoint(creep.swept(who))):
            found.append((distance(s.here, beats[0].at), who))
    return [who for _, who in sorted(found)]


def take_down(creep: Creep, guards: list[int]) -> Decision | None:
    """Take down any of these guards that a walk can get behind, where no other guard is about to look."""
    s, view = creep.s, creep.view
    for guard in guards if s.may(Takedown) else ():
        at, walk = creep.guards[guard][0].at, movement.walk_left(view, s.who)
        if not (tricks.is_overpowerable(view, guard) and distance(s.here, at) <= walk + 2 * METRE):
            continue
        if view.vigil[guard].mood == "calm" and creep.standing(at, but=guard):
            continue
        if done := s.decide(Takedown(guard), "taking down a guard in the way", aim="hide", since=s.second):
            return done
        behind = (cell for cell in neighbours(at) if not cones.faces(view.rules, creep.guards[guard][0], cell))
        ways = (creep.stops[cell] for cell in behind if cell in creep.stops and sight.clear(view, cell, at))
        quiet = [way for way in ways if way.path and way.cost <= walk and way.risk < FOUND]
        if quiet and (way := min(quiet)) and not creep.standing(way.path[-1], but=guard):
            return s.go(way.path, "stealing up on a guard")
    return None


def _put_out(creep: Creep, camera: int) -> Decision | None:
    """Put out a camera by hand, or with a silent gun."""
    s, view, at = creep.s, creep.view, creep.guards[camera][0].at
    if touching(s.here, at) or (s.gun and "silent" in s.gun.tags):
        return s.decide(Smash(at), "putting out a camera", since=s.second)
    for index, weapon in enumerate(view.kit[s.who].weapons):
        if weapon.gun and "silent" in weapon.tags and view.arms[s.who].loads[index].rounds:
            return s.decide(Ready(index), "this calls for a quiet gun")
    return None


def _lure(creep: Creep, guard: int) -> Decision | None:
    """Toss a coin to where the guard will stand with its back to the fighter, and within a walk or two of it."""
    s, view, stealth, at = creep.s, creep.view, creep.view.rules.stealth, creep.guards[guard][0].at
    if view.vigil[guard].mood != "calm" or view.vigil[guard].doubts + 1 >= stealth.doubts or not s.may(Lure):
        return None
    places = {who: beats[0].at for who, beats in creep.guards.items()}
    crew = [view.at(friend) for friend in view.squads[view.side]]

    def worth(cell: Cell) -> int:
        away = (cell[0] - at[0]) * (at[0] - s.here[0]) + (cell[1] - at[1]) * (at[1] - s.here[1]) > 0
        return 10 * METRE * away + min(distance(cell, friend) for friend in crew) - distance(cell, s.here) // 2

    cells = (cell for cell in paths.Reach(view, s.who, stealth.toss * METRE).costs if within(cell, at, stealth.lure))
    for cell in sorted(cells, key=worth, reverse=True):
        draws = not within(cell, s.here, CLOSE - 1) and tricks.lured(view, places, cell) == guard
        if draws and (tossed := s.decide(Lure(cell), "luring a sentry off", aim="lure")):
            return tossed
    return None


def clear_the_way(creep: Creep, guard: int) -> Decision | None:
    """A sentry or camera will not move on. Work round behind it if there is a way, and otherwise draw it off."""
    s, at = creep.s, creep.guards[guard][0].at
    if creep.standing(s.here):
        return None
    if guard in s.view.lens and (done := _put_out(creep, guard)):
        return done
    handled = guard in s.view.lens or tricks.is_overpowerable(s.view, guard)
    way = [*creep.way(at)]
    if handled and way and touching(way[-1], at) and creep.swept(guard).isdisjoint(way):
        return creep.towards(at, "working round behind")
    return _lure(creep, guard) if guard not in s.view.lens and s.idle == LURE_AFTER and not s.friends("lure") else None


def _may_be_seen(creep: Creep, cell: Cell) -> bool:
    """Whether a guard might see a body in a cell. A guard that walks a round may come to face any way."""
    view = creep.view
    for who, beats in creep.guards.items():
        if creep.stays(who):
            if any(cones.covers(view, who, beat, cell, down=True) for beat in set(beats)):
                return True
        else:
            metres = view.rules.stealth.dark_range if cones.is_unlit(view, who, cell) else cones.reach(view, who)
            near = (beat.at for beat in beats if within(beat.at, cell, metres + CLOSE))
            if any(sight.exposed(view, at, cell, b_down=True) for at in near):
                return True
    return False


def _hiding_place(creep: Creep) -> tuple[Cell, ...] | None:
    """The way to a place where the body will not be seen. The body comes to rest one cell behind its bearer."""
    reach = paths.Reach(creep.view, creep.s.who, HAUL)
    ways = (reach.path_to(cell) for cell in reach.costs)
    return next((way for way in ways if way and not _may_be_seen(creep, (creep.s.here, *way)[-2])), None)


def hide_body(creep: Creep) -> Decision | None:
    s, view = creep.s, creep.view
    if s.plan.aim != "hide":
        return None
    hold = view.dragging.get(s.who)
    lying = (who for who in view.out if who in view.place and view.side_of(who) != view.side)
    body = hold.who if hold else next((who for who in lying if touching(s.here, view.at(who))), None)
    worth_it = body is not None and s.idle <= HAUL_SECONDS and _may_be_seen(creep, view.at(body))
    way = _hiding_place(creep) if worth_it and not creep.standing(s.here) else None
    if body is None or way is None:
        return s.decide(Release(), "leaving the body", aim="", since=s.second)
    if hold is None:
        return s.decide(Drag(body), "hiding the body")
    now = movement.affordable(movement.hops(view, s.who, way), movement.run_left(view, s.who))
    return s.go(way, "hiding the body") if not now or not creep.standing(now[-1]) else None
