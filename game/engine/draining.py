"""Losing points of a stat, to magic or to black ICE."""

from game.engine import morale
from game.engine.hits import settle
from game.engine.table import Table
from game.model.components import Fate
from game.rules import fighters, wounds


def drain(table: Table, who: int, stat: str, points: int, emptied: Fate) -> None:
    """Whatever follows from the stat drops with it. `emptied` is what becomes of the fighter at 0."""
    scene = table.scene
    sheet, before = fighters.lowered(scene.sheet[who], stat, points), scene.body[who]
    table.set(who, sheet, wounds.resized(before, sheet.stats["CON"], sheet.stats["SIZ"]))
    table.amend(who, scene.initiative, rank=sheet.stats["DEX"])
    if sheet.stats[stat]:
        settle(table, who, before)
    elif who not in scene.out:
        morale.leave_fight(table, who, emptied)
        morale.shake(table, scene.side_of(who))
    else:
        morale.finish_off(table, who, emptied)
