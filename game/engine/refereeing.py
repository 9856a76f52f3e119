"""Carrying out a referee's rulings. Only `Conclude` ends the fight: otherwise that waits for the next step of play."""

from collections.abc import Iterable, Iterator

from game.engine import remodelling
from game.engine.clock import TIEBREAK_DIE
from game.engine.core import damage, objectives
from game.engine.core.resolver import Resolver
from game.engine.core.tasks import sit_up
from game.engine.jobs import carrying
from game.engine.net import links, netsight
from game.engine.space import dragging, perception
from game.engine.stealth import alarm
from game.engine.vehicles.owning import hand_over
from game.model import components as c
from game.model import rulings as r
from game.model.base import replace
from game.model.events import Alerted, AnyEvent, Done, Forgot, Lost, Revised, Sighted
from game.model.footprint import footprint
from game.model.geometry import Cell
from game.model.log import PLAYER
from game.model.net import Ice
from game.model.scene import Scene
from game.model.setup import MOST_UNITS, NOBODY, Recruit
from game.rules.core import fallen, free_tests, wounds
from game.rules.space import paths
from game.rules.vehicles import course, riding

_HEALTH = (c.Body, c.Hull, c.Swarm)


# What cannot be done


def objection(scene: Scene, ruling: r.AnyRuling) -> str | None:
    match ruling:
        case r.Appoint() | r.Revise() | r.Forewarn() | r.Entrust() | r.Conclude():
            return None
        case r.Enlist():
            return _against_enlisting(scene, ruling)
        case r.Remodel():
            return remodelling.objection(scene, ruling)
        case r.Amend(who=who) if remodelling.in_net(scene, who):
            return None
        case r.Challenge(who=who) if who not in scene.sheet or ruling.of not in free_tests.SUBJECTS:
            return "no such test can be made"
        case _ if not is_unit(scene, ruling.who):
            return "there is no such unit on the map"
        case r.Shift(who=who, at=at) if who in scene.chassis:
            aloft = scene.motion[who].altitude > 0
            return _against_parking(scene, who, scene.chassis[who], scene.hull[who], at, ruling.heading, aloft=aloft)
        case r.Shift(who=who, at=at):
            return _against_standing(scene, who, scene.side_of(who), at)
        case r.Amend(who=who):
            sides = {part.side for part in ruling.parts if isinstance(part, c.Identity)} - {scene.side_of(who)}
            if sides and (who in scene.seat or scene.riders(who)):
                return "all in a vehicle are of one side: move them out first"
    return None


def is_unit(scene: Scene, who: int) -> bool:
    return who in scene.place and (who in scene.body or who in scene.chassis)


def _against_enlisting(scene: Scene, ruling: r.Enlist) -> str | None:
    units = [recruit for recruit in ruling.recruits if recruit.has(c.Place)]
    if units and sum(is_unit(scene, who) for who in scene.place) + len(units) > MOST_UNITS:
        return f"a fight may have at most {MOST_UNITS} units"
    if len({unit.part(c.Place) for unit in units}) < len(units):
        return "there is no room for them all"
    return next(filter(None, (_against_placing(scene, unit) for unit in units)), None)


def _against_placing(scene: Scene, recruit: Recruit) -> str | None:
    at = recruit.part(c.Place).at
    if recruit.has(c.Chassis):
        heading = recruit.part(c.Motion).heading
        return _against_parking(scene, None, recruit.part(c.Chassis), recruit.part(c.Hull), at, heading)
    return _against_standing(scene, None, recruit.part(c.Identity).side, at)


def _against_standing(scene: Scene, who: int | None, side: str, at: Cell) -> str | None:
    if at not in scene.ground or scene.ground[at].cover or scene.ground[at].solid:
        return f"no one can stand there: {scene.ground[at].name}"
    if (other := scene.occupant.get(at)) not in (None, who):
        return f"{scene.identity[other].name} is there"
    if (vehicle := scene.hulls.get(at)) is None:
        return None
    if any(scene.side_of(rider) != side for rider in scene.riders(vehicle)):
        return "another side is in that vehicle"
    return "it has no seat free" if _free_seat(scene, vehicle) is None else None


def _against_parking(
    scene: Scene, who: int | None, chassis: c.Chassis, hull: c.Hull, at: Cell, heading: int, *, aloft: bool = False
) -> str | None:
    for cell in footprint(at, chassis.width, chassis.length, heading):
        terrain = scene.ground[cell]
        if cell not in scene.ground:
            return "it would be off the map"
        if aloft:
            continue
        if not course.bears(scene.rules, chassis, hull, terrain) or course.smashes(scene.rules, hull, terrain):
            return f"it cannot stand there: {terrain.name}"
        if (other := scene.occupant.get(cell, scene.hulls.get(cell))) not in (None, who):
            return f"{scene.identity[other].name} is there"
    return None


def _free_seat(scene: Scene, vehicle: int) -> int | None:
    taken = {scene.seat[rider].number for rider in scene.riders(vehicle)}
    return next((number for number in range(scene.chassis[vehicle].seats) if number not in taken), None)


