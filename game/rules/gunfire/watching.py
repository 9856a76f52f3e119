"""The arc that a watch covers."""

from functools import cache
from math import cos, isqrt, radians

import numpy as np

from game.model.geometry import Cell, distance
from game.model.orders import Watch
from game.model.ruleset import Ruleset
from game.model.scene import Scene, View
from game.rules.space.bands import Ints
from game.rules.space.lines import Mask

ALL_ROUND = 360


@cache
def _least_cosine(arc: int) -> int:
    """In thousandths, rounded down a little so that a cell on the very edge is inside."""
    return round(1000 * cos(radians(arc / 2))) - 1


def in_arc(rules: Ruleset, origin: Cell, toward: Cell | None, cell: Cell) -> bool:
    """Whether a watch from one cell towards another covers a third. With no direction it covers them all."""
    if toward is None or rules.shooting.watch_arc == ALL_ROUND:
        return True
    return in_wedge(rules.shooting.watch_arc, origin, toward, cell)


def in_wedge(degrees: int, origin: Cell, toward: Cell, cell: Cell) -> bool:
    ax, ay, bx, by = toward[0] - origin[0], toward[1] - origin[1], cell[0] - origin[0], cell[1] - origin[1]
    lengths = isqrt((ax * ax + ay * ay) * (bx * bx + by * by) * 10**6)
    return (ax * bx + ay * by) * 10**6 >= _least_cosine(degrees) * lengths


def in_arc_cells(rules: Ruleset, origin: Cell, toward: Cell | None, xs: Ints, ys: Ints) -> Mask:
    """`in_arc` for many cells at once."""
    if toward is None or rules.shooting.watch_arc == ALL_ROUND:
        return np.ones(len(xs), dtype=np.bool_)
    ax, ay, bx, by = toward[0] - origin[0], toward[1] - origin[1], xs - origin[0], ys - origin[1]
    lengths = np.floor(np.sqrt((ax * ax + ay * ay) * (bx * bx + by * by) * 10**6))
    inside: Mask = (ax * bx + ay * by) * 10**6 >= _least_cosine(rules.shooting.watch_arc) * lengths
    return inside


def covers(scene: Scene, who: int, cell: Cell) -> bool:
    """Whether a fighter is on watch, and facing a cell."""
    trigger = scene.trigger[who]
    return trigger.watch > 0 and in_arc(scene.rules, scene.at(scene.vantage(who)), trigger.toward, cell)


def waits_for(scene: Scene, who: int, mover: int) -> bool:
    """Whether a fighter keeps a watch that has not yet fired on another."""
    trigger = scene.trigger[who]
    return trigger.watch > 0 and mover not in trigger.fired_on


def on_watch_for(scene: Scene, who: int) -> list[int]:
    """The enemies of a fighter who are on watch for it, wherever they face."""
    triggers = scene.trigger
    alert = [other for other in scene.poised if triggers[other].watch and who not in triggers[other].fired_on]
    return scene.enemies_among(scene.side_of(who), alert)


def direction(view: View, who: int, order: Watch) -> Cell | None:
    """A watch that names no place faces the nearest enemy that the side has placed, or with none, all round."""
    if view.rules.shooting.watch_arc == ALL_ROUND:
        return None
    if order.toward is not None:
        return order.toward
    here = view.at(view.vantage(who))
    placed = [*map(view.at, view.enemies(view.side)), *(contact.at for contact in view.contacts.values())]
    return min((cell for cell in placed if cell != here), key=lambda cell: (distance(here, cell), cell), default=None)
