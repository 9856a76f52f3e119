"""Damage in the net, what ICE does on its turn, and the infection that black ICE leaves."""

from game.engine import devices, links, netsight, perception
from game.engine.draining import drain
from game.engine.table import Table
from game.engine.upsets import daze
from game.model.chance import NO_DIE, Die, Terms
from game.model.events import Damaged
from game.model.scene import Scene
from game.rules import decking


def zap(table: Table, by: int, who: int, die: Die, bonus: Terms) -> None:
    """Damage to ICE's health, or to a decker's Intellect less its ward."""
    scene = table.scene
    rolled = table.throw(die, by, "damage") + sum(bonus.values())
    if ice := scene.ice.get(who):
        table.amend(who, scene.ice, health=max(0, ice.health - rolled), hunting=ice.kind == "watchdog")
        table.emit(Damaged(who, by, "health", 0, die, rolled, 0, rolled, bonus))
        if not scene.ice[who].health:
            table.tell(who, "is destroyed")
            netsight.survey(table)
        return
    ward = min(rolled, scene.avatar[who].ward)
    table.emit(
        Damaged(who, by, "Intellect", 0, die, rolled, 0, rolled - ward, bonus, other={"ward": -ward} if ward else {})
    )
    spend(table, who, rolled - ward)


def spend(table: Table, mind: int, points: int) -> None:
    """At 0 Intellect a decker in the net is dumped: it loses a turn, and is dazed in the next."""
    scene, avatar = table.scene, table.scene.avatar[mind]
    table.amend(mind, scene.avatar, intellect=max(0, avatar.intellect - points))
    if avatar.node is not None and points >= avatar.intellect:
        second, order, turn, _ = scene.clock
        lost = second + (avatar.decker not in order[turn + 1 :])
        table.amend(mind, scene.avatar, dumped=True)
        daze(table, avatar.decker, lost + 1, stunned=1)
        links.come_back(table, avatar.decker, "dumped at 0 Intellect")


def _intruders(scene: Scene, who: int) -> list[int]:
    minds = (
        mind for mind, avatar in scene.avatar.items() if avatar.node is not None and avatar.ghost < scene.clock.second
    )
    return [mind for mind in minds if scene.side_of(mind) != scene.side_of(who)]


def is_roused(scene: Scene, who: int) -> bool:
    """Whether ICE has anything to do this turn."""
    ice = scene.ice[who]
    if not ice.health or ice.frozen >= scene.clock.second:
        return False
    return any(ice.hunting or scene.avatar[mind].node == ice.node for mind in _intruders(scene, who))


def act(table: Table, who: int) -> None:
    """Attack the weakest intruder in the node. A watchdog that has the scent follows it, a hop a second."""
    scene, ice = table.scene, table.scene.ice[who]
    prey = {mind: node for mind in _intruders(scene, who) if (node := scene.avatar[mind].node) is not None}
    if here := [mind for mind, node in prey.items() if node == ice.node]:
        _attack(table, who, min(here, key=lambda mind: scene.avatar[mind].intellect))
        return
    trails = [decking.hops_from(scene, node) for node in prey.values()]
    ways = [(trail[node], node) for trail in trails for node in decking.links(scene, ice.node) if node in trail]
    if ways:
        netsight.move(table, who, min(ways)[1])
        table.tell(who, "prowls")


def _defends(table: Table, mind: int, level: int, source: int | None) -> bool:
    chance = decking.defence_chance(table.scene, table.scene.avatar[mind].decker, level)
    return table.test(mind, "resist", chance, source).success


def _attack(table: Table, who: int, mind: int) -> None:
    scene, ice, side = table.scene, table.scene.ice[who], table.scene.side_of(who)
    decker = scene.avatar[mind].decker
    table.amend(who, scene.ice, hunting=ice.kind == "watchdog")
    if _defends(table, mind, ice.level, who):
        return
    infection = scene.avatar[mind].infection
    zap(table, who, mind, NO_DIE, {"ICE level": ice.level})
    if ice.kind == "watchdog":
        table.tell(mind, "is traced")
        perception.pinpoint(table, side, [decker])
        devices.raise_alarm(table, side)
    elif infection or not _defends(table, mind, ice.level, who):
        table.amend(mind, scene.avatar, infection=infection + 1 if infection else ice.level)
        table.tell(mind, "is infected", detail=str(scene.avatar[mind].infection))


def fester(table: Table) -> None:
    """Each second an infected decker defends, or takes the infection's level: to Intellect, then CON, then DEX."""
    scene = table.scene
    for mind, avatar in list(scene.avatar.items()):
        decker, left = avatar.decker, avatar.infection
        if not left or (decker in scene.out and scene.out[decker].fate in ("dead", "fled")):
            continue
        if _defends(table, mind, left, None):
            table.amend(mind, scene.avatar, infection=0)
            table.tell(mind, "recovers")
            continue
        for pool in ("Intellect", "CON", "DEX"):
            points = min(left, avatar.intellect if pool == "Intellect" else scene.sheet[decker].stats[pool])
            if points:
                left -= points
                table.emit(Damaged(mind, None, pool, 0, NO_DIE, points, 0, points, {"infection": points}))
                if pool == "Intellect":
                    spend(table, mind, points)
                else:
                    drain(table, decker, pool, points, "out" if pool == "CON" else "dead")
