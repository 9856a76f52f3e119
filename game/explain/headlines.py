"""What matters in each line of the log, in a few words, for when there is no room for the lines themselves."""

from collections.abc import Sequence
from enum import IntEnum, auto

from game.explain import subjects
from game.explain.text import Headline, Line, Row, Span, plain, row
from game.model import events as e
from game.model import term_keys
from game.model.scene import Scene
from game.rules.vehicles.riding import is_in_flames

MOST_NAMED = 3
"""The most fighters who are named in one headline."""


class Rank(IntEnum):
    """The first matters most."""

    OUR_FALL = auto()
    OUR_WOUND = auto()
    PERIL = auto()
    OUR_PIN = auto()
    THEIR_FALL = auto()
    THEIR_AIM = auto()
    TURN_OF_EVENTS = auto()
    THEIR_WOUND = auto()
    THEIR_PIN = auto()
    NO_HARM = auto()


_FALL, _WOUND, _SET_UP, _UPSET, _ATTACK = "fall", "wound", "set up", "upset", "attack"
_UNHARMED = "unharmed"
_TURNED_ASIDE = {"parry": "parried", "dodge": "dodged"}
_DRAINED = ("POW", "CON")
"""A caster's drain is no hit."""
_STATES = {
    "crawls": ("crawling", "legs", Rank.OUR_WOUND, Rank.THEIR_WOUND),
    "one-handed": ("one-handed", "arms", Rank.OUR_WOUND, Rank.THEIR_WOUND),
    "panics": ("in a panic", _UPSET, Rank.PERIL, Rank.THEIR_PIN),
    "bolts": ("in a panic", _UPSET, Rank.PERIL, Rank.THEIR_PIN),
    "dives": ("pinned", _UPSET, Rank.OUR_PIN, Rank.THEIR_PIN),
    "flinches": ("flinched", _UPSET, Rank.OUR_PIN, Rank.THEIR_PIN),
    "reels": ("stunned", _UPSET, Rank.OUR_PIN, Rank.THEIR_PIN),
    "is entangled": ("entangled", _UPSET, Rank.OUR_PIN, Rank.THEIR_PIN),
    "jams": ("jammed", "gun", Rank.OUR_PIN, Rank.THEIR_PIN),
    "breaks": ("broken", _FALL, Rank.OUR_FALL, Rank.THEIR_FALL),
    "arrives": ("arrived", "contact", Rank.TURN_OF_EVENTS, Rank.TURN_OF_EVENTS),
}
"""For each deed: its words, its topic, its rank for one of the home side, and its rank for anyone else."""


def of_event(scene: Scene, home: str, event: e.Event, name: Span, line: Line) -> Headline | None:
    """`name` is that of the one whom the event is about, and the line is the one that tells of it."""
    who = getattr(event, "who", None)
    ours = who is not None and scene.owns(home, who)
    match event:
        case e.Fell(fate=fate):
            cause = row(" (", *line.cause, ")") if line.cause and (ours or fate == "surrendered") else []
            rank = Rank.OUR_FALL if ours else Rank.THEIR_FALL
            return Headline(rank, who, _FALL, name, row(Span(fate, "bad bold"), *cause))
        case e.Damaged(amount=amount) if amount and event.who not in scene.out and event.location not in _DRAINED:
            return Headline(Rank.OUR_WOUND if ours else Rank.THEIR_WOUND, who, _WOUND, name, [], amount)
        case e.Shielded(by=int(by)) | e.Damaged(by=int(by), amount=0) if scene.owns(home, by) and who not in scene.out:
            return Headline(Rank.NO_HARM, who, _UNHARMED, name, row(Span(_UNHARMED, "dim")))
        case e.Did():
            return _of_deed(scene, home, event, name, line)
        case e.Fired():
            return Headline(Rank.NO_HARM, who, _SET_UP, name, [])
        case e.Rolled(test="attack") if ours:
            hit = any(isinstance(each, e.Rolled) and each.success for each in line.events)
            return Headline(Rank.NO_HARM, who, _ATTACK, name, [] if hit else row(Span("missed", "dim")))
        case e.Rolled(test="parry" | "dodge", success=True, target=int(by)) if scene.owns(home, by):
            return Headline(Rank.NO_HARM, who, _UNHARMED, name, row(Span(_TURNED_ASIDE[event.test], "dim")))
        case e.Rolled(success=True) if ours and term_keys.OUTFLANKED in event.chance.terms:
            return Headline(Rank.PERIL, who, "flank", name, row(Span("outflanked", "accent")))
        case e.Sighted() if event.who not in scene.fuse:
            return Headline(Rank.TURN_OF_EVENTS, who, "contact", name, row("sighted"))
        case e.Blasted():
            return Headline(Rank.NO_HARM, who, _SET_UP, None, row(Span(f"{event.name} exploded", "bad")))
        case e.Progressed() | e.Carried() | e.Sealed() | e.Alerted():
            return Headline(Rank.TURN_OF_EVENTS, None, plain(line.spans), None, line.spans)
    return None


