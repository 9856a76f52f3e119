"""What an ordinary second's fire does along each angle, as a table by its code, in hundredths of a point."""

from functools import lru_cache
from typing import Literal

import numpy as np

from game.analysis.angles import FLANKING, SHAPE
from game.model.base import replace
from game.model.gear import Weapon
from game.model.ruleset import Ruleset
from game.model.terrain import Cover
from game.rules.core import damage, odds
from game.rules.gunfire import shooting
from game.rules.space.bands import Ints
from game.rules.space.cover_map import FURTHEST, KINDS

USUAL_BURST = 6
Mark = Literal["up", "ducked", "enemy", "fixed"]
"""Who is shot at: the fighter, standing or having run and dropped; or the enemy, with its cover or a given guard."""


def _usual_hits(rules: Ruleset, weapon: Weapon, chance: int, *, dark: bool = False) -> int:
    """In ten-thousandths."""
    if weapon.burst:
        rounds = max(min(USUAL_BURST, weapon.burst), shooting.shortest_burst(rules, weapon))
        return odds.mean_hits(rules, chance + min(rules.shooting.most_burst_bonus, rounds), -dark, rounds)
    return odds.mean_hits(rules, chance, -dark, 1) * (2 if shooting.fires_twice(weapon) else 1)


def _one_hit(rules: Ruleset, weapon: Weapon, guard: odds.Guard) -> int:
    return odds.mean_damage(
        rules, damage.blow_of(rules, weapon), replace(guard, cover=Cover.NONE) if weapon.radius else guard
    )


def usual_damage(rules: Ruleset, weapon: Weapon, chance: int, guard: odds.Guard) -> int:
    """What a weapon does in an ordinary second."""
    return _usual_hits(rules, weapon, chance) * _one_hit(rules, weapon, guard) // 10_000


@lru_cache(maxsize=256)
def _range_terms(rules: Ruleset, weapon: Weapon) -> list[int]:
    return [sum(shooting.range_term(rules, weapon, (0, 0), (metres, 0)).values()) for metres in range(FURTHEST + 1)]


def _hits_by_metres(rules: Ruleset, weapon: Weapon, skill: int, *, dark: bool) -> Ints:
    terms = _range_terms(rules, weapon)
    by_term = {term: _usual_hits(rules, weapon, skill + term, dark=dark) for term in set(terms)}
    hits = np.array([by_term[term] for term in terms])
    hits[0] = 0
    if dark:
        hits[rules.sight.dark + 1 :] = 0
    return hits


@lru_cache(maxsize=256)
def table(
    rules: Ruleset,
    weapon: Weapon,
    skill: int,
    guard: odds.Guard,
    blind: bool,
    mark: Mark,
    gain: int = 100,
    prize: int = 0,
) -> Ints:
    """A `blind` shooter is hampered by an unlit target. Fire on the enemy's open side is worth `gain` percent of its
    harm, and `prize` besides."""
    skill -= rules.tests.step * (mark == "ducked")
    unlit = _hits_by_metres(rules, weapon, skill, dark=blind)
    lit = _hits_by_metres(rules, weapon, skill, dark=False) if blind and mark in ("up", "ducked") else unlit
    if mark in ("up", "enemy"):
        each = np.array(
            [_one_hit(rules, weapon, replace(guard, cover=cover, flimsy=flimsy)) for cover, flimsy in KINDS]
        )
    else:
        each = np.array([0 if cover and mark == "ducked" else _one_hit(rules, weapon, guard) for cover, _ in KINDS])
    hits = np.stack((unlit, lit), axis=1)[:, :, None, None]
    harms = np.broadcast_to(hits * (each if mark == "enemy" else each[:, None]) // 10_000, SHAPE).flatten()
    if prize or gain != 100:
        flanked = FLANKING & (harms > 0)
        harms[flanked] = harms[flanked] * gain // 100 + prize
    return harms
