"""Explosions, and throwing grenades."""

from game.model import term_keys
from game.model.chance import Chance
from game.model.gear import Weapon
from game.model.geometry import DIRECTIONS, Cell, touching, within
from game.model.orders import Lob, Prime
from game.model.refusal import AnyRefusal, Refusal
from game.model.ruleset import Ruleset
from game.model.scene import Scene
from game.model.terrain import RUBBLE, Ground
from game.rules.core import damage, pushing
from game.rules.core.fighters import skill_chance, stat_chance
from game.rules.core.wounds import arms_lost
from game.rules.gunfire import wear
from game.rules.gunfire.shooting import firing_pose, range_term
from game.rules.space import sight
from game.rules.space.caches import shared
from game.rules.space.cover import altitude, in_hull, shelter_from
from game.rules.space.lines import layout, sightlines


def zone(scene: Scene, centre: Cell, radius: int) -> tuple[Cell, ...]:
    """The cells that a blast reaches. Walls stop it; smoke and vehicles do not."""
    key = _zone, layout(scene.ground), centre, radius
    return shared(scene.ground, key, lambda: _zone(scene.ground, centre, radius), lambda cells: 64 * len(cells))


def _zone(ground: Ground, centre: Cell, radius: int) -> tuple[Cell, ...]:
    lines = sightlines(ground)
    area = lines.around(centre, radius)
    near = [cell for cell in area.cells() if within(centre, cell, radius)]
    return tuple([cell for cell in near if lines.either_way(centre, cell)] if lines.walls[area.window].any() else near)


def caught(scene: Scene, centre: Cell, radius: int, height: int = 0) -> list[int]:
    """The machines and the living in a blast at some altitude, by id. Lying behind solid cover keeps it off."""
    cells, found = set(zone(scene, centre, radius)), []
    for who in scene.place:
        whole = scene.hull[who].hp > 0 if who in scene.hull else scene.alive(who)
        if (
            whole
            and altitude(scene, who) == height
            and not in_hull(scene, who)
            and not cells.isdisjoint(scene.cells(who))
        ):
            lying = sight.is_down(scene, who) and who not in scene.seat
            shelter = shelter_from(scene, scene.at(who), centre) if lying else None
            if shelter is None or shelter.flimsy:
                found.append(who)
    return sorted(found)


def wreckage(scene: Scene, centre: Cell, radius: int) -> list[tuple[Cell, str]]:
    """What a blast makes of the cover and the doors that it reaches."""
    terrains = ((cell, scene.ground[cell]) for cell in zone(scene, centre, radius))
    ruins = [(cell, kind.opens_to or RUBBLE.char) for cell, kind in terrains if kind.flimsy or kind.opens_to]
    return ruins + wear.blasted(scene, centre, zone(scene, centre, radius))


def near_miss(scene: Scene, who: int) -> damage.Blow:
    """A pushed miss with an explosive still does a little to its target, and the firing vehicle's Size."""
    owner = scene.armament(who)[0]
    size = max(0, scene.hull[owner].size) if owner != who else 0
    return damage.flat("near miss", scene.rules.blasts.near_miss + size, "explosive", "unstoppable")


def reel_chance(scene: Scene, who: int) -> Chance:
    """The chance to shake off a dazing hit, such as that of a stun grenade."""
    return stat_chance(scene, who, "CON", {term_keys.BLAST: -scene.rules.blasts.reel_steps * scene.rules.tests.step})


def grenades(scene: Scene, who: int) -> list[int]:
    """The places in a fighter's kit at which it has grenades left."""
    loads, found = scene.arms[who].loads, []
    for index, weapon in enumerate(scene.kit[who].weapons):
        if loads[index].rounds and "grenade" in weapon.tags and "breaching" not in weapon.tags:
            found.append(index)
    return found


def longest_throw(scene: Scene, who: int) -> int:
    return scene.rules.blasts.throw_per_str * scene.sheet[who].stats["STR"] + scene.rules.blasts.throw_metres


def is_cooked(scene: Scene, who: int, at: Cell | None = None) -> bool:
    """Whether a grenade thrown now has been held for a second, and was meant for somewhere near this cell."""
    trigger = scene.trigger[who]
    near = at is None or trigger.toward is None or within(at, trigger.toward, scene.rules.blasts.cook_drift)
    return 0 < trigger.primed == scene.clock.second - 1 and near


