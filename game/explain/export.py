"""A fight as text or as JSON events, for reading and for users' scripts."""

from collections.abc import Iterable, Iterator, Sequence

import msgspec

from game.explain.deciding import what_decided
from game.explain.house_rules import announced
from game.explain.knowledge import knows, witnessed
from game.explain.narrator import story
from game.explain.text import clock, plain
from game.explain.why import known_working
from game.model import events as e
from game.model.log import Header, Step
from game.model.ruleset import STANDARD, Ruleset, differences, flat
from game.model.rulings import Ruled
from game.model.scene import Scene, View

_NAMES: dict[type[e.Event], str] = {
    e.Rolled: "roll",
    e.Moved: "move",
    e.Damaged: "damage",
    e.Ended: "end",
    e.Fired: "fire",
    e.Noticed: "notice",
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
    e.Alerted: "alert",
    e.Carried: "carry",
    e.Sealed: "lockdown",
    e.Hurried: "lull",
    Ruled: "ruling",
}
_DONE_TO = (e.Damaged, e.Shielded, e.Healed, e.Sighted, e.Lost, e.Heard, Ruled)
"""Events whose `who` is the target, not the actor."""


def as_text(header: Header, steps: Sequence[Step], side: str | None = None) -> Iterator[str]:
    yield f"{header.setup.title}, seed {header.seed}"
    yield from announced(header.setup.rules)
    for line in story(header, steps, side):
        yield f"{clock(line.second)} {plain(line.spans)}"
        yield from (f"       {working}" for working in known_working(line))
    if side is None and (decided := what_decided(header, steps)):
        yield f"What decided it: {decided}"


def as_json(header: Header, steps: Iterable[Step], side: str | None = None) -> Iterator[dict[str, object]]:
    if announced(header.setup.rules):
        yield _rules(header.setup.rules, 1)
    for scene, event in witnessed(header, steps, side):
        if isinstance(event, e.Revised):
            yield _rules(scene.rules, max(1, scene.clock.second))
        elif isinstance(event, e.Did) or type(event) in _NAMES:
            data = _exported(scene, event)
            yield _as_known(scene, event, data) if isinstance(scene, View) else data


def _rules(rules: Ruleset, second: int) -> dict[str, object]:
    values = flat(rules)
    differing = {key: values[key] for key in differences(rules, STANDARD)}
    return {"second": second, "event": "rules", "base": rules.base, "differences": differing}


def _as_known(view: View, event: e.Event, data: dict[str, object]) -> dict[str, object]:
    """An exported event, without the fields that would give away someone unseen."""
    secret: tuple[str, ...] = ()
    match event:
        case e.Called():
            data["sides"] = (view.side,)
        case e.Rolled() if not knows(view, event.who):
            secret = ("terms", "advantage", "disadvantage")
        case e.Fired() if not (knows(view, event.who) or knows(view, event.through)):
            secret = ("weapon",)
        case e.Fired(target=None) if not (event.who in view.identity and view.side_of(event.who) == view.side):
            secret = ("at",)
    return {field: value for field, value in data.items() if field not in secret}


def _exported(scene: Scene, event: e.Event) -> dict[str, object]:
    name = event.deed if isinstance(event, e.Did) else _NAMES[type(event)]
    data: dict[str, object] = {"second": max(1, scene.clock.second), "event": name}
    roles = {
        "who": "target" if isinstance(event, _DONE_TO) else "actor",
        "by": "actor",
        "target": "target",
        "through": "through",
    }
    for field, value in msgspec.structs.asdict(event).items():
        if field in roles:
            if knows(scene, value) or isinstance(event, e.Lost | e.Sighted):
                data[roles[field]] = scene.identity[value].name
        elif field in ("die", "armour_die"):
            data[field] = value and str(value)
        elif field == "prize":
            data[field] = scene.prizes[value].name
        elif field == "sides" and isinstance(event, Ruled):
            continue
        elif field == "text":
            data[field] = value.lstrip(": ")
        elif field != "deed" and (field, value) not in (("at", None), ("loot", 0)):
            data[field] = value
    if isinstance(event, e.Rolled):
        chance = event.chance
        data |= {"chance": chance.total, **msgspec.structs.asdict(chance)}
    return data
