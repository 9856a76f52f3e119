"""Scenes that might be, for asking the rules what would happen. The scene that is given is never changed."""

from copy import copy
from typing import TypeVar

from game.model.components import Component
from game.model.scene import TABLES, Scene, View

AnyScene = TypeVar("AnyScene", bound=Scene)


def supposing(scene: AnyScene, who: int, *parts: Component, afoot: bool = False) -> AnyScene:
    """A copy of the scene in which a fighter has these components. With `afoot`, it has left any seat that it had.

    The copy's `occupant` and `poised` follow the change. An enemy who is known only by its marker comes into sight
    when it is given a place, but does not rejoin `squads`. Every table that does not change is shared.
    """
    then = copy(scene)
    for part in parts:
        table = TABLES[type(part)]
        setattr(then, table, getattr(then, table) | {who: part})
    if afoot:
        then.seat = {rider: seat for rider, seat in then.seat.items() if rider != who}
    if then.trigger is not scene.trigger:
        then.poised = scene.poised | {who}
    if then.place is not scene.place or then.seat is not scene.seat:
        then.occupant = dict(scene.occupant)
        if who in scene.place and scene.occupant.get(scene.at(who)) == who:
            del then.occupant[scene.at(who)]
        if then.fighting(who) and who not in then.seat:
            then.occupant[then.at(who)] = who
    if isinstance(then, View) and who in then.contacts and then.place is not scene.place:
        then.sighted = then.sighted | {who}
    return then
