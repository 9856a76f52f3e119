"""What stirs a guard short of a fight: a faint sound, a glimpse or a body; and how a side settles again."""

from game.engine.core.resolver import Resolver
from game.engine.stealth import alarm
from game.model.base import replace
from game.model.components import Beat, Vigil
from game.model.events import SETTLING
from game.model.geometry import Cell, within
from game.model.scene import Scene
from game.model.words import AlertLevel
from game.rules.stealth import cones, rounds


def keep(resolver: Resolver, who: int, vigil: Vigil) -> None:
    """Give a guard a new state, and work out its next beats from that. A scripted guard's beats are not foreseen.

    Nothing is written if only the second has changed, so a guard that stands still adds nothing to the save.
    """
    scene, recruits = resolver.scene, resolver.world.setup.recruits
    ahead: tuple[Beat, ...] = ()
    if who >= len(recruits) or recruits[who].script is None:
        ahead = rounds.foreseen(resolver.world.view_of(who), who, scene.post[who], vigil)
    vigil, before = replace(vigil, ahead=ahead), scene.vigil.get(who)
    if before is None or replace(vigil, second=before.second) != before:
        resolver.set(who, vigil)


def _dated(scene: Scene, who: int) -> Vigil:
    """A guard's state, with the second of its last turn."""
    return replace(scene.vigil[who], second=cones.last_turn(scene, who))


def rouse(resolver: Resolver, who: int, at: Cell, cause: str) -> None:
    """A guard turns to a place, and then goes to look. One that is stirred too often calls a search."""
    scene, vigil = resolver.scene, _dated(resolver.scene, who)
    stealth, fresh = scene.rules.stealth, vigil.mood == "calm"
    if who in scene.lens:
        return
    vigil = replace(vigil, suspicion=max(vigil.suspicion, stealth.wary), goal=at, doubts=vigil.doubts + fresh)
    keep(resolver, who, replace(vigil, mood="suspicious", paused=-1) if fresh else replace(vigil, paused=-1))
    if fresh and vigil.doubts >= stealth.doubts:
        search(resolver, who, at, cause)
    elif fresh:
        resolver.tell(who, "suspects", detail=cause)
        alarm.set_alert(resolver, scene.side_of(who), "suspicious", cause)


def search(resolver: Resolver, caller: int, at: Cell, cause: str) -> None:
    """The caller, and every guard of its side within a shout of it, searches outwards from a place."""
    scene, side = resolver.scene, resolver.scene.side_of(caller)
    stealth = scene.rules.stealth
    resolver.tell(caller, "calls a search", detail=cause)
    for who in cones.posted(scene):
        near = within(scene.at(who), scene.at(caller), scene.rules.noise.shout)
        if near and scene.side_of(who) == side and who not in scene.lens:
            vigil = replace(_dated(scene, who), mood="searching", goal=at, paused=-1)
            until = scene.clock.second + stealth.search_seconds
            keep(resolver, who, replace(vigil, until=until, suspicion=max(vigil.suspicion, stealth.wary)))
    alarm.set_alert(resolver, side, "searching", cause)


def murmur(resolver: Resolver, at: Cell, metres: int, cause: str) -> None:
    """A sound that could be anything. A guard with a cone comes to look, one without wakes, and neutrals ignore it."""
    scene = resolver.scene
    for who in [who for squad in scene.squads.values() for who in squad if within(at, scene.at(who), metres)]:
        if cones.is_posted(scene, who):
            rouse(resolver, who, at, cause)
        elif scene.side_of(who) not in scene.neutrals:
            alarm.wake(resolver, who, cause)


def betray(resolver: Resolver, who: int, metres: int, cause: str) -> None:
    """A fighter makes a faint sound, as in `murmur`, and each side in earshot gets a rough position for it."""
    murmur(resolver, resolver.scene.at(who), metres, cause)
    alarm.overhear(resolver, who, metres)


def settle(resolver: Resolver) -> None:
    """After a while, a side with no guard fighting or searching lowers its alert to suit its most stirred guard."""
    scene = resolver.scene
    for side, alert in list(scene.alerts.items()) if scene.vigil else ():
        squad = [who for who in scene.squads[side] if who not in scene.hull or who in scene.vigil]
        due = scene.clock.second - alert.since >= scene.rules.stealth.settle_seconds
        if alert.level in ("suspicious", "searching") and due and squad:
            moods = {scene.vigil[who].mood if cones.is_posted(scene, who) else "raising" for who in squad}
            level: AlertLevel = "suspicious" if "suspicious" in moods else "calm"
            if moods <= {"calm", "suspicious"}:
                alarm.set_alert(resolver, side, level, SETTLING, settle=True)
