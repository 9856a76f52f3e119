"""The chance of a shot, as named terms. The aim panel, the bots and the dice all get it from here."""

from typing import NamedTuple

from game.model import term_keys
from game.model.base import replace
from game.model.chance import Chance, Terms
from game.model.components import Link, Seat
from game.model.gear import Weapon
from game.model.geometry import METRE, Cell, ceil_div, distance, neighbours, within
from game.model.gunfire.orders import GunfireRefusal
from game.model.orders import Aim, Fire, Spray, Watch
from game.model.refusal import AnyRefusal, Refusal
from game.model.ruleset import Ruleset
from game.model.scene import Scene, View
from game.rules.core import perks, pushing
from game.rules.core.fighters import skill_chance
from game.rules.core.rolls import telling
from game.rules.core.wounds import arms_lost
from game.rules.gunfire import recoil, rotary, shields
from game.rules.space import sight
from game.rules.space.cover import altitude, in_hull, shelter_from


class Pose(NamedTuple):
    """Where and how a fighter stands for a shot: as it is now, or as it would be after a move."""

    at: Cell
    down: bool = False
    moved: bool = False
    ran: bool = False


def pose_of(scene: Scene, who: int) -> Pose:
    """Whatever is in a vehicle, or is one, moves as the vehicle does."""
    vehicle = scene.seat[who].vehicle if who in scene.seat else who
    if vehicle in scene.motion:
        speed = abs(scene.motion[vehicle].speed)
        return Pose(scene.at(who), moved=speed > 0, ran=speed > scene.rules.shooting.running_speed)
    stance = scene.stance[who]
    return Pose(scene.place[who].at, stance.down, stance.spent > 0, stance.ran)


def firing_pose(scene: Scene, who: int) -> Pose:
    return pose_of(scene, scene.vantage(who))


def target_pose(scene: Scene, who: int, target: int) -> Pose:
    """A vehicle is shot at by its nearest cell."""
    pose = pose_of(scene, target)
    nearest = sight.aim_point(scene, scene.vantage(who), target) if target in scene.chassis else None
    return pose._replace(at=nearest) if nearest else pose


def most_aim(rules: Ruleset, weapon: Weapon) -> int:
    return rules.shooting.most_aim + rules.shooting.scope_aim * ("scope" in weapon.tags)


def aim_after(scene: Scene, who: int, target: int, weapon: Weapon) -> int:
    """The seconds of aim that a fighter would have after aiming once more."""
    trigger = scene.trigger[who]
    seconds = 1 + scene.knows(who, "deadeye") + trigger.aim * (trigger.aim_at == target)
    return min(most_aim(scene.rules, weapon), seconds)


def range_term(rules: Ruleset, weapon: Weapon, a: Cell, b: Cell) -> Terms:
    if within(a, b, rules.shooting.point_blank):
        return {f"within {rules.shooting.point_blank} m": rules.tests.step}
    steps = min(rules.shooting.most_range_steps, ceil_div(distance(a, b), weapon.range * METRE) - 1)
    return {"range": -rules.tests.step * steps} if steps else {}


def in_melee(scene: Scene, shooter: int, at: Cell) -> bool:
    """Whether one of the shooter's friends is next to this cell."""
    side, occupant = scene.side_of(shooter), scene.occupant
    beside = (occupant[cell] for cell in neighbours(at) if cell in occupant)
    return any(other != shooter and scene.side_of(other) == side for other in beside)


def personal_chance(scene: Scene, who: int, target: int, weapon: Weapon, terms: Terms) -> Chance:
    """The chance of any attack, from its own terms and from the state of the two fighters."""
    if arms_lost(scene.body[who]):
        terms["one-handed"] = -scene.rules.tests.step
    shielded = target in scene.kit and "shield" in scene.kit[target].items
    if shielded and "chain" not in weapon.tags and not shields.is_tall(scene, target):
        terms["shield"] = -scene.rules.tests.step
    terms |= perks.attack_terms(scene, who, target)
    chance, nerves = skill_chance(scene, who, weapon.skill, terms), scene.nerves.get(target)
    if nerves and (nerves.unaware or nerves.absent):
        return replace(chance, advantage=("target unaware",))
    if nerves and nerves.pinned and weapon.gun and target not in scene.seat and scene.rules.shooting.pinned_advantage:
        return replace(chance, advantage=("target pinned",))
    return chance


