"""Where a fighter's orders differed from a bot's, and what the bot would have done."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from game.explain.names import order_name
from game.model import events as e
from game.model import orders as o
from game.model.geometry import COMPASS, METRE, bearing, distance
from game.model.log import Step
from game.model.scene import Scene
from game.session.reel import Reel
from game.session.review.playouts import bots_turn

_WAIT = "wait"
_VERBS: dict[type[o.Order], str] = {
    o.Aim: "aim at",
    o.Fire: "fire at",
    o.Hurl: "throw at",
    o.Drop: "get down",
    o.Rise: "get up",
    o.Lob: "throw a grenade",
    o.Prime: "cook a grenade",
    o.Door: "work the door",
    o.Ready: "change weapon",
}


class Departure(NamedTuple):
    name: str
    side: str
    given: str
    instead: str
    reason: str
    """The bot's own reason for what it would have done."""
    cast: tuple[int, ...]
    """The fighter, and those at whom its orders were aimed."""

    @property
    def idle(self) -> bool:
        return self.given == _WAIT

    @property
    def brief(self) -> str:
        return f"{self.name}'s orders ({self.given})"

    @property
    def text(self) -> str:
        reason = f" ({self.reason})" * bool(self.reason)
        return f"{self.name}'s orders were: {self.given}. A bot's would have been: {self.instead}{reason}."


def _order_words(scene: Scene, order: o.Order) -> str:
    verb, target = _VERBS.get(type(order), order_name(order)), getattr(order, "target", None)
    if isinstance(order, o.Fire) and order.mode != "single":
        verb = f"fire a {order.mode} at"
    elif isinstance(order, o.Cast):
        verb = f"cast {order.spell}" + " on" * (target in scene.identity)
    return f"{verb} {scene.identity[target].name}" if target in scene.identity else verb


def _in_words(scene: Scene, who: int, steps: Sequence[Step]) -> str:
    """Consecutive moves are told as one, and a wait only if there is nothing else."""
    given, words, here = [(step.decision.order, step) for step in steps if step.decision], [], scene.placed(who)
    for moving, run in groupby(given, lambda each: isinstance(each[0], o.Go)):
        if not moving:
            words += [_order_words(scene, order) for order, _ in run if not isinstance(order, o.Wait)]
            continue
        ends = [one.path[-1] for _, step in run for one in step.events if isinstance(one, e.Moved) and one.who == who]
        there = ends[-1] if ends else here
        if here is None or there is None or here == there:
            words.append("move")
        else:
            words.append(f"move {round(distance(here, there) / METRE)} m {COMPASS[bearing(here, there)]}")
        here = there
    return ", ".join(words) or _WAIT


def departure(reel: Reel, start: int, end: int) -> Departure | None:
    """How the orders of some steps, all of one turn, differ from the bot's. None if they read alike."""
    first = next((index for index in range(start, end) if reel.steps[index].decision), None)
    if first is None or (who := (scene := reel.world_at(first).truth).clock.actor) is None:
        return None
    real, bots = reel.steps[first:end], bots_turn(reel, first)
    given, instead = _in_words(scene, who, real), _in_words(scene, who, bots)
    reason = next((step.decision.why for step in bots if step.decision and step.decision.why), "")
    targets = (getattr(step.decision.order, "target", None) for step in real if step.decision)
    cast = (who, *(target for target in targets if target is not None))
    name, side = scene.identity[who].name, scene.side_of(who)
    return Departure(name, side, given, instead, reason, cast) if given != instead else None
