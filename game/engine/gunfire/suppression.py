"""Nerve under a burst or spray, and the dive that follows a failure."""

from game.engine.core.resolver import Resolver
from game.engine.core.upsets import daze, spoil
from game.engine.space import perception
from game.engine.stealth import alarm
from game.model.base import replace
from game.model.events import STAYED_DOWN
from game.model.geometry import Cell
from game.rules.gunfire import suppression


def suppress(resolver: Resolver, shooter: int, origin: Cell, under: list[int], rounds: int, wild: int) -> None:
    scene = resolver.scene
    for who in under:
        alarm.wake(resolver, who, "an attack")
        if scene.fighting(who) and suppression.can_be_pinned(scene, who):
            resolver.amend(who, replace(scene.nerves[who], tested=scene.clock.second))
            if not resolver.test(
                who, "nerve", suppression.nerve_chance(scene, who, rounds, wild, shooter), shooter
            ).success:
                dive(resolver, who, origin)


def roll_to_flinch(resolver: Resolver, watcher: int, who: int) -> None:
    """One who is fired on as it moves or gets up may flinch: it drops where it is, and is dazed for its next turn."""
    scene = resolver.scene
    if (chance := suppression.flinch_chance(scene, who, watcher)) is None:
        return
    resolver.amend(who, replace(scene.nerves[who], tested=scene.clock.second))
    if not resolver.test(who, "nerve", chance, watcher).success:
        resolver.tell(who, "flinches")
        daze(resolver, who, 0 if scene.knows(who, "cool head") else scene.clock.second + 1)
        spoil(resolver, who)
        resolver.amend(who, replace(scene.stance[who], down=True, carry=0))
        perception.reconsider(resolver, who)


def dive(resolver: Resolver, who: int, threat: Cell) -> None:
    scene = resolver.scene
    path = () if who in scene.seat else suppression.dive_path(scene, who, threat)
    resolver.tell(
        who, "dives", detail=STAYED_DOWN if who in scene.seat or (scene.stance[who].down and not path) else ""
    )
    daze(resolver, who, suppression.shaken_until(scene, who), pinned=True)
    spoil(resolver, who)
    start = scene.at(who)
    if path:
        perception.step(resolver, who, path)
    resolver.amend(who, replace(scene.stance[who], down=who not in scene.seat, carry=0))
    perception.reconsider(resolver, who, start)