def attack_chance(
    scene: Scene, who: int, target: int, weapon: Weapon, terms: Terms, at: Cell, origin: Cell | None = None
) -> Chance:
    """The `personal_chance`, with what depends on where the two fighters are.

    That is the darkness of the target's cell, `at`, and any tall shield that faces the attacker's cell, `origin`.
    """
    if "chain" not in weapon.tags:
        terms |= {name: -worth for name, worth in shields.term(scene, target, who, origin).items()}
    chance = personal_chance(scene, who, target, weapon, terms)
    if sight.in_darkness(scene, scene.vantage(who), target, at):
        return replace(chance, disadvantage=(*chance.disadvantage, "darkness"))
    return chance


def pose_terms(rules: Ruleset, weapon: Weapon, mine: Pose, theirs: Pose) -> Terms:
    """What a shot gains or loses by the distance between two fighters, and by the target's lying down."""
    terms, step = range_term(rules, weapon, mine.at, theirs.at), rules.tests.step
    near = within(mine.at, theirs.at, rules.shooting.point_blank)
    if "guided" in weapon.tags and (near or distance(mine.at, theirs.at) >= rules.shooting.guided_range * METRE):
        terms["guided"] = -step if near else step
    if theirs.down and not near:
        terms["target down"] = -step
    return terms


def standing_terms(scene: Scene, who: int, target: int, weapon: Weapon) -> Terms:
    """What a shot gains or loses by the gun and by the kind of target, wherever the two are."""
    rules, terms = scene.rules, {}
    if target in scene.hull and (size := scene.hull[target].size):
        terms["target's Size"] = min(rules.shooting.most_size_bonus, rules.shooting.size_bonus * size)
    if weapon.rotary and rotary.CLASSES[weapon.rotary].unwieldy:
        terms["unwieldy"] = -rules.tests.step
    if sight.has_sensors(scene, who):
        terms["sensors"] = rules.tests.step
    return terms


def moving_term(rules: Ruleset, mine: Pose) -> int:
    """What it costs a shot to have moved first."""
    return -rules.tests.step * mine.moved


def _perk_terms(scene: Scene, who: int, target: int, terms: Terms, close: bool) -> Terms:
    """What the perks of the shooter and of the target add to a shot that already has these terms."""
    eased = ("range" in terms) + ("target ran" in terms)
    return telling(
        perks.term(scene, who, "run and gun", "walked" in terms)
        | perks.term(scene, who, "wheelman", "on the move" in terms)
        | perks.term(scene, who, "long shot", eased)
        | perks.term(scene, who, "room clearer", close)
        | perks.term(scene, target, "weaver", -("target ran" in terms))
    )


def plain_chance(scene: Scene, who: int, target: int, weapon: Weapon, mine: Pose, theirs: Pose) -> Chance:
    """The chance of a shot before aim and recoil."""
    terms, step = pose_terms(scene.rules, weapon, mine, theirs), scene.rules.tests.step
    if mine.moved:
        terms["on the move" if scene.mount(who) else "walked"] = moving_term(scene.rules, mine)
    if theirs.ran:
        terms["target moving" if target in scene.seat or target in scene.chassis else "target ran"] = -step
    if scene.sheet[who].perks or scene.knows(target, "weaver"):
        terms |= _perk_terms(scene, who, target, terms, within(mine.at, theirs.at, perks.NEAR))
    terms |= standing_terms(scene, who, target, weapon)
    if target in scene.stance and in_melee(scene, who, theirs.at):
        terms["target in melee"] = -step
    return attack_chance(scene, who, target, weapon, terms, theirs.at, mine.at)


def is_glimpsed(scene: Scene, who: int, target: int) -> bool:
    """Whether a fighter's aim is on one who is hidden behind cover, and whom only a throw would show."""
    return sight.holds_down(scene, who, target) and not sight.reaches(scene, who, target, scene.at(target))


def glimpse_penalty(rules: Ruleset) -> int:
    return rules.shooting.glimpse_steps * rules.tests.step