def goes_off_at_once(scene: Scene, who: int, weapon: Weapon, at: Cell) -> bool:
    """Whether a grenade thrown at a cell now would go off as it lands."""
    return is_cooked(scene, who, at) or is_quick(scene.rules, weapon) or scene.knows(who, "short fuse")


def leaves_action(rules: Ruleset, weapon: Weapon) -> bool:
    """Whether a grenade is thrown for a metre of Move, so that the thrower can still act."""
    return rules.blasts.quick_smoke and weapon.smokes


def is_quick(rules: Ruleset, weapon: Weapon) -> bool:
    """Whether a grenade goes off as it lands without being cooked: smoke, or a flash."""
    if weapon.smokes:
        return rules.blasts.quick_smoke
    return rules.blasts.quick_flash and "stun" in weapon.tags and "dazing" in weapon.tags


def is_cooking(scene: Scene, who: int) -> bool:
    """Whether a fighter holds a live grenade, to be thrown in its next turn or in the one that it is taking."""
    second, order, turn, actor = scene.clock
    primed = scene.trigger[who].primed
    return primed > 0 and (primed == second or (primed == second - 1 and (who == actor or who in order[turn + 1 :])))


def grenade_blow(rules: Ruleset, weapon: Weapon, *, direct: bool) -> damage.Blow:
    """A grenade does more to a person in its own cell or beside it."""
    blow = damage.blow_of(rules, weapon)
    if direct and rules.blasts.direct_hit and not blow.stun:
        return blow._replace(bonus=(*blow.bonus, ("direct hit", rules.blasts.direct_hit)))
    return blow


def is_direct(scene: Scene, centre: Cell, who: int) -> bool:
    return who not in scene.hull and touching(centre, scene.at(who))


def lob_chance(scene: Scene, who: int, order: Lob) -> Chance:
    pose = firing_pose(scene, who)
    terms = {
        "at a place": scene.rules.blasts.lob_steps * scene.rules.tests.step,
        **range_term(scene.rules, scene.kit[who].weapons[order.weapon], pose.at, order.at),
        **pushing.term(scene.rules, order.push),
    }
    hampered = {"on the move": pose.moved, "lying down": pose.down, "one-handed": arms_lost(scene.body[who])}
    return skill_chance(
        scene, who, "throw", terms | {name: -scene.rules.tests.step for name, holds in hampered.items() if holds}
    )


def scattered(scene: Scene, at: Cell, direction: int, metres: int) -> Cell:
    """Where a miss comes to rest: it rolls until it meets a wall."""
    dx, dy = DIRECTIONS[direction]
    for _ in range(metres):
        onward = (at[0] + dx, at[1] + dy)
        if scene.ground[onward].wall or not sightlines(scene.ground).joins(at, onward):
            break
        at = onward
    return at


def check_prime(scene: Scene, who: int, order: Prime) -> AnyRefusal | None:
    """To cook a grenade for a mark, the thrower must be up to judge the throw."""
    if not (carried := grenades(scene, who)):
        return Refusal.NO_GRENADE
    if order.at is None:
        return Refusal.IN_HULL if in_hull(scene, who) else None
    return Refusal.LYING_DOWN if sight.is_down(scene, who) else check_lob(scene, who, Lob(carried[0], order.at))


def check_lob(scene: Scene, who: int, order: Lob) -> AnyRefusal | None:
    """A grenade goes over cover and through smoke, even from lying down, but not through a wall."""
    if order.weapon not in grenades(scene, who):
        return Refusal.NO_GRENADE
    if in_hull(scene, who):
        return Refusal.IN_HULL
    here = scene.at(who)
    if not within(here, order.at, longest_throw(scene, who)):
        return Refusal.TOO_FAR
    if scene.ground[order.at].wall:
        return Refusal.NO_LINE
    open_way = (
        sight.under_sky(scene, order.at) if altitude(scene, who) > 0 else sightlines(scene.ground).joins(here, order.at)
    )
    return None if open_way else Refusal.NO_LINE
