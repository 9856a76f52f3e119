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


def pins(scene: Scene, who: int, shooter: int, rounds: int, upsets: dict[Upset, float]) -> tuple[float, float]:
    """The probability that the rounds which a shooter is about to fire pin a fighter, and that they wound it too."""
    wild = suppression.wildness(scene, shooter)

    def dives(then: Scene) -> float:
        return 1 - rolls.likelihood(scene.rules, suppression.nerve_chance(then, who, rounds, wild, shooter)) / 10_000

    as_it_is, pinned, hurt = dives(scene), 0.0, 0.0
    for upset, share in upsets.items():
        then = _left(scene, who, upset)
        pin = share * (as_it_is if then is scene else dives(then))
        pinned, hurt = pinned + pin, hurt + pin * upset.hurt
    return pinned, hurt