# Doing it


def carry_out(resolver: Resolver, ruling: r.AnyRuling) -> list[AnyEvent | r.Ruled]:
    """Carry out a ruling, and give its events with a line for the log.

    That line comes before the events or after them, whichever finds the unit on the map.
    """
    scene = resolver.scene
    more: list[r.Ruled] = []
    match ruling:
        case r.Appoint():
            commander = "the table" if ruling.commander == PLAYER else f"the {ruling.commander} bot"
            return [r.Ruled(f"{ruling.side} is now commanded by {commander}")]
        case r.Entrust():
            return [r.Ruled(f"real dice are thrown for {ruling.side + ' only' if ruling.side else 'every side'}")]
        case r.Conclude():
            objectives.end(resolver, ruling.winner, "ruling")
            return [r.Ruled(f"the fight ends{': ' * bool(ruling.text)}{ruling.text}"), *resolver.events]
        case r.Challenge():
            return _challenge(resolver, ruling)
        case r.Remodel():
            told = remodelling.remodel(resolver, ruling)
        case r.Revise():
            resolver.emit(Revised(ruling.rules))
            told = r.Ruled(f"the rules change: {ruling.text}")
        case r.Forewarn():
            _forewarn(resolver, ruling)
            told = r.Ruled(f"the alert of {ruling.side} is set to {ruling.level}")
        case r.Enlist():
            _enlist(resolver, ruling)
            told, *more = _arrivals(scene, ruling)
        case r.Shift():
            _shift(resolver, ruling)
            told = r.Ruled(f" is moved to {list(scene.at(ruling.who))}", ruling.who)
        case r.Dismiss():
            _dismiss(resolver, ruling.who)
            told = r.Ruled(" is taken off the table", ruling.who)
        case r.Amend():
            (remodelling.rewire if remodelling.in_net(scene, ruling.who) else _amend)(resolver, ruling)
            told = r.Ruled(f": {ruling.text}", ruling.who)
    links.drop_dead_links(resolver)
    dragging.drop_lost_holds(resolver)
    carrying.drop_lost(resolver)
    netsight.survey(resolver)
    perception.refresh(resolver)
    if scene.clock.actor is not None and not scene.fighting(scene.clock.actor):
        resolver.emit(Done())
    return [told, *resolver.events] if isinstance(ruling, r.Dismiss | r.Amend) else [*resolver.events, told, *more]


def _challenge(resolver: Resolver, ruling: r.Challenge) -> list[AnyEvent | r.Ruled]:
    who, name = ruling.who, r.SECRET_TEST if ruling.secret else r.FREE_TEST
    resolver.pass_over(who, name, 2 * ruling.number)
    resolver.test(who, name, free_tests.chance(resolver.scene, ruling))
    told = r.Ruled(f" tests {ruling.of}" + " in secret" * ruling.secret, who, () if ruling.secret else None)
    return [told, *resolver.events]


def _arrivals(scene: Scene, ruling: r.Enlist) -> Iterator[r.Ruled]:
    for who, recruit in enumerate(ruling.recruits, ruling.who):
        if recruit.has(Ice):
            yield r.Ruled(f" is added to {scene.identity[scene.ice[who].node].name}", who)
        elif recruit.has(c.Place):
            side = scene.side_of(who)
            yield r.Ruled(f" is placed at {list(scene.at(who))}" + f" for {side}" * bool(side), who)


def _forewarn(resolver: Resolver, ruling: r.Forewarn) -> None:
    """Calling off an alarm silences its sirens, and stops the response."""
    scene, side = resolver.scene, ruling.side
    if ruling.level == "alarm":
        alarm.set_alert(resolver, side, "alarm")
    for who, device in list(scene.device.items()) if ruling.level != "alarm" else ():
        if device.kind == "alarm" and scene.side_of(device.node) == side:
            alarm.switch_siren(resolver, who, False)
    if scene.alerts[side].level != ruling.level:
        resolver.emit(Alerted(side, ruling.level))


def _enlist(resolver: Resolver, ruling: r.Enlist) -> None:
    """Put new units on the table. They have their first turns in the next second."""
    for who, recruit in enumerate(ruling.recruits, ruling.who):
        parts = {type(part): part for part in recruit.parts if not isinstance(part, c.Place)}
        if recruit.has(c.Initiative):
            tiebreak = resolver.die(TIEBREAK_DIE, who, "initiative")
            parts[c.Initiative] = c.Initiative(recruit.part(c.Initiative).rank, tiebreak)
        resolver.set(who, *parts.values())
    for who, recruit in enumerate(ruling.recruits, ruling.who):
        if recruit.has(c.Place):
            _put_down(resolver, who, recruit.part(c.Place).at)


