"""The missions, and the scenario that a brief comes to."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from game.content.catalogue import fighter, machine
from game.content.generator import pickings, response
from game.content.generator.brief import FEWER_TWISTS, HEISTS, STOREYS, UNDERGROUND, Brief, Toml
from game.content.generator.furniture import signs
from game.content.generator.job import BREATHING_SPACE, Job
from game.content.generator.lighting import lights
from game.content.generator.passages import floor, steps_from
from game.content.generator.plot import corners, size
from game.content.generator.sites import scale
from game.content.generator.squads import CREW
from game.content.generator.twists import bring_on, ways_in
from game.content.generator.wiring import net
from game.model.assets import asset
from game.model.components import Sheet
from game.model.geometry import Area
from game.model.net import Deck

POINTS = {
    "assault": 100,
    "extraction": 74,
    "data theft": 74,
    "hold out": 100,
    "chase": 82,
    "hunt": 88,
    "rescue": 72,
    "capture": 64,
    "sabotage": 76,
}
"""What the opposition may spend at normal difficulty and a strength of 100. A guard costs 10."""
SEIZE, SIEGE, LULL = 10, 45, 4
"""The seconds for which ground must be held, and the longest wait for a wave."""
CRACK, DOWNLOAD, FUSE = 3, 5, 45
TAGGED = 35
"""The percent of prizes that give their bearer away."""
MARK = {"weapons": ["Holdout pistol"], "skills": {"pistol": 35}, "traits": ["unaware"]}
WAVES = (1, 9, 17)
PARKED = ("Used car", "Used car", "Sedan", "Sedan", "Sports car", "Luxury sedan")


class Orders(NamedTuple):
    briefing: str
    objectives: list[Toml]


def _goal(kind: str, area: Area, text: str, **more: object) -> Toml:
    return {"kind": kind, "area": corners(area), **more, "required": True, "text": text}


def _way_out(job: Job) -> Toml:
    return _goal("extract", job.exit, "Get everyone onto the freeway" if job.getaway else "Get everyone back out")


def _away(job: Job) -> str:
    return "to the freeway" if job.getaway else "back to where you started"


def _fetch(job: Job, thing: str, seconds: int, **more: object) -> Toml:
    at, name = list(job.nook(job.prize)), thing.removeprefix("the ")
    text = f"Get {thing} out of the {job.prize.purpose}"
    return _goal("fetch", job.exit, text, name=name, at=at, seconds=seconds, **more)


def _assault(job: Job) -> Orders:
    room = job.prize.purpose
    return Orders(
        f"Take the {room} from {job.owner} and hold it for {SEIZE} seconds.",
        [_goal("hold", job.prize.area, f"Take the {room} and hold it", seconds=SEIZE)],
    )


def _extraction(job: Job) -> Orders:
    room, thing = job.prize.purpose, job.rolls.pick(job.faction["prizes"])
    tagged = job.rolls.chance(TAGGED)
    return Orders(
        f"The client wants {thing}, which {job.owner} keeps in the {room}. Crack it out, and carry it {_away(job)}."
        + " It is tagged: after an alarm, they will know where it is." * tagged,
        [_fetch(job, thing, CRACK, tracked=tagged)],
    )


def _rescue(job: Job) -> Orders:
    side = job.neutral_side("hostage")
    room, cell = job.prize.purpose, job.nook(job.prize)
    job.muster.taken.remove(cell)
    name = job.muster.stand({"name": job.surname()}, side, cell)["name"]
    return Orders(
        f"{job.owner} is holding {name} in the {room}. Bring them {_away(job)}, and mind your grenades.",
        [_goal("rescue", job.exit, f"Bring {name} out of the {room}", who=[name])],
    )


def _capture(job: Job) -> Orders:
    room = job.prize.purpose
    name = job.muster.stand({"name": job.surname(), **MARK}, job.side, job.nook(job.prize))["name"]
    return Orders(
        f"{name} of {job.owner} is in the {room}, and is wanted alive. "
        f"Hold them up or knock them out, and bring them {_away(job)}.",
        [_goal("capture", job.exit, f"Take {name} alive, from the {room}", who=[name])],
    )


def _sabotage(job: Job) -> Orders:
    room, thing = job.prize.purpose, job.rolls.pick(asset("factions.toml")["works"])
    plant = {"kind": "sabotage", "at": list(job.nook(job.prize)), "fuse": FUSE}
    return Orders(
        f"{job.owner} has {thing} in the {room}. Plant a charge on it, and get {_away(job)}. The fuse is {FUSE} s.",
        [plant | {"text": f"Plant the charge in the {room}"}],
    )


def _can_deck(unit: Mapping[str, Any]) -> bool:
    deck = next((part for part in fighter(unit) if isinstance(part, Deck)), None)
    return deck is not None and deck.form != "controller"


def _data_theft(job: Job) -> Orders:
    room = job.prize.purpose
    if not any(_can_deck(unit) for unit in job.squad):
        return Orders(
            f"With no decker, the files must be copied by hand: {DOWNLOAD} seconds at the terminal in the {room}.",
            [_fetch(job, "the copied data", DOWNLOAD)],
        )
    job.files = job.muster.name(job.rolls.pick(asset("factions.toml")["files"]))
    steal: Toml = {"kind": "steal", "who": [job.files], "required": True}
    steal["text"] = f"Steal the {job.files.lower()} from the Core"
    return Orders(
        f"The client wants a tap left in the {room}, and the files that {job.owner} keeps in the Core of its net.",
        [_goal("reach", job.prize.area, f"Plant a tap in the {room}"), steal],
    )


def _hold_out(job: Job) -> Orders:
    job.land(job.prize.area)
    steps = steps_from(job.plot, floor(job.plot, job.prize.area))
    gates = job.rolls.shuffled(gate for gate in job.plot.gates if steps[job.middle(gate)] >= BREATHING_SPACE)
    gates = gates or [job.start]
    attackers = job.recruit(POINTS["hold out"])
    for index, unit in enumerate(attackers):
        wave = index * len(WAVES) // len(attackers)
        late = {"arrives": WAVES[wave]} if wave else {}
        job.muster.stand(unit | late, job.side, job.middle(gates[wave % len(gates)]))
    room = job.prize.purpose
    return Orders(
        f"You are in the {room}, and {job.owner} knows it. They will come in waves. Keep it for {SIEGE} seconds.",
        [_goal("hold", job.prize.area, f"Hold the {room} for {SIEGE} s", seconds=SIEGE, lull=LULL)],
    )


def _hunt(job: Job) -> Orders:
    leader = job.guards[0]
    # One who broke out of sight would get away at once, and lose the job for a crew that had no say in it.
    leader["traits"] = list(dict.fromkeys((*leader["traits"], "fearless")))
    target = leader["name"]
    return Orders(
        f"{target} of {job.owner} was last seen in the {job.prize.purpose}. No one else matters.",
        [{"kind": "defeat", "who": [target], "text": f"Take down {target}, last seen in the {job.prize.purpose}"}],
    )


def _run_for_it(job: Job) -> Orders:
    """A chase on foot, from the prize to the way in."""
    job.land(job.prize.area)
    between = sorted(job.plot.rooms, key=lambda room: job.steps.get(job.middle(room.area), 0))[:3]
    for index, unit in enumerate(job.recruit(POINTS["chase"])):
        if index % 2:
            job.muster.stand(unit, job.side, job.middle(job.rolls.pick(between).area))
        else:
            job.muster.stand(unit | {"arrives": 6 + index}, job.side, job.middle(job.prize.area))
    return Orders(
        f"You have what you came for. {job.owner} has people ahead of you, and more a few seconds behind. Run.",
        [_way_out(job)],
    )


def _chase(job: Job) -> Orders:
    if job.site in UNDERGROUND:
        return _run_for_it(job)
    start, behind, ahead, drop, finish = job.plot.chase
    onward, back = ("east", "west") if drop.left > start.left else ("west", "east")

    crew = sorted(
        map(dict, job.squad), key=lambda unit: -next(p for p in fighter(unit) if isinstance(p, Sheet)).skills["drive"]
    )
    for vehicle in job.brief.vehicles:
        if crew and machine(vehicle).chassis.seats and machine(vehicle).chassis.medium == "wheels":
            response.drive_on(job, {**vehicle, "side": CREW}, crew, CREW, start, onward)
        else:
            job.park_ours(vehicle)
    while crew:
        response.drive_on(job, response.GETAWAY_CAR | {"speed": 4}, crew, CREW, start, onward)
    foes = job.recruit(POINTS["chase"], afoot=False)
    cars = (("Pursuit", behind, onward, 1), ("Interceptor", ahead, back, 3), ("Roadblock", finish, onward, 8))
    for number, first in enumerate(range(0, len(foes), 2)):
        name, gate, heading, second = cars[number % len(cars)]
        car = {"name": name, "type": job.rolls.pick(job.faction["cars"]), "speed": 6, "arrives": second + number}
        response.drive_on(job, car, foes[first : first + 2], job.side, gate, heading)
    return Orders(
        f"The job went loud, and {job.owner} is on your tail, with more cars ahead. "
        "Toss the take to the fence at the far end of the street, then make the freeway.",
        [_goal("reach", drop, "Toss the take to the fence"), _goal("extract", finish, "Get everyone onto the freeway")],
    )


_MISSIONS: dict[str, Callable[[Job], Orders]] = {
    "assault": _assault,
    "extraction": _extraction,
    "data theft": _data_theft,
    "hold out": _hold_out,
    "chase": _chase,
    "hunt": _hunt,
    "rescue": _rescue,
    "capture": _capture,
    "sabotage": _sabotage,
}


def _park_cars(job: Job) -> None:
    for bay in job.plot.cars:
        width, height = size(bay)
        heading = job.rolls.pick(("east", "west") if width > height else ("north", "south"))
        job.muster.park_in({"type": job.rolls.pick(PARKED)}, bay, heading)


def generate(brief: Brief, amend: Callable[[Job, Orders], Orders] | None = None) -> Toml:
    """A scenario's table. The same brief gives the same table on every machine.

    `amend` may change the people and the orders once the site is manned, and before it is lit and wired.
    """
    job = Job(brief)
    if guarded := job.mission not in FEWER_TWISTS:
        job.land(job.start)
        if job.getaway:
            response.park_getaway(job)
        job.garrison(POINTS[job.mission])
    briefing, objectives = _MISSIONS[job.mission](job)
    if guarded:
        response.send_teams(job)
    twist = bring_on(job)
    _park_cars(job)
    staff = pickings.staff(job) if guarded else ""
    if job.mission in HEISTS and objectives[-1]["kind"] != "extract":
        objectives.append(_way_out(job))
    if amend:
        briefing, objectives = amend(job, Orders(briefing, objectives))
    night = "It is dark: keep out of the lamps." if job.dark and job.twist != "blackout" else ""
    scene = " ".join(filter(None, (job.setting["scene"].format(storeys=STOREYS[scale(brief)]), night, twist, staff)))
    return {
        "title": (brief.title or f"{job.mission.capitalize()}: {job.owner} {job.site}")[:60],
        "briefing": "\n\n".join((scene, briefing, *[ways_in(job)] * guarded)),
        "dark": job.dark,
        "map": "\n".join(job.plot.rows()) + "\n",
        "sign": signs(job.plot),
        "light": lights(job) if job.dark else [],
        "objective": objectives,
        "loot": pickings.loot(job) if guarded else [],
        "hidden": pickings.hidden(job) if guarded else [],
        "lockdown": response.lockdowns(job) if guarded else [],
        "side": job.sides,
        "unit": job.muster.units,
        "vehicle": job.muster.vehicles,
        "node": [] if brief.host and job.mission == "hold out" else net(job),
    }
