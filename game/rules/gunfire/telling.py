"""The shots that put someone out: the called shot, and close fire on one who has no cover."""

from typing import NamedTuple

from game.model.components import Location
from game.model.gear import Weapon
from game.model.geometry import Cell, within
from game.model.orders import Fire, Mode
from game.model.ruleset import Ruleset
from game.model.scene import Scene
from game.model.terrain import Cover
from game.rules.core import perks
from game.rules.core.damage import Blow
from game.rules.space.cover import SHIELDS, shelter_against


class Placing(NamedTuple):
    """What the care or the closeness of a shot does to each of its hits."""

    bonus: tuple[tuple[str, int], ...] = ()
    location: Location | None = None

    def of(self, blow: Blow) -> Blow:
        return blow._replace(bonus=blow.bonus + self.bonus, location=self.location) if self != ORDINARY else blow


ORDINARY = Placing()


def can_call(rules: Ruleset, weapon: Weapon) -> bool:
    """Whether a weapon fires single bullets, which can be placed."""
    return rules.shooting.called_shot and weapon.gun and not (weapon.radius or weapon.rotary or "salvo" in weapon.tags)


def placing(rules: Ruleset, weapon: Weapon, mode: Mode, cover: Cover, *, aimed: bool, close: bool) -> Placing:
    """The placing of a shot at a person who has this cover."""
    if mode == "single" and aimed and can_call(rules, weapon):
        bonus = (("called shot", rules.shooting.telling),) if rules.shooting.telling else ()
        return Placing(bonus, "head" if "chest" in SHIELDS[cover] else "chest")
    if mode != "burst" and close and not cover and weapon.gun and not weapon.radius and rules.shooting.telling:
        return Placing((("close fire", rules.shooting.telling),))
    return ORDINARY


def is_close(rules: Ruleset, a: Cell, b: Cell) -> bool:
    return within(a, b, rules.shooting.close_fire)


def is_person(scene: Scene, who: int) -> bool:
    """A machine or a swarm has no vital place to aim at."""
    return who not in scene.hull and who not in scene.swarm


def placing_of(scene: Scene, who: int, weapon: Weapon, order: Fire, origin: Cell | None = None) -> Placing:
    """The placing of a shot as things stand, with its range measured from `origin` if that is given."""
    if not (weapon.gun and is_person(scene, order.target)):
        return ORDINARY
    trigger, shelter = scene.trigger[who], shelter_against(scene, order.target, who)
    aimed = trigger.aim > 0 and trigger.aim_at == order.target
    close = is_close(scene.rules, origin or scene.at(scene.vantage(who)), scene.at(order.target))
    found = placing(scene.rules, weapon, order.mode, shelter.cover if shelter else Cover.NONE, aimed=aimed, close=close)
    nerves = scene.nerves[order.target]
    if scene.knows(who, "ambusher") and (nerves.pinned or nerves.unaware) and not weapon.radius:
        return found._replace(bonus=(*found.bonus, ("ambusher", perks.BRUTAL)))
    return found
