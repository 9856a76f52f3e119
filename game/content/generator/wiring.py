"""A site's net, wired to the cameras, doors, lamps and guns that are on its map."""

from game.content.generator.brief import Toml
from game.content.generator.job import Job
from game.content.generator.plot import Room, inset

CAMERAS = 2
BLACK_ICE = 4
"""The level from which a core is guarded by black ICE."""


def _device(job: Job, kind: str, name: str, **wiring: object) -> Toml:
    return {"kind": kind, "name": job.muster.name(name.capitalize()), **wiring}


def _camera(job: Job, room: Room) -> Toml:
    return _device(job, "camera", f"{room.purpose} camera", at=list(job.corner(room.area)))


def _security(job: Job) -> list[Toml]:
    devices, walls = [_device(job, "alarm", "alarm"), _camera(job, job.prize)], inset(job.prize.area, -1)
    for cell in [cell for cell in walls.cells() if job.plot[cell] == "X"]:
        devices.append(_device(job, "door", f"{job.prize.purpose} door", at=list(cell)))
    turrets = (unit["name"] for unit in job.muster.units if unit["side"] == job.side and unit["type"] == "turret")
    return devices + [_device(job, "turret", f"{name} control", unit=name) for name in turrets]


def net(job: Job) -> list[Toml]:
    """Nodes in a line: what is easy to reach only sees, and what is worth most lies behind the ICE."""
    level, name = job.faction["net"] + (job.difficulty == "hard") - (job.difficulty == "easy"), job.muster.name
    public = [_camera(job, room) for room in job.far_rooms()[:CAMERAS] if room != job.prize]
    public += [_device(job, "lights", "lights")] if job.dark else []
    security = name("Security")
    nodes: list[Toml] = [
        {"name": name("Gateway"), "level": max(1, level - 1), "links": [security], "device": public},
        {"name": security, "level": level, "ice": ["watchdog"], "device": _security(job)},
    ]
    if job.files:
        at = list(job.middle(job.prize.area))
        files = {"kind": "data", "name": job.files, "at": at, "panel": at}
        ice = ["black" if level >= BLACK_ICE else "barrier"]
        nodes.append({"name": name("Core"), "level": level, "links": [security], "ice": ice, "device": [files]})
    return nodes