def shot_chances(
    scene: Scene, who: int, order: Fire, mine: Pose | None = None, theirs: Pose | None = None, *, keep_aim: bool = False
) -> list[Chance]:
    """The chance of each roll that an order makes, with either fighter where it is or in another pose.

    A shooter in another pose has lost its aim, unless told to keep it.
    """
    weapon, trigger = scene.weapon(who), scene.trigger[who]
    assert weapon is not None
    glimpsed = not (mine or theirs) and is_glimpsed(scene, who, order.target)
    mine, theirs = mine or firing_pose(scene, who), theirs or target_pose(scene, who, order.target)
    plain = plain_chance(scene, who, order.target, weapon, mine, theirs)
    if glimpsed:
        plain = replace(plain, terms=plain.terms | telling({"only a glimpse": -glimpse_penalty(scene.rules)}))
    held = recoil.control(scene, who, weapon, down=mine.down, moved=mine.moved)
    aim = trigger.aim if trigger.aim_at == order.target and (keep_aim or mine == firing_pose(scene, who)) else 0
    return [
        Chance(plain.terms | terms, plain.advantage, plain.disadvantage)
        for terms in mode_terms(scene.rules, weapon, order, trigger.recoil, held, aim, spun=rotary.spun_up(scene, who))
    ]


def mode_terms(
    rules: Ruleset, weapon: Weapon, order: Fire, kick: int, held: int, aim: int, *, spun: bool
) -> list[Terms]:
    """What a way of firing adds to each of its rolls, given the recoil so far, the control and the seconds of aim."""
    burst, found = order.mode == "burst", []
    for index, penalty in enumerate(recoil.penalties(rules, kick, held, weapon, order.mode)):
        terms = {
            "aim": rules.tests.step * aim * (index == 0 and not (burst and order.rounds > rules.shooting.aimed_burst)),
            "spun up": rules.tests.step * (spun and order.steady),
            term_keys.RECOIL: penalty,
        }
        found.append(telling(terms) | pushing.term(rules, order.push and index == 0))
    return found


