"""The name of each of a decker's moves, the note that is shown while it is chosen, and the gauge of the trace."""

from game.explain.chores import odds_of
from game.explain.text import Row, Span
from game.model import orders as o
from game.model.ruleset.prose import filled
from game.model.scene import ALERT_LEVELS, View
from game.rules.net import decking, tracing
from game.ui.map.netmap import contents
from game.ui.toolkit import layout

_ICE = {
    "barrier": "It keeps you from this node's devices, and from going on.",
    "watchdog": "Its hit traces you, and it follows.",
    "black": "Its hit can infect you.",
}
_MARKS = ("suspicious", "searching", "TRACED")


def trace_figure(view: View, who: int, points: int) -> Span:
    """What a move adds to the trace, picked out if that passes a mark."""
    now = tracing.trace_of(view, who)
    passes = tracing.marks(view.rules, now + points) > tracing.marks(view.rules, now)
    return Span(f"{points:+3}" if points else "   ", "good" if points < 0 else "foe bold" if passes else "accent")


def trace_gauge(view: View, who: int, points: int, width: int) -> Row:
    """The trace so far, and the `points` that the chosen move would add. Each mark is a diamond."""
    rules, now = view.rules, tracing.trace_of(view, who)
    limit = tracing.limit(rules)
    if now >= limit:
        return [Span(f"TRACED: all tests at {-rules.net.traced_steps * rules.tests.step:+}", "foe bold")]
    after, gauge = now + max(0, points), [Span("Trace ", "dim")]
    cells = min(rules.net.trace_mark, (width - len(f"Trace {limit}/{limit}")) // tracing.MARKS)
    for index in range(1, cells * tracing.MARKS + 1):
        point, (full, empty) = index * rules.net.trace_mark // cells, "▰▱" if index % cells else "◆◇"
        tone = "foe" if point <= now else "accent" if point <= after else "line" if index % cells else "dim"
        gauge.append(Span(full if point <= after else empty, tone))
    return [*gauge, Span(f"{now}/{limit}".rjust(width - layout.width_of(gauge)))]


def trace_outlook(view: View, who: int, points: int, width: int) -> Row:
    """What the chosen move would set off, or else what the next mark brings."""
    rules, now = view.rules, tracing.trace_of(view, who)
    reached, would = tracing.marks(rules, now), tracing.marks(rules, now + points)
    if reached == tracing.MARKS:
        return []
    alert = view.alerts.get(view.side_of(decking.node_of(view, who) or who))
    reached = max(reached, min(tracing.MARKS - 1, ALERT_LEVELS.index(alert.level) if alert else 0))
    if would == tracing.MARKS:
        outlook = Span("this gets you TRACED", "foe bold")
    elif would > reached:
        outlook = Span(f"this makes them {'search' if would > 1 else 'suspicious'}", "accent bold")
    else:
        outlook = Span(f"{_MARKS[reached]} at {(reached + 1) * rules.net.trace_mark}", "dim")
    return layout.spread([], [outlook], width)


def _device_note(view: View, who: int) -> str:
    device = view.device[who]
    return (
        f"${device.worth:,}. " * bool(device.worth)
        + filled(device.nature.note, view.rules)
        + f" {device.done} of {device.work} copied." * (device.work > 1)
    )


def _attack_note(view: View, who: int, order: o.Hack | o.Run) -> str:
    """The damage, what the foe has left, and what it can do back."""
    foe, bonus = order.target, sum(decking.attack_bonus(view, who, order).values())
    assert foe is not None
    does = f"Does {view.rules.net.attack}{f'+{bonus}' * bool(bonus)}"
    if (ice := view.ice.get(foe)) is None:
        return (
            f"{does} to a decker with {view.avatar[foe].intellect} Intellect and a level {view.avatar[foe].deck} deck."
        )
    held = odds_of(view.rules, decking.defence_chance(view, who, ice.level))
    fights = "" if ice.kind == "barrier" else f" It hits for {ice.level}, {held} to resist."
    return f"{does}; it has {ice.health} left.{fights} {_ICE[ice.kind]}"


def _setting(view: View, device: int, *, on: bool) -> str:
    verb = next(verb for verb, setting in view.device[device].nature.settings if setting == on)
    return f"{verb} {view.identity[device].name}"


def label(view: View, who: int, order: o.AnyOrder) -> str:
    match order:
        case o.Hack():
            return f"Attack {view.identity[order.target].name}"
        case o.Use():
            return _setting(view, order.device, on=order.on)
        case o.Hop():
            return f"Hop to {view.identity[order.node].name}"
        case o.Run(program="skeleton key", target=int(device)):
            return f"Key: {_setting(view, device, on=order.on)}"
        case o.Run():
            name = f"{order.program.capitalize()} {decking.tier_of(view, who, order) or ''}".strip()
            return name if order.target is None else f"{name}: {view.identity[order.target].name}"
    return "Jack out"


def note(view: View, who: int, order: o.AnyOrder) -> str:
    match order:
        case o.Hack() | o.Run(program="spike"):
            return _attack_note(view, who, order)
        case o.Use():
            return _device_note(view, order.device)
        case o.Hop():
            kind = f"{'Watched, level' if tracing.price(view, who, order) else 'Level'} {view.node[order.node].level}"
            return f"{kind}: {contents(view, order.node) or 'nothing known in it'}."
        case o.Run():
            text = filled(decking.purpose(order).text, view.rules)
            return f"{text[0].upper()}{text[1:]}."
    avatar = decking.avatar_of(view, who)
    cured = "It ends the infection." if avatar.intellect > 1 else "With 1 Intellect, the infection goes with you."
    return f"Back to the body. {cured if avatar.infection else ''}"
