"""Thrown weapons, and picking weapons up."""

from game.model.chance import Chance
from game.model.geometry import within
from game.model.melee.orders import MeleeRefusal
from game.model.orders import Discard, Fire, Hurl, Take
from game.model.refusal import AnyRefusal, Refusal
from game.model.ruleset import Ruleset
from game.model.scene import Scene
from game.rules.core import odds, pushing, rolls
from game.rules.gunfire import shooting
from game.rules.space import sight

MOST_CARRIED = 8


def throwable(scene: Scene, who: int) -> list[int]:
    return [index for index, weapon in enumerate(scene.kit[who].weapons) if "thrown" in weapon.tags]


def hurl_chance(scene: Scene, who: int, order: Hurl) -> Chance:
    weapon = scene.kit[who].weapons[order.weapon].as_thrown()
    poses = shooting.firing_pose(scene, who), shooting.target_pose(scene, who, order.target)
    return pushing.raised(scene.rules, shooting.plain_chance(scene, who, order.target, weapon, *poses), order.push)


def returns(rules: Ruleset, chance: int, roll: int) -> bool:
    """A razor ring comes back on a narrow miss."""
    return (
        not rolls.succeeds(rules, roll, chance)
        and rules.melee.return_divisor * (roll - chance) <= rules.melee.return_base - chance
    )


def forecast(scene: Scene, who: int, order: Hurl) -> odds.Forecast:
    weapon = scene.kit[who].weapons[order.weapon]
    return odds.aimed(scene, who, weapon, Fire(order.target, push=order.push), [hurl_chance(scene, who, order)])


def lying_near(scene: Scene, who: int) -> list[Take]:
    """The weapons within reach, on the ground or on the fallen."""
    sources = (
        other for other in scene.kit if other in scene.place and other not in scene.hull and not scene.fighting(other)
    )
    near = (other for other in sources if sight.can_touch(scene, who, other))
    return [Take(other, index) for other in sorted(near) for index in range(len(scene.kit[other].weapons))]


def check_hurl(scene: Scene, who: int, order: Hurl) -> AnyRefusal | None:
    if order.weapon not in throwable(scene, who):
        return MeleeRefusal.NOT_THROWN
    if refusal := shooting.check_target(scene, who, order.target):
        return refusal
    reach = scene.rules.melee.longest_throw * scene.kit[who].weapons[order.weapon].range
    return None if within(scene.at(who), shooting.target_pose(scene, who, order.target).at, reach) else Refusal.TOO_FAR


def check_take(scene: Scene, who: int, order: Take) -> AnyRefusal | None:
    if order not in lying_near(scene, who) or who in scene.swarm or who in scene.hull:
        return MeleeRefusal.NOTHING_THERE
    return MeleeRefusal.HANDS_FULL if len(scene.kit[who].weapons) >= MOST_CARRIED else None


def check_discard(scene: Scene, who: int, _: Discard) -> AnyRefusal | None:
    return None if scene.kit[who].weapons and who not in scene.swarm and who not in scene.hull else Refusal.NO_WEAPON