def _put_down(resolver: Resolver, who: int, at: Cell) -> None:
    scene = resolver.scene
    vehicle = scene.hulls.get(at) if who in scene.body else None
    number = None if vehicle is None else _free_seat(scene, vehicle)
    if vehicle is None or number is None:
        resolver.set(who, c.Place(at))
        resolver.remove(who, "seat")
    else:
        hand_over(resolver, vehicle, scene.side_of(who))
        resolver.set(who, c.Seat(vehicle, number), c.Place(riding.place_of_seat(scene, vehicle, number)), c.Stance())


def _hide(resolver: Resolver, party: Iterable[int]) -> None:
    """Other sides lose these, and keep no marker. Whoever can see them next finds them afresh."""
    for who in party:
        for side, view in resolver.world.views.items():
            if who in view.sighted:
                resolver.emit(Lost(side, who))
            if not view.perceives(who) and (who in view.contacts or who in view.place):
                resolver.emit(Forgot(side, who))


def _shift(resolver: Resolver, ruling: r.Shift) -> None:
    scene, who = resolver.scene, ruling.who
    riders = scene.riders(who)
    _hide(resolver, [who, *riders])
    if who in scene.chassis:
        resolver.remove(who, "place")
        resolver.amend(who, replace(scene.motion[who], heading=ruling.heading))
    resolver.remove(who, "task")
    _put_down(resolver, who, ruling.at)
    for rider in riders:
        resolver.set(rider, c.Place(riding.place_of_seat(scene, who, scene.seat[rider].number)))
    if who in scene.body and who not in scene.seat and (who in scene.out or wounds.crawling(scene.body[who])):
        resolver.amend(who, replace(scene.stance[who], down=True))


def _make_room(resolver: Resolver, who: int) -> bool:
    """Put a fighter on the nearest free cell, if there is one."""
    cell = paths.first_free(resolver.scene, paths.outwards(resolver.scene.ground, resolver.scene.at(who)))
    if cell is not None:
        _put_down(resolver, who, cell)
    return cell is not None


def _dismiss(resolver: Resolver, who: int) -> None:
    """Take a unit off the table.

    It passes to no side, so that it counts as no one's loss. Those aboard a vehicle are left beside it.
    """
    scene = resolver.scene
    carrying.let_fall(resolver, who)
    for rigger in [rigger for rigger, link in scene.link.items() if link.vehicle == who]:
        links.come_back(resolver, rigger, "the vehicle is lost")
    for rider in scene.riders(who):
        if not _make_room(resolver, rider):
            _dismiss(resolver, rider)
    if who in scene.body:
        links.come_back(resolver, who)
        resolver.set(who, c.Out("out"), c.Trigger())
        if who in scene.deck:
            resolver.amend(scene.deck[who].avatar, replace(scene.avatar[scene.deck[who].avatar], infection=0))
    else:
        resolver.amend(who, replace(scene.motion[who], speed=0))
        resolver.amend(who, replace(scene.hull[who], fuse=0))
    for side, view in resolver.world.views.items():
        if not view.perceives(who) and (who in view.identity or who in view.contacts):
            resolver.emit(Sighted(side, who) if who in view.identity else Forgot(side, who))
    resolver.amend(who, replace(scene.identity[who], side=NOBODY))
    resolver.remove(who, "task", "bleeding", "dragging", "seat", "place")


def _amend(resolver: Resolver, ruling: r.Amend) -> None:
    scene, who = resolver.scene, ruling.who
    harm, body, side = damage.Harm(resolver, who, who), scene.body.get(who), scene.side_of(who)
    identity = next((part for part in ruling.parts if isinstance(part, c.Identity)), scene.identity[who])
    resolver.set(who, *(part for part in ruling.parts if part is not identity))
    if who in scene.bleeding and not (fallen.is_out(scene, who) and scene.bleeding[who].until >= scene.clock.second):
        resolver.remove(who, "bleeding")
    if identity.side != side and who in scene.body:
        links.come_back(resolver, who)
        resolver.remove(who, "plan", "post", "task", "vigil")
        if scene.clock.actor == who:
            resolver.emit(Done())
    for entity in (who, scene.deck[who].avatar) if who in scene.deck else (who,):
        resolver.amend(entity, replace(scene.identity[entity], name=identity.name, side=identity.side))
    if not any(isinstance(part, _HEALTH) for part in ruling.parts) or scene.has(who, "dummy"):
        return
    if who in scene.out and _comes_round(scene, who):
        if sit_up(resolver, who) or _make_room(resolver, who):
            resolver.remove(who, "out", "bleeding")
            resolver.tell(who, "revives")
    elif who in scene.hull or who in scene.swarm:
        harm.settle()
    elif body:
        damage.settle(resolver, who, body)


def _comes_round(scene: Scene, who: int) -> bool:
    """Whether one who is out or dead is now well enough to fight. A prisoner or a hostage stays as it is."""
    if scene.out[who].fate not in ("out", "dead"):
        return False
    if who in scene.hull:
        return scene.hull[who].hp > 0
    return scene.swarm[who].members > 0 if who in scene.swarm else wounds.fate(scene.rules, scene.body[who]) is None
