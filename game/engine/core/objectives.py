"""How a fight ends: by objective, by the last side standing, or by the clock."""

from game.engine.core.resolver import Resolver
from game.engine.jobs import carrying
from game.engine.stealth.alarm import set_alert
from game.model.components import Body, Identity
from game.model.events import Ended, Hurried, Progressed
from game.model.scene import Scene
from game.model.setup import Objective
from game.rules.core import morale, objectives
from game.rules.jobs.response import arrival


def _is_standing(scene: Scene, side: str) -> bool:
    for who in scene.squads[side]:
        if not scene.nerves[who].fleeing and who not in scene.hull:
            return True
    return False


def _contenders(resolver: Resolver) -> list[str]:
    """The sides that have someone still standing, or still to come.

    A reinforcement that is overdue has found no room on the map, and does not keep its side in the fight.
    """
    scene, recruits = resolver.scene, resolver.world.setup.recruits
    alive = [side for side in scene.active_sides if side not in scene.neutrals and _is_standing(scene, side)]
    if len(alive) == len(scene.squads) - len(scene.neutrals):
        return alive
    due = (
        recruit
        for who, recruit in enumerate(recruits)
        if who not in scene.identity and scene.clock.second < arrival(scene, recruit) <= scene.limit
    )
    coming = {recruit.part(Identity).side for recruit in due if recruit.has(Body)}
    return list(filter((coming - scene.neutrals).union(alive).__contains__, scene.squads)) if coming else alive


def _is_contested(scene: Scene) -> bool:
    """Whether two sides that are at war both have someone standing. It looks no further than it must."""
    first = None
    for side in scene.active_sides:
        if side not in scene.neutrals and _is_standing(scene, side):
            if first is None:
                first = side
            elif side in scene.foes[first]:
                return True
    return False


def _failure(scene: Scene, contenders: list[str]) -> str | None:
    """The side whose objective is lost. When one deed fails several, it is the side whose turn it was.

    Allies cannot finish a side's job for it once it has no one left.
    """
    failed = [side for side in contenders if objectives.has_failed(scene, side)]
    outlived = (side for ally in contenders for side in scene.team(ally) if side not in contenders)
    failed += [side for side in outlived if objectives.has_work_left(scene, side)]
    _, order, turn, _ = scene.clock
    if failed and 0 <= turn < len(order) and scene.side_of(order[turn]) in failed:
        return scene.side_of(order[turn])
    return failed[0] if failed else None


def _is_giving_chase(scene: Scene, side: str) -> bool:
    """Whether someone whom a side is to defeat has broken, and is neither caught nor gone."""
    return any(scene.fighting(who) and scene.nerves[who].fleeing for who in objectives.quarry(scene, side))


def _is_opposed(scene: Scene, side: str, contenders: list[str]) -> bool:
    return not set(contenders).isdisjoint(scene.foes[side])


def end(resolver: Resolver, winner: str | None, reason: str) -> None:
    """Allies win together, in the name of the first of them."""
    first = winner and resolver.scene.team(winner)[0]
    resolver.emit(Ended(first, reason, objectives.haul(resolver.scene, first) if first else 0))


def review(resolver: Resolver) -> None:
    """End the fight if it is decided."""
    scene = resolver.scene
    if resolver.world.ended:
        return
    carrying.drop_lost(resolver)
    if not scene.objectives and _is_contested(scene):
        return
    contenders = _contenders(resolver)
    if scene.objectives and (loser := _failure(scene, contenders)) is not None:
        rival = max(scene.foes[loser], key=lambda other: len(morale.standing(scene, other)), default=None)
        end(resolver, rival, "objective failed")
        return
    for side in contenders if scene.objectives else ():
        while (current := scene.objective(side)) and objectives.is_met(scene, current[0]):
            if current[1].kind == "defeat" and not current[1].who and _is_opposed(scene, side, contenders):
                break  # More of the enemy are on their way.
            resolver.emit(Progressed(current[0], scene.progress[current[0]].held, met=True))
            if scene.objective(side) is None:
                end(resolver, side, "objective")
                return
            for foe in scene.foes[side] if current[1].alarm else ():
                set_alert(resolver, foe, "alarm", "a tripped wire")
    if not contenders:
        resolver.emit(Ended(None, "no one left"))
    elif scene.foes[contenders[0]] and not _is_opposed(scene, contenders[0], contenders):
        if any(_is_giving_chase(scene, side) or objectives.has_work_left(scene, side) for side in contenders):
            return
        losers = [who for who in scene.body if who not in scene.hull and scene.hostile(contenders[0], who)]
        broken = any(who not in scene.out or scene.out[who].fate in ("fled", "surrendered") for who in losers)
        end(resolver, contenders[0], "broken" if broken else "last side standing")


def _dead_time(resolver: Resolver, hold: Objective, held: int) -> int:
    """How many seconds to skip in a hold-out while no enemy is standing.

    The wait for the next wave is cut down to the objective's `lull`.
    """
    scene = resolver.scene
    if not hold.lull or any(morale.standing(scene, side) for side in scene.foes[hold.side]):
        return 0
    recruits = [recruit for who, recruit in enumerate(resolver.world.setup.recruits) if who not in scene.identity]
    waits = (
        arrival(scene, recruit) - scene.clock.second - hold.lull
        for recruit in recruits
        if recruit.has(Body) and not recruit.alarm and recruit.part(Identity).side in scene.foes[hold.side]
    )
    return max(0, min([hold.seconds - held, *waits]))


def close_second(resolver: Resolver) -> None:
    """Count the second towards any ground being held, then see whether time is up."""
    scene = resolver.scene
    for side in () if resolver.world.ended else scene.squads:
        current = scene.objective(side)
        if current and current[1].kind == "hold" and objectives.is_holding(scene, current[1]):
            held = scene.progress[current[0]].held + 1
            if cut := _dead_time(resolver, current[1], held):
                resolver.emit(Hurried(cut))
            resolver.emit(Progressed(current[0], held + cut))
    review(resolver)
    if not resolver.world.ended and scene.clock.second >= scene.limit:
        resolver.emit(Ended(None, "time"))
