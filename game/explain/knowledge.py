"""How much of a fight one side may be told."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from game.model import events as e
from game.model.base import replace
from game.model.chance import WantedDie
from game.model.events import AnyEvent
from game.model.geometry import within
from game.model.log import Header, Step
from game.model.rulings import SECRET_TEST, Ruled
from game.model.scene import Scene, View
from game.rules.space import sight
from game.world.apply import apply
from game.world.state import World

_OTHERS = ("by", "target", "through")
"""The fields in which an event names anyone but its subject."""


def viewpoint(header: Header, side: str | None, *, finished: bool) -> str | None:
    """The side to whose view a fight is limited, or None to show everything.

    It is the side that is named, or else the player's until the fight is over. A refereed fight is limited only if a
    side is named.
    """
    return side or (None if finished or header.refereed else header.player_side)


def shows_notes(header: Header, side: str | None, *, finished: bool) -> bool:
    """Whether notes may be shown in this view.

    A note can give away whatever its writer saw, so it is shown only in a view that sees as much.
    """
    return side is None or side == viewpoint(header, None, finished=finished)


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
        case Ruled() if event.sides is not None:
            return scene.side in event.sides
        case e.Rolled() if event.test == SECRET_TEST:
            return False
        case e.Rolled(test="attack"):
            return knows(scene, event.who) or knows(scene, event.target)
        case e.Rolled(at=(int(x), int(y))):
            return any(sight.clear(scene, scene.at(eye), (x, y)) for eye in sight.eyes(scene, scene.side))
        case e.Did(deed="smashes"):
            return knows(scene, event.who) and knows(scene, event.target)
        case e.Blasted():
            # A grenade that the side has seen is heard to go off, though it may no longer be in sight.
            reach = max(event.radius, scene.rules.noise.blast * (event.who in scene.identity))
            near = (within(event.at, scene.at(who), reach) for who in scene.squads[scene.side])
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
    """Each event that a side learns of, with the scene as it then stands.

    Anyone else in the event whom the side cannot see is replaced by None.
    """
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


def sees_thrown(scene: Scene, wanted: WantedDie, so_far: Sequence[e.Event]) -> bool:
    """Whether a side may be told of a die that is waiting, after the events of its step so far.

    A die for a hit is thrown by the attacker, and would tell of its victim. So it is told only of one who is in sight.
    """
    if wanted.chance is not None and wanted.purpose != "wear":
        return witnesses(scene, e.Rolled(wanted.who, wanted.purpose, wanted.chance, (), 0, False, wanted.target))
    cause = next((event for event in reversed(so_far) if isinstance(event, e.Rolled | e.Blasted)), None)
    if not isinstance(cause, e.Rolled) or not knows(scene, wanted.who):
        return False
    return knows(scene, cause.target if cause.test in ("attack", "hack") else cause.who)
