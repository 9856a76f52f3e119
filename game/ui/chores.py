"""What a fighter can do with what is within reach: doors, locks, the wounded, and its own kit."""

from collections.abc import Iterator
from typing import NamedTuple

from game.explain.text import percent
from game.model import orders as o
from game.model.chance import Chance
from game.model.geometry import COMPASS, neighbours, touching
from game.model.scene import View
from game.rules import rolls, tasks, wounds


class Chore(NamedTuple):
    label: str
    order: o.AnyOrder
    brief: str


def odds_of(chance: Chance) -> str:
    return percent(rolls.likelihood(chance) / 10_000)


def within_reach(view: View, who: int) -> Iterator[Chore]:
    here = view.at(who)
    for compass, cell in zip(COMPASS, neighbours(here), strict=True):
        terrain = view.ground[cell]
        if terrain.locked:
            yield Chore(
                f"Pick the lock to the {compass}: {tasks.PICK_SECONDS} s, {odds_of(tasks.pick_chance(view, who))}",
                o.Pick(cell),
                "lock",
            )
            yield Chore(
                f"Force the door to the {compass}: loud, {odds_of(tasks.force_chance(view, who))}",
                o.Force(cell),
                "lock",
            )
        elif terrain.opens_to or terrain.shuts_to:
            verb = "open" if terrain.opens_to else "shut"
            yield Chore(f"{verb.capitalize()} the door to the {compass}", o.Door(cell), verb)
    for other in view.body:
        near = other in view.place and view.side_of(other) == view.side and touching(here, view.at(other))
        if (
            near
            and (location := wounds.worst_untreated(view.body[other]))
            and tasks.check_aid(view, who, o.Aid(other)) is None
        ):
            odds = odds_of(tasks.aid_chance(view, who))
            label = f"First aid on {view.identity[other].name}'s {location}: {tasks.AID_SECONDS} s, {odds}"
            yield Chore(label, o.Aid(other), "aid")


def other_weapons(view: View, who: int) -> Iterator[Chore]:
    for index, weapon in enumerate(view.kit[who].weapons):
        if index != view.arms[who].ready:
            yield Chore(f"Take up the {weapon.name} ({weapon.damage})", o.Ready(index), "")
