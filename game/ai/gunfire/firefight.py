"""The second's action in a firefight: every way of using it bids, and the best is weighed against getting down."""

from itertools import chain

from game.ai.gunfire import blasts, shooting, watching
from game.ai.situation import Bid, Notes, Situation
from game.ai.space import exposure
from game.model.orders import Aim, Decision, Lob, Watch

WORTHWHILE = 50
"""A bid below this, in hundredths of a point, does not keep a fighter from growing restless."""
GOOD_THROW = 350
"""What a grenade must be worth to be thrown before any move is weighed."""
BIDDERS = (shooting.bids, shooting.hold_bids, shooting.spray_bids, blasts.grenade_bids, watching.bids)


def _take_up(s: Situation, bid: Bid) -> Decision | None:
    """Give a bid's order and take its role, unless this is a shot on the way round a flank."""
    on_the_way = s.plan.aim == "flank" and s.stance.spent and s.plan.goal != s.here
    notes: Notes = {} if on_the_way else {"aim": bid.role}
    waiting = isinstance(bid.order, Watch) or (isinstance(bid.order, Aim) and bid.role == "pin")
    if bid.worth >= WORTHWHILE and not waiting:
        notes["since"] = s.second
    return s.decide(bid.order, bid.why, **notes)


def _cost_of_staying_up(s: Situation) -> int:
    """What those who are aiming at the fighter will do to it, beyond what they could if it were down."""
    if s.stance.down or not s.move or not (harm := exposure.aimed_harm(s, "up")):
        return 0
    return (harm - exposure.aimed_harm(s, "ducked")) * s.profile.wariness // 100


def act(s: Situation) -> Decision | None:
    if not s.may(Lob) or not (s.foes or s.marks):
        return None
    bids = sorted(chain(*(bidder(s) for bidder in BIDDERS)), key=lambda bid: -bid.worth)
    cost = _cost_of_staying_up(s)
    for bid in bids:
        if bid.worth <= cost:
            break
        if decision := _take_up(s, bid):
            return decision
    return s.drop("ducking an aimed shot") if cost else None


def throw_at_once(s: Situation) -> Decision | None:
    """A good throw at one who cannot run is not given up for a better place."""
    if not (s.foes and s.knows("stalk")) or s.stance.spent or s.view.trigger[s.who].aim:
        return None
    best = max(blasts.grenade_bids(s, rooted=True), key=lambda bid: bid.worth, default=None)
    return _take_up(s, best) if best and best.worth > GOOD_THROW and not exposure.aimed_harm(s, "up") else None


def shoot(s: Situation) -> Decision | None:
    """Fire at the best target, with no thought for anything else."""
    best = max(shooting.bids(s), key=lambda bid: bid.worth, default=None)
    return best and _take_up(s, best)
