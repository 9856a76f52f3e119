"""What a vehicle is, wherever it stands."""

from typing import cast, get_args

from game.content.entry import Entry
from game.content.fighters import MOST_WEAPONS
from game.content.gear import read_weapon
from game.model import components as c
from game.model.gear import Weapon
from game.model.words import VehicleTag

TAGS: tuple[VehicleTag, ...] = ("crash cage", "sensors")
USUAL_MPH = 60


def read_machine(entry: Entry, model: str) -> c.Machine:
    level = entry.number("level", 1, 10, 4)
    hp, size = entry.number("hp", 1, 200, 6 * level), entry.number("size", -10, 20, 2)
    might = entry.number("might", 0, hp, hp // 2)
    receiver, controller = entry.number("receiver", 0, 12), entry.number("controller", 1, 10)
    chassis = c.Chassis(
        model=model,
        level=level,
        might=might,
        speed=hp - might,
        top=max(1, (entry.number("mph", 1, 1000, USUAL_MPH) * 447 + 500) // 1000),
        width=entry.number("width", 1, 12, 2),
        length=entry.number("length", 1, 80, 4),
        seats=entry.number("seats", 0, 1000, 4),
        medium=cast(c.Medium, entry.word("medium", get_args(c.Medium), "wheels")),
        cabin=cast(c.Cabin, entry.word("cabin", get_args(c.Cabin), "cab")),
        tags=entry.words("tags", TAGS, "tag"),
        bay=entry.number("bay", -10, 20) if "bay" in entry else None,
        receiver=controller or receiver,
        controller=controller > 0,
    )
    entry.number("price", 0, 10**10)
    fitted = [*entry.listed("weapon"), *entry.listed("weapons"), *_options(entry)]
    if len(fitted) > MOST_WEAPONS:
        entry.complain("weapon", f"a vehicle carries at most {MOST_WEAPONS} weapons")
    read = (read_weapon(entry, value, number, size) for number, value in enumerate(fitted[:MOST_WEAPONS], 1))
    weapons = tuple(weapon for weapon in read if weapon)
    for weapon in weapons:
        if not weapon.gun:
            entry.complain("weapon", f"{weapon.name} is not a gun, and a vehicle mounts only guns")
    return c.Machine(c.Hull(hp, hp, size, entry.number("armour", 0, 10, 1)), chassis, c.Kit(weapons))


def _offers(entry: Entry) -> dict[str, object]:
    return {str(table.get("name")): table for table in entry.listed("offers") if isinstance(table, dict)}


def _mounts(entry: Entry) -> int:
    return entry.number("mounts", 0, MOST_WEAPONS, MOST_WEAPONS)


def _options(entry: Entry) -> list[object]:
    """The weapons chosen by name, in `options`, from among those that the vehicle's type offers."""
    offered = _offers(entry)
    chosen = entry.words("options", offered, "option")
    if len(chosen) > _mounts(entry):
        entry.complain("options", "there are more than it has mounts for")
    return [offered[name] for name in chosen]


def read_offer(entry: Entry) -> tuple[list[Weapon], int]:
    """The weapons that a vehicle's `options` can name, and how many it has room for."""
    offered = (read_weapon(entry, table, size=entry.number("size", -10, 20, 2)) for table in _offers(entry).values())
    built_in = len(entry.listed("weapon")) + len(entry.listed("weapons"))
    return [weapon for weapon in offered if weapon], min(_mounts(entry), MOST_WEAPONS - built_in)
