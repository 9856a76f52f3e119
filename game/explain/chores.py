"""What a fighter can do with what is within reach: doors, vehicles, panels, weapons, the wounded, and its deck."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from game.analysis import hush
from game.analysis.threat import threats
from game.explain.names import lowered
from game.explain.text import metres, percent
from game.model import orders as o
from game.model.chance import Chance
from game.model.devices import KINDS
from game.model.geometry import COMPASS, bearing, neighbours, touching
from game.model.ruleset import Ruleset
from game.model.scene import View
from game.rules.core import fallen, pushing, rolls, tasks, wounds
from game.rules.gunfire import shooting
from game.rules.jobs import captives, prizes
from game.rules.melee import throwing
from game.rules.net import decking, rigging
from game.rules.space import movement
from game.rules.vehicles import driving, riding


class Chore(NamedTuple):
    label: str
    order: o.AnyOrder
    brief: str
    risky: bool = False
    """It is asked about, even when it is the only choice."""

    @property
    def rare(self) -> bool:
        """Whether the chance to do it is unusual, and so worth pointing out."""
        rescue = isinstance(self.order, o.Staunch | o.Drag | o.Release | o.Stim | o.Hearten | o.SecondWind)
        job = isinstance(self.order, o.Grab | o.Handle | o.HoldUp | o.Peek)
        return (
            rescue
            or job
            or isinstance(self.order, o.Man | o.Hijack | o.Hotwire | o.Lift | o.Stow | o.Launch | o.Tamper)
        )


def odds_of(rules: Ruleset, chance: Chance) -> str:
    return percent(rolls.likelihood(rules, chance) / 10_000)


def _doors(view: View, who: int) -> Iterator[Chore]:
    here = view.at(who)
    for compass, cell in zip(COMPASS, neighbours(here), strict=True):
        terrain = view.ground[cell]
        if terrain.locked:
            yield Chore(
                f"Pick the lock to the {compass}: {tasks.pick_seconds(view, who)} s, "
                f"{odds_of(view.rules, tasks.pick_chance(view, who))}",
                o.Pick(cell),
                "lock",
            )
            yield Chore(
                f"Force the door to the {compass}: loud, {odds_of(view.rules, tasks.force_chance(view, who))}",
                o.Force(cell),
                "lock",
            )
        elif terrain.opens_to or terrain.shuts_to:
            verb = "open" if terrain.opens_to else "shut"
            yield Chore(f"{verb.capitalize()} the door to the {compass}", o.Door(cell), verb)
        if terrain.opens_to and hush.is_hushed(view):
            yield Chore(f"Peek past the {compass} door", o.Peek(cell), "peek")


def _patients(view: View, who: int) -> Iterator[Chore]:
    here = view.at(who)
    for other in view.body:
        near = other in view.place and view.side_of(other) == view.side and touching(here, view.at(other))
        if (
            near
            and (location := wounds.worst_untreated(view.body[other]))
            and tasks.check_aid(view, who, o.Aid(other)) is None
        ):
            odds = odds_of(view.rules, tasks.aid_chance(view, who))
            label = f"First aid on {view.identity[other].name}'s {location}: {tasks.aid_seconds(view, who)} s, {odds}"
            yield Chore(label, o.Aid(other), "aid")


def rescues(view: View, who: int) -> Iterator[Chore]:
    """For the fallen, and for whoever a stim would help."""
    near = [
        other for other in view.body if other in view.place and (other in view.out or "stim" in view.kit[who].items)
    ]
    for other in sorted(near, key=lambda other: (not fallen.seconds_left(view, other), other)):
        name = view.identity[other].name
        if fallen.check_staunch(view, who, o.Staunch(other)) is None:
            odds = odds_of(view.rules, fallen.staunch_chance(view, who))
            yield Chore(f"Staunch {name}: {odds}", o.Staunch(other), "staunch")
        if fallen.check_drag(view, who, o.Drag(other)) is None:
            move = movement.full_move(view, who) * fallen.pace(view, who, other) // 100
            if fallen.walks(view, other):
                yield Chore(f"Lead {name} by the arm", o.Drag(other), "lead")
            else:
                yield Chore(f"Drag {name}: Move {metres(round(move, -1))}", o.Drag(other), "drag")
        if fallen.check_stim(view, who, o.Stim(other)) is None:
            price = f"-{view.rules.fallen.stim_drain} DEX and POW"
            yield Chore(f"Stim {name}: back in the fight, at {price}", o.Stim(other), "stim", risky=True)
    if hold := view.dragging.get(who):
        yield Chore(f"Let go of {view.identity[hold.who].name}", o.Release(), "let go")


def _aboard(view: View, who: int) -> Iterator[Chore]:
    mount = view.mount(who)
    assert mount is not None
    vehicle, name = mount.vehicle, view.identity[mount.vehicle].name
    if view.chassis[vehicle].medium in ("rotor", "submarine") and driving.driven_by(view, who) == vehicle:
        after, before = driving.lifted(view, vehicle), view.motion[vehicle].altitude
        verb = "take off" if after > 0 else "dive" if after else "land" if before > 0 else "surface"
        yield Chore(verb.capitalize(), o.Lift(), verb)
    for carrier in sorted(view.chassis):
        if riding.check_stow(view, who, o.Stow(carrier)) is None:
            yield Chore(f"Drive aboard {view.identity[carrier].name}", o.Stow(carrier), "stow")
    if who in view.link:
        return
    if riding.check_hotwire(view, who, None) is None:
        yield Chore(
            f"Hot-wire {name}: {view.rules.tasks.hotwire_seconds} s, "
            f"{odds_of(view.rules, riding.hotwire_chance(view, who))}",
            o.Hotwire(),
            "hot-wire",
        )
    if (small := riding.cargo(view, vehicle)) is not None:
        yield Chore(f"Launch {view.identity[small].name}", o.Launch(), "launch")
    die = riding.bailing_die(view.rules, view.motion[vehicle].speed)
    ways = {COMPASS[bearing(view.at(who), cell) // 2 * 2]: cell for cell in reversed(riding.exits(view, who))}
    for compass, cell in reversed(ways.items()):
        yield Chore(
            f"Bail out to the {compass}: {die} damage" if die else f"Get out to the {compass}",
            o.Alight(cell),
            "get out",
        )
    yield from _seats(view, who, vehicle)


def _seats(view: View, who: int, vehicle: int) -> Iterator[Chore]:
    """The driver's seat, and the first of the others."""
    free, name = riding.free_seats(view, vehicle), view.identity[vehicle].name
    if 0 in free:
        yield Chore(f"Take the wheel of {name}", o.Board(vehicle, 0), "get in")
    if (others := [seat for seat in free if seat]) and (who not in view.seat or view.seat[who].number == 0):
        yield Chore(f"Ride in {name}", o.Board(vehicle, others[0]), "get in")


