"""The tactics of deckers, riggers and turrets, of those who guard a body, and of a crew that must steal by hand."""

from itertools import islice

from game.ai.gunfire import shooting, watching
from game.ai.net import device_worth, rigging, routes
from game.ai.net.decking import LOW, Dive, intruders, overrun
from game.ai.situation import FRESH, Situation
from game.ai.space import exposure, search, travel
from game.model.geometry import METRE, Cell, distance, neighbours, within
from game.model.orders import Decision, JackIn, Reload, Rest, Rig, Tamper, Unjam, Wait, Watch
from game.model.scene import View
from game.rules.net import decking
from game.rules.space import movement, paths, sight
from game.rules.space.cover import shelters

SPENT = 2
"""A decker who has rested, and has no more Intellect than this, stays out."""
IN_THE_OPEN = 100
"""What a spot with no cover beside it costs, in hundredths of a point of damage."""
AT_HAND = 5
"""The metres within which a guard keeps to a body, or an escort to a panel."""
FURTHEST_SIGNAL = 600
"""How many cells are tried for one outside a dead zone."""


def turret(s: Situation) -> Decision | None:
    if s.who not in s.view.hull:
        return None
    shot = shooting.best_shot(s) or rigging.best_shot(s, rigging.enemy_drones(s.view))
    return (
        (shot and s.decide(shot.order, "a target in its arc"))
        or s.decide(Unjam(), "clearing a jam")
        or (not s.armed and s.decide(Reload(), "feeding a new belt"))
        or s.decide(Watch(2), "sweeping its arc")
        or s.decide(Wait(), "idle")
    )


def dive(s: Situation) -> Decision | None:
    node = decking.node_of(s.view, s.who)
    return None if node is None else Dive(s, node).choose()


def _can_deck(view: View, who: int) -> bool:
    if who not in view.deck or view.deck[who].form == "controller":
        return False
    mind = decking.avatar_of(view, who)
    return mind.node is not None or mind.intellect > SPENT or (not mind.rested and mind.most > SPENT)


def _way_in(s: Situation) -> JackIn | None:
    """The order to jack in at the entry nearest to the best prize; None if the net has nothing for this decker."""
    view = s.view
    doors = [node for node in sorted(view.node) if view.node[node].entry or view.side_of(node) == view.side]
    if not doors or not _can_deck(view, s.who):
        return None
    found = device_worth.prizes(s)
    ranked = sorted((who for who in found if found[who].worth > device_worth.GLANCE), key=lambda who: -found[who].worth)
    for goal in [view.device[who].node for who in ranked] + intruders(s):
        hops = decking.hops_from(view, goal)
        if joined := [node for node in doors if node in hops]:
            return JackIn(min(joined, key=hops.__getitem__))
    mind = decking.avatar_of(view, s.who)
    strange = [node for node in doors if view.side_of(node) != view.side]
    unfound = any(who not in view.device for who in device_worth.to_steal(view))
    return JackIn(strange[0]) if strange and (mind.came_from is None or unfound) else None


