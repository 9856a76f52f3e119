"""What a second's fire does along each angle, as a table by its code, in hundredths of a point.

Each entry is what the rules give for the best of the usual ways of firing, with no recoil built up.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

import numpy as np

from game.analysis.angles import SHAPE
from game.model.base import Data, replace
from game.model.gear import Weapon
from game.model.orders import Fire
from game.model.ruleset import Ruleset
from game.model.scene import Scene
from game.model.shelf import Shelf
from game.model.terrain import Cover
from game.rules.core import damage, odds
from game.rules.gunfire import recoil, shooting, telling
from game.rules.gunfire.shooting import Pose
from game.rules.space.bands import Ints
from game.rules.space.cover_map import FURTHEST, KINDS
from game.rules.space.sight import is_long_aim

Sheltered = Literal["cell", "enemy", "guard"]
"""Whose cover the target has: that of the angle's cell, that of its enemy's end, or the one in its guard."""

_KEPT = Shelf(6_000_000)


class Gunfire(Data, frozen=True, cache_hash=True):
    """One shooter against one target: all that decides the harm, but for where the two are."""

    weapon: Weapon
    chance: int
    guard: odds.Guard
    control: int = 100
    advantage: bool = False
    disadvantage: bool = False
    person: bool = True
    down: bool = False
    """The target is lying down, and so is hidden by any cover until an aim finds a gap."""
    aim: int = 0
    """The seconds of aim."""


def gunfire(scene: Scene, who: int, target: int, weapon: Weapon) -> Gunfire:
    terms = shooting.standing_terms(scene, who, target, weapon)
    chance = shooting.personal_chance(scene, who, target, weapon, terms)
    guard, control = odds.guard_of(scene, target, None), recoil.control(scene, who, weapon, down=False, moved=False)
    edges = bool(chance.advantage), bool(chance.disadvantage)
    return Gunfire(weapon, chance.total, guard, control, *edges, telling.is_person(scene, target))


def usual_orders(rules: Ruleset, weapon: Weapon) -> list[Fire]:
    """At no one yet."""
    least = shooting.shortest_burst(rules, weapon)
    burst = [Fire(0, "burst", max(least, min(weapon.burst, rules.shooting.aimed_burst)))] if weapon.burst else []
    if weapon.rotary or (burst and "salvo" in weapon.tags):
        return burst
    return [Fire(0), *([Fire(0, "double")] if shooting.fires_twice(weapon) else []), *burst]


def _hits(rules: Ruleset, fire: Gunfire, terms: Iterable[int], *, dark: bool) -> list[list[int]]:
    """With each of these terms for distance, the mean hits of each usual order, in ten-thousandths."""
    edge = fire.advantage - (dark or fire.disadvantage)
    ways = []
    for order in usual_orders(rules, fire.weapon):
        shots = shooting.mode_terms(rules, fire.weapon, order, 0, fire.control, fire.aim, spun=False)
        ways.append((order, [fire.chance + sum(shot.values()) for shot in shots]))
    return [
        [odds.expected_hits(rules, order, [(total + term, edge) for total in totals]) for order, totals in ways]
        for term in terms
    ]


def _damage(rules: Ruleset, fire: Gunfire, cover: Cover, flimsy: int, *, close: bool) -> list[int]:
    """What one hit of each usual order does on average."""
    weapon, orders = fire.weapon, usual_orders(rules, fire.weapon)
    if fire.down and cover and not is_long_aim(rules, fire.aim):
        return [0] * len(orders)
    blow, bare = damage.blow_of(rules, weapon), weapon.radius or fire.guard.hull
    guard = replace(fire.guard, cover=Cover.NONE if bare else cover, flimsy=0 if bare else flimsy)
    placings = (telling.placing(rules, weapon, order.mode, cover, aimed=fire.aim > 0, close=close) for order in orders)
    return [odds.mean_damage(rules, placing.of(blow) if fire.person else blow, guard) for placing in placings]


def _best(hits: list[int], points: list[int]) -> int:
    return max(landed * each for landed, each in zip(hits, points, strict=True)) // 10_000


@lru_cache(maxsize=1024)
def usual_damage(rules: Ruleset, weapon: Weapon, chance: int, guard: odds.Guard) -> int:
    """What a weapon does in an ordinary second, within its range."""
    fire = Gunfire(weapon, chance, guard)
    return _best(_hits(rules, fire, [0], dark=False)[0], _damage(rules, fire, guard.cover, guard.flimsy, close=False))


@lru_cache(maxsize=128)
def _bands(rules: Ruleset, weapon: Weapon, down: bool) -> tuple[list[tuple[int, bool]], Ints]:
    """The terms for distance that there are, each with whether it is close, and which holds at each metre."""
    each = [
        (
            sum(shooting.pose_terms(rules, weapon, Pose((0, 0)), Pose((metres, 0), down)).values()),
            telling.is_close(rules, (0, 0), (metres, 0)),
        )
        for metres in range(FURTHEST + 1)
    ]
    bands = list(dict.fromkeys(each))
    return bands, np.array([bands.index(band) for band in each])


def _by_metres(rules: Ruleset, fire: Gunfire, sheltered: Sheltered, *, dark: bool) -> Ints:
    """Indexed [metres, kind of cover]."""
    bands, index = _bands(rules, fire.weapon, fire.down)
    kinds = [(fire.guard.cover, fire.guard.flimsy)] * len(KINDS) if sheltered == "guard" else KINDS
    terms, closeness = zip(*bands, strict=True)
    points = {close: [_damage(rules, fire, *kind, close=close) for kind in kinds] for close in set(closeness)}
    hits = _hits(rules, fire, terms, dark=dark)
    rows = [[_best(landed, each) for each in points[close]] for landed, close in zip(hits, closeness, strict=True)]
    harms: Ints = np.array(rows, dtype=np.int64)[index]
    harms[0] = 0
    if dark:
        harms[rules.sight.dark + 1 :] = 0
    return harms


def harms_by_angle(rules: Ruleset, fire: Gunfire, sheltered: Sheltered, *, blind: bool) -> Ints:
    """A `blind` shooter is hampered by the dark: always against an enemy, and against a cell unless it is lit."""
    key = rules, fire, sheltered, blind
    harms: Ints | None = _KEPT.get(key)
    if harms is None:
        unlit = _by_metres(rules, fire, sheltered, dark=blind)
        lit = _by_metres(rules, fire, sheltered, dark=False) if blind and sheltered == "cell" else unlit
        both = np.stack((unlit, lit), axis=1)
        harms = np.broadcast_to(both[:, :, :, None] if sheltered == "cell" else both[:, :, None, :], SHAPE).flatten()
        _KEPT.keep(key, harms, harms.nbytes)
    return harms
