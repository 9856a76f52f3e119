"""Work with the hands: reloading, clearing a jam, changing weapon, first aid, and locks."""

from game.model.chance import Chance
from game.model.components import Load
from game.model.core.orders import CoreRefusal
from game.model.gear import Weapon
from game.model.orders import Aid, Force, Pick, Ready
from game.model.refusal import AnyRefusal, Refusal
from game.model.scene import Scene
from game.rules.core import perks
from game.rules.core.fighters import skill_chance, stat_chance
from game.rules.core.rolls import against, telling
from game.rules.core.wounds import worst_untreated
from game.rules.gunfire import rotary
from game.rules.space.sight import can_touch, within_reach


def reloaded(weapon: Weapon, load: Load) -> Load:
    """A reload tops the gun up from its spare rounds, and clears a jam."""
    if load.spare is None:
        return Load(weapon.magazine)
    taken = min(load.spare, weapon.magazine - load.rounds)
    return Load(load.rounds + taken, load.spare - taken)


def reload_seconds(scene: Scene, who: int) -> int:
    return perks.seconds(scene, who, "speed loader", scene.rules.tasks.reload_seconds)


def aid_seconds(scene: Scene, who: int) -> int:
    return perks.seconds(scene, who, "field surgeon", scene.rules.tasks.aid_seconds)


def pick_seconds(scene: Scene, who: int) -> int:
    return perks.seconds(scene, who, "soft step", scene.rules.tasks.pick_seconds)


def aid_chance(scene: Scene, who: int) -> Chance:
    return skill_chance(
        scene,
        who,
        "first aid",
        {"medkit": scene.rules.tasks.medkit_steps * scene.rules.tests.step}
        if "medkit" in scene.kit[who].items
        else None,
    )


def pick_chance(scene: Scene, who: int) -> Chance:
    terms = {
        "lock": against(scene.rules, scene.rules.tasks.lock_level),
        "lockpicks": scene.rules.tests.step * ("lockpicks" in scene.kit[who].items),
    }
    return skill_chance(scene, who, "larceny", telling(terms))


def force_chance(scene: Scene, who: int) -> Chance:
    return stat_chance(scene, who, "STR", {"door": against(scene.rules, scene.rules.tasks.door_level)})


def check_reload(scene: Scene, who: int, _: object) -> AnyRefusal | None:
    weapon = scene.weapon(who)
    if weapon is None or not weapon.gun:
        return Refusal.NO_GUN
    load = scene.load(who)
    if load.rounds >= weapon.magazine:
        return Refusal.FULL
    if weapon.rotary and load.spare == 0:
        return CoreRefusal.NO_LOADER if rotary.loader(scene, who) is None else None
    return CoreRefusal.NO_SPARE if load.spare == 0 else None


def check_unjam(scene: Scene, who: int, _: object) -> AnyRefusal | None:
    return None if scene.weapon(who) and scene.load(who).jammed else CoreRefusal.NOT_JAMMED


def check_ready(scene: Scene, who: int, order: Ready) -> AnyRefusal | None:
    other = 0 <= order.weapon < len(scene.kit[who].weapons) and order.weapon != scene.arms[who].ready
    return None if other and "grenade" not in scene.kit[who].weapons[order.weapon].tags else Refusal.NO_WEAPON


def is_living_friend(scene: Scene, who: int, other: int) -> bool:
    """Whether another is a person of the fighter's side, on the map, and no worse than out."""
    if other not in scene.place or other not in scene.body or other in scene.hull:
        return False
    return scene.side_of(other) == scene.side_of(who) and (other not in scene.out or scene.out[other].fate == "out")


def check_aid(scene: Scene, who: int, order: Aid) -> AnyRefusal | None:
    patient = order.target
    if not (is_living_friend(scene, who, patient) and can_touch(scene, who, patient)):
        return Refusal.NO_PATIENT
    return None if worst_untreated(scene.body[patient]) else Refusal.NO_WOUND


def check_lock(scene: Scene, who: int, order: Pick | Force) -> AnyRefusal | None:
    return None if within_reach(scene, who, order.at) and scene.ground[order.at].locked else CoreRefusal.NOT_LOCKED
