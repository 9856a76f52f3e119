"""A site's net, wired to the cameras, doors, lamps and guns that are on its map."""

from game.content.generator.brief import Table, data
from game.content.generator.job import Job
from game.content.generator.plot import inset
from game.content.generator.ways import floor
from game.model.geometry import Area, distance

CAMERAS = 2


def corners(area: Area) -> list[int]:
    return [area.left, area.top, area.right, area.bottom]


def _camera(job: Job, purpose: str, area: Area) -> Table:
    corner = max(floor(job.plot, area), key=lambda cell: distance(cell, area.centre))
    return {"kind": "camera", "name": job.muster.name(f"{purpose.capitalize()} camera"), "at": list(corner)}


def _doors(job: Job) -> list[Table]:
    cells = [cell for cell in inset(job.prize.area, -1).cells() if job.plot[cell] in "+X"]
    name = f"{job.prize.purpose.capitalize()} doors"
    return (
        [{"kind": "door", "name": job.muster.name(name), "area": corners(inset(job.prize.area, -1))}] if cells else []
    )


def net(job: Job) -> list[Table]:
    """Three nodes in a line: what is easy to reach sees, and what is worth most lies behind the ICE."""
    level, name = job.faction["net"] + (job.difficulty == "hard") - (job.difficulty == "easy"), job.muster.name
    rooms = [room for room in job.far_rooms() if room != job.prize and floor(job.plot, room.area)]
    public = [_camera(job, *room) for room in rooms[:CAMERAS]]
    public += [{"kind": "lights", "name": name("Lights")}] if job.dark else []
    security = [_camera(job, *job.prize), *_doors(job), {"kind": "alarm", "name": name("Alarm")}]
    gateway, guard, core = name("Gateway"), name("Security"), name("Core")
    nodes: list[Table] = [
        {"name": gateway, "level": max(1, level - 1), "links": [guard], "device": public},
        {"name": guard, "level": level, "ice": ["watchdog"], "device": security},
    ]
    if job.mission == "data theft":
        at = list(job.middle(job.prize.area))
        files = {"kind": "data", "name": name(job.rolls.pick(data("factions")["files"])), "at": at, "panel": at}
        ice = ["black" if level > 3 else "barrier"]
        nodes.append({"name": core, "level": level, "links": [guard], "ice": ice, "device": [files]})
    return nodes
