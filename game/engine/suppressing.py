"""Nerve under a burst or spray, and the dive that follows a failure."""

from game.engine import perception
from game.engine.table import Table
from game.model.geometry import Cell
from game.rules import suppression


def suppress(table: Table, shooter: int, origin: Cell, under: list[int], rounds: int) -> None:
    scene = table.scene
    for who in under:
        perception.wake(table, who, "an attack")
        if scene.fighting(who) and suppression.can_be_pinned(scene, who):
            table.amend(who, scene.nerves, tested=scene.clock.second)
            if not table.test(who, "nerve", suppression.nerve_chance(scene, who, rounds), shooter).success:
                dive(table, who, origin)


def dive(table: Table, who: int, threat: Cell) -> None:
    scene = table.scene
    path = () if who in scene.seat else suppression.dive_path(scene, who, threat)
    table.tell(who, "dives", detail="down" if who in scene.seat or (scene.stance[who].down and not path) else "")
    dazed = max(scene.nerves[who].dazed, suppression.shaken_until(scene, who))
    table.amend(who, scene.nerves, pinned=True, dazed=dazed)
    table.amend(who, scene.trigger, aim=0, aim_at=None, watch=0)
    if path:
        perception.step(table, who, path)
    table.amend(who, scene.stance, down=who not in scene.seat, carry=0)
    perception.reconsider(table, who)
