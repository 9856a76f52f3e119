"""Being under fire: who tests Nerve, where they dive, and whom a spray may hit."""

from collections.abc import Iterable, Iterator, Set

from game.model import term_keys
from game.model.chance import Chance
from game.model.geometry import METRE, Cell, neighbours, square, touching
from game.model.ruleset import Ruleset
from game.model.scene import Scene
from game.model.terrain import Ground
from game.rules.core import perks
from game.rules.core.fighters import luck, nerve
from game.rules.core.rolls import telling
from game.rules.gunfire import blasts, recoil, shields
from game.rules.space import sight
from game.rules.space.cover import altitude, cover_from, in_hull, shelter_against
from game.rules.space.lines import offsets, sightlines
from game.rules.space.movement import full_move
from game.rules.space.paths import Reach


class BeatenZone:
    """The cells under a burst or spray: on or next to its line, except beside the shooter."""

    def __init__(self, ground: Ground, origin: Cell, at: Cell) -> None:
        self._origin = origin
        self._start, end = (origin, at) if sightlines(ground).one_way(origin, at) else (at, origin)
        self._span = end[0] - self._start[0], end[1] - self._start[1]

    def near(self, cells: Iterable[Cell]) -> list[Cell]:
        """A quick first sieve: the cells that are in or beside the rectangle round the line of fire."""
        (x, y), (dx, dy) = self._start, self._span
        left, right, top, bottom = x + min(0, dx) - 1, x + max(0, dx) + 1, y + min(0, dy) - 1, y + max(0, dy) + 1
        return [cell for cell in cells if top <= cell[1] <= bottom and left <= cell[0] <= right]

    def __contains__(self, cell: Cell) -> bool:
        x, y, (dx, dy) = cell[0] - self._start[0], cell[1] - self._start[1], self._span
        if abs(x * dy - y * dx) > 2 * (abs(dx) + abs(dy)):
            return False  # Nowhere near.
        along = (x if dx > 0 else -x) if abs(dx) > abs(dy) else (y if dy > 0 else -y)
        level = offsets(dx, dy, along - 1, along + 2)
        for across, down in level:
            if -1 <= x - across <= 1 and -1 <= y - down <= 1:
                return not touching(cell, self._origin)
        return False

    def __iter__(self) -> Iterator[Cell]:
        x, y = self._start
        beside = {cell for dx, dy in offsets(*self._span) for cell in neighbours((x + dx, y + dy))}
        return filter(self.__contains__, beside)


def beaten_zone(scene: Scene, origin: Cell, at: Cell) -> BeatenZone:
    return BeatenZone(scene.ground, origin, at)


def under_fire(scene: Scene, origin: Cell, at: Cell) -> list[int]:
    """The fighters in that zone, friend or foe, by id."""
    return fighters_in(scene, beaten_zone(scene, origin, at))


def fighters_in(scene: Scene, cells: BeatenZone | Set[Cell]) -> list[int]:
    """The fighters in these cells, on foot or aboard, by id. Those inside an armoured hull are left out."""
    near = cells.near(scene.occupant) if isinstance(cells, BeatenZone) else scene.occupant
    found = [scene.occupant[cell] for cell in near if cell in cells]
    for who in scene.seat:
        if scene.fighting(who) and scene.at(who) in cells and not in_hull(scene, who):
            found.append(who)
    return sorted(found)


def wide_zone(scene: Scene, at: Cell, rounds: int) -> tuple[Cell, ...]:
    """The cells round its mark that a long burst or spray beats as well."""
    rules = scene.rules.suppression
    return blasts.zone(scene, at, rules.wide_radius) if rules.wide_radius and rounds >= rules.wide_burst else ()


def under_fire_of(scene: Scene, who: int, at: Cell, rounds: int) -> list[int]:
    """Those under a shooter's burst or spray. Fellow riders are not; from the air, only those near its end are."""
    vantage = scene.vantage(who)
    origin = scene.at(vantage)
    if altitude(scene, vantage) > 0:
        near = {*square(at, 1).cells(), *wide_zone(scene, at, rounds)}
        under = fighters_in(scene, {cell for cell in near if cell in scene.ground and sight.under_sky(scene, cell)})
    else:
        under = under_fire(scene, origin, at)
        if wide := wide_zone(scene, at, rounds):
            beside = (other for other in fighters_in(scene, set(wide)) if not touching(scene.at(other), origin))
            under = sorted({*under, *beside})
    return [other for other in under if _in_the_way(scene, who, other, at)] if scene.seat else under