def hits_of(rules: Ruleset, order: Fire, chance: int, roll: int) -> int:
    """How many rounds hit, on a roll that succeeded."""
    return min(order.rounds, 1 + max(0, chance - roll) // rules.shooting.points_per_hit) if order.mode == "burst" else 1


def rounds_of(order: Fire) -> int:
    return {"single": 1, "double": 2, "burst": order.rounds}[order.mode]


def fires_twice(weapon: Weapon) -> bool:
    """Whether a gun is quick enough, and holds enough, for a second shot in the same second."""
    return weapon.magazine > 1 and "slow" not in weapon.tags


def shortest_burst(rules: Ruleset, weapon: Weapon) -> int:
    """Rotary guns and rocket pods fire a whole burst or nothing."""
    if weapon.rotary or "salvo" in weapon.tags or 0 < weapon.burst < rules.shooting.shortest_burst:
        return weapon.burst
    return rules.shooting.shortest_burst


def longest_burst(scene: Scene, who: int) -> int:
    """The most rounds that the gun in hand could fire now; 0 if it can fire no burst."""
    weapon = scene.weapon(who)
    rounds = min(weapon.burst, scene.load(who).rounds) if weapon else 0
    return rounds if rounds and check_gun(scene, who, rounds, burst=True) is None else 0


def check_gun(scene: Scene, who: int, rounds: int | None = None, *, burst: bool = False) -> AnyRefusal | None:
    """Why the gun in hand cannot fire so many rounds; with no number, why it cannot fire at all."""
    weapon, mount = scene.weapon(who), scene.mount(who)
    if weapon is None or not weapon.gun:
        return Refusal.NO_GUN
    if mount and (refusal := _check_aboard(scene, who, mount)):
        return refusal
    load, least = scene.load(who), shortest_burst(scene.rules, weapon)
    whole_bursts = least == weapon.burst and (bool(weapon.rotary) or "salvo" in weapon.tags)
    if load.jammed:
        return Refusal.JAMMED
    if load.rounds < (least if whole_bursts else 1):
        return Refusal.EMPTY
    if burst and not weapon.burst:
        return GunfireRefusal.NOT_AUTO
    if burst and "versatile" in weapon.tags and not recoil.two_handed(scene, who, weapon):
        return GunfireRefusal.ONE_HANDED
    if rounds is None:
        return None
    if burst and not least <= rounds <= weapon.burst:
        return GunfireRefusal.FEW_ROUNDS if load.rounds < least else GunfireRefusal.BURST_SIZE
    if whole_bursts and not burst:
        return Refusal.NO_SINGLE
    if rounds > 1 and not burst and not fires_twice(weapon):
        return GunfireRefusal.ONE_SHOT
    return GunfireRefusal.FEW_ROUNDS if rounds > load.rounds else None


def _check_aboard(scene: Scene, who: int, mount: Link | Seat) -> AnyRefusal | None:
    if altitude(scene, mount.vehicle) < 0:
        return Refusal.ALOFT
    if mount.gun is None:
        return Refusal.IN_HULL if in_hull(scene, who) else None
    return None if scene.hull[mount.vehicle].hp else Refusal.WRECKED


def check_target(scene: Scene, who: int, target: int) -> AnyRefusal | None:
    """Any fighter or vehicle in sight can be attacked, unless it is of the attacker's side or an ally's."""
    vehicle = target in scene.chassis and target in scene.place and scene.hull[target].hp > 0
    perceived = not isinstance(scene, View) or scene.perceives(target)
    if not (scene.fighting(target) or vehicle) or not perceived or scene.allied(target, who):
        return Refusal.NO_TARGET
    if in_hull(scene, target):
        return Refusal.IN_HULL
    vantage = scene.vantage(who)
    seen = sight.sees(scene, vantage, target) and (target not in scene.seat or sight.in_line(scene, vantage, target))
    return None if seen else Refusal.NO_LINE


def check_fire(scene: Scene, who: int, order: Fire) -> AnyRefusal | None:
    burst = order.mode == "burst"
    return check_gun(scene, who, rounds_of(order), burst=burst) or check_target(scene, who, order.target)


def hiding_place(scene: Scene, who: int, target: int) -> Cell | None:
    """Where the side last saw an enemy behind cover, if the fighter could hold an aim on that cover."""
    if not (scene.rules.shooting.held_aim and isinstance(scene, View)) or scene.mount(who):
        return None
    if target not in scene.body or not scene.hostile(scene.side, target):
        return None
    if target in scene.contacts:
        at = scene.contacts[target].at
    elif target in scene.sighted and scene.fighting(target) and sight.is_down(scene, target):
        at = scene.at(target)
    else:
        return None
    return at if shelter_from(scene, at, scene.at(who)) and sight.reaches_ground(scene, who, at) else None


def check_aim(scene: Scene, who: int, order: Aim) -> AnyRefusal | None:
    refusal = check_target(scene, who, order.target)
    return check_gun(scene, who) or (None if refusal and hiding_place(scene, who, order.target) else refusal)


def aiming_at(scene: Scene, who: int) -> list[int]:
    """The enemies who will fire at once if a fighter steps, gets up or throws in their sight."""
    if not scene.rules.shooting.held_aim or scene.nerves[who].unaware:
        return []
    triggers = scene.trigger
    aimers = [other for other in scene.poised if triggers[other].aim_at == who]
    return aimers and scene.enemies_among(scene.side_of(who), aimers)


def fires_at_a_throw(scene: Scene, who: int, thrower: int) -> bool:
    """Whether a fighter's aim would go off if its target threw a grenade now."""
    if not (scene.trigger[who].aim and scene.fighting(thrower)) or check_gun(scene, who, 1):
        return False
    if check_target(scene, who, thrower) is None:
        return True
    return is_glimpsed(scene, who, thrower) and not sight.dark_hides(scene, who, thrower, scene.at(thrower))


def check_watch(scene: Scene, who: int, order: Watch) -> AnyRefusal | None:
    if refusal := check_gun(scene, who, order.shots):
        return refusal
    if order.toward is not None and order.toward not in scene.ground:
        return Refusal.NO_LINE
    return GunfireRefusal.TOO_NEAR if order.toward == scene.at(scene.vantage(who)) else None


def check_spray(scene: Scene, who: int, order: Spray) -> AnyRefusal | None:
    if refusal := check_gun(scene, who, order.rounds, burst=True):
        return refusal
    weapon, vantage = scene.weapon(who), scene.vantage(who)
    assert weapon is not None
    here = scene.at(vantage)
    if weapon.radius:
        return GunfireRefusal.NO_SPRAY
    if order.at == here:
        return GunfireRefusal.TOO_NEAR
    if not within(here, order.at, weapon.range):
        return Refusal.TOO_FAR
    return None if order.at in scene.ground and sight.reaches_ground(scene, vantage, order.at) else Refusal.NO_LINE
