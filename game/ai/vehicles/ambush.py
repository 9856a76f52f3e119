"""On foot with a few rockets: they are kept for the vehicle that the side has come to wreck, and for a good chance."""

from game.ai.melee import blows
from game.ai.situation import FRESH, Foe, Situation
from game.ai.space import footwork, travel
from game.model.geometry import METRE, distance
from game.model.orders import Aim, Decision, Fire, Ready, Wait
from game.rules.core import objectives, rolls
from game.rules.gunfire import shooting
from game.rules.space import sight

GOOD_ODDS = 8000
"""Of 10,000 rockets, how many must hit for one to be fired before the aim is as good as it gets."""
CLOSE = 12 * METRE
"""An enemy on foot this near is fought at once, with whatever serves."""


def _launcher(s: Situation) -> int | None:
    """The place in the kit of a rocket launcher that has rounds left, and only a limited supply of them."""
    pairs = enumerate(zip(s.view.kit[s.who].weapons, s.view.arms[s.who].loads, strict=True))
    scarce = (
        i for i, (gun, load) in pairs if "rocket" in gun.tags and load.spare is not None and blows.has_rounds(gun, load)
    )
    return next(scarce, None)


def _fire_on(s: Situation, prey: Foe) -> Decision | None:
    view, order = s.view, Fire(prey.who)
    assert s.gun is not None
    if not blows.serves(view, s.who, s.gun, prey.who):
        return None
    odds = rolls.likelihood(view.rules, shooting.shot_chances(view, s.who, order)[0])
    if odds < GOOD_ODDS and view.trigger[s.who].aim_at != prey.who:
        return s.decide(Aim(prey.who), "making a rocket count", aim="fire", since=s.second)
    return s.decide(order, "a rocket for what they came to wreck", aim="fire", since=s.second)


def _lie_in_wait(s: Situation, seen: list[Foe]) -> Decision | None:
    """Get up if that gives a shot at the quarry, go after one that is drawing away behind walls, or else hide."""
    view = s.view
    if any(sight.clear(view, s.here, cell) for prey in seen for cell in view.cells(prey.who)):
        return s.rise("up for the shot")
    for prey in seen:
        goal = next((job[1].area for side in view.foes[view.side] if (job := view.objective(side))), None)
        if goal is None or distance(prey.at, goal.centre) < distance(s.here, goal.centre):
            return travel.head_for(s, prey.at, "going after it with a rocket", aim="advance", since=s.second)
    why = "keeping the rockets for what they came to wreck"
    return footwork.take_cover(s) or footwork.duck(s) or s.decide(Wait(), why)


def ambush(s: Situation) -> Decision | None:
    view = s.view
    if not view.chassis or not s.knows("aim") or s.nerves.pinned or s.here in s.perils or view.mount(s.who):
        return None
    slot = _launcher(s)
    quarry = [] if slot is None else objectives.quarry(view, view.side)
    if slot is None or not any(who not in view.body and (who not in view.hull or view.hull[who].hp) for who in quarry):
        return None
    if any(foe.away <= CLOSE and foe.age <= FRESH and foe.who not in view.seat for foe in s.foes):
        return None
    if view.arms[s.who].ready != slot:
        # With someone to shoot at, `upkeep` decides whether there is time to load an empty one.
        loaded = view.arms[s.who].loads[slot].rounds
        return s.decide(Ready(slot), "readying a rocket") if loaded or not s.targets else None
    if not s.armed:
        return None
    if in_line := [foe for foe in s.marks if foe.who in quarry and foe.who in view.hull]:
        return _fire_on(s, min(in_line, key=lambda foe: view.hull[foe.who].hp))
    return _lie_in_wait(s, [foe for foe in s.vehicles if foe.who in quarry])
