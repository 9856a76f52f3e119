"""What taking and using a device does on the map."""

from collections.abc import Callable

from game.engine.core.pushing import attempt
from game.engine.core.resolver import Resolver
from game.engine.core.tasks import work
from game.engine.core.upsets import distract
from game.engine.net import links, netsight
from game.engine.net.rigging import is_held
from game.engine.space import perception
from game.engine.stealth import alarm
from game.engine.vehicles.owning import hand_over
from game.model.base import replace
from game.model.devices import DeviceKind
from game.model.events import Relit, Reshaped, Sighted
from game.model.orders import Tamper
from game.model.terrain import DOOR, LOCKED_DOOR
from game.rules.net import decking


def operate(resolver: Resolver, by: int, who: int, on: bool) -> None:
    """Give a device to a fighter's side and set it, unless a rigger keeps it or there is more data to copy."""
    scene, device, side = resolver.scene, resolver.scene.device[who], resolver.scene.side_of(by)
    if device.unit is not None and is_held(resolver, device.unit, by):
        return
    if device.nature.wired == "files":
        if scene.side_of(who) == side or device.done >= device.work:
            return
        resolver.amend(who, replace(scene.device[who], done=device.done + 1))
        resolver.tell(who, "is copied", detail=f"{device.done + 1} of {device.work}")
        if device.done + 1 < device.work:
            return
    if scene.side_of(who) != side:
        resolver.amend(who, replace(scene.identity[who], side=side))
        resolver.amend(who, replace(scene.device[who], lockdown=0))
        resolver.tell(who, "is taken", detail=side)
    if device.unit is not None and device.unit in scene.identity:
        turn_unit(resolver, side, device.unit)
    elif device.nature.switch:
        SWITCHES[device.kind](resolver, who, on)
    elif device.kind == "breaker":
        _cut_power(resolver, device.node)


def _cut_power(resolver: Resolver, node: int) -> None:
    for who, ice in list(resolver.scene.ice.items()):
        if ice.node == node and ice.health:
            resolver.amend(who, replace(ice, health=0))
            resolver.tell(who, "is cut off")
    netsight.survey(resolver)


def take_back(resolver: Resolver, owner: str, thief: str) -> None:
    """A net's owners wipe their paydata, and regain what the thief has not locked down and no rigger keeps.

    Doors stay as they are set, and paydata that an objective names is spared, so that the job can still be done.
    """
    scene = resolver.scene
    wanted = {who for objective in scene.objectives for who in objective.who}
    for who, device in list(scene.device.items()):
        if device.kind == "paydata" and who not in wanted and scene.side_of(who) == owner and device.done < device.work:
            resolver.amend(who, replace(device, done=device.work))
            resolver.tell(who, "is wiped", detail=owner)
        elif scene.side_of(who) == thief and device.is_recoverable:
            if device.unit is not None and is_held(resolver, device.unit, device.node):
                continue
            resolver.amend(who, replace(scene.identity[who], side=owner))
            resolver.tell(who, "is taken back", detail=owner)
            if device.unit is not None and device.unit in scene.identity:
                turn_unit(resolver, owner, device.unit)
            elif device.kind == "lights":
                _set_lights(resolver, who, True)


def turn_unit(resolver: Resolver, side: str, unit: int) -> None:
    """Give a side the camera, turret or vehicle that goes with a device.

    A vehicle with someone aboard does not change sides, but its keys do, so it stalls.
    """
    scene = resolver.scene
    if unit in scene.motion:
        resolver.amend(unit, replace(scene.motion[unit], keys=side))
    if not (unit in scene.motion and any(map(scene.fighting, scene.riders(unit)))):
        hand_over(resolver, unit, side)
        resolver.remove(unit, "vigil")
    if unit in scene.trigger:
        distract(resolver, unit)
        resolver.amend(unit, replace(scene.nerves[unit], unaware=False))
    links.drop_dead_links(resolver)
    perception.refresh(resolver)


def _set_door(resolver: Resolver, who: int, lock: bool) -> None:
    scene = resolver.scene
    cells = [cell for cell in scene.device[who].cells if decking.can_lock(scene, cell)]
    resolver.amend(who, replace(scene.device[who], on=lock))
    resolver.tell(who, "locks" if lock else "is unlocked")
    if tiles := tuple(
        (cell, (LOCKED_DOOR if lock else DOOR).char) for cell in cells if scene.ground[cell].locked != lock
    ):
        if scene.side_of(who) in resolver.world.views:
            resolver.emit(Reshaped(tiles, scene.side_of(who)))
        perception.reshape(resolver, *tiles)


def _set_lights(resolver: Resolver, who: int, on: bool) -> None:
    scene = resolver.scene
    if scene.device[who].on == on:
        return
    resolver.amend(who, replace(scene.device[who], on=on))
    resolver.tell(who, "come on" if on else "go out")
    unlit = (device for device in scene.device.values() if device.nature.wired == "lamps" and not device.on)
    dark = {cell for device in unlit for cell in device.cells}.union(scene.broken)
    resolver.emit(Relit(tuple(light for light in resolver.world.setup.lights if light.at not in dark)))
    perception.refresh(resolver)


SWITCHES: dict[DeviceKind, Callable[[Resolver, int, bool], None]] = {
    "door": _set_door,
    "lights": _set_lights,
    "alarm": alarm.switch_siren,
}
"""How each kind that is a switch is set on or off."""


def keep_watch(resolver: Resolver) -> None:
    """As a second ends, a side whose net has an alarm raises it if it has an intruder in sight.

    That waits while any of its guards has woken from its cone, since such a guard must pass the word itself.
    """
    scene = resolver.scene
    for side in dict.fromkeys(scene.side_of(device.node) for device in scene.device.values() if device.kind == "alarm"):
        woken = (who for who in scene.squads.get(side, ()) if who in scene.vigil and not scene.nerves[who].unaware)
        if side in scene.alerts and resolver.world.views[side].enemies(side) and next(woken, None) is None:
            alarm.set_alert(resolver, side, "alarm", "an intruder")


def tamper(resolver: Resolver, who: int, order: Tamper) -> None:
    scene, side = resolver.scene, resolver.scene.side_of(who)
    finished = work(resolver, who, "tampering", scene.rules.tasks.tamper_seconds, order.panel)
    skill = scene.panel[order.panel].skill
    chance = decking.tamper_chance(scene, who, order.panel)
    if finished and attempt(resolver, who, skill, chance, order.push, order.panel).success:
        device = scene.panel[order.panel].device
        if not resolver.world.views[side].perceives(device):
            resolver.emit(Sighted(side, device))
        operate(resolver, who, device, order.on)
