"""A decker's actions."""

from collections.abc import Iterator
from contextlib import contextmanager

from game.engine.core.resolver import Resolver
from game.engine.net import devices, ice, links, netsight, tracing
from game.engine.net.programs import Running
from game.model import orders as o
from game.model.base import replace
from game.rules.net import decking, decks
from game.rules.net.tracing import price


@contextmanager
def _leaving_a_trace(resolver: Resolver, who: int, order: o.AnyOrder, node: int | None) -> Iterator[None]:
    """An order is priced before it is carried out and paid for after, so the deed that fills the trace still counts."""
    scene, points = resolver.scene, price(resolver.scene, who, order)
    yield
    if points and node is not None:
        tracing.add(resolver, decking.avatar_id(scene, who), scene.side_of(node), points)


def jack_in(resolver: Resolver, who: int, order: o.JackIn) -> None:
    scene, mind = resolver.scene, decking.avatar_id(resolver.scene, who)
    resolver.amend(
        mind,
        replace(scene.avatar[mind], dumped=False),
    )
    resolver.tell(mind, "jacks in", order.node)
    with _leaving_a_trace(resolver, who, order, order.node):
        netsight.move(resolver, mind, order.node)
        if scene.rules.net.directory:
            netsight.read_directory(resolver, resolver.world.view_of(who), order.node)
        links.depart(resolver, who)


def jack_out(resolver: Resolver, who: int, _: o.JackOut) -> None:
    links.come_back(resolver, who)


def rest(resolver: Resolver, who: int, _: o.Rest) -> None:
    mind, avatar = decking.avatar_id(resolver.scene, who), decking.avatar_of(resolver.scene, who)
    intellect = min(avatar.most, avatar.intellect + resolver.throw(resolver.scene.rules.net.rest, who, "rest"))
    resolver.amend(mind, replace(resolver.scene.avatar[mind], intellect=intellect, rested=True))
    resolver.tell(mind, "rests", detail=str(intellect - avatar.intellect))


def hop(resolver: Resolver, who: int, order: o.Hop) -> None:
    with _leaving_a_trace(resolver, who, order, order.node):
        links.hop(resolver, decking.avatar_id(resolver.scene, who), order.node)


def _attempt(resolver: Resolver, who: int, order: decking.NetOrder, target: int | None) -> bool:
    """Pay for an action, and make its test if it has one."""
    scene, mind = resolver.scene, decking.avatar_id(resolver.scene, who)
    chance = decking.hack_chance(scene, who, order)
    ice.spend(resolver, mind, decking.cost(scene, who, order))
    return chance is None or resolver.test(mind, "hack", chance, target).success


def hack(resolver: Resolver, who: int, order: o.Hack) -> None:
    with _leaving_a_trace(resolver, who, order, decking.node_of(resolver.scene, who)):
        if _attempt(resolver, who, order, order.target):
            mind, bonus = decking.avatar_id(resolver.scene, who), decking.attack_bonus(resolver.scene, who, order)
            ice.zap(resolver, mind, order.target, resolver.scene.rules.net.attack, bonus)


def use(resolver: Resolver, who: int, order: o.Use) -> None:
    with _leaving_a_trace(resolver, who, order, decking.node_of(resolver.scene, who)):
        if _attempt(resolver, who, order, order.device):
            devices.operate(resolver, who, order.device, order.on)


def run(resolver: Resolver, who: int, order: o.Run) -> None:
    running = Running(resolver, who, order)
    name = f"{order.program.title()} {running.tier or ''}".strip()
    resolver.tell(running.mind, "improvises" if order.improvise else "runs", detail=name)
    if order.program in decks.ONE_SHOTS:
        links.use_up(resolver, who, order.program)
    with _leaving_a_trace(resolver, who, order, running.node):
        if _attempt(resolver, who, order, order.target if decking.purpose(order).aimed != "self" else None):
            running.take_effect()
