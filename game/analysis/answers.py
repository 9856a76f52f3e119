"""What a fighter can do this turn about something that is set up against it: hide, leave, screen or spoil it."""

from collections.abc import Sequence
from copy import copy
from typing import NamedTuple

from game.analysis import attacks, held_aims
from game.analysis.journey import Journey
from game.analysis.supposing import supposing
from game.analysis.tells import Tell, landings
from game.analysis.threat import Exposure, either
from game.model import orders as o
from game.model.components import Cloud, Place
from game.model.geometry import Cell, distance
from game.model.scene import Scene, View
from game.rules import check
from game.rules.gunfire import blasts, suppression
from game.rules.gunfire.shooting import Pose
from game.rules.space import movement, paths, sight

NEGLIGIBLE = 0.05
"""A place is out of a threat's way if the chance of a wound there is below this, as from a grenade's wild bounce."""
NEAR_A_MARK = 0.3
"""What it costs to stop where a cooked grenade could follow, as a chance of a wound."""
LOST_ACTION = 0.1
"""How much safer a run must be than a walk to be preferred."""
PERCHED = 0.05
"""How much safer the top of a piece of cover must be than another place to be preferred."""
MOST_WAYS_OUT = 8
MOST_THROWS = 6
ALL_BUT_SURE = 0.98
"""No better throw is looked for than one with this chance to cut a line."""
SHOTS = ("called shot", "aim", "held aim", "spin")
"""The acts that need a line of fire."""


class WayOut(NamedTuple):
    at: Cell
    hurt: float
    """The chance of a wound there, from any threat."""
    walks: bool
    on_the_way: float = 0.0
    """The chance of being hurt by the watchers whom the move sets off."""


class SmokeScreen(NamedTuple):
    order: o.Lob
    chance: float
    """The chance that it cuts the line, counting every cell in which it may come to rest."""


def is_perch(scene: Scene, cell: Cell) -> bool:
    """Whether one who is in a cell is on top of a piece of cover, and so gets none from it."""
    return bool(scene.ground[cell].cover) and not scene.ground[cell].wall


def hides_by_dropping(exposure: Exposure, tell: Tell) -> bool:
    view, who = exposure.view, exposure.who
    if check.refusal(view, who, o.Drop()):
        return False
    return not any(threat.who == tell.who for threat in exposure.at(exposure.staying._replace(down=True)))


def way_out(exposure: Exposure, threats: Sequence[Tell]) -> WayOut | None:
    """The safest place within this second's reach that none of these threats covers, watchers on the way counted.

    There is no way out of an aim that a step sets off, or that is waiting for the fighter to get up.
    """
    view, who = exposure.view, exposure.who
    drawn = held_aims.drawn(view, who)
    threats = [tell for tell in threats if tell.who not in drawn and tell.act != "held aim"]
    if not threats or check.hindrance(view, who, o.Go):
        return None
    costs, walk = paths.Reach(view, who, movement.run_left(view, who)).costs, movement.walk_left(view, who)
    down, found, sources = view.stance[who].down, [], {tell.who for tell in threats}
    for cell, cost in costs.items():
        pose = Pose(cell, down, True, cost > walk and not down)
        if cost and cell not in view.occupant and not exposure.threatens(pose, sources, NEGLIGIBLE):
            found.append(WayOut(cell, exposure.hurt(pose), cost <= walk))

    def price(way: WayOut) -> float:
        ground = PERCHED * is_perch(view, way.at) + NEAR_A_MARK * (exposure.cook_near(way.at) is not None)
        return way.hurt + way.on_the_way + LOST_ACTION * (not way.walks) + ground

    def watched(way: WayOut) -> WayOut:
        return way._replace(on_the_way=Journey(view, who, way.at).watched)

    return min(map(watched, sorted(found, key=price)[:MOST_WAYS_OUT]), key=price, default=None)


def put_out_at(exposure: Exposure, cell: Cell) -> float:
    """The chance that the known blasts put a fighter out, if it gets to a cell."""
    there = supposing(exposure.view, exposure.who, Place(cell))
    return either(blast.on(there, exposure.who).out for blast in exposure.blasts.values())


