"""Where the lamps of a dark site hang."""

from game.content.generator.brief import Toml
from game.content.generator.job import Job
from game.content.generator.plot import size
from game.model.geometry import Area, Cell

SPAN = 13
"""The most cells of a long room that one lamp serves, which leaves shadow between two."""


def _lamps(job: Job, area: Area) -> dict[Cell, int]:
    width, height = size(area)
    count = 1 + (max(width, height) - 1) // SPAN
    xs, ys = (count, 1) if width > height else (1, count)
    parts = (
        Area(
            area.left + width * x // xs,
            area.top + height * y // ys,
            area.left + width * (x + 1) // xs - 1,
            area.top + height * (y + 1) // ys - 1,
        )
        for x in range(xs)
        for y in range(ys)
    )
    return {job.middle(part): min(4 if count > 1 else 5, max(size(part)) // 2 + 1) for part in parts}


def lights(job: Job) -> list[Toml]:
    """The road, the front, the prize and the halls are lit. The rooms that are crept into are not."""
    plot = job.plot
    if job.twist == "blackout":
        lit = {job.middle(job.prize.area): 2}
    else:
        crept = [entry.room for entry in plot.entries[1:]]
        rooms = [room for room in plot.rooms if room.hub or (room not in crept and job.rolls.chance(35))]
        lit = dict.fromkeys(plot.lamps, 4)
        for room in (job.prize, *rooms):
            lit |= _lamps(job, room.area)
    return [{"at": list(at), "radius": radius} for at, radius in lit.items() if not job.muster.ground[at].wall]
