"""The keys of a scenario that serve stealth: facings, rounds that can be walked, and hidden things."""

from game.content.entry import Entry
from game.content.fighters import full_arms
from game.content.gear import read_weapon
from game.content.ground import on_map
from game.model.components import AnyComponent, Identity, Kit, Post, Secret
from game.model.geometry import COMPASS, Cell
from game.model.ruleset import STANDARD
from game.model.setup import NOBODY
from game.model.terrain import WALL, Ground
from game.rules.space import paths

MOST_LEVEL = 20


def read_post(entry: Entry, ground: Ground, start: Cell | None, *, walks: bool = True) -> tuple[Post, ...]:
    """A guard's `patrol` and `facing`, if it has either."""
    looks = tuple(COMPASS.index(word) for word in entry.words("facing", COMPASS, "direction"))
    stops = (entry.as_cell("patrol", value) for value in (entry.listed("patrol") if walks else ()))
    route = tuple(cell for stop in stops if (cell := on_map(entry, "patrol", stop, ground, standing=True)))
    for stop in route if start else ():
        if start and not paths.is_joined(STANDARD, ground, start, stop):
            entry.complain("patrol", f"there is no way on foot from {list(start)} to {list(stop)}")
    return (Post(route, looks),) if route or looks else ()


def read_hidden(entry: Entry, ground: Ground) -> tuple[Identity, tuple[AnyComponent, ...]]:
    """A weapon tucked away on the floor, or with none, a door that passes for wall."""
    entry.require("at")
    stash = "weapon" in entry
    at, level = on_map(entry, "at", entry.cell("at"), ground, standing=stash), entry.number("level", 0, MOST_LEVEL, 1)
    parts: tuple[AnyComponent, ...] = (Secret(at or (0, 0), level),)
    if stash and (weapon := read_weapon(entry, entry.raw("weapon"))):
        return Identity(weapon.name, NOBODY), (*parts, Kit((weapon,)), full_arms(Kit((weapon,))))
    if at and not stash and ground[at] is not WALL:
        entry.complain(
            "at", f"{list(at)} is {ground[at].name}; a hidden door goes in a wall, and a stash needs 'weapon'"
        )
    return Identity("a hidden door", NOBODY), parts
