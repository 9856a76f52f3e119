"""Leaving the fight, and what each loss does to those who remain."""

from game.engine.core.resolver import Resolver
from game.engine.core.upsets import distract
from game.engine.jobs import carrying
from game.engine.net import links
from game.engine.space import dragging, perception
from game.model.base import replace
from game.model.components import Fate, Out, Stance, Trigger
from game.model.events import Fell
from game.model.orders import Withdraw
from game.rules.core import morale, wounds


def leave_fight(resolver: Resolver, who: int, fate: Fate) -> None:
    links.come_back(resolver, who, fate)
    resolver.set(who, Out(fate), Stance(down=True), Trigger())
    resolver.remove(who, "task", "dragging", "vigil")
    resolver.emit(Fell(who, fate))
    carrying.let_fall(resolver, who)
    if fate == "fled":
        perception.vanish(resolver, who)
    else:
        perception.reconsider(resolver, who)


def finish_off(resolver: Resolver, who: int, fate: Fate) -> None:
    """One who has already left the fight can still die."""
    if fate == "dead" != resolver.scene.out[who].fate:
        resolver.amend(who, replace(resolver.scene.out[who], fate=fate))
        resolver.remove(who, "bleeding")
        resolver.emit(Fell(who, fate))


def shake(resolver: Resolver, side: str, lost: int | None = None) -> None:
    """After a loss, the rest of a side test Nerve if the side is shaken, or if the one `lost` was their leader."""
    scene = resolver.scene
    if side in resolver.steadfast:
        return
    if lost is not None and morale.is_missed(scene, lost):
        resolver.tell(lost, "is missed")
    elif not morale.shaken(scene, side):
        return
    for who in morale.standing(scene, side):
        if wounds.fate(scene.rules, scene.body[who]):
            continue  # The same blast has put it out, and it is about to fall.
        if morale.can_break(scene, who) and not resolver.test(who, "nerve", morale.stay_chance(scene, who)).success:
            give_way(resolver, who)


def give_way(resolver: Resolver, who: int) -> None:
    """A fighter breaks: it surrenders, or runs."""
    if morale.surrenders(resolver.scene, who):
        leave_fight(resolver, who, "surrendered")
    else:
        resolver.amend(who, replace(resolver.scene.nerves[who], fleeing=True))
        distract(resolver, who)
        resolver.tell(who, "breaks")


def withdraw(resolver: Resolver, who: int, _: Withdraw) -> None:
    dragging.carry_off(resolver, who)
    leave_fight(resolver, who, "fled")
