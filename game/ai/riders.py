"""The tactics of anyone in a seat or at a rig. They always give an order, since the rest assume feet."""

from collections.abc import Callable

from game.ai import boarding, crewing, motoring
from game.ai.situation import Situation
from game.model.orders import Decision, Wait
from game.model.refusal import Refusal
from game.rules import driving

Duty = Callable[[Situation, int], Decision | None]
"""A tactic that is also given the vehicle."""

DRIVER: tuple[Duty, ...] = (
    motoring.start,
    motoring.drop_troops,
    motoring.fire_alone,
    motoring.run_errand,
    motoring.flee,
    motoring.ram,
    motoring.chase,
    motoring.cruise,
    motoring.stand_by,
)
PASSENGER: tuple[Duty, ...] = (boarding.take_wheel, boarding.deploy, crewing.shoot, crewing.reload, crewing.scan)


def ride(s: Situation) -> Decision | None:
    view, mount = s.view, s.view.mount(s.who)
    if mount is None:
        return None
    vehicle, duties = mount.vehicle, PASSENGER
    if vehicle not in view.place:
        duties = ()
    elif not view.hull[vehicle].hp:
        duties = (boarding.bail_out, crewing.shoot)
    elif driving.driven_by(view, s.who) == vehicle and driving.check_controls(view, s.who) is not Refusal.HAS_MOVED:
        duties = DRIVER
    for duty in duties:
        if decision := duty(s, vehicle):
            return decision
    return s.decide(Wait(), "sitting tight")
