"""The Nerve test of one who is rushed with a useless gun, or outflanked."""

from game.engine.core import morale
from game.engine.core.resolver import Resolver
from game.engine.core.upsets import distract
from game.engine.space import perception
from game.model.base import replace
from game.model.chance import Chance
from game.model.geometry import Cell
from game.rules.gunfire import watching
from game.rules.melee import panic


def rush(resolver: Resolver, who: int, start: Cell, watchers: list[int], near: list[int] | None) -> None:
    """A fighter's move from a cell has ended. The watchers are the enemies who were on watch as it began."""
    scene = resolver.scene
    ready = [enemy for enemy in watchers if not watching.waits_for(scene, enemy, who)]
    for victim, chance in panic.startled_by(scene, who, start, scene.at(who), ready, near).items():
        if scene.fighting(victim) and not scene.nerves[victim].fleeing:  # One who breaks may take the next with it.
            _startle(resolver, victim, chance, who)


def _startle(resolver: Resolver, who: int, chance: Chance, by: int) -> None:
    scene, side = resolver.scene, resolver.scene.side_of(who)
    resolver.amend(who, replace(scene.nerves[who], rushed=scene.clock.second))
    roll = resolver.test(who, "nerve", chance, by)
    if roll.success:
        return
    badly = panic.fails_badly(scene.rules, roll.chance, roll.roll)
    if badly and panic.can_overrun(scene.rules, chance) and side not in resolver.steadfast:
        morale.give_way(resolver, who)
        morale.shake(resolver, side, who)
        return
    stood, path = scene.at(who), panic.bolt_path(scene, who, scene.at(by)) if badly else ()
    resolver.tell(who, "bolts" if path else "panics", by)
    resolver.amend(who, replace(scene.nerves[who], stunned=1))
    resolver.remove(who, "task")
    distract(resolver, who)
    if path:
        perception.step(resolver, who, path)
        perception.reconsider(resolver, who, stood)
