"""The actions that only a perk gives, and the extra action that a perk can earn."""

from game.engine.core.resolver import Resolver
from game.engine.core.tasks import mend
from game.model.base import replace
from game.model.orders import Hearten, Order, PointOut, Ready, SecondWind
from game.rules.core import knacks, perks


def _steady(resolver: Resolver, who: int) -> None:
    resolver.amend(who, replace(resolver.scene.nerves[who], pinned=False, dazed=0))


def hearten(resolver: Resolver, who: int, _: Hearten) -> None:
    for friend in knacks.heartened(resolver.scene, who):
        _steady(resolver, friend)
        resolver.tell(who, "heartens", friend)


def point_out(resolver: Resolver, who: int, order: PointOut) -> None:
    resolver.amend(who, replace(resolver.scene.trigger[who], pointing=order.target))
    resolver.tell(who, "points out", order.target)


def second_wind(resolver: Resolver, who: int, _: SecondWind) -> None:
    """The perk is used up for the rest of the fight."""
    sheet = resolver.scene.sheet[who]
    resolver.amend(who, replace(sheet, perks=tuple(perk for perk in sheet.perks if perk != "second wind")))
    resolver.tell(who, "finds a second wind")
    _steady(resolver, who)
    mend(resolver, who, who, perks.WIND)


def acts_again(resolver: Resolver, who: int, order: Order, victim: int | None) -> bool:
    """Whether an order just carried out leaves the turn going. `victim` is its `close_victim` from before."""
    scene = resolver.scene
    drew = isinstance(order, Ready) and knacks.draws_freely(scene, who)
    if not scene.fighting(who) or not (drew or (victim is not None and not scene.fighting(victim))):
        return False
    resolver.amend(who, replace(scene.trigger[who], extra=True))
    resolver.tell(who, "acts again", detail="quick draw" if drew else "follow through")
    return True
