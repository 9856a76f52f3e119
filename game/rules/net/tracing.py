"""The trace: what each deed in another side's net adds to it, and what comes of it at each mark."""

from game.model import orders as o
from game.model.ruleset import Ruleset
from game.model.scene import Scene
from game.rules.net import decks

MARKS = 3
"""The net's owners grow suspicious at the first and search at the second. At the last, the decker is traced."""


def limit(rules: Ruleset) -> int:
    """The trace at which a decker is traced; 0 under rules that keep none."""
    return MARKS * rules.net.trace_mark


def trace_of(scene: Scene, who: int) -> int:
    return scene.avatar[scene.deck[who].avatar].trace


def is_traced(scene: Scene, who: int) -> bool:
    return 0 < limit(scene.rules) <= trace_of(scene, who)


def marks(rules: Ruleset, trace: int) -> int:
    """How many marks a trace has reached."""
    return min(MARKS, trace // rules.net.trace_mark) if rules.net.trace_mark else 0


def counts(scene: Scene, who: int, node: int | None) -> bool:
    """Whether what a decker does in a node can add to its trace."""
    foreign = node is not None and not scene.owns(scene.side_of(who), node)
    return foreign and trace_of(scene, who) < limit(scene.rules)


def _per_try(scene: Scene, who: int, device: int) -> int:
    return scene.device[device].nature.trace * (scene.side_of(device) != scene.side_of(who))


def price(scene: Scene, who: int, order: o.AnyOrder) -> int:
    """What an order adds to a decker's trace, whether or not it succeeds."""
    avatar, attack = scene.avatar[scene.deck[who].avatar], scene.rules.net.trace_attack
    if isinstance(order, o.Hop | o.JackIn):
        watched = counts(scene, who, order.node) and avatar.ghost < scene.clock.second
        return scene.node[order.node].trace * watched
    if not counts(scene, who, avatar.node):
        return 0
    match order:
        case o.Hack():
            return attack
        case o.Use(device=device) | o.Run(program="skeleton key", target=int(device)):
            return _per_try(scene, who, device)
        case o.Run():
            return attack * decks.purpose(order.program).loud
    return 0


def rebate(scene: Scene, who: int, tier: int) -> int:
    """What the Trace program would take off: it works once a fight, and not for a decker who has been traced."""
    avatar = scene.avatar[scene.deck[who].avatar]
    return 0 if avatar.turned or is_traced(scene, who) else min(avatar.trace, tier + 1)
