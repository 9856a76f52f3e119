"""Putting the campaign's own people on a generated site: doctrines, lieutenants, prisoners, allies and the last job."""

import re

from game.campaign import basement, doctrines, lieutenants, turf
from game.campaign.doctrines import Doctrine
from game.campaign.state import Campaign, Lieutenant, Member, Offer
from game.content.generator.brief import Toml
from game.content.generator.job import Job
from game.content.generator.missions import Orders
from game.content.generator.plot import Room, corners
from game.content.generator.squads import CREW
from game.content.shipped import shelf
from game.model.assets import asset

ALLIES_COME, STALKER_COMES, RESERVES_COME = 3, 12, 25
"""Seconds from the alarm."""
POINTS_A_TURRET = 50
"""A doctrine's turrets come one for each so much of the job's strength."""
VAULT_ARMOUR = "Army kit"
FUSE = 20
_STATION = ("side", "at", "aboard", "arrives", "on_alarm", "patrol", "facing")


def _words(unit: Toml, key: str) -> list[str]:
    """A unit's own list, or else its type's."""
    own: Toml = {**shelf("fighter").get(unit.get("type", ""), {}), **unit}
    return list(own.get(key, []))


def _add(unit: Toml, key: str, *words: str) -> None:
    unit[key] = list(dict.fromkeys((*_words(unit, key), *words)))


def _recast(unit: Toml, role: Toml) -> None:
    """Put someone else in a unit's place, as wary and as stubborn as it was."""
    own = _words({"type": unit.get("type", "")}, "traits")
    kept = [trait for trait in _words(unit, "traits") if trait in ("unaware", "fearless") and trait not in own]
    station = {key: unit[key] for key in _STATION if key in unit}
    unit.clear()
    unit.update(role | station)
    _add(unit, "traits", *kept)


def _renamed(orders: Orders, old: str, new: str) -> Orders:
    def said(text: str) -> str:
        return re.sub(rf"\b{re.escape(old)}\b", lambda _: new, text, count=1)

    if not any(old in goal.get("who", ()) for goal in orders.objectives):
        return orders
    for goal in (goal for goal in orders.objectives if old in goal.get("who", ())):
        goal.update(who=[new], text=said(goal["text"])[:80])
    return Orders(said(orders.briefing), orders.objectives)


def _troops(job: Job) -> list[Toml]:
    """The faction's fighters, the leader first. Someone who is wanted alive has no type, and is not one of them."""
    return [unit for unit in job.muster.units if unit["side"] == job.side and unit.get("type", "turret") != "turret"]


def _post(job: Job, unit: Toml, room: Room) -> None:
    _add(job.muster.stand(unit, job.side, job.middle(room.area)), "traits", "unaware")


def _mount_turrets(job: Job, number: int) -> None:
    """Put turrets in the rooms nearest to the prize."""
    goal = job.steps.get(job.middle(job.prize.area), 0)
    rooms = sorted(job.far_rooms(), key=lambda room: abs(goal - job.steps.get(job.middle(room.area), 0)))
    for room in ([room for room in rooms if room != job.prize] or rooms)[:number]:
        turret = job.muster.stand({"name": "Turret", "type": "turret"}, job.side, job.corner(room.area))
        _add(turret, "traits", "unaware")


