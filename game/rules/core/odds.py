"""Exact odds of a second's fire, in floats for showing and in whole numbers for bots."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product
from math import comb, prod
from typing import NamedTuple

from game.model.base import Data, replace
from game.model.chance import Chance, Die
from game.model.components import LOCATIONS, Body, Hull, Location
from game.model.gear import Armour, Weapon
from game.model.geometry import Cell
from game.model.orders import Fire, Spray
from game.model.ruleset import Ruleset
from game.model.scene import Scene
from game.model.terrain import Cover
from game.rules.core import damage, fallen, rolls, wounds
from game.rules.core.damage import Blow
from game.rules.gunfire import blasts, pinning, rotary, shooting, suppression
from game.rules.gunfire.telling import ORDINARY, Placing, placing_of
from game.rules.gunfire.volleys import Volley, volleys
from game.rules.space.cover import SHIELDS, Shelter, shelter_against

Spread = dict[int, float]
"""The probability of each number."""
PartOutcome = tuple[int, bool] | None
"""The boxes that a wound marks, and whether it leaves an arm useless. It is None if the wound puts the fighter out."""
_USUAL_BOXES = 32
"""For a body with more to spare, outcomes are worked out only as far as the hits could go."""


class Guard(Data, frozen=True, cache_hash=True):
    """What stands between a hit and a body."""

    armour: Armour | None = None
    cover: Cover = Cover.NONE
    flimsy: int = 0
    hull: Hull | None = None
    ward: int = 0
    spared: bool = False
    """No hit can kill the body."""
    numb: tuple[tuple[Location, bool], ...] = ()
    """The locations that can take no more, each with whether that is of stun or of real damage."""


class Forecast(NamedTuple):
    hits: Spread
    damage: Spread
    """After cover and armour, and before any cap. A location that is already at its cap takes none."""
    out: float
    pinned: float
    pinned_hurt: float = 0.0
    """The part of `pinned` in which the target is wounded as well."""

    @property
    def hit(self) -> float:
        return 1 - self.hits.get(0, 0)

    @property
    def wound(self) -> float:
        return 1 - self.damage.get(0, 0)


def guard_of(scene: Scene, target: int, shelter: Shelter | None) -> Guard:
    armour = scene.kit[target].armour
    if target in scene.hull:
        return Guard(hull=replace(scene.hull[target], hp=0, fuse=0))
    ward = scene.charm[target].ward if target in scene.charm else 0
    return Guard(armour, shelter.cover, shelter.flimsy, ward=ward) if shelter else Guard(armour, ward=ward)


def full_guard(scene: Scene, target: int, shelter: Shelter | None) -> Guard:
    """The guard with all that the body itself holds off, which the bots' estimates leave out."""
    guard = guard_of(scene, target, shelter)
    if target in scene.hull or target in scene.swarm:
        return guard
    spared = fallen.is_spared(scene, target)
    numb = (
        wounds.numb(scene.rules, scene.body[target], spared) if spared or wounds.is_maimed(scene.body[target]) else ()
    )
    return replace(guard, spared=spared, numb=numb) if spared or numb else guard


@lru_cache(maxsize=64)
def totals(die: Die) -> Counter[int]:
    """How many ways the dice can make each total."""
    ways = Counter({0: 1})
    for _ in range(die.count):
        ways = _tally((total + face, count) for total, count in ways.items() for face in range(1, die.sides + 1))
    return ways


def _tally(pairs: Iterable[tuple[int, int]]) -> Counter[int]:
    ways: Counter[int] = Counter()
    for number, count in pairs:
        ways[number] += count
    return ways


@lru_cache(maxsize=4096)
def damage_ways(rules: Ruleset, blow: Blow, guard: Guard, shielded: bool) -> Counter[int]:
    """How many throws of the dice give each damage, for a hit on a location that cover does or does not shield."""
    if shielded and not guard.flimsy:
        return Counter({0: 1})
    if guard.hull:
        return _hull_ways(rules, blow, guard.hull)
    heavy = guard.armour is not None and guard.armour.heavy
    worn = damage.protection(rules, guard.armour, blow)
    nothing = Counter({0: 1})
    stops: Counter[int] = Counter()
    for (face, b), (screen, c) in product(
        (totals(worn) if worn else nothing).items(), (totals(Die(1, guard.flimsy)) if shielded else nothing).items()
    ):
        stopped = damage.stopped(rules, face, guard.armour)
        stopped += guard.ward + damage.stopped(rules, screen) - damage.pierced(rules, blow, stopped, heavy=heavy)
        stops[stopped] += b * c
    ways: Counter[int] = Counter()
    for rolled, a in _throws(blow, blow.die).items():
        points = rolled + sum(damage.bonuses(rules, blow, rolled, heavy=heavy).values())
        for stopped, b in stops.items():
            ways[max(0, points - stopped)] += a * b
    return ways


