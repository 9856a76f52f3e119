"""Recoil, and the control that is set against it."""

from game.model.chance import Terms
from game.model.gear import Weapon
from game.model.scene import Scene
from game.rules.gear import CALIBRES, SUPPRESSORS
from game.rules.wounds import arms_lost

STEADY = 5
MOUNTED = 10


def two_handed(scene: Scene, who: int, weapon: Weapon) -> bool:
    return weapon.hands == 2 and "shield" not in scene.kit[who].items and not arms_lost(scene.body[who])


def control(scene: Scene, who: int, weapon: Weapon, *, down: bool | None = None, moved: bool | None = None) -> int:
    """A shooter's control, as it stands or as it would be."""
    return sum(control_terms(scene, who, weapon, down=down, moved=moved).values())


def control_terms(
    scene: Scene, who: int, weapon: Weapon, *, down: bool | None = None, moved: bool | None = None
) -> Terms:
    """What makes up the control. Two hands, a stock and lying down all steady a gun, and only one of them counts."""
    stance = scene.stance[who]
    down = stance.down if down is None else down
    moved = stance.spent > 0 if moved is None else moved
    terms = {"STR": scene.sheet[who].stats["STR"]}
    if two_handed(scene, who, weapon):
        terms["two hands"] = STEADY
    elif weapon.skill != "pistol" or "stock" in weapon.tags:
        terms["a stock"] = STEADY
    elif down:
        terms["lying down"] = STEADY
    if "mounted" in weapon.tags:
        terms["the mount"] = MOUNTED
    elif "tripod" in weapon.tags and not moved:
        terms["the tripod"] = MOUNTED
    if weapon.suppressor in SUPPRESSORS:
        terms["the suppressor"] = SUPPRESSORS[weapon.suppressor]
    return terms


def kicks(weapon: Weapon, mode: str) -> tuple[int, ...]:
    """What each roll of a second's fire adds to the recoil. A lone shot adds nothing, nor does a rotary gun."""
    kick = 0 if weapon.rotary else CALIBRES.get(weapon.calibre, 0)
    if mode == "single":
        return (0,)
    return (kick, kick) if mode == "double" else (2 * kick,)


def penalties(recoil: int, held: int, weapon: Weapon, mode: str) -> list[int]:
    """The term on each roll of a second's fire, from the recoil so far and the shooter's control."""
    if mode == "single" or weapon.rotary:
        return [0]
    terms = []
    for kick in kicks(weapon, mode):
        recoil += kick
        terms.append(min(0, held - recoil))
    return terms
