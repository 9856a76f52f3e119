"""Which way something lies or faces, in words."""

from game.explain.text import whole_metres
from game.model import events as e
from game.model.geometry import COMPASS, METRE, Cell, bearing, distance
from game.model.scene import Scene, View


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


def direction(view: View, cell: Cell) -> str:
    squad = [view.at(who) for who in view.squads[view.side]] or [cell]
    centre = (sum(x for x, _ in squad) // len(squad), sum(y for _, y in squad) // len(squad))
    return COMPASS[bearing(centre, cell)]
