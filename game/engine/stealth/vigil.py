"""Guards and cameras that watch through cones: posting them, what they notice, and raising the alarm."""

from collections.abc import Iterable

from game.engine.core.resolver import Resolver
from game.engine.space import perception
from game.engine.stealth import alarm, rousing
from game.model.base import replace
from game.model.components import Post, Vigil
from game.model.events import Noticed
from game.model.geometry import DIRECTIONS, Cell, bearing, touching, within
from game.model.scene import Scene
from game.rules.stealth import cones, rounds, suspicion
from game.rules.stealth.suspicion import Glimpse


def _take_post(resolver: Resolver, who: int) -> None:
    """Start a guard or a camera watching through its cone.

    If it has no facing, a walker faces its first stop, a sentry faces the open ground, and a camera pans over that.
    """
    scene, at = resolver.scene, resolver.scene.at(who)
    post = scene.post.get(who, Post(()))
    route, looks = post.route or (at,), post.looks
    if not looks and len(route) == 1:
        way = rounds.outlook(scene.ground, route[0])
        looks = tuple((way + turn) % len(DIRECTIONS) for turn in ((-1, -1, 1, 1) if who in scene.lens else (0,)))
    onward = next((stop for stop in route if stop != at), None)
    facing = looks[0] if looks else bearing(at, onward or at)
    resolver.set(who, Post(route, looks))
    rousing.keep(resolver, who, Vigil(facing, at, second=scene.clock.second - 1))


def take_posts(resolver: Resolver, arrived: Iterable[int]) -> None:
    """Those who come unaware take up their cones, as do the cameras of a side that is wholly off its guard."""
    scene = resolver.scene
    for who in arrived if scene.rules.stealth.cones else ():
        if who in scene.lens:
            squad = scene.squads.get(scene.side_of(who), ())
            people = [member for member in squad if member not in scene.hull]
            if people and all(scene.nerves[member].unaware for member in people):
                _take_post(resolver, who)
        elif scene.fighting(who) and scene.nerves[who].unaware and scene.foes[scene.side_of(who)]:
            _take_post(resolver, who)


def open_turn(resolver: Resolver, who: int) -> bool:
    """Say whether an unaware fighter watches through a cone this turn, and give or take away its cone to suit.

    A referee may have changed the fighter or the rules since it arrived.
    """
    scene = resolver.scene
    if not (scene.rules.stealth.cones and scene.foes[scene.side_of(who)]):
        resolver.remove(who, "vigil")
    elif who not in scene.vigil or who not in scene.post or scene.vigil[who].mood == "raising":
        _take_post(resolver, who)
    return who in scene.vigil


def _take_in(resolver: Resolver, who: int, glimpse: Glimpse) -> None:
    """Only the worst glimpse between two of a guard's turns counts, so a worse one adds the difference."""
    scene, vigil = resolver.scene, resolver.scene.vigil[who]
    if glimpse.points <= vigil.counted:
        return
    level = min(suspicion.FULL, vigil.suspicion + glimpse.points - vigil.counted)
    resolver.amend(who, replace(vigil, suspicion=level, counted=glimpse.points))
    resolver.emit(Noticed(who, glimpse.who, glimpse.at, glimpse.terms, vigil.counted, level))
    if level >= suspicion.FULL:
        _sound_off(resolver, who, "an intruder")
    elif level >= scene.rules.stealth.wary:
        rousing.rouse(resolver, who, glimpse.at, "a glimpse" if suspicion.SEEN in glimpse.terms else "running steps")


def _sound_off(resolver: Resolver, who: int, cause: str) -> None:
    if who in resolver.scene.lens:
        resolver.remove(who, "vigil")
        alarm.set_alert(resolver, resolver.scene.side_of(who), "alarm", "a camera")
        perception.refresh(resolver)
    else:
        alarm.wake(resolver, who, cause)


class Passage:
    """One move among guards. Each takes in the worst that it saw or heard of it, once the mover has stopped."""

    def __init__(self, scene: Scene, who: int) -> None:
        self._scene, self._who = scene, who
        self._guards = cones.watching(scene, scene.side_of(who)) if scene.vigil else []
        self._worst: dict[int, Glimpse] = {}

    def __bool__(self) -> bool:
        return bool(self._guards)

    def enter(self, cells: Iterable[Cell], *, running: bool) -> None:
        scene = self._scene
        for cell in cells:
            for guard in self._guards:
                if cones.is_posted(scene, guard) and within(scene.at(guard), cell, suspicion.span(scene, guard)):
                    now = suspicion.passing(scene, guard, cones.beat_of(scene, guard), self._who, cell, running=running)
                    if worst := suspicion.worst((self._worst.get(guard), now)):
                        self._worst[guard] = worst

    def end(self, resolver: Resolver) -> None:
        for guard, glimpse in sorted(self._worst.items()):
            if cones.is_posted(self._scene, guard):
                _take_in(resolver, guard, glimpse)


