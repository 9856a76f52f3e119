"""Everything that is set up in a scene, with the ground that it covers and what it would do to whom.

In a side's view `tells` has only what the side perceives now. The odds are those of the next turn, as things stand.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from copy import copy
from operator import attrgetter
from typing import Literal, NamedTuple

import numpy as np

from game.analysis import charges, held_aims
from game.analysis.declared import Declared, declared_by
from game.analysis.harm_tables import usual_orders
from game.analysis.remembered import has_yet_to_act, recalled
from game.analysis.supposing import AnyScene
from game.model.base import replace
from game.model.components import Stance
from game.model.gear import Weapon
from game.model.geometry import METRE, Cell, distance, neighbours, within
from game.model.orders import Fire, Lob, Strike
from game.model.scene import TABLES, Scene, View
from game.rules.core import odds, rolls
from game.rules.core.damage import Blow
from game.rules.core.wounds import crawling
from game.rules.gunfire import blasts, breaching, shooting, suppression, telling, watching
from game.rules.melee import striking
from game.rules.space import fog, movement, paths, sight
from game.rules.space.cover import altitude, in_hull, shelter_of
from game.rules.space.lines import line_of_fire
from game.rules.vehicles import driving

Act = Literal["called shot", "aim", "held aim", "spin", "watch", "cook", "grenade", "charge"]
_tables_of = attrgetter(*TABLES.values(), "screens", "squads")


class Odds(NamedTuple):
    hurt: float
    out: float

    @classmethod
    def of(cls, forecast: odds.Forecast) -> "Odds":
        return cls(max(0.0, forecast.wound), forecast.out)


class Tell(NamedTuple):
    who: int
    """A fighter. For the act "grenade", it is a live grenade, a charge or a burning wreck."""
    act: Act
    at: Cell | None
    cells: tuple[Cell, ...]
    """Its line, from the fighter outwards; or its arc, or its blast."""
    victims: dict[int, Odds]
    """Those whom it would reach if no one moved. A watch has none, and a held aim its target, if that got up."""
    remembered: bool = False
    """Whether the one who set it up has since gone out of sight."""


class Blast:
    """A grenade that is about to go off, and the chance of each cell in which it may do so."""

    def __init__(
        self, scene: Scene, weapon: Weapon, landings: dict[Cell, float], cells: tuple[Cell, ...] | None = None
    ) -> None:
        """The first landing is the one meant. `cells` is all that it reaches, if that is less than its radius gives."""
        self.weapon, self.at = weapon, next(iter(landings))
        self.cells = blasts.zone(scene, self.at, weapon.radius) if cells is None else cells
        self._landings = [
            (at, share, set(blasts.zone(scene, at, weapon.radius) if cells is None else cells))
            for at, share in landings.items()
        ]
        self._known: dict[object, Odds] = {}

    def blow(self, scene: Scene, *, direct: bool) -> Blow:
        return blasts.grenade_blow(scene.rules, self.weapon, direct=direct)

    def on(self, scene: Scene, who: int) -> Odds:
        hurt = out = 0.0
        here, lying = scene.at(who), sight.is_down(scene, who) and who not in scene.seat
        for at, share, zone in () if altitude(scene, who) or in_hull(scene, who) else self._landings:
            if here not in zone:
                continue
            shelter, direct = shelter_of(scene, who, at), blasts.is_direct(scene, at, who)
            if lying and shelter and not shelter.flimsy:
                continue
            key = who, direct, shelter and (shelter.cover, shelter.flimsy)
            if key not in self._known:
                blow = self.blow(scene, direct=direct)
                self._known[key] = Odds.of(odds.outcome(scene, who, {(blow,): 1.0}, shelter))
            hurt, out = hurt + share * self._known[key].hurt, out + share * self._known[key].out
        return Odds(hurt, out)


class Blaze(Blast):
    """A burning wreck. Until it is about to explode, it reaches only those in it."""

    def __init__(self, scene: Scene, wreck: int) -> None:
        (centre, radius), crashes, body = driving.explosion(scene, wreck), scene.rules.crashes, scene.cells(wreck)
        due = scene.hull[wreck].fuse <= scene.clock.second + 1
        self._wreck = wreck
        self._blow = Blow(crashes.explosion, ("explosive",)) if due else Blow(crashes.fire, ("fire",))
        weapon = Weapon(scene.identity[wreck].name, "throw", self._blow.die, radius=radius * due)
        cells = tuple(dict.fromkeys((*blasts.zone(scene, centre, weapon.radius), *body)))
        super().__init__(scene, weapon, {centre: 1.0}, cells)

    def blow(self, scene: Scene, *, direct: bool) -> Blow:
        return self._blow

    def on(self, scene: Scene, who: int) -> Odds:
        if who in scene.seat and scene.seat[who].vehicle == self._wreck:
            return Odds.of(odds.outcome(scene, who, {(self._blow,): 1.0}, None))
        return super().on(scene, who)


def next_turn(scene: AnyScene, fighters: Iterable[int]) -> AnyScene:
    """The scene as these fighters' next turns would find it, with each on its feet if it can rise."""
    later = copy(scene)
    later.trigger, later.stance, later.nerves = dict(scene.trigger), dict(scene.stance), dict(scene.nerves)
    for who in fighters:
        trigger = scene.trigger[who]
        if not trigger.fired and who != scene.clock.actor:
            trigger = replace(trigger, recoil=0, spun=False)
        later.trigger[who] = replace(trigger, watch=0)
        later.stance[who] = Stance(down=scene.stance[who].down and crawling(scene.body[who]))
    if (actor := scene.clock.actor) is not None and actor in scene.body:
        later.nerves[actor] = replace(scene.nerves[actor], pinned=False)
        later.stance[actor] = replace(later.stance[actor], ran=movement.has_run(later, actor))
    return later


