"""The tactics of anyone in a seat or at a rig. They always give an order, since the rest assume feet."""

from collections.abc import Callable

from game.ai.situation import Situation
from game.ai.vehicles import duelling, riding, vehicle_guns
from game.ai.vehicles.driving import chase, cruise, drop_troops, fire_alone, flee, ram, run_errand, stand_by, start
from game.model.orders import Decision, Wait
from game.model.vehicles.orders import VehicleRefusal
from game.rules.vehicles import driving

Duty = Callable[[Situation, int], Decision | None]
"""A tactic that is also given the vehicle."""

DRIVER: tuple[Duty, ...] = (
    start,
    drop_troops,
    fire_alone,
    run_errand,
    flee,
    duelling.pick_fights,
    ram,
    chase,
    cruise,
    stand_by,
)
PASSENGER: tuple[Duty, ...] = (
    riding.take_wheel,
    riding.deploy,
    vehicle_guns.shoot,
    vehicle_guns.reload,
    vehicle_guns.scan,
)


def ride(s: Situation) -> Decision | None:
    view, mount = s.view, s.view.mount(s.who)
    if mount is None:
        return None
    vehicle, duties = mount.vehicle, PASSENGER
    if vehicle not in view.place:
        duties = ()
    elif not view.hull[vehicle].hp:
        duties = (riding.bail_out, vehicle_guns.shoot)
    elif (
        driving.driven_by(view, s.who) == vehicle
        and driving.check_controls(view, s.who) is not VehicleRefusal.HAS_MOVED
    ):
        duties = DRIVER
    for duty in duties:
        if decision := duty(s, vehicle):
            return decision
    return s.decide(Wait(), "sitting tight")
