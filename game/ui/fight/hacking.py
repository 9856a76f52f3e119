"""All that a decker can do in a node, each with its odds and its cost in Intellect."""

from collections.abc import Iterator
from typing import NamedTuple

from game.model import orders as o
from game.model.base import replace
from game.model.chance import Chance
from game.model.geometry import distance
from game.model.refusal import Refusal
from game.model.scene import View
from game.rules import check
from game.rules.core import rolls
from game.rules.net import decking, decks
from game.ui.fight.chores import odds_of
from game.ui.map.netmap import contents

MOST_TARGETS = 3
"""Of the enemies on the map that a program is offered against."""

_ICE = {
    "barrier": "It keeps you from this node's devices, and from going on.",
    "watchdog": "It sounds the alarm, and follows.",
    "black": "Its hit can infect you.",
}


class Move(NamedTuple):
    label: str
    order: o.AnyOrder
    note: str
    subject: int | None = None
    """The node, device or enemy to show while it is chosen."""
    chance: Chance | None = None
    cost: int = 0
    refusal: Refusal | None = None


def _wrecked(view: View, unit: int | None) -> bool:
    return unit is not None and (unit in view.out or (unit in view.hull and not view.hull[unit].hp))


def _uses(view: View, node: int) -> Iterator[tuple[str, int, bool]]:
    """Each way of setting each device here, those that would change something first."""
    for who, device in sorted(view.device.items(), key=lambda pair: (view.side_of(pair[0]) == view.side, pair[0])):
        if device.node == node and not _wrecked(view, device.unit):
            nature = device.nature
            for verb, on in nature.settings:
                silent_alarm = device.kind == "alarm" and not on and view.side_of(who) != view.side
                if not nature.switch or on != device.on or silent_alarm or (nature.wired == "doors" and on):
                    yield f"{verb} {view.identity[who].name}", who, on


def _device_note(view: View, who: int) -> str:
    device = view.device[who]
    return device.nature.note + f" {device.done} of {device.work} copied." * (device.work > 1)


def _attack_note(view: View, who: int, order: o.Hack | o.Run) -> str:
    """The damage, what the foe has left, and what it can do back."""
    foe, bonus = order.target, sum(decking.attack_bonus(view, who, order).values())
    assert foe is not None
    does = f"Does {view.rules.net.attack}{f'+{bonus}' * bool(bonus)}"
    if (ice := view.ice.get(foe)) is None:
        return (
            f"{does} to a decker with {view.avatar[foe].intellect} Intellect and a level {view.avatar[foe].deck} deck."
        )
    held = odds_of(view.rules, decking.defence_chance(view, who, ice.level))
    fights = "" if ice.kind == "barrier" else f" It hits for {ice.level}, {held} to resist."
    return f"{does}; it has {ice.health} left.{fights} {_ICE[ice.kind]}"


def _runs(view: View, who: int, node: int, order: o.Run) -> Iterator[Move]:
    """A program against each thing that it could be run on."""
    purpose, tier = decking.purpose(order), decking.tier_of(view, who, order)
    name, note = f"{order.program.capitalize()} {tier or ''}".strip(), f"{purpose.text[0].upper()}{purpose.text[1:]}."
    if purpose.aimed == "self":
        yield Move(name, order, note)
    elif order.program == "skeleton key":
        yield from (
            Move(f"Key: {label}", replace(order, target=device, on=on), note, device)
            for label, device, on in _uses(view, node)
        )
    else:
        nearest = sorted(view.enemies(view.side), key=lambda enemy: distance(view.at(who), view.at(enemy)))
        targets = {
            "foe": decking.hostiles(view, node, view.side),
            "node": sorted(view.node),
            "device": sorted(view.device),
        }
        for target in targets.get(purpose.aimed, nearest[:MOST_TARGETS]):
            yield Move(f"{name}: {view.identity[target].name}", replace(order, target=target), note, target)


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
        yield Move(f"Attack {view.identity[foe].name}", o.Hack(foe), "", foe)
    yield from (move for move in runs if move.subject in foes)
    held = {device for device in view.device if view.side_of(device) == view.side}
    uses = [
        Move(label, o.Use(device, on), _device_note(view, device), device) for label, device, on in _uses(view, node)
    ]
    yield from (move for move in uses if move.subject not in held)
    for onward in sorted(decking.links(view, node), key=lambda onward: onward == avatar.came_from):
        note = f"A level {view.node[onward].level} node: {contents(view, onward) or 'nothing known in it'}."
        yield Move(f"Hop to {view.identity[onward].name}", o.Hop(onward), note, onward)
    yield from (move for move in uses if move.subject in held)
    yield from (move for move in runs if move.subject not in foes)
    cured = "It ends the infection." if avatar.intellect > 1 else "With 1 Intellect, the infection goes with you."
    yield Move("Jack out", o.JackOut(), f"Back to the body. {cured if avatar.infection else ''}")


def _needless_key(view: View, who: int, order: o.Hack | o.Run | o.Use) -> bool:
    """Whether this is a skeleton key on a device that bare hands work just as surely."""
    if not (isinstance(order, o.Run) and order.program == "skeleton key" and order.target is not None):
        return False
    keyed, bare = (decking.hack_chance(view, who, way) for way in (order, o.Use(order.target, order.on)))
    return bare is None or (
        keyed is not None and rolls.likelihood(view.rules, keyed) <= rolls.likelihood(view.rules, bare)
    )


def moves(view: View, who: int, *, push: bool, improvising: bool) -> list[Move]:
    """What can be done comes first. What only a barrier or a lack of Intellect prevents is listed after, with why."""
    node, found = decking.node_of(view, who), []
    assert node is not None
    for move in _everything(view, who, node, improvising=improvising):
        order = move.order
        if isinstance(order, o.Hack | o.Run | o.Use):
            if check.refusal(view, who, order) not in (None, Refusal.BARRIER, Refusal.NO_INTELLECT):
                continue
            order = replace(order, push=push and decking.hack_chance(view, who, order) is not None)
            move = move._replace(
                order=order, chance=decking.hack_chance(view, who, order), cost=decking.cost(view, who, order)
            )
            if isinstance(order, o.Hack) or (isinstance(order, o.Run) and order.program == "spike"):
                move = move._replace(note=_attack_note(view, who, order))
            if _needless_key(view, who, order):
                continue
        found.append(move._replace(refusal=check.refusal(view, who, order)))
    return sorted(found, key=lambda move: move.refusal is not None)
