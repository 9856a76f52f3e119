"""What fighters in a side's sight have set up: aims, watches, cooked grenades and spinning guns."""

from typing import Literal, NamedTuple

from game.model.geometry import Cell
from game.model.scene import Scene, View
from game.rules.gunfire import blasts

Act = Literal["aim", "watch", "cook", "spin"]


class Declared(NamedTuple):
    who: int
    act: Act
    at: Cell | None
    """Where it points. None for a watch all round, a grenade with no mark, or a stranger's aim at someone unseen."""
    target: int | None = None


def declared_by(view: Scene, who: int) -> Declared | None:
    """What a fighter has set up. In a side's view, ask this only of one whom the side sees now."""
    trigger = view.trigger[who]
    if trigger.aim and trigger.aim_at is not None:
        if isinstance(view, View) and trigger.aim_at in view.contacts and view.side_of(who) == view.side:
            return Declared(who, "aim", view.contacts[trigger.aim_at].at, trigger.aim_at)
        known = trigger.aim_at in view.place and (not isinstance(view, View) or view.perceives(trigger.aim_at))
        return Declared(who, "aim", view.at(trigger.aim_at), trigger.aim_at) if known else Declared(who, "aim", None)
    if trigger.watch:
        return Declared(who, "watch", trigger.toward)
    if trigger.primed and blasts.is_cooking(view, who):
        return Declared(who, "cook", trigger.toward)
    return Declared(who, "spin", trigger.toward) if trigger.spun and trigger.fired else None


def cook_zone(view: View, cook: Declared) -> tuple[Cell, ...]:
    """The cells that a cooked grenade reaches if it lands on its mark."""
    weapons = view.kit[cook.who].weapons
    radius = max((weapons[index].radius for index in blasts.grenades(view, cook.who)), default=0)
    return blasts.zone(view, cook.at, radius) if cook.at and radius else ()
