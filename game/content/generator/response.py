"""What an alarm brings to a guarded site, and the car in which the crew may have to outrun it."""

from typing import NamedTuple

from game.content.catalogue import machine
from game.content.generator.brief import Toml
from game.content.generator.job import Job
from game.content.generator.plot import DOORS, corners, inset, size
from game.model.geometry import Area, square
from game.rules.space.paths import outwards


class ResponseTeam(NamedTuple):
    name: str
    seconds: int
    """From the alarm."""
    points: int
    car: str = ""
    """Its type, if that is not one of the faction's own."""


TEAMS = (
    ResponseTeam("Patrol car", 15, 20, "Sedan"),
    ResponseTeam("Response team", 30, 36),
    ResponseTeam("Strike team", 50, 60, "Van"),
)
PURSUIT = 80
"""The percent of those seconds that the teams take when the crew has a car."""
LOCK_FRONT, LOCK_PRIZE = 10, 25
"""The seconds from the alarm to each lockdown."""
GETAWAY_CAR: Toml = {"name": "Getaway car", "type": "Luxury sedan"}


def _inward(job: Job, gate: Area) -> str:
    """The way to face, to drive onto the map by the stretch of road that is nearest to a gate."""
    x, y = gate.centre

    def away(road: Area) -> int:
        return max(road.left - x, 0, x - road.right) + max(road.top - y, 0, y - road.bottom)

    road = min(job.plot.road, key=away)
    width, height = size(road)
    if width > height:
        return "east" if x < road.centre[0] else "west"
    return "south" if y < road.centre[1] else "north"


def drive_on(job: Job, vehicle: Toml, riders: list[Toml], side: str, gate: Area, heading: str) -> None:
    """Take as many riders off the list as the vehicle seats. Where it does not fit, they go on foot."""
    muster = job.muster
    parked = muster.park(vehicle, outwards(muster.ground, gate.centre), heading)
    timing = {key: vehicle[key] for key in ("arrives", "on_alarm") if key in vehicle}
    for _ in range(min(len(riders), machine(vehicle).chassis.seats)):
        if parked:
            muster.seat(riders.pop(0), side, parked)
        else:
            muster.stand(riders.pop(0) | timing, side, job.middle(gate))


def park_getaway(job: Job) -> None:
    """Park getaway cars at the kerb until they and the crew's own vehicles have a seat for everyone."""
    ours = [machine(vehicle).chassis for vehicle in job.muster.vehicles]
    seats = sum(chassis.seats for chassis in ours if chassis.medium == "wheels")
    while seats < len(job.squad) and job.park_ours(GETAWAY_CAR):
        seats += machine(GETAWAY_CAR).chassis.seats


def send_teams(job: Job) -> None:
    """The guards' reserve is in the first team. A rival crew has no one else to send."""
    plot = job.plot
    gates = (plot.chase[2], plot.chase[3], plot.far_exit) if job.getaway else (plot.far_exit,) * len(TEAMS)
    for team, gate in zip(TEAMS, gates, strict=True):
        riders, job.reserve = job.reserve + ([] if job.heads else job.hire(team.points)), []
        roomy = [car for car in job.faction["cars"] if machine({"type": car}).chassis.seats >= len(riders)]
        kind = team.car or job.rolls.pick(roomy or ["Van"])
        seconds = team.seconds * (PURSUIT if job.getaway else 100) // 100
        car = {"name": team.name, "type": kind, "speed": 6, "on_alarm": True, "arrives": seconds}
        while riders:
            drive_on(job, car, riders, job.side, gate, _inward(job, gate))


def lockdowns(job: Job) -> list[Toml]:
    """The lockdowns shut the front door first, and then the room with the prize. The side ways stay open."""
    plot = job.plot
    stages = ((LOCK_FRONT, square(plot.entries[0].at, 1)), (LOCK_PRIZE, inset(plot.prize.area, -1)))
    return [
        {"after": after, "area": corners(area)}
        for after, area in stages
        if any(plot[cell] in DOORS for cell in area.cells())
    ]
