"""Taking hold of a fallen friend, pulling it along, and letting go."""

from game.engine.core.resolver import Resolver
from game.engine.space import perception
from game.model.base import replace
from game.model.components import Dragging, Place
from game.model.events import Sighted
from game.model.geometry import Cell, ceil_div
from game.model.orders import Drag, Release
from game.rules.core import fallen


def _change_pace(resolver: Resolver, who: int, before: int, after: int) -> None:
    """The share of the second that it has used stays the same."""
    stance = resolver.scene.stance[who]
    resolver.amend(who, replace(stance, spent=ceil_div(stance.spent * after, before), carry=0))


def drag(resolver: Resolver, who: int, order: Drag) -> None:
    scene, friend = resolver.scene, order.target
    pace = fallen.pace(scene, who, friend)
    resolver.set(who, Dragging(friend, pace))
    _change_pace(resolver, who, 100, pace)
    resolver.tell(who, "leads" if fallen.walks(scene, friend) else "takes hold", friend)
    if friend in scene.seat:
        resolver.set(friend, Place(scene.at(who)))
        resolver.remove(friend, "seat")
        resolver.amend(friend, replace(scene.stance[friend], down=True))
        perception.refresh(resolver)


def release(resolver: Resolver, who: int, _: Release) -> None:
    hold = resolver.scene.dragging[who]
    resolver.remove(who, "dragging")
    _change_pace(resolver, who, hold.pace, 100)
    resolver.tell(who, "lets go", hold.who)


def pull(resolver: Resolver, hold: Dragging | None, trodden: list[Cell]) -> None:
    """Whoever is held follows through the cells that its bearer has left. One who is awake needs a cell of its own."""
    if hold is None:
        return
    scene = resolver.scene
    left = trodden[1:-1] if scene.at(hold.who) == trodden[0] else trodden[:-1]
    while left and scene.fighting(hold.who) and left[-1] in scene.occupant:
        left.pop()
    if left:
        perception.step(resolver, hold.who, tuple(left))


def load(resolver: Resolver, who: int) -> None:
    """One who has just got into a vehicle brings in whoever it holds. The fallen need no seat of their own."""
    scene = resolver.scene
    if hold := scene.dragging.get(who):
        theirs, vehicle = resolver.world.views.get(scene.side_of(hold.who)), scene.seat[who].vehicle
        if theirs and not theirs.perceives(vehicle):
            resolver.emit(Sighted(theirs.side, vehicle))  # No view holds a seat in a vehicle that it has never known.
        resolver.set(hold.who, scene.seat[who], scene.place[who])
        resolver.remove(who, "dragging")
        resolver.tell(who, "loads", hold.who)


def carry_off(resolver: Resolver, who: int) -> None:
    """One who withdraws takes whoever it holds off the map, and to safety; but not a hostage or a prisoner."""
    hold = resolver.scene.dragging.get(who)
    if hold and hold.who in resolver.scene.out and not fallen.is_charge_of(resolver.scene, who, hold.who):
        resolver.tell(who, "carries off", hold.who)
        resolver.remove(who, "dragging")
        resolver.remove(hold.who, "bleeding", "place")


def drop_lost_holds(resolver: Resolver) -> None:
    """A hold ends when the two are parted, the bearer falls or breaks, or the one held dies or can walk."""
    scene = resolver.scene
    for who, hold in list(scene.dragging.items()):
        if not fallen.can_hold(scene, who, hold.who) or hold.who in scene.seat or scene.nerves[who].fleeing:
            resolver.remove(who, "dragging")
