"""Cracking, planting, and holding people up."""

from game.engine.core.morale import leave_fight, shake
from game.engine.core.resolver import Resolver
from game.engine.core.tasks import work
from game.engine.space import perception
from game.model.components import Fuse, Identity, Initiative, Place
from game.model.events import Carried, Progressed
from game.model.gear import Weapon
from game.model.orders import Handle, HoldUp
from game.rules.jobs import captives, prizes


def handle(resolver: Resolver, who: int, order: Handle) -> None:
    labour = prizes.labour_at(resolver.scene, who, order.at)
    assert labour is not None
    if not work(resolver, who, labour.name, labour.seconds, order.at):
        return
    if labour.name == "cracking":
        resolver.emit(Carried(labour.subject, order.at, who))
    else:
        _plant(resolver, who, labour)


def _plant(resolver: Resolver, who: int, labour: prizes.Labour) -> None:
    """The charge does the same damage as an exploding wreck."""
    scene, charge = resolver.scene, resolver.new_entity()
    rules, fuse = scene.rules, scene.objectives[labour.subject].fuse
    weapon = Weapon(
        "Demolition charge", "throw", rules.crashes.explosion, tags=("explosive",), radius=rules.blasts.radius
    )
    identity = Identity(weapon.name, scene.side_of(who))
    resolver.set(charge, identity, Fuse(weapon, who, due=scene.clock.second + fuse), Place(labour.at))
    perception.reconsider(resolver, charge)
    resolver.tell(who, "plants", detail=str(fuse))
    resolver.emit(Progressed(labour.subject, labour.seconds))


def run_fuses(resolver: Resolver) -> None:
    """A charge that is due in the next second takes the last turn of it."""
    scene = resolver.scene
    for charge, fuse in list(scene.fuse.items()):
        if fuse.due == scene.clock.second + 1:
            resolver.set(charge, Initiative(0))


def hold_up(resolver: Resolver, who: int, _: HoldUp) -> None:
    scene = resolver.scene
    resolver.tell(who, "holds up")
    for other in captives.cowed_by(scene, who):
        if scene.fighting(other):  # It may have broken when a friend gave up.
            leave_fight(resolver, other, "surrendered")
            shake(resolver, scene.side_of(other), other)
