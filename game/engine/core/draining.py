"""Losing points of a stat, to magic or to black ICE."""

from game.engine.core import morale
from game.engine.core.damage import settle
from game.engine.core.resolver import Resolver
from game.model.base import replace
from game.model.components import Fate
from game.model.words import Stat
from game.rules.core import fighters, wounds


def drain(resolver: Resolver, who: int, stat: Stat, points: int, emptied: Fate) -> None:
    """Whatever follows from the stat drops with it. `emptied` is what becomes of the fighter at 0."""
    scene = resolver.scene
    sheet, before = fighters.lowered(scene.sheet[who], stat, points), scene.body[who]
    resolver.set(who, sheet, wounds.resized(before, sheet.stats["CON"], sheet.stats["SIZ"]))
    resolver.amend(who, replace(scene.initiative[who], rank=sheet.stats["DEX"]))
    if sheet.stats[stat]:
        settle(resolver, who, before)
    elif who not in scene.out:
        morale.leave_fight(resolver, who, emptied)
        morale.shake(resolver, scene.side_of(who), who)
    else:
        morale.finish_off(resolver, who, emptied)