def screens_for(scene: Scene, who: int) -> dict[int, frozenset[Cell]]:
    """The smoke and vehicles that will still be in the way in a fighter's next turn."""
    thinning = {each for each, cloud in scene.cloud.items() if cloud.until <= scene.clock.second}
    if not thinning or has_yet_to_act(scene, who):
        return scene.screens
    return {each: cells for each, cells in scene.screens.items() if each not in thinning}


def _can_act(scene: Scene, who: int) -> bool:
    """Whether a fighter will be free to attack in its next turn."""
    nerves = scene.nerves[who]
    return not (nerves.pinned or nerves.stunned or nerves.fleeing or nerves.absent or scene.has(who, "dummy"))


def burning(scene: Scene) -> list[int]:
    """The wrecks that have yet to explode."""
    return [who for who in scene.chassis if who in scene.place and scene.hull[who].fuse >= max(1, scene.clock.second)]


def live_grenades(scene: Scene) -> dict[int, Blast]:
    """The blast of each live grenade, burning wreck and wall charge. A charge goes off on the far side of its wall."""
    found: dict[int, Blast] = {wreck: Blaze(scene, wreck) for wreck in burning(scene)}
    for who, fuse in scene.fuse.items():
        if who in scene.place and not fuse.weapon.smokes and fuse.due <= scene.clock.second + 1:
            at = scene.at(who) if fuse.heading is None else breaching.hole(scene, scene.at(who), fuse.heading).beyond
            found[who] = Blast(scene, fuse.weapon, {at: 1.0}, breaching.fuse_zone(scene, who))
    return found


def landings(scene: Scene, who: int, order: Lob) -> dict[Cell, float]:
    """The chance of each cell in which a grenade may come to rest, with the one meant first."""
    true = rolls.likelihood(scene.rules, blasts.lob_chance(scene, who, order)) / 10_000
    found, bounces = defaultdict(float, {order.at: true}), odds.totals(scene.rules.blasts.scatter)
    for way in range(8):
        for metres, count in bounces.items():
            found[blasts.scattered(scene, order.at, way, metres)] += (1 - true) * count / (8 * bounces.total())
    return found


