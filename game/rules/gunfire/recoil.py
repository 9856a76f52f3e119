"""Recoil, and the control that is set against it."""

from game.model.chance import Terms
from game.model.gear import Weapon
from game.model.ruleset import Ruleset
from game.model.scene import Scene
from game.rules.core import perks
from game.rules.core.wounds import arms_lost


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
        terms["two hands"] = scene.rules.recoil.steady
    elif weapon.skill != "pistol" or "stock" in weapon.tags:
        terms["a stock"] = scene.rules.recoil.steady
    elif down:
        terms["lying down"] = scene.rules.recoil.steady
    if scene.knows(who, "iron grip"):
        terms["an iron grip"] = perks.GRIP
    if "mounted" in weapon.tags:
        terms["the mount"] = scene.rules.recoil.mounted
    elif "tripod" in weapon.tags and not moved:
        terms["the tripod"] = scene.rules.recoil.mounted
    if weapon.suppressor == "basic":
        terms["the suppressor"] = scene.rules.recoil.basic_suppressor
    elif weapon.suppressor == "advanced":
        terms["the suppressor"] = scene.rules.recoil.advanced_suppressor
    return terms


def kick_of(rules: Ruleset, calibre: str) -> int:
    """The recoil of one shot."""
    match calibre:
        case "light":
            return rules.recoil.light
        case "medium":
            return rules.recoil.medium
        case "heavy" | "12-gauge":
            return rules.recoil.heavy
    return 0


def kicks(rules: Ruleset, weapon: Weapon, mode: str) -> tuple[int, ...]:
    """What each roll of a second's fire adds to the recoil. A lone shot adds nothing, nor does a rotary gun."""
    kick = 0 if weapon.rotary else kick_of(rules, weapon.calibre)
    if mode == "single":
        return (0,)
    return (kick, kick) if mode == "double" else (rules.recoil.burst_multiple * kick,)


def penalties(rules: Ruleset, recoil: int, held: int, weapon: Weapon, mode: str) -> list[int]:
    """The term on each roll of a second's fire, from the recoil so far and the shooter's control."""
    if mode == "single" or weapon.rotary:
        return [0]
    terms = []
    for kick in kicks(rules, weapon, mode):
        recoil += kick
        terms.append(min(0, held - recoil))
    return terms
