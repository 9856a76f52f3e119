"""What a guarded site has besides the job: loot, hidden things, and staff who are working late."""

from game.content.generator.brief import Toml
from game.content.generator.job import Job
from game.content.generator.plot import Room, party_wall
from game.model.assets import asset
from game.model.geometry import beside

LOOSE, LOCKED = (1, 2), (4, 7)
"""The least and most that loot is worth, in hundreds of dollars for each level of the faction's net."""
STAFFED = 40
"""The percent of sites that have staff about."""
STASH = "Silenced pistol"


def _side_rooms(job: Job) -> list[Room]:
    return [room for room in job.far_rooms() if room != job.prize and not room.hub] or [job.prize]


def loot(job: Job) -> list[Toml]:
    """Two things to snatch in side rooms, and one that takes time, beside the prize."""
    rolls, names = job.rolls, asset("factions.toml")["loot"]

    def piece(name: str, room: Room, worth: tuple[int, int]) -> Toml:
        value = 100 * job.faction["net"] * rolls.between(*worth)
        return {"name": name, "at": list(job.nook(room)), "value": value}

    locked = piece(rolls.pick(names["locked"]), job.prize, LOCKED) | {"seconds": rolls.between(4, 6)}
    rooms = zip(rolls.shuffled(names["loose"])[:2], _side_rooms(job), strict=False)
    return [locked, *(piece(name, room, LOOSE) for name, room in rooms)]


def hidden(job: Job) -> list[Toml]:
    """A gun left inside a side way in, and a door through a blank wall of the room with the prize."""
    plot = job.plot
    found = [{"at": list(job.nook(entry.room)), "weapon": STASH} for entry in plot.entries[1:2]]
    unlinked = (room for room in plot.rooms if room != job.prize and room not in plot.neighbours(job.prize))
    walls = (cell for room in unlinked for cell in party_wall(job.prize, room) if plot[cell] == "#")
    doors = [
        cell for cell in walls if "".join(plot[near] for near in beside(cell)).replace(":", ".") in (".#.#", "#.#.")
    ]
    return found + [{"at": list(cell), "level": 2} for cell in job.rolls.shuffled(doors)[:1]]


def staff(job: Job) -> str:
    """Perhaps put staff on the site, away from the ways in, and return the briefing's words for them."""
    if job.twist in ("party", "blackout") or job.heads or not job.rolls.chance(STAFFED):
        return ""
    crept = [entry.room for entry in job.plot.entries]
    rooms = [room for room in _side_rooms(job) if room not in (job.prize, *crept)][: job.rolls.between(1, 2)]
    if not rooms:
        return ""
    side = job.neutral_side("staff")
    for room in rooms:
        job.muster.stand({"name": job.surname(), "traits": ["unaware"]}, side, job.middle(room.area))
    places = " and the ".join(dict.fromkeys(room.purpose for room in rooms))
    return f"Staff in the {places} will phone for help if they see you."