def _look_for_bodies(resolver: Resolver, who: int) -> None:
    scene, side, beat = resolver.scene, resolver.scene.side_of(who), cones.beat_of(resolver.scene, who)
    fallen = [body for body in scene.out if body in scene.place and scene.side_of(body) == side]
    for body in sorted(body for body in fallen if not suspicion.is_shut_in(scene, body)):
        if not scene.out[body].found and cones.covers(scene, who, beat, scene.at(body), down=True):
            resolver.amend(body, replace(scene.out[body], found=True))
            if sum(scene.out[other].found for other in fallen) >= scene.rules.stealth.bodies:
                _sound_off(resolver, who, "a body")
                return
            rousing.search(resolver, who, scene.at(body), "a body")


def close_turn(resolver: Resolver, who: int) -> None:
    """A guard faces the way that it has gone, and takes a look. A second in which it noticed nothing calms it."""
    scene, before, at = resolver.scene, resolver.scene.vigil[who], resolver.scene.at(who)
    second, post = scene.clock.second, scene.post[who]
    vigil = rounds.after(scene, who, post, before, before.stood, at, second)
    rousing.keep(resolver, who, replace(vigil, stood=at, second=second))
    if before.mood != "calm" == vigil.mood:
        resolver.tell(who, "settles")
    beat, metres = cones.beat_of(scene, who), cones.reach(scene, who)
    near = (enemy for enemy in scene.enemies(scene.side_of(who)) if within(at, scene.at(enemy), metres))
    glimpses = (suspicion.seen(scene, who, beat, one, scene.at(one), running=scene.stance[one].ran) for one in near)
    if glimpse := suspicion.worst(glimpses):
        _take_in(resolver, who, glimpse)
    if scene.out and cones.is_posted(scene, who):
        _look_for_bodies(resolver, who)
    if cones.is_posted(scene, who) and (vigil := scene.vigil[who]).suspicion | vigil.counted:
        ebb = 0 if vigil.counted or vigil.mood != "calm" else scene.rules.stealth.ebb
        resolver.amend(who, replace(vigil, counted=0, suspicion=max(0, vigil.suspicion - ebb)))


def pan_cameras(resolver: Resolver) -> None:
    """A camera's turn is the end of the second. Once its side's alarm is up it sees all round."""
    scene = resolver.scene
    for who in sorted(scene.lens.keys() & scene.vigil.keys() & scene.place.keys()):
        if who not in scene.vigil:
            continue
        if scene.rules.stealth.cones and scene.alerts[scene.side_of(who)].level != "alarm":
            close_turn(resolver, who)
        else:
            resolver.remove(who, "vigil")
            perception.refresh(resolver)


def pass_the_word(resolver: Resolver, who: int) -> None:
    """A woken guard's turn begins. One at a time, such guards run to an alarm or radio in, until one gets through."""
    scene, side, vigil = resolver.scene, resolver.scene.side_of(who), resolver.scene.vigil[who]
    stealth, second = scene.rules.stealth, scene.clock.second
    if scene.alerts[side].level == "alarm" or scene.nerves[who].fleeing or not stealth.cones:
        resolver.remove(who, "vigil")
    elif vigil.mood == "raising":
        if second >= vigil.until or (vigil.goal and touching(scene.at(who), vigil.goal)):
            resolver.tell(who, "raises the alarm")
            resolver.remove(who, "vigil")
            alarm.set_alert(resolver, side, "alarm", "a guard's word")
    elif not any(other in scene.vigil and scene.vigil[other].mood == "raising" for other in scene.squads[side]):
        goal = rounds.alarm_point(resolver.world.view_of(who), who)
        until = second + (stealth.search_seconds if goal else stealth.radio_seconds)
        resolver.amend(who, Vigil(vigil.facing, scene.at(who), mood="raising", goal=goal, until=until))
        resolver.tell(who, "runs for the alarm" if goal else "radios", detail=str(until - second))
