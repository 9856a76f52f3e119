"""What a second's fire would do, each way, between a known enemy and any cell: in hundredths of a point of damage.

The chance is the rules' own. Only range, cover and light differ from cell to cell, so it is asked for once for each
enemy, and what follows from it in each cell is kept for as long as that enemy stays put.
"""

from functools import lru_cache
from typing import NamedTuple

from game.ai.situation import FRESH, Foe, Situation
from game.model.chance import Chance
from game.model.gear import Armour, Weapon
from game.model.geometry import Cell, within
from game.model.orders import Fire
from game.model.scene import View
from game.model.setup import Light
from game.model.terrain import Ground
from game.rules import odds, shooting, sight
from game.rules.cover import shelter_from
from game.rules.lines import sightlines
from game.rules.shooting import Pose

USUAL_BURST = 6
_PASSING_TERMS = ("range", "within 3 m", "target in melee")


class Duel(NamedTuple):
    """All that decides the harm done between an enemy's cell and another."""

    ground: Ground
    lights: tuple[Light, ...]
    at: Cell
    incoming: bool
    """Whether the enemy is the shooter."""
    weapon: Weapon
    chance: int
    armour: Armour | None
    blind: bool
    """Whether the shooter is hampered by an unlit target."""


@lru_cache(maxsize=2048)
def _worked_out(_: Duel) -> dict[Cell, int]:
    return {}


@lru_cache(maxsize=4096)
def _usual_damage(weapon: Weapon, chance: int, dark: bool, guard: odds.Guard) -> int:
    order = Fire(0, "burst", USUAL_BURST) if weapon.burst else Fire(0, "double" if weapon.magazine > 1 else "single")
    roll = Chance({"all": chance + order.rounds}, disadvantage=("darkness",) * dark)
    return odds.expected_damage(weapon, order, [roll] * (1 + (order.mode == "double")), guard)


@lru_cache(maxsize=1024)
def _screened(ground: Ground, at: Cell) -> set[Cell]:
    """The cells found so far to have no line to this one, whoever stands in it."""
    return set()


def _harm(view: View, duel: Duel, cell: Cell) -> int:
    shooter, target = (duel.at, cell) if duel.incoming else (cell, duel.at)
    dark = duel.blind and target not in sight.lit_cells(view)
    if dark and not within(shooter, target, sight.DARK_SIGHT):
        return 0
    shelter = shelter_from(view, target, shooter)
    guard = odds.Guard(duel.armour, shelter.cover, shelter.flimsy) if shelter else odds.Guard(duel.armour)
    chance = duel.chance + sum(shooting.range_term(duel.weapon, shooter, target).values())
    return _usual_damage(duel.weapon, chance, dark, guard)


def _harms(view: View, duel: Duel, cells: list[Cell], percent: int) -> list[int]:
    known, screened, clear = _worked_out(duel), _screened(duel.ground, duel.at), sightlines(duel.ground).clear
    for cell in cells:
        if cell not in known and cell not in screened:
            if clear(duel.at, cell):
                known[cell] = _harm(view, duel, cell)
            else:
                screened.add(cell)
    return [known.get(cell, 0) * percent // 100 for cell in cells]


def _duel(s: Situation, foe: Foe, *, incoming: bool) -> Duel | None:
    """An enemy that has only been heard is taken to be the fighter's own equal."""
    view = s.view
    other = foe.who if foe.who in view.kit else s.who
    shooter, target = (other, s.who) if incoming else (s.who, other)
    weapon = view.weapon(shooter)
    if weapon is None or not weapon.gun:
        return None
    terms = shooting.plain_chance(view, shooter, target, weapon, Pose(foe.at), Pose(foe.at)).terms
    chance = sum(points for name, points in terms.items() if name not in _PASSING_TERMS)
    flashes = view.trigger[target].flash or (incoming and s.gun is not None and "silent" not in s.gun.tags)
    blind = view.dark and not flashes and not sight.has_night_sight(view, shooter)
    return Duel(view.ground, view.lights, foe.at, incoming, weapon, chance, view.kit[target].armour, blind)


def _menace(s: Situation, foe: Foe) -> int:
    """How likely an enemy is to fire from where it is placed, as a percentage."""
    nerves = s.view.nerves.get(foe.who)
    if nerves and (nerves.fleeing or s.view.has(foe.who, "dummy")):
        return 0
    if nerves and nerves.unaware and foe.seen:
        return 30
    return 100 if foe.seen else max(20, 90 - 5 * foe.age)


def danger(s: Situation, cells: list[Cell]) -> list[int]:
    """The harm to expect standing in each cell: all of the worst enemy's fire, and a share of the others'."""
    rows = [
        _harms(s.view, duel, cells, _menace(s, foe)) for foe in s.foes if (duel := _duel(s, foe, incoming=True))
    ] or [[0] * len(cells)]
    return [(3 * max(harms) + sum(harms)) // 4 for harms in zip(*rows, strict=True)]


def harm_to(s: Situation, foe: Foe, cells: list[Cell]) -> list[int]:
    """The harm that the fighter could do one enemy from each cell, halved for one that is only thought to be there."""
    duel = _duel(s, foe, incoming=False)
    return _harms(s.view, duel, cells, 100 if foe.seen else 50) if duel else [0] * len(cells)


def opportunity(s: Situation, cells: list[Cell]) -> list[int]:
    """The harm that it could do its best target from each cell."""
    foes = in_line(s) if cells == [s.here] else s.foes
    rows = [harm_to(s, foe, cells) for foe in foes if foe.age <= FRESH] or [[0] * len(cells)]
    return [max(harms) for harms in zip(*rows, strict=True)]


def in_line(s: Situation) -> list[Foe]:
    """The enemies with no wall between them and the fighter."""
    return [foe for foe in s.foes if sight.clear(s.view, s.here, foe.at)]