def _indoctrinate(job: Job, doctrine: Doctrine) -> None:
    job.dark |= doctrine.dark
    for index, unit in enumerate(_troops(job)):
        if doctrine.every_third and index % 3 == 2 and "aboard" not in unit:
            _recast(unit, {"name": unit["name"], "type": doctrine.every_third})
        unit.update({"armour": doctrine.armour} if doctrine.armour else {})
        for key, words in (("traits", doctrine.traits), ("perks", doctrine.perks), ("quirks", doctrine.quirks)):
            _add(unit, key, *words)
    for late in (*job.muster.units, *job.muster.vehicles):
        if late.get("on_alarm"):
            late["arrives"] = max(2, late["arrives"] // doctrine.haste)
    _mount_turrets(job, min(doctrine.turrets, (job.brief.strength or 0) // POINTS_A_TURRET))


def _send_allies(campaign: Campaign, job: Job, helpers: list[int], *, waiting: bool) -> str:
    """Add the fighters whom favours bring, and return the briefing's words for them.

    If they are `waiting`, they come by the crew's way in once the alarm goes.
    """
    factions = [campaign.city.factions[at] for at in helpers]
    side = "allies" if job.side.casefold() != "allies" else "backup"
    timing = {"on_alarm": True, "arrives": ALLIES_COME} if waiting else {}
    for faction in factions:
        table = asset("factions.toml")["faction"][faction.kind]
        for kind in (table["leader"], *table["troops"][-1:] * turf.BACKUP)[: turf.BACKUP]:
            unit = {"name": f"{job.surname()} of {faction.name}"[:40], "type": kind, **timing}
            ally = job.muster.stand(unit, side, job.middle(job.start if waiting else job.prize.area))
            _add(ally, "traits", "fearless")
            _add(ally, "items", *["night goggles"] * job.dark)
    job.sides.append({"name": side, "allies": [CREW]})
    names = " and ".join(dict.fromkeys(faction.name for faction in factions))
    when = "will follow you in as soon as the alarm goes" if waiting else "are with you"
    return f"{turf.BACKUP * len(factions)} fighters from {names} {when}."


def _answer_alarm(campaign: Campaign, job: Job, lieutenant: Lieutenant, seconds: int) -> None:
    unit = lieutenants.unit_table(campaign, lieutenant) | {"on_alarm": True, "arrives": seconds}
    job.muster.stand(unit, job.side, job.middle(job.plot.gates[1]))


def _hold_prisoners(job: Job, orders: Orders, names: list[str]) -> Orders:
    goal = orders.objectives[0]
    hostage = next(unit for unit in job.muster.units if unit["name"] == goal["who"][0])
    orders, hostage["name"] = _renamed(orders, hostage["name"], " and ".join(names)), names[0]
    for name in names[1:]:
        job.muster.stand({"name": name}, hostage["side"], (hostage["at"][0], hostage["at"][1]))
    goal["who"] = names
    return orders


def _stronghold(campaign: Campaign, job: Job, orders: Orders) -> Orders:
    """The head is at the vault. A lieutenant guards each stage, and any others come with the alarm."""
    nemesis, vault, (proof, *leaving) = campaign.nemesis, job.prize, orders.objectives
    others = [room for room in job.far_rooms() if room != vault and not room.hub] or [vault]
    plant = max(others, key=lambda room: room.purpose == "security")
    for unit in _troops(job) if "armour" in nemesis.assets else ():
        unit.setdefault("armour", VAULT_ARMOUR)
    _mount_turrets(job, 2 * ("turrets" in nemesis.assets))
    _recast(_troops(job)[0], {"name": nemesis.head, "type": "leader"})
    free, said = lieutenants.at_large(campaign), []
    for lieutenant, room in zip(free, (plant, vault), strict=False):
        _post(job, lieutenants.unit_table(campaign, lieutenant), room)
        said.append(f"{lieutenant.name} is in the {room.purpose}.")
    for lieutenant in free[2:]:
        _answer_alarm(campaign, job, lieutenant, RESERVES_COME)
        said.append(f"{lieutenant.name} will answer the alarm.")
    for unit in _troops(job):
        _add(unit, "traits", *["fearless"] * (unit["name"] in (nemesis.head, *(one.name for one in free))))
    seconds = basement.WITH_THE_CODE if lieutenants.taken(campaign) else basement.CRACK
    first = {"kind": "sabotage", "at": list(job.nook(plant)), "fuse": FUSE, "alarm": True}
    first["text"] = f"Plant a charge on the failsafe in the {plant.purpose}"
    proof.update(name="proof", seconds=seconds, tracked=True, area=corners(job.exit))
    proof["text"] = f"Crack the vault in the {vault.purpose}, and carry out the proof"
    stages = [first, proof, *leaving]
    for number, stage in enumerate(stages, 1):
        stage["text"] = basement.numbering(number, len(stages)) + stage["text"]
    briefing = (
        f"First plant a charge on the failsafe in the {plant.purpose}, which would burn what you came for. It is "
        f"wired to the alarm, and the fuse is {FUSE} s. Then crack the vault in the {vault.purpose}, where "
        f"{nemesis.head} is: that takes {seconds} s. Then get the proof out, and everyone with it."
    )
    return Orders(" ".join((briefing, *said)), stages)


def marshal(campaign: Campaign, offer: Offer, squad: list[Member], job: Job, orders: Orders) -> Orders:
    """Amend a job that the generator has manned."""
    doctrine, said = doctrines.met_on(campaign, offer), []
    _indoctrinate(job, doctrine)
    if doctrine.name:
        said.append(f"Their doctrine is {doctrine.name}: {doctrine.tell}.")
    if offer.kind == "last":
        orders = _stronghold(campaign, job, orders)
    if offer.captives:
        orders = _hold_prisoners(job, orders, offer.captives)
    if lieutenant := lieutenants.in_charge(campaign, offer):
        leader = _troops(job)[0]
        orders = _renamed(orders, leader["name"], lieutenant.name)
        _recast(leader, lieutenants.unit_table(campaign, lieutenant))
        _add(leader, "traits", *doctrine.traits)
        said.append(f"{lieutenant.name} is in charge. {lieutenants.profile(lieutenant).line}")
    if stalker := lieutenants.stalker(campaign, offer, squad):
        _answer_alarm(campaign, job, stalker, STALKER_COMES)
        said.append(f"{stalker.name} is after {stalker.grudge}, and will answer the alarm.")
    if helpers := basement.allies(campaign) if offer.kind == "last" else [] if offer.backup is None else [offer.backup]:
        said.append(_send_allies(campaign, job, helpers, waiting=doctrines.is_guarded(offer)))
    return Orders(" ".join((orders.briefing, *said)), orders.objectives)
