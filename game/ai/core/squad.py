"""Acting with the others: taking turns to move and to watch, lying in wait, and giving ground."""

from game.ai.gunfire import shooting
from game.ai.situation import FRESH, Situation
from game.model.geometry import METRE, Cell, distance, within
from game.model.orders import Decision
from game.rules.space.cover import shelter_from, shelters

CLOSE = 14
"""The metres within which an enemy may come round the corner, and a friend is at hand."""
AMBUSH_SECONDS = 3
"""How long past its patience a fighter will lie in wait."""


def ambush(s: Situation) -> Decision | None:
    """With an enemy close, on the run and not yet in line, let it come."""
    if not s.knows("ambush") or s.lines or s.stance.spent or s.plan.aim == "flank" or not s.foes:
        return None
    foe = s.foes[0]
    if foe.age > 2 or foe.away > CLOSE * METRE or s.idle > s.profile.patience + AMBUSH_SECONDS:
        return None
    coming = foe.who in s.view.stance and s.view.stance[foe.who].ran
    if not coming or not shelters(s.view, s.here) or not s.armed:
        return None
    return s.rise("up to lie in wait") or shooting.watch_for(s, "lying in wait", aim="ambush")


def overwatch(s: Situation, ahead: Cell) -> Decision | None:
    """In an advance, each takes a second's turn at covering a friend who is on the move."""
    view = s.view
    if not s.knows("bound") or s.stance.spent or not s.armed or not shelter_from(view, s.here, ahead):
        return None
    if (view.squads[view.side].index(s.who) + s.second) % 2:
        return None
    movers = s.friends("advance", "search", "sweep")
    if not any(within(s.here, view.at(friend), CLOSE) for friend in movers):
        return None
    return s.rise("up to cover the advance") or shooting.watch_for(s, "covering a friend's bound", since=s.busy)


def rally(s: Situation) -> Cell | None:
    """Where to fall back to, when enemies close by are two more than friends: to the nearest friend behind."""
    if not s.knows("fall back") or s.idle > s.profile.patience or s.move <= METRE:
        return None
    view, nearest = s.view, s.foes[0]
    against = sum(foe.age <= FRESH and foe.away <= 2 * CLOSE * METRE for foe, _ in s.lines)
    if against < 3:
        return None
    friends = [view.at(who) for who in view.squads[view.side] if who != s.who]
    if against < 3 + sum(within(s.here, cell, CLOSE) for cell in friends):
        return None
    behind = (cell for cell in friends if distance(cell, nearest.at) > nearest.away)
    return min(behind, key=lambda cell: distance(s.here, cell), default=None)