def _throws(blow: Blow, die: Die) -> Counter[int]:
    return Counter({die.highest: 1}) if blow.critical else totals(die)


def _hull_ways(rules: Ruleset, blow: Blow, hull: Hull) -> Counter[int]:
    def points(dice: int) -> int:
        return max(0, dice + sum(sum(terms.values()) for terms in damage.against_hull(rules, blow, dice, hull)))

    return _tally((points(dice), count) for dice, count in _throws(blow, damage.hull_die(rules, blow)).items())


def _faces(blow: Blow, location: Location) -> int:
    """On how many faces of the d20 a blow lands here."""
    if blow.location is None:
        return wounds.FACES[location]
    return 20 if location == blow.location else 0


@lru_cache(maxsize=4096)
def mean_damage(rules: Ruleset, blow: Blow, guard: Guard) -> int:
    """What one hit does on average, wherever it lands, in hundredths of a point."""
    shielded = sum(_faces(blow, location) for location in SHIELDS[guard.cover])
    total = 0
    for faces, behind in ((shielded, True), (20 - shielded, False)):
        ways = damage_ways(rules, blow, guard, behind)
        total += faces * 100 * sum(points * count for points, count in ways.items()) // ways.total()
    return total // 20


@lru_cache(maxsize=8192)
def mean_hits(rules: Ruleset, chance: int, edge: int, rounds: int) -> int:
    """How many hits one roll gives on average, in ten-thousandths. `rounds` is 1 unless it is a burst."""
    order = Fire(0, "burst", rounds)
    landing = (roll for roll in range(1, 101) if rolls.succeeds(rules, roll, chance))
    return sum(rolls.weight(roll, edge) * shooting.hits_of(rules, order, chance, roll) for roll in landing)


def expected_hits(rules: Ruleset, order: Fire, needs: Iterable[tuple[int, int]]) -> int:
    """How many hits an order gives on average, in ten-thousandths. `needs` has each roll's chance and edge."""
    rounds = order.rounds if order.mode == "burst" else 1
    return sum(mean_hits(rules, chance, edge, rounds) for chance, edge in needs)


def expected_damage(
    rules: Ruleset, weapon: Weapon, order: Fire, chances: Iterable[Chance], guard: Guard, placing: Placing = ORDINARY
) -> int:
    """The mean damage of an order, criticals aside, in hundredths of a point."""
    hits = expected_hits(rules, order, ((chance.total, chance.edge) for chance in chances))
    return hits * mean_damage(rules, placing.of(damage.blow_of(rules, weapon)), guard) // 10_000


def shot_damage(scene: Scene, who: int, order: Fire, guard: Guard) -> int:
    """The expected damage of the gun in a fighter's hands, as things stand: with its aim, and at its range."""
    weapon = scene.weapon(who)
    assert weapon is not None
    chances = shooting.shot_chances(scene, who, order)
    return expected_damage(scene.rules, weapon, order, chances, guard, placing_of(scene, who, weapon, order))


def _spread(rules: Ruleset, blow: Blow, guard: Guard, location: Location) -> Spread:
    """The probability that a hit lands here and does each amount."""
    numb = (location, blow.stun) in guard.numb
    ways = Counter({0: 1}) if numb else damage_ways(rules, blow, guard, location in SHIELDS[guard.cover])
    faces = _faces(blow, location)
    return {points: count * faces / (20 * ways.total()) for points, count in ways.items() if faces}


def _add(one: Spread, other: Spread) -> Spread:
    total: Spread = defaultdict(float)
    for (a, p), (b, q) in product(one.items(), other.items()):
        total[a + b] += p * q
    return total


@lru_cache(maxsize=1024)
def volley_damage(rules: Ruleset, volley: Volley, guard: Guard) -> Spread:
    if not volley:
        return {0: 1.0}
    last: Spread = defaultdict(float)
    for location in LOCATIONS:
        for points, probability in _spread(rules, volley[-1], guard, location).items():
            last[points] += probability
    return _add(volley_damage(rules, volley[:-1], guard), last)


@lru_cache(maxsize=4096)
def _landing(
    rules: Ruleset, kinds: tuple[Blow, ...], counts: tuple[int, ...], guard: Guard, location: Location
) -> Spread:
    """The probability that so many given hits of each kind all land on one location, and do each total."""
    index = next((index for index, count in enumerate(counts) if count), None)
    if index is None:
        return {0: 1.0}
    fewer = (*counts[:index], counts[index] - 1, *counts[index + 1 :])
    return _add(_landing(rules, kinds, fewer, guard, location), _spread(rules, kinds[index], guard, location))


