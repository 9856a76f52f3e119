"""Gear, cover and a fighter's state, in a few words each."""

from game.model.components import Sheet
from game.model.gear import Armour, Weapon
from game.model.ruleset import Ruleset
from game.model.ruleset.prose import times
from game.model.scene import Scene
from game.model.terrain import Cover, Terrain
from game.rules.core import fallen, wounds
from game.rules.core.fighters import is_dazed, is_unpowered
from game.rules.vehicles.riding import is_in_flames

COVER = {Cover.NONE: "no cover", Cover.LOW: "low cover", Cover.HIGH: "high cover"}
COVER_TAKES = {Cover.LOW: "half of all hits", Cover.HIGH: "3 hits in 4"}


def known_as(scene: Scene, who: int) -> str:
    """A name for anyone that a side has placed. One that it has only ever heard has no `Identity` in its view."""
    return scene.identity[who].name if who in scene.identity else "the noise"


def weapon_words(weapon: Weapon) -> list[str]:
    """The description that its die follows from, then its figures."""
    words = [weapon.size, weapon.tech, *weapon.tags]
    if weapon.gun:
        words += [f"{weapon.calibre} calibre", f"{weapon.range} m", f"holds {weapon.magazine}"]
    if weapon.radius:
        words.append(f"blast {weapon.radius} m")
    if weapon.rotary:
        words.append(f"{weapon.rotary} rotary")
    elif weapon.burst:
        words.append(f"bursts to {weapon.burst}")
    if weapon.suppressor:
        words.append(f"{weapon.suppressor} recoil suppressor")
    return words


def armour_words(armour: Armour) -> list[str]:
    return [armour.material, armour.coverage, *armour.tags]


def terrain_note(rules: Ruleset, terrain: Terrain) -> str:
    if terrain.locked:
        return "Pick it or force it."
    if terrain.opens_to:
        return f"Blocks sight. Walk through it for {rules.movement.door} m more."
    if terrain.wall:
        return "Blocks sight. High cover beside it."
    if terrain.flimsy:
        return (
            f"Takes d{terrain.flimsy} off {COVER_TAKES[terrain.cover]}, then breaks. {rules.movement.climb} m to climb."
        )
    if terrain.cover:
        return f"Takes {COVER_TAKES[terrain.cover]}. {rules.movement.climb} m to climb."
    return f"Rough: each step counts {times(rules.movement.rough)}." if terrain.rough else ""


def _vigilance(scene: Scene, who: int) -> dict[str, bool]:
    if (vigil := scene.vigil.get(who)) is None:
        return {}
    unaware = scene.nerves[who].unaware
    return {
        f"suspicion {vigil.suspicion}": unaware and vigil.suspicion > 0,
        vigil.mood: unaware and vigil.mood != "calm",
        "running for the alarm" if vigil.goal else "on the radio": vigil.mood == "raising",
    }


def is_rescued(scene: Scene, who: int) -> bool:
    """Whether a hostage has been brought out. To the rules it is a captive still, as it never acts."""
    met = (objective for objective, progress in zip(scene.objectives, scene.progress, strict=True) if progress.met)
    captive = who in scene.out and scene.out[who].fate == "captive"
    return captive and any(objective.kind == "rescue" and who in objective.who for objective in met)


def conditions(scene: Scene, who: int) -> list[str]:
    """What is true of a fighter just now, most pressing first."""
    if who in scene.out and scene.alive(who) and is_in_flames(scene, who):
        return ["in the flames"]
    if seconds := fallen.seconds_left(scene, who):
        return [f"dies in {seconds} s"]
    if who in scene.out:
        return ["rescued" if is_rescued(scene, who) else scene.out[who].fate]
    if who in scene.chassis:
        return _vehicle_conditions(scene, who)
    if who not in scene.body:
        due = scene.fuse[who].due if who in scene.fuse else 0
        return [f"goes off in {due - scene.clock.second} s" if due else "live"] if who in scene.fuse else []
    nerves, trigger, stance, body = scene.nerves[who], scene.trigger[who], scene.stance[who], scene.body[who]
    task, hold = scene.task.get(who), scene.dragging.get(who)
    states = {
        f"phones in {nerves.phones - scene.clock.second} s": nerves.phones,
        "fleeing": nerves.fleeing,
        "no turn": nerves.stunned,  # Stunned, entangled or in a panic: a scene does not hold which.
        "pinned": nerves.pinned,
        "unaware": nerves.unaware,
        **_vigilance(scene, who),
        "rigging" if who in scene.link else "jacked in": nerves.absent,
        "veiled": who in scene.charm and scene.charm[who].veiled,
        "warded": who in scene.charm and scene.charm[who].ward,
        "dazed": is_dazed(scene, who),
        "no power": is_unpowered(scene, who),
        "jammed": scene.weapon(who) and scene.load(who).jammed,
        f"{task.name} {task.done}/{task.seconds}" if task else "": task,
        "leading" if hold and fallen.walks(scene, hold.who) else "dragging": hold,
        "watching": trigger.watch,
        f"aiming {trigger.aim} s": trigger.aim,
        "crawling": wounds.crawling(body),
        "down": stance.down and not wounds.crawling(body),
        "one-handed": wounds.arms_lost(body),
        "spun up": trigger.spun,
        "grenade held": 0 < trigger.primed >= scene.clock.second - 1,
        "driving" if who in scene.seat and scene.seat[who].number == 0 else "riding": who in scene.seat,
    }
    return [state for state, holds in states.items() if holds]


def _vehicle_conditions(scene: Scene, who: int) -> list[str]:
    hull, motion = scene.hull[who], scene.motion[who]
    states = {
        "burning" if hull.fuse else "wrecked": not hull.hp,
        f"{abs(motion.speed)} m/s" + " in reverse" * (motion.speed < 0): motion.speed,
        "in the air": motion.altitude > 0,
        "submerged": motion.altitude < 0,
        "jolted": motion.jolted and motion.speed,
    }
    return [state for state, holds in states.items() if holds]


def particulars(sheet: Sheet) -> list[str]:
    """A fighter's perks, quirks and bonds."""
    return [*sheet.perks, *sheet.quirks, *(f"bond: {name}" for name in sheet.bonds)]
