"""Damage in the net, what ICE does on its turn, and the infection that black ICE leaves."""

from typing import Literal

from game.engine.core.draining import drain
from game.engine.core.resolver import Resolver
from game.engine.core.upsets import daze
from game.engine.net import links, netsight, tracing
from game.model.base import replace
from game.model.chance import NO_DIE, Die, Terms
from game.model.events import Damaged
from game.model.words import Stat
from game.rules.net import decking
from game.rules.net.decks import PANIC

_INFECTED: tuple[Literal["Intellect"] | Stat, ...] = ("Intellect", "CON", "DEX")
"""What an infection eats, in order."""


def zap(resolver: Resolver, by: int, who: int, die: Die, bonus: Terms) -> None:
    """Damage to ICE's health, or to a decker's Intellect less its ward."""
    scene = resolver.scene
    rolled = resolver.throw(die, by, "damage") + sum(bonus.values())
    if ice := scene.ice.get(who):
        resolver.amend(who, replace(scene.ice[who], health=max(0, ice.health - rolled), hunting=ice.kind == "watchdog"))
        resolver.emit(Damaged(who, by, "health", 0, die, rolled, 0, rolled, bonus))
        if not scene.ice[who].health:
            resolver.tell(who, "is destroyed")
            netsight.survey(resolver)
        return
    ward = min(rolled, scene.avatar[who].ward)
    resolver.emit(
        Damaged(who, by, "Intellect", 0, die, rolled, 0, rolled - ward, bonus, other={"ward": -ward} if ward else {})
    )
    spend(resolver, who, rolled - ward)


def spend(resolver: Resolver, mind: int, points: int) -> None:
    """At 0 Intellect a decker in the net is dumped: it loses a turn, and is dazed in the next.

    A panic button takes it out first, with 1 Intellect.
    """
    scene, avatar = resolver.scene, resolver.scene.avatar[mind]
    if avatar.node is not None and points >= avatar.intellect and PANIC in scene.deck[avatar.decker].one_shots:
        resolver.amend(mind, replace(avatar, intellect=1))
        resolver.tell(mind, "runs", detail=PANIC.title())
        links.use_up(resolver, avatar.decker, PANIC)
        links.bail_out(resolver, avatar.decker)
        return
    resolver.amend(mind, replace(scene.avatar[mind], intellect=max(0, avatar.intellect - points)))
    if avatar.node is not None and points >= avatar.intellect:
        second, order, turn, _ = scene.clock
        lost = second + (avatar.decker not in order[turn + 1 :])
        resolver.amend(mind, replace(scene.avatar[mind], dumped=True))
        daze(resolver, avatar.decker, lost + 1, stunned=1)
        links.come_back(resolver, avatar.decker, "dumped at 0 Intellect")


def act(resolver: Resolver, who: int) -> None:
    """Attack the weakest intruder in the node. A watchdog that has the scent follows it, a hop a second."""
    scene, ice = resolver.scene, resolver.scene.ice[who]
    prey = {mind: node for mind in decking.intruders(scene, who) if (node := scene.avatar[mind].node) is not None}
    if here := [mind for mind, node in prey.items() if node == ice.node]:
        _attack(resolver, who, min(here, key=lambda mind: scene.avatar[mind].intellect))
        return
    trails = [decking.hops_from(scene, node) for node in prey.values()]
    ways = [(trail[node], node) for trail in trails for node in decking.links(scene, ice.node) if node in trail]
    if ways:
        netsight.move(resolver, who, min(ways)[1])
        resolver.tell(who, "prowls")


def _defends(resolver: Resolver, mind: int, level: int, source: int | None) -> bool:
    chance = decking.defence_chance(resolver.scene, resolver.scene.avatar[mind].decker, level)
    return resolver.test(mind, "resist", chance, source).success


def _attack(resolver: Resolver, who: int, mind: int) -> None:
    scene, ice, side = resolver.scene, resolver.scene.ice[who], resolver.scene.side_of(who)
    decker = scene.avatar[mind].decker
    resolver.amend(who, replace(scene.ice[who], hunting=ice.kind == "watchdog"))
    if _defends(resolver, mind, ice.level, who):
        return
    infection, spare = scene.avatar[mind].infection, scene.deck[decker].one_shots
    zap(resolver, who, mind, NO_DIE, {"ICE level": ice.level})
    if ice.kind == "watchdog":
        tracing.bite(resolver, mind, side)
    elif scene.deck[decker].one_shots != spare:
        return  # A panic button went off.
    elif infection or not _defends(resolver, mind, ice.level, who):
        _infect(resolver, mind, infection + 1 if infection else ice.level)


def _infect(resolver: Resolver, mind: int, level: int) -> None:
    avatar = resolver.scene.avatar[mind]
    if avatar.purge:
        resolver.amend(mind, replace(avatar, purge=avatar.purge - 1))
        resolver.tell(mind, "blocks an infection")
    else:
        resolver.amend(mind, replace(avatar, infection=level))
        resolver.tell(mind, "is infected", detail=str(level))


def fester(resolver: Resolver) -> None:
    """Each second an infected decker defends, or takes the infection's level: to Intellect, then CON, then DEX."""
    scene = resolver.scene
    for mind, avatar in list(scene.avatar.items()):
        decker, left = avatar.decker, avatar.infection
        if not left or not scene.alive(decker):
            continue
        if _defends(resolver, mind, left, None):
            resolver.amend(mind, replace(scene.avatar[mind], infection=0))
            resolver.tell(mind, "recovers")
            continue
        for pool in _INFECTED:
            points = min(left, avatar.intellect if pool == "Intellect" else scene.sheet[decker].stats[pool])
            if points:
                left -= points
                resolver.emit(Damaged(mind, None, pool, 0, NO_DIE, points, 0, points, {"infection": points}))
                if pool == "Intellect":
                    spend(resolver, mind, points)
                else:
                    drain(resolver, decker, pool, points, "out" if pool == "CON" else "dead")
            if not scene.avatar[mind].infection:
                break