@lru_cache(maxsize=1024)
def volley_out(rules: Ruleset, volley: Volley, guard: Guard, body: Body, or_floored: bool = False) -> float:
    """The probability that these hits put a fighter out or, with `or_floored`, at least leave it crawling.

    Wounds to a location add up in any order, so the hits are dealt out a location at a time, keeping only the
    outcomes that leave the fighter in: (hits still to land, points marked, arms lost).
    """
    if not volley:
        return 0.0
    tally, stun = Counter(volley), volley[0].stun
    kinds = tuple(tally)
    spare = body.total.boxes - rules.wounds.last_boxes - (body.total.marked if stun else body.total.real)
    most = max(1, spare) if spare <= _USUAL_BOXES else min(spare, max(1, *volley_damage(rules, volley, guard)))
    alive: dict[tuple[tuple[int, ...], int, int], float] = {(tuple(tally.values()), 0, 0): 1.0}
    for location in LOCATIONS:
        outcomes = _part_outcomes(rules, body, location, most, stun, guard.spared, or_floored)
        ends: dict[tuple[int, ...], list[tuple[int, bool, float]]] = {}
        onward: dict[tuple[tuple[int, ...], int, int], float] = defaultdict(float)
        for (left, marked, arms), probability in alive.items():
            deals = _deals(left)
            for counts, rest, ways in deals[-1:] if location == LOCATIONS[-1] else deals:
                if counts not in ends:
                    ends[counts] = _survived(_landing(rules, kinds, counts, guard, location), outcomes)
                share = probability * ways
                for marks, arm, chance in ends[counts]:
                    if (not marks or marked + marks < spare) and arms + arm < 2:
                        onward[rest, marked + marks, arms + arm] += share * chance
        alive = onward
    return 1 - sum(alive.values())


@lru_cache(maxsize=256)
def _deals(left: tuple[int, ...]) -> list[tuple[tuple[int, ...], tuple[int, ...], int]]:
    """Every way to deal some of the hits that are left to one location.

    Each has the hits of each kind that are dealt, those that remain, and the number of ways to choose them. The last
    one deals them all.
    """
    return [
        (counts, tuple(a - b for a, b in zip(left, counts, strict=True)), prod(map(comb, left, counts)))
        for counts in product(*(range(count + 1) for count in left))
    ]


def _survived(harm: Spread, outcomes: list[PartOutcome]) -> list[tuple[int, bool, float]]:
    """The outcome of each amount of damage that leaves the fighter in, with its probability."""
    most = len(outcomes) - 1
    return [(*outcome, chance) for points, chance in harm.items() if (outcome := outcomes[min(points, most)])]


@lru_cache(maxsize=512)
def _part_outcomes(
    rules: Ruleset, body: Body, location: Location, most: int, stun: bool, spared: bool, or_floored: bool
) -> list[PartOutcome]:
    """The outcome of each amount of damage to one location, from 0 up to `most`."""
    outcomes: list[PartOutcome] = []
    cap = wounds.short_of_death(rules, body, location, stun=stun) if spared else most
    counts = not spared or stun or rules.wounds.last_boxes > 0  # Or else the total is spent only by death.
    for points in range(most + 1):
        after, marked = wounds.wound(rules, body, location, min(cap, points), stun=stun)
        out = points and (wounds.fate(rules, after) or (or_floored and wounds.crawling(after)))
        outcomes.append(None if out else (marked * counts, location in wounds.ARMS and after.part(location).full))
    return outcomes


def _finishes(scene: Scene, target: int, volley: Volley, guard: Guard) -> float:
    """The probability that these hits put out a fighter, wreck a machine, or kill the last of a swarm."""
    if scene.has(target, "dummy"):
        return 0.0
    if target in scene.hull:
        return sum(
            chance
            for points, chance in volley_damage(scene.rules, volley, guard).items()
            if points >= scene.hull[target].hp
        )
    if swarm := scene.swarm.get(target):
        killed: Spread = {0: 1.0}
        for blow in volley:
            toll: Spread = defaultdict(float)
            for points, chance in volley_damage(scene.rules, (blow,), guard).items():
                toll[damage.swarm_toll(blow, points, swarm)] += chance
            killed = _add(killed, toll)
        return sum(chance for number, chance in killed.items() if number >= swarm.members)
    return volley_out(scene.rules, volley, guard, scene.body[target])


