"""A decker's actions."""

from game.engine import devices, ice, links, netsight
from game.engine.programs import Running
from game.engine.table import Table
from game.model import orders as o
from game.rules import decking, decks


def jack_in(table: Table, who: int, order: o.JackIn) -> None:
    scene, mind = table.scene, decking.avatar_id(table.scene, who)
    avatar = scene.avatar[mind]
    table.amend(mind, scene.avatar, intellect=avatar.intellect - scene.rules.net.reentry * avatar.dumped, dumped=False)
    table.tell(mind, "jacks in", order.node)
    netsight.move(table, mind, order.node)
    links.depart(table, who)


def jack_out(table: Table, who: int, _: o.JackOut) -> None:
    links.come_back(table, who)


def rest(table: Table, who: int, _: o.Rest) -> None:
    mind, avatar = decking.avatar_id(table.scene, who), decking.avatar_of(table.scene, who)
    intellect = min(avatar.most, avatar.intellect + table.throw(table.scene.rules.net.rest, who, "rest"))
    table.amend(mind, table.scene.avatar, intellect=intellect, rested=True)
    table.tell(mind, "rests", detail=str(intellect - avatar.intellect))


def hop(table: Table, who: int, order: o.Hop) -> None:
    links.hop(table, decking.avatar_id(table.scene, who), order.node)


def _attempt(table: Table, who: int, order: decking.NetOrder, target: int | None) -> bool:
    """Pay for an action, and make its test if it has one."""
    scene, mind = table.scene, decking.avatar_id(table.scene, who)
    chance = decking.hack_chance(scene, who, order)
    ice.spend(table, mind, decking.cost(scene, who, order))
    return chance is None or table.test(mind, "hack", chance, target).success


def hack(table: Table, who: int, order: o.Hack) -> None:
    if _attempt(table, who, order, order.target):
        mind, bonus = decking.avatar_id(table.scene, who), decking.attack_bonus(table.scene, who, order)
        ice.zap(table, mind, order.target, table.scene.rules.net.attack, bonus)


def use(table: Table, who: int, order: o.Use) -> None:
    if _attempt(table, who, order, order.device):
        devices.operate(table, table.scene.side_of(who), order.device, order.on)


def run(table: Table, who: int, order: o.Run) -> None:
    scene, running = table.scene, Running(table, who, order)
    name = f"{order.program.title()} {running.tier or ''}".strip()
    table.tell(running.mind, "improvises" if order.improvise else "runs", detail=name)
    if order.program in decks.ONE_SHOTS:
        left = list(scene.deck[who].one_shots)
        left.remove(order.program)
        table.amend(who, scene.deck, one_shots=tuple(left))
    if _attempt(table, who, order, order.target if decking.purpose(order).aimed != "self" else None):
        running.take_effect()
