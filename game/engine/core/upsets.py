"""What puts a fighter off without wounding it."""

from game.engine.core.resolver import Resolver
from game.engine.space import perception
from game.model.base import replace
from game.rules.gunfire.blasts import is_cooking
from game.rules.space import sight


def lose_aim(resolver: Resolver, who: int) -> None:
    """End any aim. A target who is lying down sees whoever aims at it, so its side may now lose sight of the aimer."""
    trigger = resolver.scene.trigger[who]
    if trigger.aim_at is not None:
        resolver.amend(who, replace(trigger, aim=0, aim_at=None))
        if sight.is_down(resolver.scene, trigger.aim_at):
            perception.reconsider(resolver, who)


def distract(resolver: Resolver, who: int) -> None:
    """It loses its aim, its watch, the grenade that it was timing and the spin of its gun."""
    lose_aim(resolver, who)
    resolver.amend(who, replace(resolver.scene.trigger[who], watch=0, primed=0, spun=False))


def spoil(resolver: Resolver, who: int) -> None:
    """Distract a fighter, and tell the log what it lost."""
    trigger = resolver.scene.trigger[who]
    cooking = is_cooking(resolver.scene, who)
    held = {"aim": trigger.aim, "watch": trigger.watch, "grenade's timing": cooking, "gun's spin": trigger.spun}
    if lost := next((name for name, has in held.items() if has), None):
        resolver.tell(who, "is put off", detail=lost)
    distract(resolver, who)


def daze(resolver: Resolver, who: int, until: int, *, stunned: int = 0, pinned: bool = False) -> None:
    """It is dazed to the end of a second, or longer if it already was, and may lose turns or be pinned as well."""
    was = resolver.scene.nerves[who]
    stunned, pinned = stunned or was.stunned, pinned or was.pinned
    resolver.amend(who, replace(was, dazed=max(until, was.dazed), stunned=stunned, pinned=pinned))


def cut_power(resolver: Resolver, who: int) -> None:
    """Any powered armour that a fighter wears goes dead for some seconds."""
    scene = resolver.scene
    armour, seconds = scene.kit[who].armour, scene.rules.damage.power_seconds
    if armour and "powered" in armour.tags and scene.fighting(who):
        resolver.amend(who, replace(scene.nerves[who], powerless=scene.clock.second + seconds))
        resolver.tell(who, "loses power", detail=str(seconds))