def outcome(scene: Scene, target: int, landing: dict[Volley, float], shelter: Shelter | None) -> Forecast:
    """What comes of any attack, given each set of hits that it may land. Nobody is pinned by it."""
    guard = full_guard(scene, target, shelter)
    hits: Spread = defaultdict(float)
    harm: Spread = defaultdict(float)
    out = 0.0
    for volley, probability in landing.items():
        hits[sum(blow.die.count > 0 for blow in volley)] += probability
        for points, chance in volley_damage(scene.rules, volley, guard).items():
            harm[points] += probability * chance
        out += probability * _finishes(scene, target, volley, guard)
    return Forecast(dict(hits), dict(harm), max(0.0, out), 0.0)


Hail = tuple[dict[Volley, float], Shelter | None]
"""Each set of hits that an attack may land, and the cover that its target has against them."""


def _shots(scene: Scene, who: int, weapon: Weapon, order: Fire, chances: Iterable[Chance], origin: Cell | None) -> Hail:
    missed = (blasts.near_miss(scene, who),) if weapon.radius and order.push else ()
    doubled, dex = bool(weapon.rotary) and rotary.doubles(scene, who, order), damage.finesse(scene, who, weapon)
    placing = placing_of(scene, who, weapon, order, origin)
    landing = volleys(scene.rules, weapon, order, chances, doubled=doubled, missed=missed, dex=dex, placing=placing)
    return landing, None if weapon.radius else shelter_against(scene, order.target, who)


def aimed(
    scene: Scene, who: int, weapon: Weapon, order: Fire, chances: Iterable[Chance], origin: Cell | None = None
) -> Forecast:
    """What a weapon that is fired or thrown at these chances would do to its target, pinning aside."""
    return outcome(scene, order.target, *_shots(scene, who, weapon, order, chances, origin))


def _sprayed(scene: Scene, who: int, weapon: Weapon, order: Spray, target: int) -> Hail:
    struck = target in suppression.sprayed(scene, who, order.at, order.rounds)
    spared = rolls.likelihood(scene.rules, suppression.luck_chance(scene, target, who)) / 10_000 if struck else 1.0
    blow = damage.blow_of(scene.rules, weapon, doubled=rotary.doubles(scene, who, order))
    return {(): spared, (blow,): 1 - spared}, shelter_against(scene, target, who)


def _may_daze(volley: Volley, guard: Guard) -> float:
    """The probability that these dazing hits call for a test of CON. Solid cover keeps off all but a blast's."""
    solid = () if guard.flimsy or "explosive" in volley[0].tags else SHIELDS[guard.cover]
    return 1 - prod(sum(_faces(blow, location) for location in solid) / 20 for blow in volley)


def _upsets(
    scene: Scene, target: int, landing: dict[Volley, float], shelter: Shelter | None
) -> dict[pinning.Upset, float]:
    """The probability of each state in which these hits leave a fighter in the fight."""
    rules, guard, floors = scene.rules, full_guard(scene, target, shelter), pinning.floor_matters(scene, target)
    found: dict[tuple[bool, bool, bool], float] = defaultdict(float)
    for volley, probability in landing.items():
        unhurt, out = volley_damage(rules, volley, guard).get(0, 0), _finishes(scene, target, volley, guard)
        down = volley_out(rules, volley, guard, scene.body[target], or_floored=True) if floors else out
        tested = _may_daze(volley, guard) if volley and "dazing" in volley[0].tags else 0.0
        fails = 1 - rolls.likelihood(rules, blasts.reel_chance(scene, target)) / 10_000 if tested else 0.0
        for hurt, floored, share in (
            (False, False, unhurt),
            (True, False, 1 - unhurt - down),
            (True, True, down - out),
        ):
            if reels := fails * (share if hurt else share - (1 - tested)):
                found[hurt, floored, True] += probability * reels
            found[hurt, floored, False] += probability * (share - reels)
    return {pinning.Upset(*upset): share for upset, share in found.items() if share > 0}


def forecast(scene: Scene, who: int, target: int, order: Fire | Spray, chances: Sequence[Chance] = ()) -> Forecast:
    """What an order would do to one target: the one aimed at, or anyone near a spray.

    A caller that has a shot's `chances` already can give them.
    """
    weapon = scene.weapon(who)
    assert weapon is not None
    if isinstance(order, Fire):
        hail = _shots(scene, who, weapon, order, chances or shooting.shot_chances(scene, who, order), None)
        at = shooting.target_pose(scene, who, target).at if order.mode == "burst" else None
    else:
        hail, at = _sprayed(scene, who, weapon, order, target), order.at
    result = outcome(scene, target, *hail)
    under = suppression.under_fire_of(scene, who, at, order.rounds) if at else ()
    if target not in under or not suppression.can_be_pinned(scene, target):
        return result
    pinned, hurt = pinning.pins(scene, target, who, order.rounds, _upsets(scene, target, *hail))
    return result._replace(pinned=pinned, pinned_hurt=hurt)
