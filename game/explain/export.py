"""A fight as text or as JSON events, for reading and for users' scripts."""

from collections.abc import Iterable, Iterator

import msgspec

from game.explain.narrator import story
from game.explain.text import clock, plain
from game.model import events as e
from game.model.log import Header, Step
from game.model.rulings import Ruled
from game.world.apply import apply
from game.world.state import World

_NAMES: dict[type[e.Event], str] = {
    e.Rolled: "roll",
    e.Moved: "move",
    e.Damaged: "damage",
    e.Ended: "end",
    e.Fired: "fire",
    e.Blasted: "blast",
    e.Called: "call",
    e.Shielded: "cover",
    e.Healed: "heal",
    e.Fell: "fall",
    e.Balked: "refused",
    e.Sighted: "sighted",
    e.Lost: "lost",
    e.Heard: "heard",
    e.Progressed: "objective",
    Ruled: "ruling",
}
_DONE_TO = (e.Damaged, e.Shielded, e.Healed, e.Sighted, e.Lost, e.Heard, Ruled)
"""Events whose `who` is the target, not the actor."""


def as_text(header: Header, steps: Iterable[Step]) -> Iterator[str]:
    yield f"{header.setup.title}, seed {header.seed}"
    for line in story(header, steps):
        yield f"{clock(line.second)} {plain(line.spans)}"
        yield from (f"       {working}" for working in line.working)


def as_json(header: Header, steps: Iterable[Step]) -> Iterator[dict[str, object]]:
    world = World(header.setup)
    for step in steps:
        for event in step.events:
            apply(world, event)
            if isinstance(event, e.Did) or type(event) in _NAMES:
                yield _exported(world, event)


def _exported(world: World, event: e.Event) -> dict[str, object]:
    name = event.deed if isinstance(event, e.Did) else _NAMES[type(event)]
    data: dict[str, object] = {"second": max(1, world.truth.clock.second), "event": name}
    roles = {
        "who": "target" if isinstance(event, _DONE_TO) else "actor",
        "by": "actor",
        "target": "target",
        "through": "through",
    }
    for field, value in msgspec.structs.asdict(event).items():
        if field in roles:
            if value is not None:
                data[roles[field]] = world.truth.identity[value].name
        elif field in ("die", "armour_die"):
            data[field] = value and str(value)
        elif field == "text":
            data[field] = value.lstrip(": ")
        elif field != "deed":
            data[field] = value
    if isinstance(event, e.Rolled):
        chance = event.chance
        data |= {"chance": chance.total, **msgspec.structs.asdict(chance)}
    return data
