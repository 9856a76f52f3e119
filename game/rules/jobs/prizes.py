"""Things to carry off, and work that is done at a place."""

from collections.abc import Iterator
from typing import NamedTuple

from game.model.components import Deed
from game.model.geometry import Cell
from game.model.jobs.orders import JobRefusal
from game.model.orders import Grab, Handle
from game.model.refusal import AnyRefusal
from game.model.scene import Scene
from game.rules.space import sight
from game.rules.space.cover import altitude


class Labour(NamedTuple):
    """Whole turns of work at a cell, on the prize or the objective of this index."""

    name: Deed
    at: Cell
    seconds: int
    subject: int


def can_carry(scene: Scene, who: int) -> bool:
    return scene.fighting(who) and not (who in scene.hull or who in scene.swarm or scene.nerves[who].fleeing)


def lying(scene: Scene, side: str) -> list[int]:
    """The prizes that a side could take and that no one has."""
    return [
        index for index, prize in enumerate(scene.prizes) if side in prize.takers and scene.holdings[index].by is None
    ]


def loose_at(scene: Scene, side: str, at: Cell) -> list[int]:
    """The prizes lying in a cell that need only be picked up."""
    return [index for index in lying(scene, side) if scene.holdings[index].at == at and scene.holdings[index].loose]


def carried_by(scene: Scene, who: int) -> list[int]:
    return [index for index, holding in enumerate(scene.holdings) if holding.by == who]


def is_loot(scene: Scene, prize: int) -> bool:
    return all(objective.prize != prize for objective in scene.objectives)


def labours(scene: Scene, side: str) -> Iterator[Labour]:
    """All the work that a side could set about now. A charge can be planted only when that objective's turn comes."""
    current = scene.objective(side)
    if current and current[1].kind == "sabotage" and current[1].area:
        yield Labour("planting", current[1].area.centre, current[1].seconds, current[0])
    for index in lying(scene, side):
        if not scene.holdings[index].loose:
            yield Labour("cracking", scene.prizes[index].at, scene.prizes[index].seconds, index)


def labour_at(scene: Scene, who: int, at: Cell) -> Labour | None:
    return next((labour for labour in labours(scene, scene.side_of(who)) if labour.at == at), None)


def _reaches(scene: Scene, who: int, at: Cell) -> bool:
    return can_carry(scene, who) and not altitude(scene, who) and sight.within_reach(scene, who, at)


def check_grab(scene: Scene, who: int, order: Grab) -> AnyRefusal | None:
    if not _reaches(scene, who, order.at):
        return JobRefusal.NO_PRIZE
    if loose_at(scene, scene.side_of(who), order.at):
        return None
    labour = labour_at(scene, who, order.at)
    return JobRefusal.SECURED if labour and labour.name == "cracking" else JobRefusal.NO_PRIZE


def check_handle(scene: Scene, who: int, order: Handle) -> AnyRefusal | None:
    return None if _reaches(scene, who, order.at) and labour_at(scene, who, order.at) else JobRefusal.NO_WORK
