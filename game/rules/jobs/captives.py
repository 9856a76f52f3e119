"""Who gives up at gunpoint."""

from game.model.geometry import within
from game.model.jobs.orders import JobRefusal
from game.model.refusal import AnyRefusal, Refusal
from game.model.scene import Scene, View
from game.rules.core.morale import standing
from game.rules.space import sight


def is_backed(scene: Scene, who: int) -> bool:
    """Whether a fighter can see a friend close by who is in the fight."""
    here, metres = scene.at(who), scene.rules.morale.surrender_range
    friends = (friend for side in scene.team(scene.side_of(who)) for friend in standing(scene, side) if friend != who)
    return any(
        not scene.nerves[friend].unaware and within(here, scene.at(friend), metres) and sight.sees(scene, who, friend)
        for friend in friends
    )


def _yields(scene: Scene, who: int, side: str) -> bool:
    if scene.has(who, "fearless") or scene.has(who, "dummy") or who in scene.hull or who in scene.swarm:
        return False
    if scene.side_of(who) in scene.neutrals:
        return not scene.nerves[who].fleeing or (side, who) in scene.wanted
    return (side, who) in scene.wanted and (scene.nerves[who].unaware or not is_backed(scene, who))


def cowed_by(scene: Scene, who: int) -> list[int]:
    """Those who would give up if a fighter held them up now."""
    side, here, metres = scene.side_of(who), scene.at(who), scene.rules.morale.surrender_range
    others = [other for neutral in sorted(scene.neutrals) for other in scene.squads[neutral]]
    others += [other for taker, other in scene.wanted if taker == side and scene.fighting(other)]
    return [
        other
        for other in dict.fromkeys(others)
        if within(here, scene.at(other), metres)
        and (not isinstance(scene, View) or scene.perceives(other))
        and sight.sees(scene, who, other)
        and _yields(scene, other, side)
    ]


def check_hold_up(scene: Scene, who: int, _: object) -> AnyRefusal | None:
    if scene.weapon(who) is None:
        return Refusal.NO_GUN
    return None if cowed_by(scene, who) else JobRefusal.NO_ONE_COWED