def cooked_blast(later: Scene, who: int, at: Cell) -> Blast | None:
    """The blast of a fighter's widest grenade, thrown at a mark, with every way in which it could bounce."""
    weapons = later.kit[who].weapons
    harmful = [index for index in blasts.grenades(later, who) if not weapons[index].smokes]
    if not harmful:
        return None
    index = max(harmful, key=lambda index: weapons[index].radius)
    return Blast(later, weapons[index], landings(later, who, Lob(index, at)))


def arc(scene: Scene, who: int, toward: Cell | None) -> tuple[Cell, ...]:
    """The cells in which someone on foot would draw the fire of a watch."""
    vantage = scene.vantage(who)
    here = scene.at(vantage)
    seen = fog.mask_of(scene, vantage)
    seen[here[1], here[0]] = False
    ys, xs = np.nonzero(seen)
    inside = watching.in_arc_cells(scene.rules, here, toward, xs, ys)
    return tuple(zip(xs[inside].tolist(), ys[inside].tolist(), strict=True))


def prepared_shot(later: Scene, who: int, target: int) -> Fire | None:
    """The shot that an aim at a target, or a spinning gun, leads to."""
    weapon = later.weapon(who)
    orders = (replace(order, target=target) for order in usual_orders(later.rules, weapon)) if weapon else ()
    return next((order for order in orders if shooting.check_fire(later, who, order) is None), None)


def is_called(scene: Scene, who: int, target: int) -> bool:
    """Whether a fighter's aim at a target makes a called shot."""
    weapon = scene.weapon(who)
    return weapon is not None and telling.can_call(scene.rules, weapon) and telling.is_person(scene, target)


def _shots(later: Scene, who: int, targets: Iterable[int]) -> dict[int, Odds]:
    orders = filter(None, (prepared_shot(later, who, target) for target in targets))
    return {order.target: Odds.of(odds.forecast(later, who, order.target, order)) for order in orders}


def _blast_tell(later: Scene, who: int, act: Act, at: Cell, blast: Blast) -> Tell:
    cells = blast.cells
    inside = (other for squad in later.squads.values() for other in squad if other != who and later.at(other) in cells)
    return Tell(who, act, at, cells, {other: found for other in inside if (found := blast.on(later, other)).hurt})


def _held(scene: Scene, who: int, target: int) -> Odds | None:
    """The odds of an aim that cannot be fired until its target gets up. None for any other aim."""
    marked = isinstance(scene, View) and target in scene.contacts
    if not (scene.rules.shooting.held_aim and target in scene.stance and (marked or scene.stance[target].down)):
        return None
    if shooting.check_target(scene, who, target) is None:
        return None
    shot = held_aims.drawn_shot(held_aims.risen(scene, target), who, target)
    return Odds.of(shot) if shot else None


def _declared_tell(scene: Scene, declared: Declared) -> Tell:
    who, act, at, target = declared
    if act == "watch":
        return Tell(who, act, at, arc(scene, who, at), {})
    later = next_turn(scene, [who])
    later.screens = screens_for(scene, who)
    if act == "cook" and at and (blast := cooked_blast(later, who, at)):
        return _blast_tell(later, who, act, at, blast)
    if act == "cook" or at is None:
        return Tell(who, act, None, (), {})
    here = scene.at(scene.vantage(who))
    line = tuple(line_of_fire(scene.ground, here, at)[1:])
    if target is None:
        near = scene.rules.suppression.spray_radius
        under = [other for other in suppression.under_fire(scene, here, at) if within(scene.at(other), at, near + 1)]
        return Tell(who, act, at, line, _shots(later, who, under))
    if held := _held(scene, who, target):
        return Tell(who, "held aim", at, line, {target: held})
    return Tell(who, "called shot" if is_called(scene, who, target) else act, at, line, _shots(later, who, [target]))


def next_run(scene: Scene, who: int) -> int:
    """How far a fighter can run in its next turn, with the part of a step that it has carried over."""
    stance = scene.stance[who]
    return movement.full_move(scene, who) + (0 if stance.down else stance.carry)


def run_up(later: Scene, who: int, run: int) -> paths.Reach:
    """Where a fighter could strike from in its next turn. A crawler cannot both move and strike."""
    return paths.Reach(later, who, 0 if crawling(later.body[who]) else run)


