"""Who put a fighter out and how, in few enough words to stand on the line of its fall."""

from collections.abc import Sequence

from game.explain.text import Line, Row, Span, row
from game.model import events as e
from game.model import term_keys

_MEANS = {
    "single": "shot",
    "double": "double",
    "burst": "burst",
    "spray": "spray",
    "hurl": "throw",
    "charge": "charge",
    "cast": "spell",
    "cast on": "spell",
}

_NERVE_LOST = {
    term_keys.SIDE_HALF_GONE: "too many losses",
    term_keys.LEADER_LOST: "leader lost",
    term_keys.OUTFLANKED: "outflanked",
}

Attack = e.Fired | e.Blasted


def means(attack: Attack) -> str:
    if isinstance(attack, e.Blasted):
        return "blast"
    return "held aim" if attack.on_aim else "shot on watch" if attack.on_watch else _MEANS.get(attack.mode, "blow")


def dealt_by(by: Span | None, attack: Attack | None) -> Row:
    """Such as "Moth's burst". Empty if neither is known."""
    if attack is None:
        return row(by) if by else []
    return row(by, f"'s {means(attack)}") if by else row(f"a {means(attack)}")


def cause(source: Row, hits: Sequence[e.Damaged]) -> Row:
    """The source of some hits, and their sum."""
    places = {hit.location for hit in hits}
    where = f"to {hits[0].location}" if len(places) == 1 else f"in {len(hits)} hits"
    critical = "critical " * any(hit.critical for hit in hits)
    return row(*source, ", " * bool(source), f"{critical}{sum(hit.amount for hit in hits)} {where}")


def lost_nerve(test: Line | None, who: int) -> Row:
    """Why a fighter broke, if this line tells of the test that it failed."""
    rolls = [event for event in test.events if isinstance(event, e.Rolled) and event.who == who] if test else []
    return row(*(_NERVE_LOST[term] for roll in rolls[:1] for term in roll.chance.terms if term in _NERVE_LOST))


def is_attack(events: Sequence[e.Event]) -> bool:
    return any(isinstance(event, e.Rolled) and event.test == "attack" for event in events)
