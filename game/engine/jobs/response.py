"""What follows an alarm, as each second ends: the lockdown, and the tracking of what has been taken."""

from game.engine.core.resolver import Resolver
from game.engine.space import perception
from game.engine.stealth import alarm
from game.model.base import replace
from game.model.events import Reshaped, Sealed
from game.model.geometry import Cell
from game.model.scene import Scene
from game.model.terrain import LOCKED_DOOR
from game.rules.jobs.response import alarm_since
from game.rules.net.decking import can_lock


def _will_lock(scene: Scene, door: Cell) -> bool:
    """A lockdown misses a door that is locked already or cannot be locked, and one that an intruder holds."""
    seized = any(
        door in device.cells and device.kind == "door" and scene.side_of(who) != scene.side_of(device.node)
        for who, device in scene.device.items()
    )
    return can_lock(scene, door) and not (scene.ground[door].locked or seized)


def lock_down(resolver: Resolver) -> None:
    scene = resolver.scene
    since = alarm_since(scene) if scene.lockdowns else None
    for lockdown in scene.lockdowns:
        if since is None or since + lockdown.after != scene.clock.second + 1:
            continue
        doors = [door for door in lockdown.doors if _will_lock(scene, door)]
        resolver.emit(Sealed(len(doors)))
        for who, device in list(scene.device.items()):
            if device.kind == "door" and not set(device.cells).isdisjoint(doors):
                resolver.amend(who, replace(device, on=True))
        if tiles := tuple((door, LOCKED_DOOR.char) for door in doors):
            for side in scene.squads:
                resolver.emit(Reshaped(tiles, side))
            perception.reshape(resolver, *tiles)


def track(resolver: Resolver) -> None:
    scene = resolver.scene
    for prize, holding in zip(scene.prizes, scene.holdings, strict=True):
        for side in scene.foes[holding.side] if prize.tracked and holding.by is not None else ():
            if scene.alerts[side].level == "alarm" and holding.by is not None:
                alarm.pinpoint(resolver, side, [holding.by])
