"""The Nerve test of one who is rushed with a useless gun, or outflanked."""

from game.engine.core.resolver import Resolver
from game.engine.core.upsets import distract
from game.engine.space import perception
from game.model.base import replace
from game.model.geometry import Cell
from game.rules.melee import panic


def rush(resolver: Resolver, who: int, start: Cell, watchers: list[int]) -> None:
    """A fighter's move from a cell has ended. The watchers are the enemies who were on watch as it began."""
    scene = resolver.scene
    ready = [enemy for enemy in watchers if not scene.trigger[enemy].watch]
    for victim, chance in panic.startled_by(scene, who, start, scene.at(who), ready).items():
        resolver.amend(victim, replace(scene.nerves[victim], rushed=scene.clock.second))
        roll = resolver.test(victim, "nerve", chance, who)
        if roll.success:
            continue
        badly = roll.roll - roll.chance.total >= scene.rules.morale.bolt_margin
        stood, path = scene.at(victim), panic.bolt_path(scene, victim, scene.at(who)) if badly else ()
        resolver.tell(victim, "bolts" if path else "panics", who)
        resolver.amend(victim, replace(scene.nerves[victim], stunned=1))
        resolver.remove(victim, "task")
        distract(resolver, victim)
        if path:
            perception.step(resolver, victim, path)
            perception.reconsider(resolver, victim, stood)
