"""All that a decker can do in a node, each with its odds and its price in Intellect and trace."""

from collections.abc import Iterator
from typing import NamedTuple

from game.model import orders as o
from game.model.base import replace
from game.model.chance import Chance
from game.model.geometry import distance
from game.model.net.orders import NetRefusal
from game.model.refusal import AnyRefusal
from game.model.scene import View
from game.rules import check
from game.rules.core import rolls
from game.rules.net import decking, decks, tracing

MOST_TARGETS = 3
"""The most enemies on the map that one program is offered against."""


class Move(NamedTuple):
    order: o.AnyOrder
    subject: int | None = None
    """The node, device or enemy to show while it is chosen."""
    chance: Chance | None = None
    cost: int = 0
    refusal: AnyRefusal | None = None
    trace: int = 0
    """What it adds to the trace, or takes off."""

    @property
    def unpushed(self) -> o.AnyOrder:
        return replace(self.order, push=False) if isinstance(self.order, o.Hack | o.Run | o.Use) else self.order


def _wrecked(view: View, unit: int | None) -> bool:
    return unit is not None and (unit in view.out or (unit in view.hull and not view.hull[unit].hp))


def _uses(view: View, node: int) -> Iterator[tuple[int, bool]]:
    """Each way of setting each device here, those that would change something first."""
    for who, device in sorted(view.device.items(), key=lambda pair: (view.side_of(pair[0]) == view.side, pair[0])):
        if device.node == node and not _wrecked(view, device.unit):
            nature = device.nature
            for _, on in nature.settings:
                silent_alarm = device.kind == "alarm" and not on and view.side_of(who) != view.side
                if not nature.switch or on != device.on or silent_alarm or (nature.wired == "doors" and on):
                    yield who, on


def _runs(view: View, who: int, node: int, order: o.Run) -> Iterator[Move]:
    """A program against each thing that it could be run on."""
    purpose = decking.purpose(order)
    if purpose.aimed == "self":
        yield Move(order)
    elif order.program == "skeleton key":
        yield from (Move(replace(order, target=device, on=on), device) for device, on in _uses(view, node))
    else:
        nearest = sorted(view.enemies(view.side), key=lambda enemy: distance(view.at(who), view.at(enemy)))
        targets = {
            "foe": decking.hostiles(view, node, view.side),
            "node": sorted(view.node),
            "device": sorted(view.device),
        }
        for target in targets.get(purpose.aimed, nearest[:MOST_TARGETS]):
            yield Move(replace(order, target=target), target)


def _target_and_setting(move: Move) -> tuple[int | None, bool]:
    return move.subject, isinstance(move.order, o.Use | o.Run) and move.order.on


def _everything(view: View, who: int, node: int, *, improvising: bool) -> Iterator[Move]:
    deck, avatar = view.deck[who], decking.avatar_of(view, who)
    if improvising:
        for program in decks.PROGRAMS:
            for tier in range(1, decking.best_improvised(view, who) + 1):
                yield from _runs(view, who, node, o.Run(program, improvise=tier))
        return
    programs = (*(program.name for program in deck.programs), *deck.one_shots)
    runs = [move for name in dict.fromkeys(programs) for move in _runs(view, who, node, o.Run(name))]
    foes = decking.hostiles(view, node, view.side)
    for foe in foes:
        yield Move(o.Hack(foe), foe)
    yield from (move for move in runs if move.subject in foes)
    held = {device for device in view.device if view.side_of(device) == view.side}
    uses = [Move(o.Use(device, on), device) for device, on in _uses(view, node)]
    keys = [move for move in runs if isinstance(move.order, o.Run) and move.order.program == "skeleton key"]
    for use in (move for move in uses if move.subject not in held):
        yield use
        yield from (key for key in keys if _target_and_setting(key) == _target_and_setting(use))
    tolls = {onward: tracing.price(view, who, o.Hop(onward)) for onward in decking.links(view, node)}
    for onward in sorted(tolls, key=lambda onward: (tolls[onward], onward == avatar.came_from)):
        yield Move(o.Hop(onward), onward)
    yield from (move for move in uses if move.subject in held)
    yield from (move for move in runs if move.subject not in foes and move not in keys)
    yield Move(o.JackOut())


def _needless_key(view: View, who: int, order: o.Hack | o.Run | o.Use) -> bool:
    """Whether this is a skeleton key on a device that bare hands work just as surely."""
    if not (isinstance(order, o.Run) and order.program == "skeleton key" and order.target is not None):
        return False
    keyed, bare = (decking.hack_chance(view, who, way) for way in (order, o.Use(order.target, order.on)))
    return bare is None or (
        keyed is not None and rolls.likelihood(view.rules, keyed) <= rolls.likelihood(view.rules, bare)
    )


def moves(view: View, who: int, *, push: bool, improvising: bool) -> list[Move]:
    """The moves that can be made, and then those that only a barrier or a lack of Intellect prevents."""
    node, found = decking.node_of(view, who), []
    assert node is not None
    for move in _everything(view, who, node, improvising=improvising):
        order = move.order
        if isinstance(order, o.Hack | o.Run | o.Use):
            if check.refusal(view, who, order) not in (None, NetRefusal.BARRIER, NetRefusal.NO_INTELLECT):
                continue
            order = replace(order, push=push and decking.hack_chance(view, who, order) is not None)
            move = move._replace(
                order=order, chance=decking.hack_chance(view, who, order), cost=decking.cost(view, who, order)
            )
            if _needless_key(view, who, order):
                continue
        trace = tracing.price(view, who, order)
        if isinstance(order, o.Run) and order.program == "trace":
            trace -= tracing.rebate(view, who, decking.tier_of(view, who, order))
        found.append(move._replace(refusal=check.refusal(view, who, order), trace=trace))
    return sorted(found, key=lambda move: move.refusal is not None)
