"""How much of a fight one side may be told."""

from collections.abc import Iterable, Iterator
from typing import Any

from game.model import events as e
from game.model.base import replace
from game.model.events import AnyEvent
from game.model.geometry import within
from game.model.log import Header, Step
from game.model.rulings import Ruled
from game.model.scene import Scene, View
from game.rules.space import sight
from game.world.apply import apply
from game.world.state import World

_OTHERS = ("by", "target", "through")
"""The fields in which an event names anyone but its subject."""


def viewpoint(header: Header, side: str | None, *, finished: bool) -> str | None:
    """The side to which a fight is limited: the one named, or the player's until it is over. None shows everything."""
    return side or (None if finished else header.player_side)


def shows_notes(header: Header, side: str | None, *, finished: bool) -> bool:
    """A note may tell whatever its writer saw: all of a finished fight, and the player's view of any other."""
    return side is None or (not finished and side == header.player_side)


def scene_of(world: World, side: str | None) -> Scene:
    return world.views[side] if side else world.truth


def knows(scene: Scene, who: int | None) -> bool:
    return who is not None and (not isinstance(scene, View) or scene.perceives(who))


def witnesses(scene: Scene, event: e.Event) -> bool:
    """Whether a side learns anything of an event that has just been applied. The truth holds them all."""
    if not isinstance(scene, View):
        return True
    match event:
        case e.Sighted() | e.Lost() | e.Heard() | e.Forgot():
            return event.side == scene.side
        case e.Called():
            return scene.side in event.sides
        case e.Fired():
            return any(knows(scene, who) for who in (event.who, event.through, event.target))
        case e.Rolled(test="attack"):
            return knows(scene, event.who) or knows(scene, event.target)
        case e.Rolled(at=(int(x), int(y))):
            return any(sight.clear(scene, scene.at(eye), (x, y)) for eye in sight.eyes(scene, scene.side))
        case e.Did(deed="smashes"):
            return knows(scene, event.who) and knows(scene, event.target)
        case e.Blasted():
            near = (within(event.at, scene.at(who), event.radius) for who in scene.squads[scene.side])
            return knows(scene, event.who) or any(near)
        case e.Did(deed="sounds") | Ruled(who=None):
            return True
        case e.Did(deed="finds"):
            return event.who in scene.identity and scene.side_of(event.who) == scene.side
        case e.Progressed():
            return event.met or scene.objectives[event.objective].side == scene.side
    who = getattr(event, "who", None)
    return who is None or scene.perceives(who)


def witnessed(header: Header, steps: Iterable[Step], side: str | None) -> Iterator[tuple[Scene, AnyEvent | Ruled]]:
    """Each event that a side learns of, less any others in it who are unseen, with the scene as it then stands."""
    world = World(header.setup)
    for step in steps:
        for event in step.events:
            apply(world, event)
            scene = scene_of(world, side)
            if side is None:
                yield scene, event
            elif witnesses(scene, event):
                named = (field for field in _OTHERS if getattr(event, field, None) is not None)
                unseen: dict[str, Any] = {field: None for field in named if not knows(scene, getattr(event, field))}
                yield scene, replace(event, **unseen)
