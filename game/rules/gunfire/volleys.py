"""The sets of hits that a second's fire can land, each with its probability."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache

from game.model.base import replace
from game.model.chance import Chance
from game.model.gear import Weapon
from game.model.orders import Fire
from game.model.ruleset import Ruleset
from game.rules.core import damage, rolls
from game.rules.core.damage import Blow
from game.rules.gunfire import shooting
from game.rules.gunfire.telling import ORDINARY, Placing

Volley = tuple[Blow, ...]
"""The hits that land in one second."""


@lru_cache(maxsize=512)
def _rolled(
    rules: Ruleset,
    weapon: Weapon,
    order: Fire,
    chance: int,
    edge: int,
    doubled: bool,
    missed: Volley,
    dex: int,
    placing: Placing,
) -> tuple[tuple[tuple[Volley, bool], int], ...]:
    """What one roll can land and whether it jams the gun, each with its weight in ten-thousandths."""
    weights: dict[tuple[Blow | None, int, bool], int] = defaultdict(int)
    for roll in range(1, 101):
        blow, hits = None, 0
        if rolls.succeeds(rules, roll, chance):
            critical = rolls.is_critical(rules, roll, chance)
            blow = damage.blow_of(rules, weapon, roll, critical=critical, doubled=doubled, dex=dex)
            hits = shooting.hits_of(rules, order, chance, roll)
        weights[blow, hits, damage.stops_working(rules, weapon, roll, chance)] += rolls.weight(roll, edge)
    landed: Counter[tuple[Volley, bool]] = Counter()
    for (blow, hits, jams), weight in weights.items():
        first = blow and placing.of(blow)
        landed[(first, *[first._replace(critical=False)] * (hits - 1)) if first else missed, jams] += weight
    return tuple(landed.items())


def volleys(
    rules: Ruleset,
    weapon: Weapon,
    order: Fire,
    chances: Iterable[Chance],
    *,
    doubled: bool = False,
    missed: Volley = (),
    dex: int = 0,
    placing: Placing = ORDINARY,
) -> dict[Volley, float]:
    """Each set of hits that an order can land, with its probability. `missed` is what a first miss still does.

    A jam stops a second shot.
    """
    unaimed = replace(order, target=0)
    live: dict[Volley, float] = {(): 1.0}
    jammed: dict[Volley, float] = defaultdict(float)
    for chance in chances:
        onward: dict[Volley, float] = defaultdict(float)
        rolled = _rolled(rules, weapon, unaimed, chance.total, chance.edge, doubled, missed, dex, placing)
        for (blows, jams), weight in rolled:
            after = jammed if jams else onward
            for before, probability in live.items():
                after[before + blows] += probability * weight / 10_000
        live, missed = onward, ()
    return {volley: live.get(volley, 0) + jammed.get(volley, 0) for volley in {**live, **jammed}}