def _shelter(s: Situation) -> Decision | None:
    """Go where the body will be safest and there is a signal; None if that is here."""
    view, why = s.view, "finding a safe place for the body"
    cut_off = decking.dead_zone(view, s.here)
    if not s.move or (not cut_off and (s.stance.spent or s.plan.goal == s.here or _at_a_desk(s))):
        return None
    reach = paths.Reach(view, s.who, s.move - s.stance.spent if s.stance.down else movement.run_left(view, s.who))
    cells = [cell for cell in reach.costs if not decking.dead_zone(view, cell) and not view.ground[cell].cover]
    if not cells:
        around = islice(paths.outwards(view.ground, s.here), FURTHEST_SIGNAL)
        signal = next((cell for cell in around if not decking.dead_zone(view, cell)), s.here)
        return travel.head_for(s, signal, "getting out of the dead zone")
    risks = dict(zip(cells, exposure.Survey.of(s, cells).danger("ducked").tolist(), strict=True))
    best = min(cells, key=lambda cell: risks[cell] + IN_THE_OPEN * (not shelters(view, cell)) + reach.costs[cell] // 10)
    return s.go(reach.path_to(best), why, aim="deck", goal=best)


def _at_a_desk(s: Situation) -> bool:
    return s.view.deck[s.who].form in ("desktop", "mainframe")


def _connect(s: Situation, order: JackIn | Rig, why: str) -> Decision | None:
    if moving := _shelter(s):
        return moving
    if decking.dead_zone(s.view, s.here):
        return None
    lying = None if s.stance.down else s.drop("getting down before leaving the body")
    return lying or s.decide(order, why, aim="deck", step=0, since=s.second) or s.decide(Wait(), "getting settled")


def plug_in(s: Situation) -> Decision | None:
    """Leave the body for the net or a drone, unless it is needed where it is."""
    view = s.view
    if s.who not in view.deck or s.who in view.seat or s.here in s.perils or overrun(s):
        return None
    flying = bool(view.chassis) and not device_worth.on_the_move(view)
    if flying and not (device_worth.to_steal(view) and _can_deck(view, s.who)) and (rig := rigging.take_controls(s)):
        return _connect(s, rig, "taking the controls")
    if flying and (taking := rigging.hijack(s)):
        return taking
    if order := _way_in(s):
        mind = decking.avatar_of(view, s.who)
        tired = mind.most - mind.intellect >= view.rules.net.rest.highest or mind.intellect <= LOW
        if tired and not mind.rested and mind.intellect < mind.most:
            return s.decide(Rest(), "a breath before going back in") or s.decide(Wait(), "catching a breath")
        return _connect(s, order, "the net has work to be done")
    waiting = _at_a_desk(s) and not (s.targets or device_worth.to_steal(view)) and 2 * s.second < view.limit
    return s.decide(Wait(), "at the console", since=s.second) if waiting else None


def _engaged(s: Situation) -> bool:
    return bool(s.marks or s.here in s.perils or any(foe.age <= FRESH for foe, _ in s.lines))


def _stand_by(s: Situation, post: Cell, why: str) -> Decision | None:
    if not within(s.here, post, AT_HAND):
        return travel.head_for(s, post, why, aim="guard", since=s.second)
    return (s.rise(why) or watching.watch_for(s, why, aim="guard", since=s.second)) if s.armed else None


def guard(s: Situation) -> Decision | None:
    """The nearest friend keeps by a body whose mind is away. Once drawn off to fight, it sees that fight out."""
    view = s.view
    if not view.deck or s.who in view.deck or s.who in view.seat or not s.move:
        return None
    if s.plan.aim in ("advance", "objective", "flank") and any(foe.age <= FRESH for foe in s.foes):
        return None
    squad = view.squads[view.side]
    free = [who for who in squad if who not in view.deck and who not in view.hull and who not in view.seat]
    for body in (view.at(who) for who in squad if view.nerves[who].absent and not view.has(who, "fixed")):
        if min(free, key=lambda who: distance(view.at(who), body)) == s.who and not _engaged(s):
            why = "guarding the body"
            if within(s.here, body, AT_HAND):
                return _stand_by(s, body, why) or s.decide(Wait(), why, aim="guard", since=s.second)
            return _stand_by(s, body, why) if distance(s.here, body) <= 3 * AT_HAND * METRE else None
    return None


def _work_panel(s: Situation, panel: int | None, at: Cell, why: str) -> Decision | None:
    """Go to a panel and work it. `panel` is None until the side has seen it."""
    view = s.view
    if panel is not None and sight.within_reach(view, s.who, at):
        return s.decide(Tamper(panel), why, since=s.second) or s.decide(Wait(), why)
    beside = (cell for cell in (at, *neighbours(at)) if not view.ground[cell].cover and sight.clear(view, cell, at))
    spot = paths.first_free(view, beside)
    return spot and travel.head_for(s, spot, "making for the panel", aim="objective", since=s.second)


def steal_by_hand(s: Situation) -> Decision | None:
    """With no decker left, the squad looks for the panel of what it came for, and whoever is best at it works it."""
    view, current = s.view, s.view.objective(s.view.side)
    if current is None or current[1].kind != "steal" or s.who in view.seat:
        return None
    squad = [who for who in view.squads[view.side] if who not in view.hull]
    if any(_can_deck(view, who) for who in squad) or _engaged(s) or (s.gun and not s.armed):
        return None
    wanted = device_worth.to_steal(view)
    panel = next((who for who in sorted(view.panel) if view.panel[who].device in wanted and who in view.place), None)
    if panel is None:
        return search.hunt(s) or search.sweep(s)
    if max(squad, key=lambda who: view.sheet[who].skills[view.panel[panel].skill]) == s.who:
        return _work_panel(s, panel, view.at(panel), "no deck, so doing it by hand")
    return _stand_by(s, view.at(panel), "covering the work at the panel")


def cut_breaker(s: Situation) -> Decision | None:
    """The best hand at Electronics cuts the power to the ICE that the decker is waiting on, and the rest cover it."""
    view = s.view
    if not view.device or s.who in view.seat or not s.move or not (breakers := device_worth.breakers(view)):
        return None
    if _engaged(s) or (s.gun and not s.armed):
        return None
    away = (view.plan.get(who) for who in view.squads[view.side] if view.nerves[who].absent)
    if routes.is_quiet(view) and any(plan and plan.since >= s.second - 1 for plan in away):
        return None  # The decker is still clearing the way.
    at = view.device[breakers[0]].cells[0]
    hands = [who for who in view.squads[view.side] if who not in view.deck and who not in view.hull]
    if max(hands, key=lambda who: view.sheet[who].skills["electronics"]) != s.who:
        return None if s.who in view.deck else _stand_by(s, at, "covering the work at the breaker")
    panel = next((who for who, part in view.panel.items() if part.device == breakers[0] and who in view.place), None)
    return _work_panel(s, panel, at, "cutting the power to their ICE")
