"""Reloading, clearing a jam, changing weapon, first aid, and locks."""

from msgspec.structs import replace

from game.engine import perception
from game.engine.table import Table
from game.model.components import Nerves, Place, Seat, Stance, Task
from game.model.events import Deed, Healed
from game.model.geometry import Cell
from game.model.orders import Aid, Force, Pick, Ready, Reload, Unjam
from game.model.terrain import DOOR, OPEN_DOOR
from game.rules import paths, riding, rotary, tasks, wounds
from game.rules.cover import altitude


def work(table: Table, who: int, deed: Deed, seconds: int, on: int | Cell | None = None) -> bool:
    """Put a second into a longer action, and say whether that finishes it."""
    task = table.scene.task.get(who)
    done = 1 + (task.done if task and (task.name, task.on) == (deed, on) else 0)
    if done >= seconds:
        table.remove(who, "task")
        return True
    table.set(who, Task(deed, done, seconds, on))
    if done == 1:
        table.tell(who, deed, on if isinstance(on, int) else None, str(seconds))
    return False


def reload(table: Table, who: int, _: Reload) -> None:
    scene, weapon = table.scene, table.scene.weapon(who)
    assert weapon is not None
    if work(table, who, "reloading", scene.rules.tasks.reload_seconds):
        load = scene.load(who)
        loader = rotary.loader(scene, who) if weapon.rotary and load.spare == 0 else None
        if loader is not None:
            table.amend(
                loader, scene.kit, items=tuple(item for item in scene.kit[loader].items if item != rotary.RELOAD)
            )
            load = replace(load, rounds=0, spare=weapon.magazine)
        table.set_load(*scene.armament(who), tasks.reloaded(weapon, load))
        table.tell(who, "reloads")


def unjam(table: Table, who: int, _: Unjam) -> None:
    table.set_load(*table.scene.armament(who), replace(table.scene.load(who), jammed=False))
    weapon = table.scene.weapon(who)
    assert weapon is not None
    table.tell(who, "unjams" if weapon.gun else "resets", detail=weapon.name)


def ready(table: Table, who: int, order: Ready) -> None:
    table.amend(who, table.scene.arms, ready=order.weapon)
    table.amend(who, table.scene.trigger, spun=False)
    if who in table.scene.seat:
        table.amend(who, table.scene.seat, gun=None)
    table.tell(who, "readies", detail=table.scene.kit[who].weapons[order.weapon].name)


def aid(table: Table, who: int, order: Aid) -> None:
    scene, patient = table.scene, order.target
    if not work(table, who, "aiding", scene.rules.tasks.aid_seconds, patient):
        return
    location = wounds.worst_untreated(scene.body[patient])
    if location and table.test(who, "first aid", tasks.aid_chance(scene, who), patient).success:
        body, cleared = wounds.heal(
            scene.body[patient], location, table.throw(scene.rules.tasks.aid_die, who, "healing")
        )
        table.set(patient, replace(body, treated=(*body.treated, location)))
        table.emit(Healed(patient, who, location, cleared))
        revive(table, patient)


def sit_up(table: Table, who: int) -> bool:
    """Give a fallen rider its seat back, or another if that has been taken, and no gun. False if none is free."""
    scene, seat = table.scene, table.scene.seat.get(who)
    if seat is None or seat.vehicle not in scene.place or not (free := riding.free_seats(scene, seat.vehicle)):
        return False
    number = seat.number if seat.number in free else free[0]
    table.set(who, Seat(seat.vehicle, number), Place(riding.place_of_seat(scene, seat.vehicle, number)), Stance())
    return True


def revive(table: Table, who: int) -> None:
    """A fighter whose wounds no longer put it out comes round: in a seat, or else lying in the nearest free cell.
    With no seat free, it stays out while in the air or under water."""
    scene = table.scene
    if who not in scene.out or wounds.fate(scene.rules, scene.body[who]) or 0 in scene.sheet[who].stats.values():
        return
    ground = () if altitude(scene, who) else paths.outwards(scene.ground, scene.at(who))
    if sit_up(table, who):
        table.set(who, Nerves())
    elif cell := paths.first_free(scene, ground):
        table.set(who, Place(cell), Nerves())
        table.remove(who, "seat")
    else:
        return
    table.remove(who, "out")
    table.tell(who, "revives")
    perception.reconsider(table, who)


def pick(table: Table, who: int, order: Pick) -> None:
    finished = work(table, who, "picking", table.scene.rules.tasks.pick_seconds, order.at)
    if finished and table.test(who, "larceny", tasks.pick_chance(table.scene, who)).success:
        table.tell(who, "unlocks")
        perception.reshape(table, (order.at, DOOR.char))


def force(table: Table, who: int, order: Force) -> None:
    if table.test(who, "force", tasks.force_chance(table.scene, who)).success:
        table.tell(who, "forces")
        perception.reshape(table, (order.at, OPEN_DOOR.char))
    perception.noise(table, who, table.scene.rules.noise.forcing, "a crash")
