"""What happens with no order given: as a second ends, and on the turns of ICE and of grenades."""

from game.engine.core import bleeding, objectives
from game.engine.core.resolver import Resolver
from game.engine.gunfire import blasts
from game.engine.jobs import labours, response
from game.engine.magic import spells
from game.engine.net import devices, ice, links
from game.engine.space import dragging
from game.engine.stealth import rousing, vigil
from game.engine.vehicles import wrecks
from game.model.events import Done

AT_SECONDS_END = (
    wrecks.run_on,
    blasts.clear_smoke,
    spells.fade,
    ice.fester,
    links.drop_dead_links,
    bleeding.run_out,
    dragging.drop_lost_holds,
    vigil.pan_cameras,
    rousing.settle,
    devices.keep_watch,
    labours.run_fuses,
    response.lock_down,
    response.track,
    objectives.close_second,
)


def end_second(resolver: Resolver) -> None:
    for system in AT_SECONDS_END:
        if not resolver.world.ended:
            system(resolver)


def take_turn(resolver: Resolver, who: int) -> None:
    """ICE acts, or a grenade goes off."""
    (ice.act if who in resolver.scene.ice else blasts.go_off)(resolver, who)
    links.drop_dead_links(resolver)
    dragging.drop_lost_holds(resolver)
    resolver.emit(Done())
