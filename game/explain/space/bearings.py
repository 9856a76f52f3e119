"""Which way something lies or faces, in words."""

import re

from game.explain.knowledge import knows
from game.explain.text import whole_metres
from game.model import events as e
from game.model.geometry import COMPASS, METRE, Cell, bearing, distance, touching
from game.model.scene import Scene, View

_PLACED = ("puts out", "uncovers", "tosses a coin")
"""The deeds whose detail ends with a cell."""
_CELL = re.compile(r"(?: at )?\[(\d+), (\d+)\]$")


def _meant_for(scene: Scene, who: int, mark: Cell) -> str:
    """The thrower's enemy who is nearest to a grenade's mark, or else how far off that is."""
    away = {other: distance(mark, scene.at(other)) for other in scene.enemies(scene.side_of(who))}
    if near := [other for other in away if away[other] <= scene.rules.blasts.radius * METRE]:
        return f", meant for {scene.identity[min(near, key=away.__getitem__)].name}"
    if (at := scene.placed(who)) is None or at == mark:
        return ""
    return f", meant for a spot {whole_metres(distance(at, mark))} to the {COMPASS[bearing(at, mark)]}"


def pointing(scene: Scene, deed: e.Did) -> str:
    """Words for where a cooked grenade is meant to go, or which way a watch faces.

    A watch gives only a direction, because its cell would show where its side believes an enemy to be. A rigger's body
    is not said to face anywhere.
    """
    toward = scene.trigger[deed.who].toward if deed.deed in ("watches", "primes") else None
    if toward is None:
        return ""
    if deed.deed == "primes":
        return _meant_for(scene, deed.who, toward)
    vantage = scene.vantage(deed.who)
    if vantage not in scene.place or (vantage == deed.who and scene.nerves[deed.who].absent):
        return ""
    return f" to the {COMPASS[bearing(scene.at(vantage), toward)]}"


def _way(start: Cell, cell: Cell) -> tuple[str, str] | None:
    """How far a cell is and in which direction, or None if it is within reach."""
    if start == cell or touching(start, cell):
        return None
    return whole_metres(distance(start, cell)), COMPASS[bearing(start, cell)]


def in_words(scene: Scene, deed: e.Did) -> str:
    """A deed's detail, with any cell told by where it lies from the doer."""
    found = _CELL.search(deed.detail) if deed.deed in _PLACED and deed.who in scene.place else None
    if found is None:
        return deed.detail
    way = _way(scene.at(deed.who), (int(found[1]), int(found[2])))
    return f"{deed.detail[: found.start()] or 'a spot'} " + (f"{way[0]} to the {way[1]}" if way else "beside them")


def whereabouts(scene: Scene, cell: Cell) -> str:
    """Where a cell lies from the nearest fighter in sight, such as "4 m north of Ada"."""
    seen = (who for who in scene.body if who in scene.place and knows(scene, who))
    nearest = min(seen, key=lambda who: distance(scene.at(who), cell), default=None)
    if nearest is None:
        return f"at {list(cell)}"
    way, name = _way(scene.at(nearest), cell), scene.identity[nearest].name
    return f"{way[0]} {way[1]} of {name}" if way else f"beside {name}"


def direction(view: View, cell: Cell) -> str:
    squad = [view.at(who) for who in view.squads[view.side]] or [cell]
    centre = (sum(x for x, _ in squad) // len(squad), sum(y for _, y in squad) // len(squad))
    return COMPASS[bearing(centre, cell)]