def _things(view: View, who: int) -> Iterator[Chore]:
    for vehicle in sorted(view.chassis):
        if riding.within_reach(view, who, vehicle) and view.hull[vehicle].hp:
            yield from _seats(view, who, vehicle)
    for panel, part in sorted(view.panel.items()):
        if decking.check_tamper(view, who, o.Tamper(panel)) is None:
            terms = (
                f"{view.rules.tasks.tamper_seconds} s, {odds_of(view.rules, decking.tamper_chance(view, who, panel))}"
            )
            for verb, on in KINDS[part.kind].settings:
                deed = "Crack the safe" if part.safe else f"{verb} the {part.kind} from its panel"
                yield Chore(f"{deed}: {terms}", o.Tamper(panel, on), "panel")
    for order in throwing.lying_near(view, who):
        weapon = view.kit[order.source].weapons[order.weapon]
        yield Chore(f"Pick up the {lowered(weapon.name)} ({weapon.damage})", order, "pick up")


def labour_label(view: View, labour: prizes.Labour) -> str:
    if labour.name == "planting":
        return f"Plant the charge: {labour.seconds} s, with a {view.objectives[labour.subject].fuse} s fuse"
    prize = view.prizes[labour.subject]
    return f"Get the {lowered(prize.name)} out: {labour.seconds} s" + f", ${prize.value:,}" * bool(prize.value)


