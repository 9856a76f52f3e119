"""Getting round cover: whom a place would flank, and the best places to shoot from."""

from collections.abc import Collection
from typing import NamedTuple

from game.analysis.remembered import lying_low
from game.analysis.threat import known_enemies, placed_enemies
from game.analysis.ways import Ways, nearest_enemies, worth_facing
from game.model.chance import Chance
from game.model.geometry import COMPASS, METRE, Cell, bearing, distance, within
from game.model.scene import View
from game.rules.core import rolls
from game.rules.melee import panic
from game.rules.space import movement, sight
from game.rules.space.cover import cover_from, shelter_from

STAY = 8 * METRE
"""Stopping in a place is as dangerous as going this far through such places."""
TOO_NEAR = 2 * METRE


class FiringPost(NamedTuple):
    price: int
    at: Cell
    enemy: int


def bare(view: View, cell: Cell, shooter: Cell) -> bool:
    """Whether a shooter has a line to a cell, and no cover in the way."""
    return not cover_from(view, cell, shooter) and sight.clear(view, shooter, cell)


def flanked_from(view: View, who: int, cell: Cell) -> list[int]:
    """The known enemies that have cover from a fighter where it stands, and would have none from this cell."""
    here, enemies = view.at(who), nearest_enemies(view, who).items()
    return [enemy for enemy, at in enemies if cover_from(view, at, here) and bare(view, at, cell)]


def cover_faces(view: View, who: int, enemy: int) -> str | None:
    """The point of the compass on which an enemy has the cover that shelters it from a fighter."""
    at = placed_enemies(view)[enemy]
    shelter = shelter_from(view, at, view.at(who))
    return COMPASS[bearing(at, shelter.at)] if shelter else None


def is_blind_at(view: View, who: int, cell: Cell) -> bool:
    """Whether a fighter with a gun in hand would have a line from a cell to none of the enemies that it knows of."""
    weapon, down, enemies = view.weapon(who), view.stance[who].down, known_enemies(view)
    places = ((at, enemy in view.stance and view.stance[enemy].down) for enemy, at in enemies.items())
    lined = (sight.exposed(view, cell, at, a_down=down, b_down=low) for at, low in places)
    return bool(enemies and weapon and weapon.gun) and not any(lined)


def outflanking(view: View, who: int, cells: Collection[Cell]) -> set[Cell]:
    """Those of the cells in a fighter's reach to which a move would test an enemy's Nerve, by going round its cover.

    One who has lately dropped out of sight is taken to be at its marker, unless that is seen to be empty.
    """
    view = lying_low(view)
    here, metres, weapon = view.at(who), view.rules.morale.outflank, view.weapon(who)
    if not (metres and weapon and weapon.gun) or view.stance[who].down:
        return set()
    most = metres + movement.run_left(view, who) // METRE + 1
    near = (enemy for enemy in view.enemies(view.side) if within(here, view.at(enemy), most))
    covered = [one for one in near if cover_from(view, view.at(one), here) and panic.has_wits_to_lose(view, one)]
    return {cell for enemy in covered for cell in cells if panic.is_outflanked(view, enemy, here, cell)}


def startled(view: View, who: int, end: Cell, ready: Collection[int]) -> dict[int, Chance]:
    """Those whose Nerve a move would test, with any who lately dropped out of sight. The `ready` fire instead."""
    return panic.startled_by(lying_low(view), who, view.at(who), end, ready)


def frights(view: View, enemy: int, test: Chance, steadfast: Collection[str]) -> tuple[float, float]:
    """The chances that one who is startled breaks, and that it only panics. The `steadfast` sides never break."""
    can_break = panic.can_overrun(view.rules, test) and view.side_of(enemy) not in steadfast
    breaks = panic.bad_failures(view.rules, test) if can_break else 0
    return breaks / 10_000, (10_000 - rolls.likelihood(view.rules, test) - breaks) / 10_000


def best_post(ways: Ways, enemies: dict[int, Cell], *, covered: int | None = None) -> FiringPost | None:
    """The best place with a clear shot at one of these.

    `covered` is added to the price of a place from which the enemy has cover. Without it, no such place will do.
    """
    view, best = ways.view, None
    for cell, price in ways.cheapest_first() if enemies else ():
        if best and price >= best.price:
            break
        for enemy, at in enemies.items() if price else ():
            away = distance(cell, at)
            least = price + STAY * ways.danger(cell) + away
            if away > TOO_NEAR and not (best and least >= best.price) and sight.clear(view, at, cell):
                extra = covered if cover_from(view, at, cell) else 0
                if extra is not None and not (best and least + extra >= best.price):
                    best = FiringPost(least + extra, cell, enemy)
    return best


def posts(ways: Ways) -> list[Cell]:
    """For each enemy that is out of the fighter's line or behind cover, a place with a clear shot. Best first."""
    view, here = ways.view, ways.view.at(ways.who)
    hidden = ({enemy: at} for enemy, at in worth_facing(view, ways.who).items() if not bare(view, at, here))
    return list(dict.fromkeys(post.at for post in sorted(filter(None, (best_post(ways, one) for one in hidden)))))
