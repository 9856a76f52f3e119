"""The people whom a twist brings, and what the briefing says of the site."""

from game.content.generator.brief import RIVALS
from game.content.generator.job import Job
from game.content.generator.passages import floor
from game.content.generator.plot import WayIn, bounds, corners
from game.model.assets import asset

GUESTS = 5
RIVALS_COME = 15
"""The second in which a rival crew comes on."""
RIVAL_TYPES = ("enforcer", "ganger", "ganger")


def _rivals(job: Job) -> str:
    names = asset("factions.toml")["faction"][RIVALS]["names"]
    name: str = job.rolls.pick([name for name in names if name.casefold() != job.owner.casefold()])
    for kind in RIVAL_TYPES:
        unit = {"name": job.surname(), "type": kind, "arrives": RIVALS_COME}
        job.muster.stand(unit, name, job.middle(job.plot.gates[1]))
    return name


def _party(job: Job) -> str:
    rooms = [room for room in job.far_rooms() if room != job.prize and "breadth" not in room.kind] or [job.prize]
    room = max(rooms, key=lambda room: len(floor(job.plot, room.area)))
    side = job.neutral_side("guests")
    for cell in job.rolls.shuffled(floor(job.plot, room.area))[:GUESTS]:
        job.muster.stand({"name": job.surname(), "traits": ["unaware"]}, side, cell)
    job.plot.lamps.append(job.middle(room.area))
    return room.purpose


def bring_on(job: Job) -> str:
    """Put the twist's people on the site, once its guards are there. Gives the briefing's words for the twist."""
    rivals = _rivals(job) if job.twist == RIVALS else ""
    room = _party(job) if job.twist == "party" else ""
    words: str = asset("sites.toml")["twist"][job.twist]
    return words.format(rivals=rivals, room=room, seconds=RIVALS_COME)


def _described(job: Job, entry: WayIn) -> str:
    west, north, east, south = corners(bounds([room.area for room in job.plot.rooms]))
    x, y = entry.at
    down = "north" if 3 * y < 2 * north + south else "south" if 3 * y > north + 2 * south else ""
    across = "west" if 3 * x < 2 * west + east else "east" if 3 * x > west + 2 * east else ""
    where = "-".join(filter(None, (down, across))) or "middle"
    if entry is job.plot.entries[0]:
        return f"the {entry.kind} ({where})"
    return f"a {entry.kind} into the {entry.room.purpose} ({where})"


def ways_in(job: Job) -> str:
    *most, last = (_described(job, entry) for entry in job.plot.entries)
    return f"Ways in: {', '.join(most)}{' and ' * bool(most)}{last}."