def _in_the_way(scene: Scene, who: int, other: int, at: Cell) -> bool:
    """Fire passes by the shooter's fellow riders, and under an aircraft at which it is not aimed."""
    if other not in scene.seat:
        return True
    mount, vehicle = scene.mount(who), scene.seat[other].vehicle
    return not (mount and mount.vehicle == vehicle) and (altitude(scene, other) <= 0 or at in scene.cells(vehicle))


def can_be_pinned(scene: Scene, who: int) -> bool:
    """Whether fire now would make a fighter test Nerve: it does so once a second."""
    immune = scene.has(who, "fearless") or scene.has(who, "dummy") or scene.nerves[who].absent or who in scene.hull
    return not immune and scene.nerves[who].tested != scene.clock.second


def wound_spoils(scene: Scene, who: int) -> bool:
    """Whether a wound would spoil what a fighter has set up, as a pin does."""
    return scene.rules.shooting.wounds_spoil and not scene.knows(who, "cool head")


def wildness(scene: Scene, shooter: int) -> int:
    """What the recoil of a burst or spray that is about to be fired adds to the tests of those under it."""
    weapon = scene.weapon(shooter)
    if weapon is None or not scene.rules.suppression.wild_fire:
        return 0
    control = recoil.control(scene, shooter, weapon)
    return -recoil.penalties(scene.rules, scene.trigger[shooter].recoil, control, weapon, "spray")[0]


def volume(rules: Ruleset, rounds: int) -> int:
    """What so many rounds take from the Nerve of those under them."""
    return min(rules.suppression.most_nerve_penalty, rules.suppression.nerve_per_round * rounds)


def nerve_chance(scene: Scene, who: int, rounds: int, wild: int = 0, shooter: int | None = None) -> Chance:
    """The Nerve test of a fighter under a burst or spray. `wild` is what the shooter's recoil adds to it."""
    rules = scene.rules.suppression
    terms = {"rounds fired": -volume(scene.rules, rounds), term_keys.SHOOTERS_RECOIL: wild}
    if shooter is not None:
        terms |= shields.term(scene, who, shooter) | perks.term(scene, shooter, "withering fire", -2)
    if scene.trigger[who].aim or scene.trigger[who].watch:
        terms["intent"] = rules.intent_steps * scene.rules.tests.step
    if rules.already_down and sight.is_down(scene, who):
        terms["already down"] = -scene.rules.tests.step
    return nerve(scene, who, telling(terms))


def flinch_chance(scene: Scene, who: int, watcher: int) -> Chance | None:
    """The Nerve test, if there is one, of a fighter on its feet whom a watcher has just fired on."""
    steps, afoot = scene.rules.suppression.flinch_steps, scene.fighting(who) and who not in scene.seat
    if not (steps and afoot and can_be_pinned(scene, who)) or scene.stance[who].down:
        return None
    step, bare = scene.rules.tests.step, shelter_against(scene, who, watcher) is None
    return nerve(scene, who, telling({term_keys.CAUGHT_MOVING: -step, "in the open": -steps * step * bare}))


def shaken_until(scene: Scene, who: int) -> int:
    """The last second in which one who dives now is dazed: that of the turn after the one it spends pinned."""
    if not scene.rules.suppression.dive_dazes or scene.knows(who, "cool head"):
        return 0
    second, order, turn, _ = scene.clock
    return second + (1 if who in order[turn + 1 :] else 2)


def dive_path(scene: Scene, who: int, threat: Cell) -> tuple[Cell, ...]:
    """The way to the nearest cover from a threat; empty to drop on the spot."""
    reach = Reach(scene, who, min(scene.rules.suppression.dive * METRE, full_move(scene, who)))
    for cell in reach.costs:
        path = reach.path_to(cell)
        if cover_from(scene, cell, threat) and not any(scene.ground[step].wall for step in path):
            return path
    return ()


def sprayed(scene: Scene, who: int, at: Cell, rounds: int) -> list[int]:
    """Those who must test Luck under a spray, by id."""
    if rounds < scene.rules.suppression.rounds_for_luck:
        return []
    there = fighters_in(scene, set(square(at, scene.rules.suppression.spray_radius).cells()))
    there = [other for other in there if _in_the_way(scene, who, other, at)]
    return [other for other in there if other != who and sight.in_line(scene, scene.vantage(who), other)]


def luck_chance(scene: Scene, who: int, shooter: int) -> Chance:
    """The chance to be missed by a spray that the shooter is about to fire."""
    return luck(scene, who, telling({term_keys.SHOOTERS_RECOIL: wildness(scene, shooter)}))
