"""Whom a leader steadies."""

from game.model.geometry import within
from game.model.scene import Scene


def leader_near(scene: Scene, who: int) -> int | None:
    """Another of a fighter's side who leads it, and is near enough and in a state to be heeded."""
    metres = scene.rules.roles.leader_range
    for other in scene.squads.get(scene.side_of(who), ()) if metres and who in scene.place else ():
        if other != who and "leader" in scene.sheet[other].traits and within(scene.at(who), scene.at(other), metres):
            nerves = scene.nerves[other]
            if not (nerves.fleeing or nerves.unaware or nerves.absent):
                return other
    return None
