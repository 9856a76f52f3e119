"""What a fighter can do this turn about something that is set up against it: hide, leave, or spoil it."""

from collections.abc import Sequence
from math import prod
from typing import NamedTuple

from game.analysis import attacks
from game.analysis.journey import Journey
from game.analysis.tells import Tell
from game.analysis.threat import Exposure
from game.model import orders as o
from game.model.geometry import Cell
from game.model.scene import View
from game.rules import check
from game.rules.gunfire.shooting import Pose
from game.rules.space import movement, paths

NEGLIGIBLE = 0.05
"""What a place may leave of a threat's chance to hurt and still be out of its way, as with a grenade's wild bounce."""
LOST_ACTION = 0.1
"""How much safer a run must be than a walk to be preferred."""
MOST_WAYS_OUT = 8


class WayOut(NamedTuple):
    at: Cell
    hurt: float
    """By anything, there."""
    walks: bool
    on_the_way: float = 0.0
    """The chance of being hurt by the watchers whom the move sets off."""


def _escapes(exposure: Exposure, pose: Pose, threats: Sequence[Tell]) -> bool:
    sources = {tell.who for tell in threats}
    return all((threat.hurt or 0) < NEGLIGIBLE for threat in exposure.at(pose) if threat.who in sources)


def hides_by_dropping(exposure: Exposure, tell: Tell) -> bool:
    view, who = exposure.view, exposure.who
    if check.refusal(view, who, o.Drop()):
        return False
    return not any(threat.who == tell.who for threat in exposure.at(exposure.staying._replace(down=True)))


def way_out(exposure: Exposure, threats: Sequence[Tell]) -> WayOut | None:
    """The safest place within this second's reach that none of these threats covers, watchers on the way counted."""
    view, who = exposure.view, exposure.who
    if check.hindrance(view, who, o.Go):
        return None
    costs, walk = paths.Reach(view, who, movement.run_left(view, who)).costs, movement.walk_left(view, who)
    down, found = view.stance[who].down, []
    for cell, cost in costs.items():
        pose = Pose(cell, down, True, cost > walk and not down)
        if cost and cell not in view.occupant and _escapes(exposure, pose, threats):
            found.append(WayOut(cell, exposure.hurt(pose), cost <= walk))

    def price(way: WayOut) -> float:
        return way.hurt + way.on_the_way + LOST_ACTION * (not way.walks)

    def watched(way: WayOut) -> WayOut:
        return way._replace(on_the_way=1 - prod(1 - hurt for hurt in Journey(view, who, way.at).watchers.values()))

    return min(map(watched, sorted(found, key=price)[:MOST_WAYS_OUT]), key=price, default=None)


def spoil_chance(view: View, tell: Tell, option: attacks.AttackOption) -> float:
    """That an attack puts a stop to what its target has set up. A wound does not stop a charge."""
    forecast = option.forecast
    stops = forecast.wound if view.rules.shooting.wounds_spoil and tell.act != "charge" else forecast.out
    pins = forecast.pinned / (1 - forecast.out) if forecast.out < 1 else 0
    return stops + (1 - stops) * pins


def best_spoiler(view: View, who: int, tell: Tell) -> attacks.AttackOption | None:
    options = attacks.options(view, who, tell.who) if tell.who in view.body else []
    able = (option for option in options if spoil_chance(view, tell, option) > 0)
    return max(able, key=lambda option: spoil_chance(view, tell, option), default=None)
