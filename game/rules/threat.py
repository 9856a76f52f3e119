"""What a cell would expose a fighter to, from what its side knows."""

from typing import NamedTuple

from game.model.chance import Chance
from game.model.geometry import Cell, within
from game.model.scene import View
from game.model.terrain import Cover
from game.rules import shooting, sight
from game.rules.cover import in_hull, shelter_from, shelter_of
from game.rules.shooting import Pose


class Threat(NamedTuple):
    who: int
    at: Cell
    chance: Chance
    """Of a single shot; or, if it is unaware, of its Spot test."""
    cover: Cover
    in_sight: bool
    watching: bool
    unaware: bool


def known_enemies(view: View) -> dict[int, Cell]:
    """Where each enemy is, or was last seen or heard."""
    places = {who: contact.at for who, contact in view.contacts.items()}
    places.update((who, view.at(who)) for who in view.enemies(view.side))
    return dict(sorted(places.items()))


def threats(view: View, who: int, pose: Pose) -> list[Threat]:
    """The enemies, ever seen and still placed, that could shoot a fighter in this pose. They may rise to do so."""
    found = []
    for enemy, at in () if in_hull(view, who) else known_enemies(view).items():
        weapon = view.weapon(enemy) if enemy in view.body else None
        if (
            weapon is None
            or not weapon.gun
            or view.nerves[enemy].fleeing
            or view.nerves[enemy].absent
            or view.has(enemy, "dummy")
        ):
            continue
        hidden = not within(at, pose.at, sight.DARK_SIGHT) and sight.in_darkness(view, enemy, who, pose.at)
        if hidden or not sight.exposed(view, at, pose.at, b_down=pose.down):
            continue
        in_sight = enemy in view.sighted
        unaware = in_sight and view.nerves[enemy].unaware
        if unaware:
            chance = sight.spot_chance(view, enemy, who, pose.at)
        else:
            chance = shooting.plain_chance(view, enemy, who, weapon, Pose(at), pose)
        watching = in_sight and view.trigger[enemy].watch > 0
        shelter = shelter_of(view, who, at) if who in view.seat else shelter_from(view, pose.at, at)
        found.append(Threat(enemy, at, chance, shelter.cover if shelter else Cover.NONE, in_sight, watching, unaware))
    return found
