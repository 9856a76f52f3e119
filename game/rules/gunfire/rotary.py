"""Rotary guns: spinning up, the STR test that stands in for recoil, and carried reloads."""

from typing import NamedTuple

from game.model.chance import Chance
from game.model.geometry import ceil_div, within
from game.model.orders import Fire, Spray
from game.model.scene import Scene
from game.model.words import ItemName, Skill
from game.rules.core.fighters import chance_of, stat_chance
from game.rules.core.rolls import level_term
from game.rules.space.cover import altitude

ROUNDS = 50
RELOAD: ItemName = "rotary reload"


class Class(NamedTuple):
    level: int
    unbraced: int
    skill: Skill = "heavy"
    unwieldy: bool = False
    """It fires at -15."""


CLASSES = {
    "light": Class(2, 2, "rifle"),
    "medium": Class(4, 4),
    "heavy": Class(6, 6, unwieldy=True),
    "extra-heavy": Class(8, 10, unwieldy=True),
    "super-heavy": Class(10, 10, unwieldy=True),
}


def spun_up(scene: Scene, who: int) -> bool:
    weapon = scene.weapon(who)
    return weapon is not None and bool(weapon.rotary) and scene.trigger[who].spun


def doubles(scene: Scene, who: int, order: Fire | Spray) -> bool:
    """After its first second a rotary gun does double, unless the gunner takes +15 instead."""
    return spun_up(scene, who) and not (isinstance(order, Fire) and order.steady)


def torque_chance(scene: Scene, who: int) -> Chance:
    """The test after each second of fire: on the gunner's STR, or the Might of the vehicle it is bolted to."""
    weapon, owner, items = scene.weapon(who), scene.armament(who)[0], scene.kit[who].items
    assert weapon is not None
    kind = CLASSES[weapon.rotary]
    if owner != who:
        times = scene.rules.tests.stat_multiple
        return chance_of(
            scene, who, {f"Might x {times}": scene.chassis[owner].might * times} | level_term(scene.rules, kind.level)
        )
    stance = scene.stance[who]
    level = kind.level if stance.down or ("tripod" in weapon.tags and not stance.spent) else kind.unbraced
    robotic = "robotic harness" in items
    if robotic or "weapon harness" in items:
        level = ceil_div(level, scene.rules.rotary.harness_divisor)
    return stat_chance(
        scene,
        who,
        "STR",
        level_term(scene.rules, level) | ({"robotic harness": scene.rules.tests.step} if robotic else {}),
    )


def loader(scene: Scene, who: int) -> int | None:
    """Someone of the gunner's side, near enough to the gun, who carries a reload: the gunner itself first."""
    gun = scene.vantage(who)
    carriers = (other for other in (who, *scene.squads[scene.side_of(who)]) if RELOAD in scene.kit[other].items)
    level = (other for other in carriers if altitude(scene, other) == altitude(scene, gun))
    return next(
        (other for other in level if within(scene.at(gun), scene.at(other), scene.rules.rotary.loading_range)), None
    )
