"""Reloading, clearing a jam, changing weapon, first aid, and locks."""

from game.engine.core.pushing import attempt
from game.engine.core.resolver import Resolver
from game.engine.space import perception
from game.engine.stealth import rousing
from game.model.base import replace
from game.model.components import Deed, Nerves, Place, Seat, Stance, Task
from game.model.events import Healed
from game.model.geometry import Cell
from game.model.orders import Aid, Force, Pick, Ready, Reload, Stim, Unjam
from game.model.terrain import DOOR, OPEN_DOOR
from game.rules.core import fallen, tasks, wounds
from game.rules.gunfire import rotary
from game.rules.space import paths
from game.rules.space.cover import altitude
from game.rules.vehicles import riding


def work(resolver: Resolver, who: int, deed: Deed, seconds: int, on: int | Cell | None = None) -> bool:
    """Put a second into a longer action, and say whether that finishes it."""
    task = resolver.scene.task.get(who)
    done = 1 + (task.done if task and (task.name, task.on) == (deed, on) else 0)
    if done >= seconds:
        resolver.remove(who, "task")
        return True
    resolver.set(who, Task(deed, done, seconds, on))
    if done == 1:
        resolver.tell(who, deed, on if isinstance(on, int) else None, str(seconds))
    return False


def reload(resolver: Resolver, who: int, _: Reload) -> None:
    scene, weapon = resolver.scene, resolver.scene.weapon(who)
    assert weapon is not None
    if work(resolver, who, "reloading", tasks.reload_seconds(scene, who)):
        load = scene.load(who)
        loader = rotary.loader(scene, who) if weapon.rotary and load.spare == 0 else None
        if loader is not None:
            resolver.amend(
                loader,
                replace(
                    scene.kit[loader], items=tuple(item for item in scene.kit[loader].items if item != rotary.RELOAD)
                ),
            )
            load = replace(load, rounds=0, spare=weapon.magazine)
        resolver.set_load(*scene.armament(who), tasks.reloaded(weapon, load))
        resolver.tell(who, "reloads")


def unjam(resolver: Resolver, who: int, _: Unjam) -> None:
    resolver.set_load(*resolver.scene.armament(who), replace(resolver.scene.load(who), jammed=False))
    weapon = resolver.scene.weapon(who)
    assert weapon is not None
    resolver.tell(who, "unjams" if weapon.gun else "resets", detail=weapon.name)


def ready(resolver: Resolver, who: int, order: Ready) -> None:
    resolver.amend(who, replace(resolver.scene.arms[who], ready=order.weapon))
    resolver.amend(who, replace(resolver.scene.trigger[who], spun=False))
    if who in resolver.scene.seat:
        resolver.amend(who, replace(resolver.scene.seat[who], gun=None))
    resolver.tell(who, "readies", detail=resolver.scene.kit[who].weapons[order.weapon].name)


def aid(resolver: Resolver, who: int, order: Aid) -> None:
    scene, patient = resolver.scene, order.target
    if not work(resolver, who, "aiding", tasks.aid_seconds(scene, who), patient):
        return
    location = wounds.worst_untreated(scene.body[patient])
    if location and attempt(resolver, who, "first aid", tasks.aid_chance(scene, who), order.push, patient).success:
        die = scene.rules.tasks.aid_die
        boxes = die.highest if scene.knows(who, "field surgeon") else resolver.throw(die, who, "healing")
        body, cleared = wounds.heal(scene.body[patient], location, boxes)
        resolver.set(patient, replace(body, treated=(*body.treated, location)))
        resolver.emit(Healed(patient, who, location, cleared))
        revive(resolver, patient)


def mend(resolver: Resolver, who: int, patient: int, boxes: int) -> None:
    """Clear some of a patient's boxes, worst wounds first."""
    while boxes and (location := wounds.worst(resolver.scene.body[patient])):
        body, cleared = wounds.heal(resolver.scene.body[patient], location, boxes)
        resolver.set(patient, body)
        resolver.emit(Healed(patient, who, location, cleared))
        boxes -= cleared


def stim(resolver: Resolver, who: int, order: Stim) -> None:
    scene, patient = resolver.scene, order.target
    items = list(scene.kit[who].items)
    items.remove("stim")
    resolver.amend(who, replace(scene.kit[who], items=tuple(items)))
    resolver.tell(who, "stims", patient, str(scene.rules.fallen.stim_drain))
    resolver.amend(patient, fallen.after_stim(scene.rules, scene.sheet[patient]))
    resolver.amend(patient, replace(scene.nerves[patient], pinned=False, stunned=0, dazed=0))
    resolver.amend(patient, fallen.roused(scene.rules, scene.body[patient]))
    revive(resolver, patient)


def sit_up(resolver: Resolver, who: int) -> bool:
    """Give a fallen rider its seat back, or another if that has been taken, and no gun. False if none is free."""
    scene, seat = resolver.scene, resolver.scene.seat.get(who)
    if seat is None or seat.vehicle not in scene.place or not (free := riding.free_seats(scene, seat.vehicle)):
        return False
    number = seat.number if seat.number in free else free[0]
    resolver.set(who, Seat(seat.vehicle, number), Place(riding.place_of_seat(scene, seat.vehicle, number)), Stance())
    return True


def revive(resolver: Resolver, who: int) -> None:
    """A fighter whose wounds no longer put it out comes round: in a seat, or else lying in the nearest free cell.
    With no seat free, it stays out while in the air or under water. Any healing stops the bleeding."""
    scene = resolver.scene
    resolver.remove(who, "bleeding")
    if who not in scene.out or wounds.fate(scene.rules, scene.body[who]) or 0 in scene.sheet[who].stats.values():
        return
    ground = () if altitude(scene, who) else paths.outwards(scene.ground, scene.at(who))
    if sit_up(resolver, who):
        resolver.set(who, Nerves())
    elif cell := paths.first_free(scene, ground):
        resolver.set(who, Place(cell), Nerves())
        resolver.remove(who, "seat")
    else:
        return
    resolver.remove(who, "out")
    resolver.tell(who, "revives")
    perception.reconsider(resolver, who)


def pick(resolver: Resolver, who: int, order: Pick) -> None:
    finished = work(resolver, who, "picking", tasks.pick_seconds(resolver.scene, who), order.at)
    if finished and attempt(resolver, who, "larceny", tasks.pick_chance(resolver.scene, who), order.push).success:
        resolver.tell(who, "unlocks")
        perception.reshape(resolver, (order.at, DOOR.char))


def force(resolver: Resolver, who: int, order: Force) -> None:
    if attempt(resolver, who, "force", tasks.force_chance(resolver.scene, who), order.push).success:
        resolver.tell(who, "forces")
        perception.reshape(resolver, (order.at, OPEN_DOOR.char))
    rousing.betray(resolver, who, resolver.scene.rules.noise.forcing, "a crash")
