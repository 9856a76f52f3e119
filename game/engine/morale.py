"""Leaving the fight, and what each loss does to those who remain."""

from game.engine import links, perception
from game.engine.table import Table
from game.model.components import Fate, Out, Stance, Trigger
from game.model.events import Fell
from game.model.orders import Withdraw
from game.rules import morale
from game.rules.fighters import nerve


def leave_fight(table: Table, who: int, fate: Fate) -> None:
    links.come_back(table, who, fate)
    table.set(who, Out(fate), Stance(down=True), Trigger())
    table.remove(who, "task")
    table.emit(Fell(who, fate))
    if fate == "fled":
        table.remove(who, "place", "seat")
    perception.reconsider(table, who)


def shake(table: Table, side: str) -> None:
    """After a loss: once half the side is gone, each of the rest tests Nerve."""
    scene = table.scene
    if side in table.steadfast or not morale.shaken(scene, side):
        return
    for who in morale.standing(scene, side):
        if (
            not morale.can_break(scene, who)
            or table.test(who, "nerve", nerve(scene, who, {"side half gone": 0})).success
        ):
            continue
        if morale.surrenders(scene, who):
            leave_fight(table, who, "surrendered")
        else:
            table.amend(who, scene.nerves, fleeing=True)
            table.amend(who, scene.trigger, watch=0, aim=0, aim_at=None)
            table.tell(who, "breaks")


def withdraw(table: Table, who: int, _: Withdraw) -> None:
    leave_fight(table, who, "fled")
