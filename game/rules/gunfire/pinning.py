"""The chance that a burst or spray pins one whom its hits have just woken, put off, floored or dazed."""

from copy import copy
from typing import NamedTuple

from game.model.base import replace
from game.model.scene import Scene
from game.rules.core import rolls
from game.rules.core.wounds import crawling
from game.rules.gunfire import shields, suppression


class Upset(NamedTuple):
    """What the hits did to one who is still in the fight."""

    hurt: bool = False
    floored: bool = False
    """A wound has left it crawling."""
    reeling: bool = False


def floor_matters(scene: Scene, who: int) -> bool:
    """Whether a wound could floor a fighter, and that would change its test of Nerve."""
    upright = not (scene.stance[who].down or who in scene.seat or who in scene.swarm or crawling(scene.body[who]))
    return upright and (scene.rules.suppression.already_down or shields.is_tall(scene, who))


def _left(scene: Scene, who: int, upset: Upset) -> Scene:
    """The scene in which the fighter tests Nerve. It is the same one, if nothing that bears on the test has changed."""
    was = trigger, stance, nerves = scene.trigger[who], scene.stance[who], scene.nerves[who]
    if upset.reeling or (upset.hurt and suppression.wound_spoils(scene, who)):
        trigger = replace(trigger, aim=0, watch=0)
    if upset.floored:
        stance = replace(stance, down=True)
    nerves = replace(nerves, unaware=False, dazed=scene.clock.second if upset.reeling else nerves.dazed)
    if (trigger, stance, nerves) == was:
        return scene
    then = copy(scene)
    then.trigger, then.stance = scene.trigger | {who: trigger}, scene.stance | {who: stance}
    then.nerves = scene.nerves | {who: nerves}
    return then


def dives(scene: Scene, who: int, shooter: int, rounds: int, upset: Upset) -> float:
    """The probability that a fighter fails its Nerve under the rounds that a shooter is about to fire."""
    nerve = suppression.nerve_chance(
        _left(scene, who, upset), who, rounds, suppression.wildness(scene, shooter), shooter
    )
    return 1 - rolls.likelihood(scene.rules, nerve) / 10_000
