"""What an alarm sets going, and when each part of it comes."""

from collections.abc import Collection
from typing import NamedTuple

from game.model.components import Body, Chassis, Identity, Place
from game.model.geometry import Cell
from game.model.scene import Scene
from game.model.setup import Recruit, Setup


class Coming(NamedTuple):
    """A lockdown, or a wave of reinforcements."""

    seconds: int
    """From now; or from the alarm, if it waits on one."""
    waiting: bool
    name: str
    fighters: int = 0
    at: Cell | None = None


def alarm_since(scene: Scene, ignoring: Collection[str] = ()) -> int | None:
    """The second in which the oldest alarm that is still up was raised, other than those of the sides ignored."""
    raised = [alert.since for side, alert in scene.alerts.items() if alert.level == "alarm" and side not in ignoring]
    sirens = [device for device in scene.device.values() if device.kind == "alarm" and device.on]
    raised += [siren.since for siren in sirens if not any(scene.owns(side, siren.node) for side in ignoring)]
    return min(raised, default=None)


def _called_since(scene: Scene, recruit: Recruit) -> int | None:
    """The same, of the alarms that a recruit answers. A side that keeps a watch of its own answers no enemy's."""
    side = recruit.part(Identity).side
    return alarm_since(scene, scene.foes.get(side, ()) if side in scene.watchful else ())


def stalled(scene: Scene, side: str) -> int:
    """The seconds by which a side's reinforcements are late, because an intruder holds its team's dispatch."""
    lines = [(who, device.node) for who, device in scene.device.items() if device.kind == "dispatch"]
    team = scene.team(side) if lines else ()
    return scene.rules.net.stall * any(
        any(scene.owns(each, node) for each in team) and not scene.allied(who, node) for who, node in lines
    )


def _delay(scene: Scene, recruit: Recruit) -> int:
    return recruit.arrives + stalled(scene, recruit.part(Identity).side)


def arrival(scene: Scene, recruit: Recruit) -> int:
    """The second in which a recruit is due.

    One who belongs to another difficulty, or waits on an alarm that is silent, is due after the fight's end.
    """
    if scene.difficulty not in recruit.difficulties:
        return scene.limit + recruit.arrives
    if not recruit.alarm:
        return recruit.arrives - scene.haste
    since = _called_since(scene, recruit)
    return (scene.limit if since is None else since) + _delay(scene, recruit)


def _wave(scene: Scene, party: list[Recruit]) -> Coming:
    """A wave of reinforcements is named after its vehicle, or else after its first fighter."""
    first = next((recruit for recruit in party if recruit.has(Chassis)), party[0])
    waiting = first.alarm and _called_since(scene, first) is None
    seconds = _delay(scene, first) if waiting else arrival(scene, first) - scene.clock.second
    name = first.part(Identity).name
    fighters = sum(recruit.has(Body) for recruit in party)
    return Coming(seconds, waiting, name.rstrip("0123456789 ") or name, fighters, first.part(Place).at)


def timetable(setup: Setup, scene: Scene, side: str) -> list[Coming]:
    """All that a side knows is coming against it, the soonest first.

    It knows what an alarm would bring. It knows of those who come by the clock only if it has to hold out.
    """
    holds_out = any(objective.side == side and objective.kind == "hold" for objective in scene.objectives)
    waves: dict[tuple[bool, int, int], list[Recruit]] = {}
    for who, recruit in enumerate(setup.recruits):
        known = recruit.alarm or (holds_out and recruit.arrives > 1)
        if not known or who in scene.identity or scene.difficulty not in recruit.difficulties:
            continue
        if recruit.has(Place) and recruit.part(Identity).side in scene.foes[side]:
            waves.setdefault((recruit.alarm, recruit.arrives, arrival(scene, recruit)), []).append(recruit)
    found = [_wave(scene, party) for party in waves.values()]
    since = alarm_since(scene)
    for lockdown in scene.lockdowns:
        seconds = lockdown.after if since is None else since + lockdown.after - scene.clock.second
        further = any(other.after < lockdown.after for other in scene.lockdowns)
        found.append(Coming(seconds, since is None, "More locks" if further else "Lockdown"))
    return sorted((each for each in found if each.seconds > 0), key=lambda each: (each.waiting, each.seconds))
