"""The second: who arrives, and whose turn comes next."""

from game.engine.core import objectives
from game.engine.core.resolver import Resolver
from game.engine.jobs import witnesses
from game.engine.net import netsight
from game.engine.space import perception
from game.engine.stealth import vigil
from game.engine.turns import begin_turn, turn_shield
from game.model.base import replace
from game.model.components import Body, Chassis, Initiative, Motion, Place, Seat
from game.model.events import Second, Turn
from game.model.net import Avatar
from game.model.scene import Scene
from game.rules import arrivals
from game.rules.jobs.response import arrival
from game.rules.net import decking
from game.rules.vehicles import riding

TIEBREAK_DIE = 1000


def _takes_turns(scene: Scene, who: int) -> bool:
    if who in scene.ice:
        return scene.ice[who].health > 0
    return who in scene.fuse or (scene.fighting(who) and not scene.has(who, "dummy"))


def _acts_now(scene: Scene, who: int) -> bool:
    return decking.is_roused(scene, who) if who in scene.ice else _takes_turns(scene, who)


def advance(resolver: Resolver) -> None:
    """Begin the next turn, and before it the next second if this one is over."""
    scene = resolver.scene
    index = _next_index(scene)
    if index is None:
        if scene.clock.second:
            from game.engine.unbidden import end_second  # A fight opens without most of the systems.

            end_second(resolver)
        if resolver.world.ended:
            return
        _open_second(resolver)
        index = _next_index(scene)
    if index is not None:
        resolver.emit(Turn(index))
        who = scene.clock.order[index]
        if who in scene.body:
            begin_turn(resolver, who)
        else:
            from game.engine.unbidden import take_turn

            take_turn(resolver, who)
    objectives.review(resolver)


def _next_index(scene: Scene) -> int | None:
    _, order, index, _ = scene.clock
    for later in range(index + 1, len(order)):
        if _acts_now(scene, order[later]):
            return later
    return None


def _open_second(resolver: Resolver) -> None:
    scene = resolver.scene
    second = scene.clock.second + 1
    recruits = resolver.world.setup.recruits
    due = [
        who for who, recruit in enumerate(recruits) if who not in scene.identity and arrival(scene, recruit) <= second
    ]
    due.sort(key=lambda who: (not recruits[who].has(Chassis), recruits[who].has(Avatar), recruits[who].has(Seat)))
    arrived = [who for who in due if _bring_on(resolver, who)]
    ranks = {who: (-rank.rank, -rank.tiebreak, who) for who, rank in scene.initiative.items()}
    resolver.emit(
        Second(second, tuple(sorted((who for who in ranks if _takes_turns(scene, who)), key=ranks.__getitem__)))
    )
    vigil.take_posts(resolver, arrived)
    witnesses.put_at_ease(resolver, arrived)
    perception.forget(resolver)
    netsight.survey(resolver)
    if arrived:
        perception.refresh(resolver)
    for who in arrived:
        turn_shield(resolver, who)
    for who in arrived if second > 1 else ():
        if who in scene.place and who not in scene.seat:
            resolver.tell(who, "arrives")


def _bring_on(resolver: Resolver, who: int) -> bool:
    """Put a recruit in its place, or as near as there is room. If its vehicle has found none, a rider comes on foot."""
    scene, recruit = resolver.scene, resolver.world.setup.recruits[who]
    parts = {type(part): part for part in recruit.parts}
    if recruit.has(Avatar):
        if recruit.part(Avatar).decker not in scene.identity:
            return False
    elif recruit.has(Seat) and (seat := recruit.part(Seat)).vehicle in scene.place:
        if recruit.has(Body):
            parts[Place] = Place(riding.place_of_seat(scene, seat.vehicle, seat.number))
    elif recruit.has(Chassis):
        if recruit.has(Seat) or (berth := arrivals.berth(scene, recruit)) is None:
            return False
        if berth != (recruit.part(Place).at, recruit.part(Motion).heading):
            parts[Place], parts[Motion] = Place(berth[0]), replace(recruit.part(Motion), heading=berth[1], speed=0)
    elif recruit.has(Body):
        if (cell := arrivals.footing(scene, recruit.part(Place).at)) is None:
            return False
        parts[Place] = Place(cell)
        parts.pop(Seat, None)
    if recruit.has(Initiative):
        parts[Initiative] = Initiative(recruit.part(Initiative).rank, resolver.die(TIEBREAK_DIE, who, "initiative"))
    resolver.set(who, *sorted(parts.values(), key=lambda part: isinstance(part, Place)))
    return True
