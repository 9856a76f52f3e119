"""An order names a weapon by its place in a kit. When a kit loses a weapon, a plan's orders must follow the rest.

Any order that has a field called `weapon` is followed. The kit is that of its `source` if it has one, or else the
fighter's own.
"""

from collections.abc import Mapping
from typing import Any

from game.model.base import replace
from game.model.components import Kit
from game.model.scene import View
from game.session.plans import steps as s

Kits = Mapping[int, Kit]


class Renumbering:
    def __init__(self) -> None:
        self._kits: dict[str, Kits] = {}
        """For each side, the kits by which its plans number their weapons."""

    def changed(self, view: View, plans: Mapping[int, s.Plan]) -> dict[int, s.Plan]:
        """The side's plans as they should now be, if any kit has changed since it was last asked."""
        before, self._kits[view.side] = self._kits.get(view.side, view.kit), dict(view.kit)
        crew = (who for who in view.squads[view.side] if who in plans) if before != view.kit else ()
        return {who: replace(plans[who], steps=renumbered(who, plans[who].steps, before, view.kit)) for who in crew}


def renumbered(who: int, steps: s.Steps, before: Kits, now: Kits) -> s.Steps:
    """Steps that were made for the kits as they were. One whose weapon has gone is left out."""
    return tuple(filter(None, (_followed(who, step, before, now) for step in steps)))


def _followed(who: int, step: s.AnyStep, before: Kits, now: Kits) -> s.AnyStep | None:
    if not (isinstance(step, s.Perform | s.Repeat) and hasattr(step.order, "weapon")):
        return step
    order: Any = step.order
    owner = getattr(order, "source", who)
    if owner not in before or owner not in now or order.weapon >= len(before[owner].weapons):
        return step
    name = before[owner].weapons[order.weapon].name
    places = [place for place, weapon in enumerate(now[owner].weapons) if weapon.name == name]
    nearest = min(places, key=lambda place: abs(place - order.weapon), default=None)
    return None if nearest is None else replace(step, order=replace(order, weapon=nearest))