def edge_away(exposure: Exposure) -> Cell | None:
    """The best cell within this second's reach for one who cannot leave a blast, if it is plainly better."""
    view, who, staying = exposure.view, exposure.who, exposure.staying
    if check.hindrance(view, who, o.Go) or not any(threat.kind == "grenade" for threat in exposure.at(staying)):
        return None

    def harm(cell: Cell) -> float:
        return exposure.hurt(staying._replace(at=cell)) + put_out_at(exposure, cell) + PERCHED * is_perch(view, cell)

    cells = (cell for cell in paths.Reach(view, who, movement.run_left(view, who)).costs if cell not in view.occupant)
    best = min(cells, key=harm, default=None)
    return best if best and harm(best) <= harm(staying.at) - NEGLIGIBLE else None


def smoked(view: View, who: int, order: o.Lob, at: Cell) -> View:
    """The view with the cloud of a smoke grenade that has come to rest in a cell, and no other screen."""
    cells = blasts.zone(view, at, view.kit[who].weapons[order.weapon].radius or view.rules.blasts.radius)
    then = copy(view)
    then.cloud, then.screens = view.cloud | {who: Cloud(cells, 0)}, {who: frozenset(cells)}
    return then


def is_screened(view: View, who: int, enemy: int) -> bool:
    at = view.placed(view.vantage(enemy))
    return at is not None and not sight.clear(view, at, view.at(who))


def smoke_cuts(view: View, who: int, order: o.Lob, enemy: int, friend: int | None = None) -> float:
    """The chance that a smoke grenade, once thrown, comes between an enemy and a friend, or else its thrower."""
    rests, hidden = landings(view, who, order).items(), who if friend is None else friend
    return min(1.0, sum(share for at, share in rests if is_screened(smoked(view, who, order, at), hidden, enemy)))


def best_smoke(
    view: View, who: int, enemy: int, marks: Sequence[Cell], friend: int | None = None
) -> SmokeScreen | None:
    """The throw, at one of the first of these marks, that is likeliest to cut an enemy's line before its shot comes."""
    weapons = view.kit[who].weapons
    quick = (index for index in blasts.grenades(view, who) if blasts.leaves_action(view.rules, weapons[index]))
    if (index := next(quick, None)) is None:
        return None
    throws = (o.Lob(index, at) for at in marks[:MOST_THROWS])
    found = []
    for order in (order for order in throws if check.refusal(view, who, order) is None):
        found.append(SmokeScreen(order, smoke_cuts(view, who, order, enemy, friend)))
        if found[-1].chance >= ALL_BUT_SURE:
            break
    return max((screen for screen in found if screen.chance), key=lambda screen: round(screen.chance, 6), default=None)


def smoke_screen(view: View, who: int, tell: Tell) -> SmokeScreen | None:
    """The best throw along the line of a shot that has been set up."""
    return best_smoke(view, who, tell.who, tell.cells[-2::-1]) if tell.act in SHOTS else None


def screen_for(view: View, who: int, tell: Tell, friend: int) -> SmokeScreen | None:
    """The best throw along the line of a shot that is set up against a friend, from the nearest part of it."""
    here = view.at(who)
    marks = sorted((cell for cell in tell.cells[-2::-1] if cell != here), key=lambda cell: distance(here, cell))
    return best_smoke(view, who, tell.who, marks, friend) if tell.act in SHOTS else None


def spoil_chance(view: View, tell: Tell, option: attacks.AttackOption) -> float:
    """The chance that an attack stops what its target has set up. A wound does not stop a charge."""
    forecast = option.forecast
    if tell.act != "charge" and suppression.wound_spoils(view, option.target):
        return forecast.wound + forecast.pinned - forecast.pinned_hurt
    return forecast.out + forecast.pinned


def best_spoiler(view: View, who: int, tell: Tell) -> attacks.AttackOption | None:
    options = attacks.options(view, who, tell.who) if tell.who in view.body else []
    able = (option for option in options if spoil_chance(view, tell, option) > 0)
    return max(able, key=lambda option: spoil_chance(view, tell, option), default=None)
