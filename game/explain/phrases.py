"""The fixed sentences of the log that all the subjects share."""

from collections.abc import Sequence

from game.explain.text import Row, Span, row
from game.model.components import Fate
from game.model.events import SETTLING, Alerted, Ended
from game.model.words import AlertLevel

FATES: dict[Fate, str] = {
    "out": "is out",
    "dead": "is dead",
    "surrendered": "surrenders",
    "fled": "has fled",
    "captive": "is held captive",
}


CALLS = {
    "flank": "Going round!",
    "pin": "Keep their heads down!",
    "advance": "Moving up!",
    "grenade": "Frag out!",
    "smoke": "Popping smoke!",
    "fall back": "Falling back!",
    "aid": "Hold on, I'm coming!",
    "search": "Find them!",
    "ambush": "Let them come.",
}

_REASONS = {
    "objective": "its objective is met",
    "objective failed": "it has stopped the other side",
    "last side standing": "no one else is standing",
    "broken": "the other side has broken",
    "time": "time ran out",
    "ruling": "the referee has ruled so",
    "no one left": "no one is left standing",
}


def several(names: Sequence[Span], most: int) -> Row:
    """Such as "Bo, Ed and Flo", or with more than `most`, "Bo, Ed and 5 more"."""
    *first, last = names if len(names) <= most else [*names[: most - 1], Span(f"{len(names) - most + 1} more")]
    return row(*[span for name in first for span in row(", ", name)][1:], " and " * bool(first), last)


def ending(ended: Ended) -> str:
    unopposed = ended.reason == "objective failed" and not ended.winner
    reason = "the job is lost" if unopposed else _REASONS.get(ended.reason, ended.reason)
    loot = f" The loot comes to ${ended.loot:,}." * bool(ended.loot)
    return f"Victory to {ended.winner}: {reason}.{loot}" if ended.winner else f"No one wins: {reason}."


ALERTS: dict[AlertLevel, tuple[str, str]] = {
    "calm": ("Calm", "good"),
    "suspicious": ("Suspicious", "accent"),
    "searching": ("Searching", "accent bold"),
    "alarm": ("ALARM", "bad bold"),
}
"""The name and the tone of each alert level."""
_SETTLED: dict[AlertLevel, str] = {"calm": "no guard is sure enough to go and look", "suspicious": "the search is over"}
"""Why an alert has come down to a level. A guard may have had a glimpse in that very second."""


def alert(event: Alerted) -> tuple[str, str]:
    """The log's line for a change of alert level, and its tone."""
    name, tone = ALERTS[event.level]
    cause = _SETTLED.get(event.level, event.cause) if event.cause == SETTLING else event.cause
    return f"Alert level of {event.side}: {name}" + f" ({cause})" * bool(cause), tone
