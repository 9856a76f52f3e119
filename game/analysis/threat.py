"""What a cell would expose a fighter to, from what its side knows.

Each attack is put to the check that its order would have to pass, in a copy of the view with the fighter moved.
"""

from copy import copy
from typing import Literal, NamedTuple

from game.model.base import replace
from game.model.chance import Chance
from game.model.components import Place, Stance
from game.model.geometry import METRE, Cell, distance
from game.model.orders import Cast, Hurl, Strike
from game.model.refusal import Refusal
from game.model.scene import View
from game.model.terrain import Cover
from game.rules.core.wounds import crawling
from game.rules.gunfire import shooting
from game.rules.gunfire.shooting import Pose
from game.rules.magic import spells
from game.rules.melee import striking, throwing
from game.rules.space import movement, paths, sight
from game.rules.space.cover import altitude, in_hull, shelter_against
from game.rules.stealth import noticing
from game.rules.vehicles import riding

Kind = Literal["shot", "spell", "throw", "blow", "charge", "notice"]


class Threat(NamedTuple):
    who: int
    kind: Kind
    chance: Chance | None
    """Of one attack, or of an unaware enemy's Spot test. None for a vehicle, whose gunner's skill is not known."""
    cover: Cover = Cover.NONE


def known_enemies(view: View) -> dict[int, Cell]:
    """Where each enemy is, or was last seen or heard."""
    places = {who: contact.at for who, contact in view.contacts.items()}
    places.update((who, view.at(who)) for who in view.enemies(view.side))
    return dict(sorted(places.items()))


def _supposing(view: View, who: int, pose: Pose) -> View:
    """The view with a fighter in a pose, and each enemy where it was last placed, on its feet if it can rise."""
    scene = copy(view)
    scene.place, scene.stance, scene.occupant = dict(view.place), dict(view.stance), dict(view.occupant)
    for enemy, at in known_enemies(view).items():
        if enemy in view.body:
            scene.place[enemy] = Place(at)
            scene.stance[enemy] = Stance(down=view.stance[enemy].down and crawling(view.body[enemy]))
    if who not in view.seat:
        scene.occupant.pop(view.at(who), None)
        scene.place[who], scene.occupant[pose.at] = Place(pose.at), who
        scene.stance[who] = replace(view.stance[who], down=pose.down, ran=pose.ran)
    return scene


def _can_act(view: View, enemy: int) -> bool:
    """In its next turn. One who is out of sight may have got over being pinned or stunned."""
    nerves = view.nerves[enemy]
    held = enemy in view.sighted and (nerves.pinned or nerves.stunned)
    return not (held or nerves.fleeing or nerves.absent or view.has(enemy, "dummy"))


def _cover(scene: View, who: int, enemy: int) -> Cover:
    shelter = shelter_against(scene, who, enemy)
    return shelter.cover if shelter else Cover.NONE


def _from_afar(scene: View, enemy: int, who: int, pose: Pose) -> Threat | None:
    """A caster is feared for its spell before its gun. One who is out of sight may have reloaded."""
    if shooting.check_target(scene, enemy, who):
        return None
    theirs, weapon = shooting.firing_pose(scene, enemy), scene.weapon(enemy)
    if spells.check_cast(scene, enemy, Cast("bolt", 1, who)) is None:
        return Threat(
            enemy, "spell", shooting.plain_chance(scene, enemy, who, spells.bolt(scene.rules, 1), theirs, pose)
        )
    refusal = shooting.check_gun(scene, enemy)
    if weapon and (refusal is None or (enemy not in scene.sighted and refusal in (Refusal.EMPTY, Refusal.JAMMED))):
        chance = shooting.plain_chance(scene, enemy, who, weapon, theirs, pose)
        return Threat(enemy, "shot", chance, _cover(scene, who, enemy))
    return None


def _blow(scene: View, enemy: int, who: int) -> Threat | None:
    """By one in sight who can get to arm's reach in its turn. A crawler cannot both move and strike."""
    budget = 0 if crawling(scene.body[enemy]) else movement.full_move(scene, enemy)
    if enemy not in scene.sighted or distance(scene.at(enemy), scene.at(who)) > budget + 2 * METRE:
        return None
    costs = paths.Reach(scene, enemy, budget).costs
    cost = next((cost for cell, cost in costs.items() if striking.reaches_from(scene, cell, who)), None)
    if cost is None:
        return None
    charging = cost > movement.walk_limit(scene, enemy)
    chance = striking.strike_chance(scene, enemy, Strike(who), charging=charging)
    return Threat(enemy, "charge" if charging else "blow", chance)


def _throw(scene: View, enemy: int, who: int) -> Threat | None:
    for order in (Hurl(index, who) for index in throwing.throwable(scene, enemy)):
        if throwing.check_hurl(scene, enemy, order) is None:
            return Threat(enemy, "throw", throwing.hurl_chance(scene, enemy, order), _cover(scene, who, enemy))
    return None


def _fighter(scene: View, enemy: int, who: int, pose: Pose) -> Threat | None:
    if enemy in scene.sighted and scene.nerves[enemy].unaware:
        seen = sight.sees(scene, enemy, who)
        return (
            Threat(enemy, "notice", noticing.spot_chance(scene, enemy, who), _cover(scene, who, enemy))
            if seen
            else None
        )
    threat = _from_afar(scene, enemy, who, pose)
    if threat or enemy in scene.seat:
        return threat
    return _blow(scene, enemy, who) or _throw(scene, enemy, who)


def _vehicle(scene: View, vehicle: int, who: int) -> Threat | None:
    """A loaded gun that no one is seen to work: a rider can take it up at once, and so can a rigger far away."""
    side = scene.side_of(vehicle)
    if side not in scene.squads or not scene.hull[vehicle].hp or altitude(scene, vehicle) < 0:
        return None
    if not any(scene.arms[vehicle].loads[gun].rounds for gun in riding.free_guns(scene, vehicle)):
        return None
    gunners = [rider for rider in riding.crew(scene, vehicle) if _can_act(scene, rider)]
    for gunner in gunners + [vehicle] * bool(scene.chassis[vehicle].receiver):
        if shooting.check_target(scene, gunner, who) is None:
            return Threat(vehicle, "shot", None, _cover(scene, who, gunner))
    return None


def threats(view: View, who: int, pose: Pose) -> list[Threat]:
    """The known enemies that could attack a fighter in this pose, from where they are or by running up. Worst first."""
    if in_hull(view, who):
        return []
    scene = _supposing(view, who, pose)
    enemies = (enemy for enemy in known_enemies(view) if enemy in view.body and _can_act(view, enemy))
    found = [_fighter(scene, enemy, who, pose) for enemy in enemies]
    found += (
        _vehicle(scene, vehicle, who) for vehicle in sorted(view.chassis.keys() & view.sighted & view.place.keys())
    )
    return sorted(
        filter(None, found), key=lambda threat: (threat.cover, -threat.chance.total if threat.chance else -100)
    )
