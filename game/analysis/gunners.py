"""Who could work the free guns of enemy vehicles.

A rider can take one up at once. So can a rigger far away, and since no side sees another's links, a made-up fighter
stands in for that one.
"""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from game.model.base import replace
from game.model.components import LOCATIONS, STATS, Body, Kit, Link, Nerves, Seat, Sheet, Stance, Track, Trigger
from game.model.scene import TABLES, Scene, View
from game.model.words import Skill
from game.rules.core.fighters import SKILLS
from game.rules.net.decking import dead_zone
from game.rules.vehicles import driving, riding

STRANGER = Sheet(dict.fromkeys(STATS, 15), dict.fromkeys(SKILLS, 75))
"""What is assumed of a rigger who has not been seen. Few fighters shoot better."""
_UNHURT = Body(Track(1), (Track(1),) * len(LOCATIONS))


class Gunner(NamedTuple):
    who: int
    """A rider, or the stand-in for a rigger."""
    mount: Seat | Link
    """Its place at the gun."""

    @property
    def is_remote(self) -> bool:
        return isinstance(self.mount, Link)

    @property
    def source(self) -> int:
        """What the side sees of it: the rider, or the machine."""
        return self.mount.vehicle if self.is_remote else self.who


def enlist(scene: View, able: Collection[int]) -> list[Gunner]:
    """Every way in which a free gun could be worked, by one of the `able` or from afar.

    The stand-ins are added to the scene, which must be the caller's own copy. No table is changed in place.
    """
    found = []
    for vehicle in _armed(scene):
        crew = [rider for rider in riding.crew(scene, vehicle) if rider in able and not scene.nerves[rider].unaware]
        remote = _can_be_rigged(scene, vehicle)
        for gun in riding.free_guns(scene, vehicle):
            found += [Gunner(rider, replace(scene.seat[rider], gun=gun)) for rider in crew]
            if remote:
                found.append(Gunner(-1 - len(found), Link(vehicle, gun)))
    riggers = [gunner for gunner in found if gunner.is_remote]
    for gunner in riggers:
        _stand_in(scene, gunner)
    for vehicle in {gunner.mount.vehicle for gunner in riggers}:
        _coast(scene, vehicle)
    return found


def war_machines(scene: Scene, side: str) -> list[int]:
    """A side's drones, and its vehicles that have guns."""
    theirs = (who for who in scene.chassis if scene.side_of(who) == side)
    return [who for who in theirs if scene.kit[who].weapons or not scene.chassis[who].seats]


def _armed(scene: View) -> Iterator[int]:
    """The enemy vehicles with guns, in sight or standing where they were last seen."""
    for vehicle in sorted(scene.chassis.keys() & scene.place.keys() - scene.seat.keys()):
        if scene.hostile(scene.side, vehicle) and scene.hull[vehicle].hp and scene.kit[vehicle].weapons:
            yield vehicle


def _can_be_rigged(scene: View, vehicle: int) -> bool:
    has_link = scene.chassis[vehicle].receiver and not dead_zone(scene, scene.at(vehicle))
    return bool(has_link) and driving.driver_of(scene, vehicle) is None


def _likely_rigger(scene: View, side: str, skill: Skill) -> int | None:
    """The best shot among those of a side who were last seen with their minds away."""
    away = (who for who, nerves in scene.nerves.items() if nerves.absent and who not in scene.out)
    theirs = (who for who in away if scene.side_of(who) == side)
    return max(theirs, key=lambda who: scene.sheet[who].skills[skill], default=None)


def _stand_in(scene: View, gunner: Gunner) -> None:
    vehicle, gun = gunner.mount.vehicle, gunner.mount.gun
    assert gun is not None
    rigger = _likely_rigger(scene, scene.side_of(vehicle), scene.kit[vehicle].weapons[gun].skill)
    sheet, body = (STRANGER, _UNHURT) if rigger is None else (scene.sheet[rigger], scene.body[rigger])
    trigger = scene.trigger[rigger] if rigger is not None and rigger in scene.sighted else Trigger()
    for part in (scene.identity[vehicle], replace(sheet, spells=()), body, trigger, Kit(), Stance(), Nerves()):
        table = TABLES[type(part)]
        setattr(scene, table, getattr(scene, table) | {gunner.who: part})
    if vehicle in scene.sighted:
        scene.sighted = scene.sighted | {gunner.who}


def _coast(scene: View, vehicle: int) -> None:
    """If no one drives it in this second, it will have slowed by the next."""
    motion = scene.motion[vehicle]
    if motion.second < scene.clock.second:
        scene.motion = scene.motion | {vehicle: replace(motion, speed=driving.coasting_speed(scene, vehicle))}
