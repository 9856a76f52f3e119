"""A brawl fought with some thought: all on one enemy, whose every parry is harder than the last."""

from game.ai.melee import blows
from game.ai.situation import Foe, Situation
from game.model.geometry import Cell, neighbours, touching
from game.model.orders import Decision, Wait
from game.rules.core import objectives
from game.rules.melee import striking
from game.rules.space import movement, paths, sight


def _matters(s: Situation, who: int) -> bool:
    return s.view.has(who, "leader") or who in objectives.quarry(s.view, s.view.side)


def _appeal(s: Situation, foe: Foe) -> int:
    """The share of what an enemy has left that a blow would take; more for a leader, or with a friend to follow up."""
    view = s.view
    worth = blows.swing_worth(view, s.who, striking.weapon_of(view, s.who), foe.who)
    helpers = sum(who != s.who and touching(view.at(who), foe.at) for who in view.squads[view.side])
    return 100 * worth * (2 + helpers + 6 * _matters(s, foe.who)) // (blows.boxes_left(view, foe.who) + 3)


def _posts(s: Situation, reach: paths.Reach, foe: Foe) -> list[Cell]:
    return [cell for cell in neighbours(foe.at) if cell in reach.costs and sight.clear(s.view, cell, foe.at)]


def gang_up(s: Situation) -> Decision | None:
    """Walk to the best enemy to strike, on the side where the fewest others can strike back."""
    view = s.view
    if not s.knows("focus") or s.stance.spent or s.stance.down or not s.move:
        return None
    reach = paths.Reach(view, s.who, movement.walk_left(view, s.who))
    near = [foe for foe in s.targets if foe.who not in view.seat and _posts(s, reach, foe)]
    if not near:
        return None
    victim = max(near, key=lambda foe: _appeal(s, foe))

    def crowding(cell: Cell) -> tuple[int, int]:
        return sum(touching(cell, foe.at) for foe in s.targets), reach.costs[cell]

    post = min(_posts(s, reach, victim), key=crowding)
    return s.go(reach.path_to(post), "ganging up on one of them", aim="brawl", since=s.second)


def go_for_the_head(s: Situation) -> Decision | None:
    """Run past the rest to one whom the side has come to beat."""
    view = s.view
    quarry = objectives.quarry(view, view.side) if s.knows("focus") and s.move else ()
    marks = tuple(foe.at for foe in s.known if foe.who in quarry and foe.seen and foe.who not in view.seat)
    if not marks or any(touching(s.here, at) for at in marks):
        return None
    reach = paths.Reach(view, s.who, movement.run_left(view, s.who))
    beside = [cell for cell in neighbours(marks[0]) if cell in reach.costs and sight.clear(view, cell, marks[0])]
    way = reach.path_to(min(beside, key=reach.costs.__getitem__)) if beside else paths.route(view, s.who, marks[0])
    return s.go(way or (), "going for the one who matters", aim="rush", since=s.second)


def lead_from_behind(s: Situation) -> Decision | None:
    """A leader leaves the rush to the rest, while it has them and no enemy is within a walk."""
    view = s.view
    if not view.has(s.who, "leader") or len(view.squads[view.side]) < 3 or not s.known or s.known[0].away <= s.move:
        return None
    return s.decide(Wait(), "sending the others in")


def hold_worth(s: Situation, victim: int) -> int:
    """The blow that a held enemy loses, and what the friends beside it gain by meeting no defence."""
    view = s.view
    gain = blows.swing_worth(view, victim, striking.weapon_of(view, victim), s.who)
    for who in view.squads[view.side]:
        if who != s.who and touching(view.at(who), view.at(victim)):
            undefended = max(1, blows.undefended(view, who, victim))
            swing = blows.swing_worth(view, who, striking.weapon_of(view, who), victim)
            gain += swing * (blows.CERTAIN - undefended) // undefended
    return gain
