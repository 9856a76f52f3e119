"""Move, the cost of a step, and how far a path gets in one second."""

from collections.abc import Mapping, Sequence
from functools import partial

from game.model.base import Data, replace
from game.model.components import Sheet, Stance
from game.model.gear import Armour
from game.model.geometry import DIAGONAL, METRE, Cell, neighbours
from game.model.orders import Door, Go
from game.model.refusal import AnyRefusal, Refusal
from game.model.ruleset import Ruleset
from game.model.scene import Scene
from game.model.space.orders import SpaceRefusal
from game.model.terrain import Ground, Terrain
from game.rules.core import perks
from game.rules.core.fighters import burdened, is_unpowered
from game.rules.core.wounds import crawling
from game.rules.space.caches import by_cell, noted
from game.rules.space.sight import within_reach

_MOST_ROUND_HULLS = 2000


def most_carry(rules: Ruleset) -> int:
    """What carries over is too little for a step, and no step costs more than a climb."""
    return rules.movement.climb * METRE - 1


def move_of(rules: Ruleset, sheet: Sheet, armour: Armour | None, *, unpowered: bool = False) -> int:
    """Move in centimetres a second: a share of DEX + SIZ in metres, with its fraction."""
    move = 0 if "fixed" in sheet.traits else (sheet.stats["DEX"] + sheet.stats["SIZ"]) * METRE // rules.movement.divisor
    if armour is None or ("powered" in armour.tags and not unpowered):
        return move
    if armour.coverage == "immobile":
        return 0
    return move // rules.movement.cumbersome_divisor if armour.coverage == "cumbersome" else move


def full_move(scene: Scene, who: int) -> int:
    sheet, armour = scene.sheet[who], scene.kit[who].armour
    powered = armour is not None and "powered" in armour.tags
    move = move_of(scene.rules, sheet, armour, unpowered=powered and is_unpowered(scene, who))
    if sheet.quirks:
        move = perks.slowed(scene, who, move)
    if burdened(scene, who):
        move = move * (100 - scene.rules.movement.belt_burden) // 100
    if who in scene.dragging:
        move = move * scene.dragging[who].pace // 100
    return min(move, scene.rules.movement.crawl * METRE) if crawling(scene.body[who]) else move


def walk_limit(scene: Scene, who: int) -> int:
    """How far a fighter may move and still act."""
    return full_move(scene, who) // scene.rules.movement.walk_divisor


def run_left(scene: Scene, who: int) -> int:
    return _left(scene.rules, scene.stance[who], full_move(scene, who))


def _left(rules: Ruleset, stance: Stance, move: int) -> int:
    return (min(move, rules.movement.crawl * METRE) if stance.down else move) + stance.carry - stance.spent


