"""What happens to a fighter as its turn begins and ends."""

from game.engine.core.morale import leave_fight
from game.engine.core.resolver import Resolver
from game.engine.jobs import witnesses
from game.engine.net import links
from game.engine.space import perception
from game.engine.stealth import alarm, tricks, vigil
from game.model.base import replace
from game.model.components import Trigger
from game.model.events import Done
from game.model.geometry import METRE
from game.rules.gunfire import shields
from game.rules.space import movement
from game.rules.stealth import cones

_AT_REST = Trigger()


def _is_watched(resolver: Resolver, who: int) -> bool:
    """Whether any side but its allies and the neutrals has a fighter in sight."""
    scene = resolver.scene
    unconcerned = {*scene.neutrals, *scene.team(scene.side_of(who))}
    return any(who in view.sighted for view in resolver.world.perceiving(who) if view.side not in unconcerned)


def begin_turn(resolver: Resolver, who: int) -> None:
    scene = resolver.scene
    trigger, nerves = scene.trigger[who], scene.nerves[who]
    if scene.stance[who].spent:
        resolver.amend(who, replace(scene.stance[who], spent=0))
    if trigger != _AT_REST:
        recoil, spun = (trigger.recoil, trigger.spun) if trigger.fired else (0, False)
        resolver.amend(who, replace(scene.trigger[who], recoil=recoil, spun=spun, fired=False, flash=False, watch=0))
    if trigger.extra or trigger.fired_on or trigger.pointing is not None:
        resolver.amend(who, replace(scene.trigger[who], pointing=None, extra=False, fired_on=()))
    if trigger.flash and scene.dark:
        perception.reconsider(resolver, who)
    if who in scene.link:
        links.show_flash(resolver, who, False)
    if scene.vigil and not (nerves.unaware or nerves.absent):
        tricks.listen(resolver, who)
        if who in scene.vigil and not nerves.stunned:
            vigil.pass_the_word(resolver, who)
    if scene.neutrals and not nerves.stunned and witnesses.is_bystander(resolver, who):
        witnesses.open_turn(resolver, who)
        if not nerves.fleeing:
            return
    if nerves.stunned:
        resolver.amend(who, replace(scene.nerves[who], stunned=nerves.stunned - 1))
        resolver.tell(who, "stunned")
        end_turn(resolver, who)
    elif nerves.unaware:
        if not vigil.open_turn(resolver, who):
            alarm.notice(resolver, who)
        if not scene.nerves[who].unaware:
            end_turn(resolver, who)  # Noticing takes the turn: the intruders have a second to stop the shout.
    elif nerves.fleeing and not _is_watched(resolver, who):
        leave_fight(resolver, who, "fled")
        end_turn(resolver, who)
    elif nerves.alarmed:
        alarm.shout(resolver, who)


def turn_shield(resolver: Resolver, who: int) -> None:
    scene = resolver.scene
    if shields.is_tall(scene, who) and scene.fighting(who):
        resolver.amend(who, replace(scene.stance[who], facing=shields.turned(resolver.world.view_of(who), who)))


def end_turn(resolver: Resolver, who: int, carry: int = 0) -> None:
    scene = resolver.scene
    stance = scene.stance[who]
    ran = stance.ran and stance.spent > max(scene.rules.movement.crawl * METRE, movement.walk_limit(scene, who))
    if ran != stance.ran or carry or stance.carry:
        resolver.amend(who, replace(scene.stance[who], ran=ran, carry=min(carry, movement.most_carry(scene.rules))))
    if scene.nerves[who].pinned:
        resolver.amend(who, replace(scene.nerves[who], pinned=False))
    turn_shield(resolver, who)
    if who in scene.post and who in scene.place and cones.is_posted(scene, who):
        vigil.close_turn(resolver, who)
    resolver.emit(Done())
