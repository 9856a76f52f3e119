"""The second: who arrives, and whose turn comes next."""

from game.engine import outcome, perception
from game.engine.table import Table
from game.engine.turns import begin_turn
from game.model.components import Initiative, Place
from game.model.events import Second, Turn
from game.model.scene import Scene
from game.rules import paths

TIEBREAK_DIE = 1000


def _takes_turns(scene: Scene, who: int) -> bool:
    return scene.fighting(who) and not scene.has(who, "dummy")


def advance(table: Table) -> None:
    """Begin the next turn, and before it the next second if this one is over."""
    scene = table.scene
    index = _next_index(scene)
    if index is None:
        if scene.clock.second:
            outcome.close_second(table)
        if table.world.ended:
            return
        _open_second(table)
        index = _next_index(scene)
    if index is not None:
        table.emit(Turn(index))
        begin_turn(table, scene.clock.order[index])
    outcome.review(table)


def _next_index(scene: Scene) -> int | None:
    _, order, index, _ = scene.clock
    return next((later for later in range(index + 1, len(order)) if _takes_turns(scene, order[later])), None)


def _open_second(table: Table) -> None:
    scene = table.scene
    second = scene.clock.second + 1
    due = (who for who, recruit in enumerate(table.world.setup.recruits) if recruit.arrives <= second)
    arrivals = [who for who in due if who not in scene.identity and _bring_on(table, who)]
    ranks = {who: (-rank.rank, -rank.tiebreak, who) for who, rank in scene.initiative.items()}
    table.emit(Second(second, tuple(sorted((who for who in ranks if _takes_turns(scene, who)), key=ranks.__getitem__))))
    perception.forget(table)
    if arrivals:
        perception.refresh(table)
    for who in arrivals if second > 1 else ():
        table.tell(who, "arrives")


def _bring_on(table: Table, who: int) -> bool:
    """Put a recruit in its place or, if someone stands there, the nearest free one."""
    scene, recruit = table.scene, table.world.setup.recruits[who]
    cell: tuple[int, int] | None = recruit.part(Place).at
    if cell in scene.occupant:
        cell = paths.first_free(scene, paths.outwards(scene.ground, cell))
    if cell is None:
        return False
    rank = Initiative(recruit.part(Initiative).rank, table.die(TIEBREAK_DIE, who, "initiative"))
    table.set(who, *(part for part in recruit.parts if not isinstance(part, Place | Initiative)), rank, Place(cell))
    return True
