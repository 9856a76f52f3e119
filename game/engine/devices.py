"""What taking and using a device does on the map."""

from collections.abc import Callable

from game.engine import links, perception
from game.engine.table import Table
from game.engine.upsets import distract
from game.engine.working import work
from game.model.devices import DeviceKind
from game.model.events import Relit, Reshaped, Sighted
from game.model.orders import Tamper
from game.model.terrain import DOOR, LOCKED_DOOR
from game.rules import decking


def operate(table: Table, side: str, who: int, on: bool) -> None:
    """A side has got at a device: it holds it from now on, and sets it."""
    scene, device = table.scene, table.scene.device[who]
    if device.nature.wired == "files":
        if scene.side_of(who) == side or device.done >= device.work:
            return
        table.amend(who, scene.device, done=device.done + 1)
        table.tell(who, "is copied", detail=f"{device.done + 1} of {device.work}")
        if device.done + 1 < device.work:
            return
    if scene.side_of(who) != side:
        table.amend(who, scene.identity, side=side)
        table.amend(who, scene.device, lockdown=0)
        table.tell(who, "is taken", detail=side)
    if device.unit is not None and device.unit in scene.identity:
        _turn_unit(table, side, device.unit)
    elif device.nature.switch:
        SWITCHES[device.kind](table, who, on)


def _turn_unit(table: Table, side: str, unit: int) -> None:
    """A vehicle with someone aboard stays theirs, but stalls."""
    scene = table.scene
    if unit in scene.motion:
        table.amend(unit, scene.motion, keys=side)
    if not (unit in scene.motion and any(map(scene.fighting, scene.riders(unit)))):
        table.amend(unit, scene.identity, side=side)
    if unit in scene.trigger:
        distract(table, unit)
        table.amend(unit, scene.nerves, unaware=False)
    links.drop_dead_links(table)
    perception.refresh(table)


def _set_door(table: Table, who: int, lock: bool) -> None:
    """A door with someone in it cannot shut."""
    scene = table.scene
    cells = [cell for cell in scene.device[who].cells if cell not in scene.occupant and cell not in scene.hulls]
    table.amend(who, scene.device, on=lock)
    table.tell(who, "locks" if lock else "is unlocked")
    if tiles := tuple(
        (cell, (LOCKED_DOOR if lock else DOOR).char) for cell in cells if scene.ground[cell].locked != lock
    ):
        table.emit(Reshaped(tiles, scene.side_of(who)))
        perception.reshape(table, *tiles)


def _set_lights(table: Table, who: int, on: bool) -> None:
    scene = table.scene
    if scene.device[who].on == on:
        return
    table.amend(who, scene.device, on=on)
    table.tell(who, "come on" if on else "go out")
    unlit = (device for device in scene.device.values() if device.nature.wired == "lamps" and not device.on)
    dark = {cell for device in unlit for cell in device.cells}
    table.emit(Relit(tuple(light for light in table.world.setup.lights if light.at not in dark)))
    perception.refresh(table)


def set_alarm(table: Table, who: int, on: bool) -> None:
    """A sounding alarm is heard by all, wakes everyone, and starts the count to its reinforcements."""
    scene = table.scene
    if scene.device[who].on == on:
        return
    table.amend(who, scene.device, on=on, since=scene.clock.second)
    table.tell(who, "sounds" if on else "falls silent")
    for squad in scene.squads.values() if on else ():
        for sleeper in squad:
            perception.wake(table, sleeper, "the alarm")


SWITCHES: dict[DeviceKind, Callable[[Table, int, bool], None]] = {
    "door": _set_door,
    "lights": _set_lights,
    "alarm": set_alarm,
}
"""How each kind that is a switch is set on or off."""


def raise_alarm(table: Table, side: str) -> None:
    """Sound the alarms of a side's net, if it still holds them."""
    scene = table.scene
    for who, device in list(scene.device.items()):
        if device.kind == "alarm" and scene.side_of(who) == scene.side_of(device.node) == side:
            set_alarm(table, who, True)


def keep_watch(table: Table) -> None:
    """At the end of a second, a side with an intruder in its sight, or a camera's, raises the alarm."""
    for side, view in table.world.views.items() if table.scene.device else ():
        if view.enemies(side):
            raise_alarm(table, side)


def tamper(table: Table, who: int, order: Tamper) -> None:
    scene, side = table.scene, table.scene.side_of(who)
    finished = work(table, who, "tampering", scene.rules.tasks.tamper_seconds, order.panel)
    skill = scene.panel[order.panel].skill
    if finished and table.test(who, skill, decking.tamper_chance(scene, who, order.panel), order.panel).success:
        device = scene.panel[order.panel].device
        if not table.world.views[side].perceives(device):
            table.emit(Sighted(side, device))
        operate(table, side, device, order.on)
