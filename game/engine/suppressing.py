"""Nerve under a burst or spray, and the dive that follows a failure."""

from game.engine import perception
from game.engine.morale import leave_fight, shake
from game.engine.table import Table
from game.engine.upsets import daze, distract
from game.model.geometry import Cell
from game.rules import suppression
from game.rules.morale import can_break


def suppress(table: Table, shooter: int, origin: Cell, under: list[int], rounds: int) -> None:
    scene = table.scene
    for who in under:
        perception.wake(table, who, "an attack")
        if scene.fighting(who) and suppression.can_be_pinned(scene, who):
            table.amend(who, scene.nerves, tested=scene.clock.second)
            if not table.test(who, "nerve", suppression.nerve_chance(scene, who, rounds), shooter).success:
                _lose_nerve(table, who, shooter, origin)


def _lose_nerve(table: Table, who: int, shooter: int, origin: Cell) -> None:
    """One with nowhere left to hide dives where it is and gives up, if it is one that can break."""
    scene, side = table.scene, table.scene.side_of(who)
    if side not in table.steadfast and can_break(scene, who) and suppression.cornered(scene, who, shooter):
        table.tell(who, "dives", detail="down" if scene.stance[who].down else "")
        leave_fight(table, who, "surrendered")
        shake(table, side)
    else:
        dive(table, who, origin)


def dive(table: Table, who: int, threat: Cell) -> None:
    scene = table.scene
    path = () if who in scene.seat else suppression.dive_path(scene, who, threat)
    table.tell(who, "dives", detail="down" if who in scene.seat or (scene.stance[who].down and not path) else "")
    daze(table, who, suppression.shaken_until(scene, who), pinned=True)
    distract(table, who)
    start = scene.at(who)
    if path:
        perception.step(table, who, path)
    table.amend(who, scene.stance, down=who not in scene.seat, carry=0)
    perception.reconsider(table, who, start)