def of_grenade(grenade: int, where: str, *, catches: bool) -> Headline:
    words = Span(f"Enemy grenade {where}", "bad bold" if catches else "accent")
    return Headline(Rank.PERIL if catches else Rank.THEIR_AIM, grenade, _SET_UP, None, [words])


def _of_deed(scene: Scene, home: str, deed: e.Did, name: Span, line: Line) -> Headline | None:
    who, ours, tone = deed.who, scene.owns(home, deed.who), subjects.DEEDS[deed.deed].tone
    hostile = who in scene.identity and scene.hostile(home, who)
    if deed.deed in _STATES:
        words, topic, own, other = _STATES[deed.deed]
        why = row(" (", *line.cause, ")") if line.cause else []
        return Headline(own if ours else other, who, topic, name, row(Span(words, tone), *why))
    if deed.deed == "aims" and hostile:
        return Headline(Rank.THEIR_AIM, who, _SET_UP, name, row(Span("aiming at ", "accent"), line.spans[2]))
    if deed.deed == "primes" and hostile:
        return Headline(Rank.PERIL, who, _SET_UP, name, row(Span("cooking a grenade", "bad bold")))
    if deed.deed == "is put off":
        rank = Rank.OUR_PIN if ours else Rank.THEIR_PIN
        return Headline(rank, who, _SET_UP, name, row(Span(f"lost the {deed.detail}", tone)))
    if deed.deed == "bleeds" and ours:
        plight = "still in the fire" if is_in_flames(scene, who) else f"{deed.detail} s to live"
        return Headline(Rank.OUR_FALL, who, deed.deed, name, row(Span(plight, tone)))
    grave = "bad" in tone and not subjects.DEEDS[deed.deed].hurts and who not in scene.out
    return Headline(Rank.PERIL, who, deed.deed, None, line.spans) if grave else None


def standing(lines: Sequence[Line], news: range) -> list[tuple[int, Headline]]:
    """The headlines of some lines that still hold, each with its line's index. The gravest and newest come first.

    A later one replaces an earlier on the same topic, unless it is a wound. A fall replaces all that went before it.
    """
    held: dict[int | None, dict[str, tuple[int, Headline]]] = {}
    for index in news:
        for headline in lines[index].headlines:
            about = held.setdefault(headline.who, {})
            if headline.topic == _FALL:
                about.clear()
            about[f"{_WOUND} {index} {len(about)}" if headline.harm else headline.topic] = index, headline
    found = (each for about in held.values() for each in about.values() if each[1].words or each[1].harm)
    return sorted(found, key=lambda each: (each[1].rank, -each[0]))


def result(lines: Sequence[Line], order: range) -> list[tuple[int, Headline]]:
    """What came of an order that these lines tell: the headlines of the one to whom it mattered most, or its roll."""
    if found := standing(lines, order):
        return [each for each in found if each[1].who == found[0][1].who]
    rolled = [index for index in order if lines[index].working and not lines[index].minor]
    return [(index, Headline(Rank.NO_HARM, None, "roll", None, lines[index].terse)) for index in rolled[-1:]]


def _by_fighter(found: Sequence[tuple[int, Headline]]) -> list[tuple[int, Headline]]:
    """Merge each fighter's headlines into one, with its wounds added up. That one takes the place of the gravest."""
    own: dict[object, list[tuple[int, Headline]]] = {}
    for index, headline in found:
        own.setdefault(headline.who if headline.name else (headline.who, headline.topic), []).append((index, headline))
    joined = []
    for about in own.values():
        (index, gravest), harm = about[0], sum(headline.harm for _, headline in about)
        in_turn = (headline for _, headline in sorted(about, key=lambda each: each[0]) if headline.words)
        said = [headline.words for headline in in_turn if not (harm and headline.topic == _UNHARMED)]
        hit = [row(Span(f"hit for {harm}", "bad"))] * bool(harm)
        joined.append((index, gravest._replace(words=_commas(hit + said))))
    return joined


def _commas(parts: Sequence[Row]) -> Row:
    return [span for part in parts for span in row(", ", *part)][1:]


def digest(found: Sequence[tuple[int, Headline]]) -> list[tuple[int, Row]]:
    """Each fighter is named once, and those of whom the same is said are named together."""
    groups: dict[tuple[int, str], list[tuple[int, Headline]]] = {}
    for index, headline in _by_fighter(found):
        groups.setdefault((headline.rank, plain(headline.words)), []).append((index, headline))
    items = []
    for group in groups.values():
        names = [[headline.name] for _, headline in sorted(group, key=lambda each: each[0]) if headline.name]
        more = f" +{len(names) - MOST_NAMED}" * (len(names) > MOST_NAMED)
        items.append((group[0][0], row(*_commas(names[:MOST_NAMED]), more + " " * bool(names), *group[0][1].words)))
    return items
