"""A site's net, wired to the cameras, doors, lamps and guns that are on its map."""

from game.content.generator.brief import Toml
from game.content.generator.job import Job
from game.content.generator.plot import Room, inset
from game.content.generator.rolls import Rolls

CAMERAS = 2
BLACK_ICE = 4
"""The level from which a core is guarded by black ICE."""
WORTH = 100
"""Paydata sells for from three to five times this, for each level and each success that it takes."""
SHAPES = {
    "chain": ("Gateway Plant Comms Security Core Accounts", "Gateway Trunk Core"),
    "hub": ("Gateway Plant Security Comms Core", "Gateway Trunk Core", "Security Trunk Accounts"),
    "ring": ("Gateway Plant Comms Accounts Core", "Gateway Trunk Security Core"),
    "wings": ("Gateway Plant Security Comms", "Gateway Records Accounts Core", "Security Trunk Core"),
}
"""Each string is a run of linked nodes. The Trunk is watched, and lies on a short way with a longer one round it."""
LOOT = ("Payroll", "Client list", "Bank codes", "Private mail", "Tax files", "Patents", "Door logs", "Bribe book")


def _device(job: Job, kind: str, name: str, **wiring: object) -> Toml:
    return {"kind": kind, "name": job.muster.name(name.capitalize()), **wiring}


def _camera(job: Job, room: Room) -> Toml:
    return _device(job, "camera", f"{room.purpose} camera", at=list(job.corner(room.area)))


def _plant(job: Job) -> list[Toml]:
    doors = (cell for cell in inset(job.prize.area, -1).cells() if job.plot[cell] == "X")
    devices = [_device(job, "door", f"{job.prize.purpose} door", at=list(cell)) for cell in doors]
    return devices + ([_device(job, "lights", "lights")] if job.dark else [])


def _security(job: Job, level: int) -> list[Toml]:
    turrets = (unit["name"] for unit in job.muster.units if unit["side"] == job.side and unit.get("type") == "turret")
    guns = [_device(job, "turret", f"{name} control", unit=name, level=level + 1) for name in turrets]
    button = [{"at": list(job.nook(room))} for room in job.plot.rooms if room.purpose == "security"][:1] or [{}]
    return [_device(job, "alarm", "alarm", level=level + 1, **button[0]), *guns]


def _paydata(job: Job, rolls: Rolls, name: str, level: int, work: int) -> Toml:
    return _device(job, "paydata", name, level=level, work=work, worth=WORTH * level * work * rolls.between(3, 5))


def _core(job: Job, rolls: Rolls, loot: str, level: int) -> Toml:
    if not job.files:
        return _paydata(job, rolls, loot, level + 1, 3)
    at = list(job.middle(job.prize.area))
    return {"kind": "data", "name": job.files, "work": 2, "at": at, "panel": at}


def net(job: Job) -> list[Toml]:
    """The crew's help lies in Plant, Comms and Security, and the money in Records, Accounts and the Core."""
    rolls = Rolls(job.brief.seed, "net")
    level = job.faction["net"] + (job.difficulty == "hard") - (job.difficulty == "easy")
    runs, loot = [run.split() for run in SHAPES[rolls.pick(list(SHAPES))]], rolls.shuffled(LOOT)
    eyes = [_camera(job, room) for room in job.far_rooms()[:CAMERAS] if room != job.prize]
    held: dict[str, Toml] = {
        "Gateway": {"level": max(1, level - 1), "device": eyes},
        "Trunk": {"trace": rolls.between(3, 4)},
        "Plant": {"device": _plant(job)},
        "Comms": {"device": [_device(job, "dispatch", "dispatch", level=level + 1), _camera(job, job.prize)]},
        "Security": {"device": _security(job, level)},
        "Records": {"device": [_paydata(job, rolls, loot[0], level + 1, 1)]},
        "Accounts": {"device": [_paydata(job, rolls, loot[1], level + 2, 2)]},
        "Core": {"ice": ["black" if level >= BLACK_ICE else "barrier"], "device": [_core(job, rolls, loot[2], level)]},
    }
    held[rolls.pick(("Security", "Security", "Accounts", "Comms"))]["ice"] = ["watchdog"]
    names = {role: job.muster.name(role) for role in held if any(role in run for run in runs)}
    links = {role: [names[run[run.index(role) + 1]] for run in runs if role in run[:-1]] for role in names}
    nodes = ({"name": name, "level": level, "links": links[role], **held[role]} for role, name in names.items())
    return [{key: value for key, value in node.items() if value} for node in nodes]
