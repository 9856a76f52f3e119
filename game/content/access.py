"""Whether a side can get to what its job calls for."""

from game.content.entry import Entry
from game.content.objectives import JobReader
from game.model.components import Body, Chassis, Identity, Kit, Place, Secret
from game.model.geometry import Area, Cell
from game.model.setup import BRINGING, NOBODY, Setup
from game.model.terrain import DOOR
from game.rules.space import paths


def _passes_walls(setup: Setup, side: str) -> bool:
    """With a wall charge, or an aircraft of its own or of no one's."""
    for recruit in setup.recruits:
        if recruit.part(Identity).side in (side, NOBODY) and recruit.has(Kit):
            flies = recruit.has(Chassis) and recruit.part(Chassis).medium == "rotor"
            if flies or any("breaching" in weapon.tags for weapon in recruit.part(Kit).weapons):
                return True
    return False


def _starts(setup: Setup, side: str) -> tuple[Cell, ...]:
    own = (recruit for recruit in setup.recruits if recruit.has(Body) and recruit.part(Identity).side == side)
    return tuple(dict.fromkeys(recruit.part(Place).at for recruit in own))


def check_access(setup: Setup, job: JobReader) -> None:
    """Complain of each prize, hostage and way out that is walled off. Locked or hidden doors are no bar."""
    secrets = (recruit.part(Secret).at for recruit in setup.recruits if recruit.has(Secret) and not recruit.has(Kit))
    doors = [(cell, DOOR.char) for cell in secrets]
    ground = setup.ground.changed(doors) if doors else setup.ground

    def require(entry: Entry, key: str, side: str, area: Area, what: str) -> None:
        if _passes_walls(setup, side):
            return
        if paths.distances(setup.rules, ground, _starts(setup, side))[area.window].min() == paths.UNREACHABLE:
            cause = f"{what} cannot be reached: walls part it from everyone of the side '{side}'"
            entry.complain(key, cause, (area.left, area.top))

    for entry, prize in zip(job.prize_entries, setup.prizes, strict=True):
        for side in prize.takers:
            require(entry, "at", side, Area(*prize.at, *prize.at), f"'{prize.name}' at {list(prize.at)}")
    for entry, objective in zip(job.entries, setup.objectives, strict=True):
        side, area = objective.side, objective.area
        for recruit in (setup.recruits[who] for who in objective.who if objective.kind in BRINGING):
            at = recruit.part(Place).at
            require(entry, "who", side, Area(*at, *at), f"{recruit.part(Identity).name} at {list(at)}")
        if area and objective.kind != "hold":
            corners = [area.left, area.top, area.right, area.bottom]
            key, place = ("area", corners) if "area" in entry.values else ("at", corners[:2])
            require(entry, key, side, area, f"{place}, the place for '{objective.text}',")
