"""How the alarm spreads: noise, noticing an intruder, waking and shouting."""

from collections.abc import Iterable

from game.engine.core.resolver import Resolver
from game.engine.space.perception import reconsider
from game.model.base import replace
from game.model.events import Heard
from game.model.geometry import Cell, within
from game.model.scene import Scene
from game.rules.space import sight
from game.rules.stealth import noticing


def wake(resolver: Resolver, who: int, cause: str) -> None:
    if resolver.scene.fighting(who) and resolver.scene.nerves[who].unaware:
        resolver.amend(who, replace(resolver.scene.nerves[who], unaware=False, alarmed=True))
        resolver.tell(who, "wakes", detail=cause)
        reconsider(resolver, who)


def in_earshot(scene: Scene, side: str, source: Cell, metres: int) -> bool:
    return any(within(source, scene.place[who].at, metres) for who in scene.squads[side])


def noise(resolver: Resolver, who: int, metres: int, cause: str) -> None:
    """Everyone in earshot wakes, and a side that cannot see the source gets a rough position for it."""
    scene, source = resolver.scene, resolver.scene.at(who)
    for side, view in resolver.world.views.items():
        for sleeper in [other for other in scene.squads[side] if scene.nerves[other].unaware]:
            if within(source, scene.at(sleeper), metres):
                wake(resolver, sleeper, cause)
        if not view.perceives(who) and in_earshot(scene, side, source, metres):
            resolver.emit(Heard(side, who, _roughly(resolver, who, source)))


def pinpoint(resolver: Resolver, side: str, others: Iterable[int]) -> None:
    """Give a side an exact marker for each of these that it does not see."""
    for who in others:
        if not resolver.world.views[side].perceives(who):
            resolver.emit(Heard(side, who, resolver.scene.at(who)))


def bang(resolver: Resolver, at: Cell, metres: int) -> None:
    """A noise that wakes, but gives no one away."""
    for who in [
        who for squad in resolver.scene.squads.values() for who in squad if within(at, resolver.scene.at(who), metres)
    ]:
        wake(resolver, who, "a bang")


def _roughly(resolver: Resolver, who: int, source: Cell) -> Cell:
    error = resolver.scene.rules.noise.error
    x, y = (axis + resolver.die(2 * error + 1, who, "heard") - error - 1 for axis in source)
    return source if resolver.scene.ground[x, y].solid else (x, y)


def notice(resolver: Resolver, who: int) -> None:
    """An unaware fighter's one chance this turn: a fallen friend in sight, or Spot against the plainest intruder."""
    scene, side = resolver.scene, resolver.scene.side_of(who)
    fallen = (other for other in scene.out if other in scene.place and scene.side_of(other) == side)
    if any(sight.sees(scene, who, other) for other in fallen):
        wake(resolver, who, "a body")
        return
    chances = {
        enemy: noticing.spot_chance(scene, who, enemy) for enemy in scene.enemies(side) if sight.sees(scene, who, enemy)
    }
    if chances:
        plainest = max(chances, key=lambda enemy: chances[enemy].total)
        if resolver.test(who, "spot", chances[plainest], plainest).success:
            wake(resolver, who, "an intruder")


def shout(resolver: Resolver, who: int) -> None:
    resolver.amend(who, replace(resolver.scene.nerves[who], alarmed=False))
    if any(resolver.scene.nerves[friend].unaware for friend in resolver.scene.squads[resolver.scene.side_of(who)]):
        resolver.tell(who, "shouts")
        noise(resolver, who, resolver.scene.rules.noise.shout, "a shout")
