"""Being noticed: how far a shot is heard, and the chance that an unaware fighter spots an intruder."""

from game.model.chance import Chance
from game.model.gear import Weapon
from game.model.geometry import within
from game.model.ruleset import Ruleset
from game.model.scene import Scene
from game.rules.core import perks
from game.rules.core.fighters import burdened, skill_chance
from game.rules.space.cover import shelter_from
from game.rules.space.sight import has_sensors, in_darkness


def earshot(rules: Ruleset, weapon: Weapon) -> int:
    return rules.noise.silent if "silent" in weapon.tags else rules.noise.shot


def spot_chance(scene: Scene, looker: int, target: int) -> Chance:
    """An unaware fighter's chance, each turn, to notice someone in its sight."""
    here, there = scene.at(looker), scene.at(target)
    stance = scene.stance[target]
    near, far = scene.rules.sight.spot_near, scene.rules.sight.spot_far
    stealth = scene.sheet[target].skills["stealth"] // scene.rules.sight.stealth_divisor
    terms = {"in sight": scene.rules.sight.spot_steps * scene.rules.tests.step, "stealth": -stealth}
    if within(here, there, near):
        terms[f"within {near} m"] = scene.rules.tests.step
    elif not within(here, there, far):
        terms[f"beyond {far} m"] = -scene.rules.tests.step
    terms |= perks.term(scene, target, "soft step", -2)
    if stance.ran:
        terms["target ran"] = scene.rules.tests.step
    if burdened(scene, target):
        terms["target's double belt"] = scene.rules.tests.step
    if has_sensors(scene, looker):
        terms["sensors"] = scene.rules.tests.step
    if stance.down or shelter_from(scene, there, here):
        terms["target keeps low"] = -scene.rules.tests.step
    chance = skill_chance(scene, looker, "spot", terms)
    return Chance(chance.terms, disadvantage=("darkness",)) if in_darkness(scene, looker, target, there) else chance
