"""Neutrals: at ease until something frightens them, and then running, and phoning for help."""

from collections.abc import Iterable

from game.engine.core.resolver import Resolver
from game.engine.stealth import alarm
from game.model.base import replace
from game.model.geometry import within
from game.model.scene import Scene
from game.rules.space import sight


def is_bystander(resolver: Resolver, who: int) -> bool:
    """A neutral who is in the fight, and has no script to follow."""
    scene, recruits = resolver.scene, resolver.world.setup.recruits
    scripted = who < len(recruits) and recruits[who].script is not None
    return scene.side_of(who) in scene.neutrals and scene.fighting(who) and not (scripted or scene.has(who, "dummy"))


def put_at_ease(resolver: Resolver, arrived: Iterable[int]) -> None:
    for who in arrived if resolver.scene.neutrals else ():
        if is_bystander(resolver, who):
            resolver.amend(who, replace(resolver.scene.nerves[who], unaware=True))


def _fright(scene: Scene, who: int, player: str) -> str | None:
    intruders = (other for side in scene.team(player) for other in scene.squads[side])
    bodies = (other for other, out in scene.out.items() if out.fate in ("out", "dead") and other in scene.place)
    for cause, others in (("an intruder", intruders), ("a body", bodies)):
        near = (other for other in others if within(scene.at(who), scene.at(other), scene.rules.sight.witness))
        if any(sight.sees(scene, who, other) for other in near):
            return cause
    return None


def open_turn(resolver: Resolver, who: int) -> None:
    """The player's side are the intruders, and it is their enemies who are phoned."""
    scene, second = resolver.scene, resolver.scene.clock.second
    player = next(iter(scene.squads))
    unwarned = [side for side in scene.foes[player] if scene.alerts[side].level != "alarm"]
    if scene.nerves[who].unaware and (cause := _fright(scene, who, player) if unwarned else "the alarm"):
        alarm.wake(resolver, who, cause)
    nerves = scene.nerves[who]
    if nerves.unaware or nerves.fleeing:
        return
    if unwarned and not nerves.phones:
        resolver.amend(who, replace(nerves, alarmed=False, phones=second + scene.rules.tasks.phone_seconds))
        resolver.tell(who, "takes fright", detail=str(scene.rules.tasks.phone_seconds))
    elif not unwarned or second >= nerves.phones:
        resolver.amend(who, replace(nerves, alarmed=False, phones=0, fleeing=True))
        if unwarned:
            resolver.tell(who, "phones")
        for side in unwarned:
            alarm.set_alert(resolver, side, "alarm", "a witness")
