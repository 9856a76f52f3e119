"""A mind leaving the body for the net or a rig, and coming back."""

from game.engine.core.resolver import Resolver
from game.engine.core.upsets import lose_aim
from game.engine.net import netsight
from game.engine.space import perception
from game.model import term_keys
from game.model.base import replace
from game.rules.core.fighters import nerve
from game.rules.net import decking


def depart(resolver: Resolver, who: int) -> None:
    """The body is left blind and unable to defend itself, and lets go of any vehicle's gun."""
    if who in resolver.scene.seat:
        resolver.amend(who, replace(resolver.scene.seat[who], gun=None))
    resolver.amend(who, replace(resolver.scene.nerves[who], absent=True))
    resolver.amend(who, replace(resolver.scene.trigger[who], watch=0))
    perception.refresh(resolver)


def show_flash(resolver: Resolver, rigger: int, flash: bool) -> None:
    """Light or put out the muzzle flash of a rigged vehicle."""
    vehicle = resolver.scene.link[rigger].vehicle
    if resolver.scene.motion[vehicle].flash != flash:
        resolver.amend(vehicle, replace(resolver.scene.motion[vehicle], flash=flash))
        perception.refresh(resolver)


def hop(resolver: Resolver, mind: int, node: int) -> None:
    netsight.move(resolver, mind, node)
    resolver.tell(mind, "hops", node)


def come_back(resolver: Resolver, who: int, cause: str = "") -> None:
    """Leaving the net ends an infection, for a decker with more than 1 Intellect left."""
    scene = resolver.scene
    if decking.node_of(scene, who) is not None:
        mind = decking.avatar_id(scene, who)
        avatar = scene.avatar[mind]
        resolver.tell(mind, "loses the link" if cause else "jacks out", detail=cause)
        resolver.amend(
            mind,
            replace(
                scene.avatar[mind], ward=0, ghost=0, purge=0, infection=0 if avatar.intellect > 1 else avatar.infection
            ),
        )
        netsight.move(resolver, mind, None)
    elif who in scene.link:
        resolver.tell(who, "loses the link" if cause else "jacks out", detail=cause)
        show_flash(resolver, who, False)
        lose_aim(resolver, who)
        resolver.remove(who, "link")
        resolver.amend(who, replace(scene.trigger[who], watch=0, spun=False))
    if scene.nerves[who].absent:
        resolver.amend(who, replace(scene.nerves[who], absent=False))
        perception.refresh(resolver)


def use_up(resolver: Resolver, who: int, one_shot: str) -> None:
    left = list(resolver.scene.deck[who].one_shots)
    left.remove(one_shot)
    resolver.amend(who, replace(resolver.scene.deck[who], one_shots=tuple(left)))


def bail_out(resolver: Resolver, who: int) -> None:
    """What a panic button does."""
    mind = decking.avatar_id(resolver.scene, who)
    resolver.amend(mind, replace(resolver.scene.avatar[mind], infection=0))
    come_back(resolver, who)


def flinch(resolver: Resolver, who: int) -> None:
    """A wound forces a Nerve test to stay in."""
    if (
        resolver.scene.nerves[who].absent
        and not resolver.test(who, "nerve", nerve(resolver.scene, who, {term_keys.WOUNDED: 0})).success
    ):
        come_back(resolver, who, "the pain")


def drop_dead_links(resolver: Resolver) -> None:
    """A link fails when either end is in a dead zone, or the vehicle is wrecked, gone or no longer the side's."""
    scene = resolver.scene
    for who in [who for who in scene.deck if scene.nerves[who].absent] if scene.deck else ():
        vehicle = scene.vantage(who)
        if vehicle != who and not (
            vehicle in scene.place and scene.hull[vehicle].hp and scene.side_of(vehicle) == scene.side_of(who)
        ):
            come_back(resolver, who, "the vehicle is lost")
        elif decking.dead_zone(scene, scene.at(who)) or decking.dead_zone(scene, scene.at(vehicle)):
            come_back(resolver, who, "a dead zone")
