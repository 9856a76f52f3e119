"""The trace as it fills, and what the net's owners do about it."""

from game.engine.core.resolver import Resolver
from game.engine.net import devices
from game.engine.stealth import alarm
from game.model.base import replace
from game.model.scene import ALERT_LEVELS
from game.rules.net import tracing


def add(resolver: Resolver, mind: int, owner: str, points: int) -> None:
    """Add to a decker's trace in the net of `owner`, and act on each mark that it passes."""
    scene = resolver.scene
    before, limit = scene.avatar[mind].trace, tracing.limit(scene.rules)
    after = min(limit, before + points)
    if after <= before:
        return
    resolver.amend(mind, replace(scene.avatar[mind], trace=after))
    passed = tracing.marks(scene.rules, after) > tracing.marks(scene.rules, before)
    resolver.tell(mind, "trips a mark" if passed else "leaves a trace", detail=f"+{after - before}, {after} of {limit}")
    if after == limit:
        devices.take_back(resolver, owner, scene.side_of(mind))
        expose(resolver, mind, owner)
    elif passed and owner in scene.alerts:
        alarm.set_alert(resolver, owner, ALERT_LEVELS[tracing.marks(scene.rules, after)], "a trace")


def expose(resolver: Resolver, mind: int, owner: str) -> None:
    """The owners learn where the body is, and sound their alarm."""
    resolver.tell(mind, "is traced")
    if owner in resolver.world.views:
        alarm.pinpoint(resolver, owner, [resolver.scene.avatar[mind].decker])
        alarm.set_alert(resolver, owner, "alarm", "a trace")


def bite(resolver: Resolver, mind: int, owner: str) -> None:
    """A watchdog's hit adds to the trace. If the trace is full, or the rules keep none, it exposes the decker."""
    if resolver.scene.avatar[mind].trace < tracing.limit(resolver.scene.rules):
        add(resolver, mind, owner, resolver.scene.rules.net.trace_bite)
    else:
        expose(resolver, mind, owner)