def striking_place(later: Scene, reach: paths.Reach, target: int) -> Cell | None:
    """The nearest cell in reach from which a target could be struck."""
    beside = (cell for cell in neighbours(later.at(target)) if cell in reach.costs)
    able = (cell for cell in beside if striking.reaches_from(later, cell, target))
    return min(able, key=reach.costs.__getitem__, default=None)


def _charge(scene: Scene, who: int) -> Tell | None:
    """The charge that a fighter with no gun in hand could make.

    Its line goes to the victim that it has picked, or else to the nearest that it could reach.
    """
    weapon, here = scene.weapon(who), scene.at(who)
    if (weapon and weapon.gun) or scene.mount(who) or scene.nerves[who].unaware or not _can_act(scene, who):
        return None
    run = next_run(scene, who)
    most = run + 2 * METRE
    near = [other for other in scene.enemies(scene.side_of(who)) if distance(here, scene.at(other)) <= most]
    if not near or (weapon is None and scene.sheet[who].spells):
        return None
    later = next_turn(scene, [who])
    reach = run_up(later, who, run)
    able = (other for other in near if shooting.check_target(later, who, other) is None)
    places = {other: cell for other in able if (cell := striking_place(later, reach, other))}
    if not places:
        return None
    walk, first = movement.walk_limit(later, who), min(places, key=lambda other: reach.costs[places[other]])
    if (picked := charges.victim(scene, who)) is not None and picked in places:
        first = picked
    victims = {
        other: Odds.of(striking.forecast(later, who, Strike(other), charging=reach.costs[cell] > walk))
        for other, cell in places.items()
    }
    return Tell(who, "charge", scene.at(first), (*reach.path_to(places[first]), scene.at(first)), victims)


def _rush(scene: Scene, who: int) -> Tell | None:
    """A rusher shows whom it has picked before it can get there."""
    victim = charges.victim(scene, who) if _can_act(scene, who) else None
    if victim is None:
        return None
    return Tell(
        who, "charge", scene.at(victim), tuple(line_of_fire(scene.ground, scene.at(who), scene.at(victim))[1:]), {}
    )


def _tells(scene: Scene) -> Iterator[Tell | None]:
    for squad in scene.squads.values():
        for who in squad:
            declared = declared_by(scene, who) if scene.vantage(who) in scene.place else None
            yield _declared_tell(scene, declared) if declared else _charge(scene, who) or _rush(scene, who)
    for who, blast in live_grenades(scene).items():
        yield _blast_tell(scene, who, "grenade", scene.at(who), blast)


class Tells:
    """Keeps the answer while nothing that it rests on changes, since a screen asks at every frame."""

    def __init__(self) -> None:
        self._state: object = None
        self._found: list[Tell] = []

    def of(self, scene: Scene) -> list[Tell]:
        tables = _tables_of(scene)
        known = (scene.side, set(scene.sighted), dict(scene.contacts)) if isinstance(scene, View) else None
        setting = scene.rules, scene.ground, scene.dark, scene.lights, scene.difficulty, scene.foes, scene.holdings
        if (scene.clock, setting, known, tables) != self._state:
            self._found = tells(scene) + remembered_tells(scene)
            self._state = scene.clock, setting, known, tuple(map(dict.copy, tables))
        return self._found


IN_PLAY = Tells()
"""Shared by the plans and the screen of the fight that is being played, which ask of equal views in turn."""


def tells(scene: Scene) -> list[Tell]:
    """What is set up in sight. `Tells` adds what is remembered."""
    return list(filter(None, _tells(scene)))


def remembered_tells(scene: Scene) -> list[Tell]:
    """What a side saw set up by enemies whom it sees no longer."""
    if not isinstance(scene, View):
        return []
    then, those = recalled(scene)
    acts = filter(None, (declared_by(then, who) for who in those))
    return [_declared_tell(then, act)._replace(remembered=True) for act in acts]


def against(found: Iterable[Tell], who: int) -> list[Tell]:
    """Those that would reach a fighter, the worst first."""
    return sorted((tell for tell in found if who in tell.victims), key=lambda tell: tell.victims[who], reverse=True)