def walk_left(scene: Scene, who: int) -> int:
    """How much further it can move and still act; below 0 once it has run."""
    stance, move = scene.stance[who], full_move(scene, who)
    return min(move // scene.rules.movement.walk_divisor - stance.spent, max(0, _left(scene.rules, stance, move)))


def after_spending(scene: Scene, who: int, cost: int) -> Stance:
    """A fighter's stance once it has used so much more of its Move."""
    stance = scene.stance[who]
    spent = stance.spent + cost
    return replace(stance, spent=spent, ran=stance.ran or (not stance.down and spent > walk_limit(scene, who)))


def has_run(scene: Scene, who: int) -> bool:
    """Whether it has gone too far this turn to act."""
    spent = scene.stance[who].spent
    return spent > 0 and spent > walk_limit(scene, who)


def entry_cost(rules: Ruleset, terrain: Terrain, *, diagonal: bool) -> int:
    """What it costs to step into terrain that can be entered."""
    if terrain.obstacle:
        return rules.movement.climb * METRE
    cost = (DIAGONAL if diagonal else METRE) * (rules.movement.rough if terrain.rough else 1)
    return cost + rules.movement.door * METRE if terrain.opens_to else cost


def ground_cost(rules: Ruleset, ground: Ground, a: Cell, b: Cell) -> int | None:
    """Of a step to a neighbour; None if it cannot be made."""
    terrain, diagonal = ground[b], a[0] != b[0] and a[1] != b[1]
    if terrain.wall and (terrain.solid or terrain.locked):
        return None
    if diagonal and (ground[b[0], a[1]].cover or ground[a[0], b[1]].cover):
        return None
    return entry_cost(rules, terrain, diagonal=diagonal)


def footing(terrain: Terrain) -> tuple[bool, ...]:
    """All about a terrain that matters to one on foot. High cover and low are alike."""
    return bool(terrain.cover), terrain.wall, terrain.rough, bool(terrain.opens_to), terrain.locked


def _steps_from(rules: Ruleset, ground: Ground, cell: Cell) -> dict[Cell, int]:
    return {other: cost for other in neighbours(cell) if (cost := ground_cost(rules, ground, cell, other))}


@noted
def _steps(ground: Ground, rules: Ruleset) -> dict[Cell, dict[Cell, int]]:
    """For each cell, the cells one step away, each with its cost."""
    return by_cell(ground, (_steps_from, rules), footing, partial(_steps_from, rules))


class _StepsRoundHulls(dict[Cell, dict[Cell, int]]):
    """The steps from each cell, where vehicles' bodies are in the way."""

    def __init__(self, plain: Mapping[Cell, dict[Cell, int]], hulls: frozenset[Cell]) -> None:
        self.plain, self.hulls = plain, hulls

    def __missing__(self, cell: Cell) -> dict[Cell, int]:
        found, (x, y), free = self.plain[cell], cell, self.hulls.isdisjoint
        if cell in self.hulls or not free(found):
            found = {to: cost for to, cost in found.items() if free((to, (to[0], y), (x, to[1])))}
        if len(self) >= _MOST_ROUND_HULLS:
            self.clear()
        self[cell] = found
        return found


@noted
def _steps_round(ground: Ground, rules: Ruleset, hulls: frozenset[Cell]) -> _StepsRoundHulls:
    return _StepsRoundHulls(_steps(ground, rules), hulls)


def steps(scene: Scene) -> Mapping[Cell, Mapping[Cell, int]]:
    """From each cell, the cells one step away, each with its cost."""
    ground, rules = scene.ground, scene.rules
    return _steps_round(ground, rules, frozenset(scene.hulls)) if scene.hulls else _steps(ground, rules)


class Stride(Data, frozen=True):
    """Steps that end in a free cell: one, or more when friends are passed on the way."""

    cells: tuple[Cell, ...]
    cost: int


def hops(scene: Scene, who: int, path: Sequence[Cell]) -> list[Stride]:
    """A path cut into hops, as far as the ground and the enemy let it be followed."""
    here, occupant, onward = scene.place[who].at, scene.occupant, steps(scene)
    found: list[Stride] = []
    cells: tuple[Cell, ...] = ()
    cost = 0
    for cell in path:
        step, other = onward[here].get(cell), occupant.get(cell, who)
        if step is None or (other != who and scene.hostile(scene.side_of(who), other)):
            break
        here, cells, cost = cell, (*cells, cell), cost + step
        if other == who:
            found.append(Stride(cells, cost))
            cells, cost = (), 0
    return found


def length(way: Sequence[Stride]) -> int:
    """In cells."""
    return sum([len(hop.cells) for hop in way])


def affordable(way: Sequence[Stride], budget: int) -> tuple[Cell, ...]:
    """The cells of as many hops as a budget pays for."""
    cells: list[Cell] = []
    for hop in way:
        budget -= hop.cost
        if budget < 0:
            break
        cells += hop.cells
    return tuple(cells)


def check_go(scene: Scene, who: int, order: Go) -> AnyRefusal | None:
    if not order.path:
        return Refusal.NO_WAY
    if not full_move(scene, who):
        return Refusal.NO_MOVE
    followed = length(hops(scene, who, order.path))
    if followed == len(order.path):
        return None
    stop = order.path[followed]
    if stop in scene.occupant:
        return SpaceRefusal.OCCUPIED
    return SpaceRefusal.LOCKED if scene.ground[stop].locked else SpaceRefusal.BLOCKED


def check_door(scene: Scene, who: int, order: Door) -> AnyRefusal | None:
    terrain = scene.ground[order.at]
    if not within_reach(scene, who, order.at) or not (terrain.opens_to or terrain.shuts_to):
        return Refusal.NO_DOOR
    if terrain.locked:
        return SpaceRefusal.LOCKED
    if order.at in scene.occupant or order.at in scene.hulls:
        return SpaceRefusal.OCCUPIED
    return Refusal.NO_MOVE if run_left(scene, who) < scene.rules.movement.door * METRE else None


def check_drop(scene: Scene, who: int, _: object) -> AnyRefusal | None:
    if who in scene.hull:
        return Refusal.NO_MOVE
    return Refusal.ALREADY_DOWN if scene.stance[who].down else None


def check_rise(scene: Scene, who: int, _: object) -> AnyRefusal | None:
    if not scene.stance[who].down:
        return Refusal.ALREADY_UP
    return Refusal.CRIPPLED if crawling(scene.body[who]) else None