def job(view: View, who: int) -> Iterator[Chore]:
    """What the job, its loot and its witnesses call for here."""
    for prize in prizes.lying(view, view.side):
        if prizes.check_grab(view, who, grab := o.Grab(view.holdings[prize].at)) is None:
            yield Chore(f"Pick up the {lowered(view.prizes[prize].name)}", grab, "pick up")
    for labour in prizes.labours(view, view.side):
        if prizes.check_handle(view, who, o.Handle(labour.at)) is None:
            yield Chore(
                labour_label(view, labour), o.Handle(labour.at), "plant" if labour.name == "planting" else "crack"
            )
    if captives.check_hold_up(view, who, None) is None:
        first, *rest = (view.identity[other].name for other in captives.cowed_by(view, who))
        yield Chore(f"Hold up {first}" + f" and {len(rest)} more" * bool(rest), o.HoldUp(), "hold up")


def uses(view: View, who: int) -> Iterator[Chore]:
    if who not in view.link:
        yield from job(view, who)
        yield from rescues(view, who)
    if view.mount(who):
        yield from _aboard(view, who)
    else:
        yield from _doors(view, who)
        yield from _things(view, who)
    if who not in view.link:
        yield from _patients(view, who)


def _chance(view: View, who: int, order: o.AnyOrder) -> Chance | None:
    match order:
        case o.Pick():
            return tasks.pick_chance(view, who)
        case o.Force():
            return tasks.force_chance(view, who)
        case o.Aid():
            return tasks.aid_chance(view, who)
        case o.Staunch():
            return fallen.staunch_chance(view, who)
        case o.Hotwire():
            return riding.hotwire_chance(view, who)
        case o.Tamper():
            return decking.tamper_chance(view, who, order.panel)
        case o.Hijack():
            return rigging.hijack_chance(view, who, order.vehicle)
    return None


def pushed(view: View, who: int, found: Iterable[Chore]) -> Iterator[Chore]:
    """Those of some chores that make a test, pushed, with the odds that this gives."""
    for chore in found:
        if pushing.can_push(chore.order) and (chance := _chance(view, who, chore.order)):
            odds = odds_of(view.rules, pushing.raised(view.rules, chance, True))
            yield chore._replace(label=f"{chore.label}; pushed, {odds}", order=pushing.pushed(chore.order))


def other_weapons(view: View, who: int) -> Iterator[Chore]:
    mount = view.mount(who)
    owner = mount.vehicle if mount else who
    for gun in riding.free_guns(view, owner) if mount else ():
        weapon = view.kit[owner].weapons[gun]
        yield Chore(f"Work the {lowered(weapon.name)} ({weapon.damage}{weapon.rating:+})", o.Man(gun), "guns")
    if mount and mount.gun is not None and who not in view.link:
        yield Chore("Back to your own weapon", o.Man(None), "guns")
    for index, weapon in enumerate(view.kit[who].weapons if who not in view.link else ()):
        if tasks.check_ready(view, who, o.Ready(index)) is None:
            yield Chore(f"Take up the {lowered(weapon.name)} ({weapon.damage})", o.Ready(index), "")


def jacking(view: View, who: int) -> Iterator[Chore]:
    """Into the net, or into a vehicle."""
    if who not in view.deck:
        return
    if who not in view.link and view.deck[who].form != "controller":
        exposed = threats(view, who, shooting.pose_of(view, who))
        cost = f", leaving the body in {view.identity[exposed[0].who].name}'s sights" if exposed else ""
        for node in sorted(view.node):
            if view.node[node].entry or view.side_of(node) == view.side:
                yield Chore(f"Jack in at {view.identity[node].name}{cost}", o.JackIn(node), "jack in", bool(exposed))
        if decking.check_rest(view, who, None) is None:
            yield Chore(f"Rest: {view.rules.net.rest} Intellect, once a fight", o.Rest(), "jack in")
    for vehicle, chassis in sorted(
        view.chassis.items(), key=lambda pair: (view.side_of(pair[0]) == view.side, pair[0])
    ):
        if chassis.receiver and vehicle in view.place and view.hull[vehicle].hp and vehicle != view.vantage(who):
            name = view.identity[vehicle].name
            if view.side_of(vehicle) == view.side:
                yield Chore(f"Rig {name}", o.Rig(vehicle), "rig")
            elif view.perceives(vehicle):
                odds = odds_of(view.rules, rigging.hijack_chance(view, who, vehicle))
                yield Chore(f"Hijack {name}: {odds}, unless its rigger resists", o.Hijack(vehicle), "hijack")
    if who in view.link:
        yield Chore(f"Let go of {view.identity[view.vantage(who)].name}", o.JackOut(), "unrig")
