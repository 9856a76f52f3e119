"""How the alarm spreads: noise, noticing an intruder, waking and shouting."""

from collections.abc import Iterable

from game.engine.core.resolver import Resolver
from game.engine.space.perception import reconsider
from game.model.base import replace
from game.model.events import Alerted, Heard
from game.model.geometry import Cell
from game.model.scene import ALERT_LEVELS, Scene
from game.model.words import AlertLevel
from game.rules.space import sight
from game.rules.stealth import noticing
from game.world.state import World


def set_alert(resolver: Resolver, side: str, level: AlertLevel, cause: str = "", *, settle: bool = False) -> None:
    """Raise a side's alert to a level, if it is lower; or with `settle`, lower it to that level, if it is higher.

    The alarm wakes the whole side and its allies and sounds the alarms of its net, and only silencing those ends it.
    A side that has lost every alarm of its net to an intruder gets no further than searching. Neutrals have no alert.
    """
    scene, now = resolver.scene, resolver.scene.alerts[side].level
    if side in scene.neutrals:
        return
    if level == "alarm" and not settle:
        sirens = _sirens(scene, side)
        held = [who for who in sirens if scene.side_of(who) == side]
        if sirens and not held:
            level = "searching"
        elif now != "alarm":
            _declare_alarm(resolver, side, cause)
        for who in held:
            switch_siren(resolver, who, True)
    rise = ALERT_LEVELS.index(level) - ALERT_LEVELS.index(now)
    if "alarm" not in (level, now) and (rise < 0 if settle else rise > 0):
        resolver.emit(Alerted(side, level, cause))


def _sirens(scene: Scene, side: str) -> list[int]:
    """The alarms in a side's net, whoever holds them."""
    return [
        who for who, device in scene.device.items() if device.kind == "alarm" and scene.side_of(device.node) == side
    ]


def _declare_alarm(resolver: Resolver, side: str, cause: str) -> None:
    resolver.emit(Alerted(side, "alarm", cause))
    for sleeper in resolver.scene.squads[side]:
        wake(resolver, sleeper, "the alarm")
    for ally in resolver.scene.allies.get(side, ()):
        if resolver.scene.alerts[ally].level != "alarm":
            set_alert(resolver, ally, "alarm", cause)


def switch_siren(resolver: Resolver, who: int, on: bool) -> None:
    """Sound or silence an alarm of the net. It wakes everyone, and its owner's alert follows it."""
    scene = resolver.scene
    if scene.device[who].on == on:
        return
    side = scene.side_of(scene.device[who].node)
    resolver.amend(who, replace(scene.device[who], on=on, since=scene.clock.second))
    resolver.tell(who, "sounds" if on else "falls silent")
    if side in scene.alerts and on != (scene.alerts[side].level == "alarm"):
        if on:
            _declare_alarm(resolver, side, "")
        elif not any(scene.device[other].on for other in _sirens(scene, side)):
            for each in scene.team(side):
                resolver.emit(Alerted(each, "searching", "the alarm is silenced"))
    for squad in scene.squads.values() if on else ():
        for sleeper in squad:
            wake(resolver, sleeper, "the alarm")


def wake(resolver: Resolver, who: int, cause: str) -> None:
    if resolver.scene.fighting(who) and resolver.scene.nerves[who].unaware:
        resolver.amend(who, replace(resolver.scene.nerves[who], unaware=False, alarmed=True))
        resolver.tell(who, "wakes", detail=cause)
        set_alert(resolver, resolver.scene.side_of(who), "searching", cause)
        reconsider(resolver, who)


def in_earshot(world: World, source: Cell, metres: int) -> list[str]:
    """The sides that have a fighter so near, in order of appearance."""
    return _sides_of(world.truth, world.whereabouts.within(source, metres))


def _sides_of(scene: Scene, near: list[int]) -> list[str]:
    sides = {scene.identity[who].side for who in near if who in scene.body and who not in scene.out}
    return sorted(sides, key=scene.side_order.__getitem__)


def _wake_all(resolver: Resolver, near: list[int], cause: str) -> None:
    nerves = resolver.scene.nerves
    for sleeper in resolver.scene.in_order([who for who in near if who in nerves and nerves[who].unaware]):
        wake(resolver, sleeper, cause)


def noise(resolver: Resolver, who: int, metres: int, cause: str) -> None:
    """Everyone in earshot wakes, and a side that cannot see the source gets a rough position for it."""
    near = resolver.world.whereabouts.within(resolver.scene.at(who), metres)
    _wake_all(resolver, near, cause)
    _give_away(resolver, who, near)


def overhear(resolver: Resolver, who: int, metres: int) -> None:
    _give_away(resolver, who, resolver.world.whereabouts.within(resolver.scene.at(who), metres))


def _give_away(resolver: Resolver, who: int, near: list[int]) -> None:
    """All who hear it make the same guess."""
    seeing = {view.side for view in resolver.world.perceiving(who)}
    if hearers := [side for side in _sides_of(resolver.scene, near) if side not in seeing]:
        guess = _roughly(resolver, who, resolver.scene.at(who))
        resolver.emit_heard([Heard(side, who, guess) for side in hearers])


def pinpoint(resolver: Resolver, side: str, others: Iterable[int]) -> None:
    """Give a side an exact marker for each of these that it does not see."""
    for who in others:
        if not resolver.world.views[side].perceives(who):
            resolver.emit(Heard(side, who, resolver.scene.at(who)))


def bang(resolver: Resolver, at: Cell, metres: int) -> None:
    """A noise that wakes, but gives no one away."""
    _wake_all(resolver, resolver.world.whereabouts.within(at, metres), "a bang")


def _roughly(resolver: Resolver, who: int, source: Cell) -> Cell:
    error = resolver.scene.rules.noise.error
    x = source[0] + resolver.die(2 * error + 1, who, "heard") - error - 1
    y = source[1] + resolver.die(2 * error + 1, who, "heard") - error - 1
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
