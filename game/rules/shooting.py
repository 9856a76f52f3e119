"""The chance of a shot, as named terms. The aim panel, the bots and the dice all get it from here."""

from typing import NamedTuple

from game.model.chance import Chance, Terms
from game.model.gear import Weapon
from game.model.geometry import METRE, Cell, ceil_div, distance, neighbours, within
from game.model.orders import Aim, Fire, Spray, Watch
from game.model.refusal import Refusal
from game.model.scene import Scene
from game.rules import recoil, sight
from game.rules.fighters import skill_chance
from game.rules.rolls import STEP
from game.rules.wounds import arms_lost

POINT_BLANK = 3
MOST_RANGE_STEPS = 4
SHORTEST_BURST = 3
MOST_BURST_BONUS = 20
POINTS_PER_HIT = 20
JAM_ROLL = 100


class Pose(NamedTuple):
    """Where and how a fighter stands for a shot: as it is now, or as it would be after a move."""

    at: Cell
    down: bool = False
    moved: bool = False
    ran: bool = False


def pose_of(scene: Scene, who: int) -> Pose:
    stance = scene.stance[who]
    return Pose(scene.place[who].at, stance.down, stance.spent > 0, stance.ran)


def most_aim(weapon: Weapon) -> int:
    return 3 if "scope" in weapon.tags else 2


def range_term(weapon: Weapon, a: Cell, b: Cell) -> Terms:
    if within(a, b, POINT_BLANK):
        return {"within 3 m": STEP}
    steps = min(MOST_RANGE_STEPS, ceil_div(distance(a, b), weapon.range * METRE) - 1)
    return {"range": -STEP * steps} if steps else {}


def in_melee(scene: Scene, shooter: int, at: Cell) -> bool:
    """Whether one of the shooter's friends is next to this cell."""
    side, occupant = scene.side_of(shooter), scene.occupant
    beside = (occupant[cell] for cell in neighbours(at) if cell in occupant)
    return any(other != shooter and scene.side_of(other) == side for other in beside)


def attack_chance(scene: Scene, who: int, target: int, weapon: Weapon, terms: Terms, at: Cell) -> Chance:
    """Any attack on a target in a cell: its own terms, and those that all attacks share."""
    if arms_lost(scene.body[who]):
        terms["one-handed"] = -STEP
    if target in scene.kit and "shield" in scene.kit[target].items and "chain" not in weapon.tags:
        terms["shield"] = -STEP
    chance = skill_chance(scene, who, weapon.skill, terms)
    unaware = target in scene.nerves and scene.nerves[target].unaware
    dark = sight.in_darkness(scene, who, target, at)
    if not (unaware or dark):
        return chance
    return Chance(chance.terms, ("target unaware",) * unaware, chance.disadvantage + ("darkness",) * dark)


def plain_chance(scene: Scene, who: int, target: int, weapon: Weapon, mine: Pose, theirs: Pose) -> Chance:
    """The chance of a shot before aim, burst and recoil."""
    terms = range_term(weapon, mine.at, theirs.at)
    if mine.moved:
        terms["walked"] = -STEP
    if theirs.ran:
        terms["target ran"] = -STEP
    if theirs.down and not within(mine.at, theirs.at, POINT_BLANK):
        terms["target down"] = -STEP
    if in_melee(scene, who, theirs.at):
        terms["target in melee"] = -STEP
    return attack_chance(scene, who, target, weapon, terms, theirs.at)


def shot_chances(
    scene: Scene, who: int, order: Fire, mine: Pose | None = None, theirs: Pose | None = None
) -> list[Chance]:
    """The chance of each roll that an order makes, with either fighter where it is or in another pose."""
    weapon, trigger = scene.weapon(who), scene.trigger[who]
    assert weapon is not None
    mine, theirs = mine or pose_of(scene, who), theirs or pose_of(scene, order.target)
    plain = plain_chance(scene, who, order.target, weapon, mine, theirs)
    held = recoil.control(scene, who, weapon, down=mine.down, moved=mine.moved)
    aimed = trigger.aim_at == order.target and mine == pose_of(scene, who)
    chances = []
    for index, penalty in enumerate(recoil.penalties(trigger.recoil, held, weapon, order.mode)):
        terms = dict(plain.terms)
        if aimed and index == 0:
            terms["aim"] = STEP * trigger.aim
        if order.mode == "burst":
            terms["burst"] = min(MOST_BURST_BONUS, order.rounds)
        if penalty:
            terms["recoil"] = penalty
        chances.append(Chance(terms, plain.advantage, plain.disadvantage))
    return chances


def hits_of(order: Fire, chance: int, roll: int) -> int:
    """How many rounds hit, on a roll that succeeded."""
    return min(order.rounds, 1 + max(0, chance - roll) // POINTS_PER_HIT) if order.mode == "burst" else 1


def rounds_of(order: Fire) -> int:
    return {"single": 1, "double": 2, "burst": order.rounds}[order.mode]


def longest_burst(scene: Scene, who: int) -> int:
    """The most rounds that the gun in hand could fire now; 0 if it can fire no burst."""
    weapon = scene.weapon(who)
    rounds = min(weapon.burst, scene.load(who).rounds) if weapon else 0
    return rounds if rounds and check_gun(scene, who, rounds, burst=True) is None else 0


def check_gun(scene: Scene, who: int, rounds: int = 1, *, burst: bool = False) -> Refusal | None:
    """Why the gun in hand cannot fire so many rounds."""
    weapon = scene.weapon(who)
    if weapon is None or not weapon.gun:
        return Refusal.NO_GUN
    load = scene.load(who)
    if load.jammed:
        return Refusal.JAMMED
    if not load.rounds:
        return Refusal.EMPTY
    if burst and not weapon.burst:
        return Refusal.NOT_AUTO
    if burst and "versatile" in weapon.tags and not recoil.two_handed(scene, who, weapon):
        return Refusal.ONE_HANDED
    if burst and not SHORTEST_BURST <= rounds <= weapon.burst:
        return Refusal.FEW_ROUNDS if load.rounds < SHORTEST_BURST else Refusal.BURST_SIZE
    if rounds > load.rounds:
        return Refusal.ONE_SHOT if weapon.magazine == 1 else Refusal.FEW_ROUNDS
    return None


def check_target(scene: Scene, who: int, target: int) -> Refusal | None:
    if not scene.fighting(target) or scene.side_of(target) == scene.side_of(who):
        return Refusal.NO_TARGET
    return None if sight.sees(scene, who, target) else Refusal.NO_LINE


def check_fire(scene: Scene, who: int, order: Fire) -> Refusal | None:
    burst = order.mode == "burst"
    return check_gun(scene, who, rounds_of(order), burst=burst) or check_target(scene, who, order.target)


def check_aim(scene: Scene, who: int, order: Aim) -> Refusal | None:
    return check_gun(scene, who) or check_target(scene, who, order.target)


def check_watch(scene: Scene, who: int, order: Watch) -> Refusal | None:
    return check_gun(scene, who, order.shots)


def check_spray(scene: Scene, who: int, order: Spray) -> Refusal | None:
    if refusal := check_gun(scene, who, order.rounds, burst=True):
        return refusal
    weapon, here = scene.weapon(who), scene.at(who)
    assert weapon is not None
    if order.at == here:
        return Refusal.TOO_NEAR
    if not within(here, order.at, weapon.range):
        return Refusal.TOO_FAR
    if order.at not in scene.ground or not sight.exposed(scene, here, order.at, sight.is_down(scene, who)):
        return Refusal.NO_LINE
    return None
