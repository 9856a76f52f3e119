"""Leaving the fight, and what each loss does to those who remain."""

from game.engine import links, perception
from game.engine.table import Table
from game.engine.upsets import distract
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


def finish_off(table: Table, who: int, fate: Fate) -> None:
    """One who has already left the fight can still die."""
    if fate == "dead" != table.scene.out[who].fate:
        table.set(who, Out(fate))
        table.emit(Fell(who, fate))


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
            distract(table, who)
            table.tell(who, "breaks")


def withdraw(table: Table, who: int, _: Withdraw) -> None:
    leave_fight(table, who, "fled")
