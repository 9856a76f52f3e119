"""Text as plain pieces with tones. It is never parsed as markup, so users' names stay as typed."""

from dataclasses import dataclass, field
from typing import NamedTuple

from game.explain.gunfire.kicks import Kicks
from game.model.events import Event, Rolled


class Span(NamedTuple):
    text: str
    tone: str = ""
    """Names of colours in the theme and of attributes: "friend bold", "ground on accent"."""
    action: str = ""
    """What a click on it does."""
    hint: str = ""
    """The name of the hint that explains it, if it is a sign that a newcomer would not know."""


Row = list[Span]


def row(*pieces: str | Span) -> Row:
    return [Span(piece) if isinstance(piece, str) else piece for piece in pieces]


def plain(spans: Row) -> str:
    return "".join(span.text for span in spans)


class Headline(NamedTuple):
    """Something in a line of the log that the player should not miss."""

    rank: int
    who: int | None
    topic: str
    name: Span | None
    """The fighter's name, which is shown before the words."""
    words: Row
    """A headline with no words and no `harm` is not shown. It only cancels the earlier headline on its topic."""
    harm: int = 0


@dataclass
class Line:
    """One entry of the log: a sentence, and under it the working of each roll."""

    second: int
    spans: Row
    working: list[str] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    minor: bool = False
    """Left out of the short log."""
    kicks: Kicks | None = None
    """The recoil of a shooter who is in sight."""
    cause: Row = field(default_factory=list)
    """Who caused a fall and how, or why a fighter broke. It is shown wherever the lines before this one are not."""
    rule: str = ""
    """The name of the rule behind it in the glossary's `EVENTS`, where its event alone would give the wrong one."""
    unseen: bool = False
    """It is about one who is out of sight."""
    headlines: tuple[Headline, ...] = ()
    sums: tuple[tuple[int, Rolled], ...] = ()
    """Each roll that is worked, after the place of its sum in `working`."""

    def add_sum(self, roll: Rolled, text: str) -> None:
        self.sums += ((len(self.working), roll),)
        self.working.append(text)

    @property
    def terse(self) -> Row:
        """Without its recoil and its dice."""
        dice = {at + on for at, span in enumerate(self.spans) if span.text.startswith("needs ") for on in range(3)}
        kick = f" ({self.kicks.words})" if self.kicks else None
        return [span for at, span in enumerate(self.spans) if at not in dice and span.text != kick]

    @property
    def with_cause(self) -> Row:
        return row(*self.spans, ": ", *self.cause) if self.cause else self.spans


def clock(second: int) -> str:
    return f"{second // 60}:{second % 60:02}"


def metres(centimetres: int) -> str:
    return f"{centimetres / 100:g} m"


def whole_metres(centimetres: int) -> str:
    """A range. It is rounded up, so that one which is past a gun's reach never reads as within it."""
    return f"{-(-centimetres // 100)} m"


def percent(probability: float) -> str:
    """Rounded, but never to a false certainty."""
    if 1e-9 < probability < 0.005:
        return "<1%"
    return f"{min(99, round(probability * 100)) if probability < 1 - 1e-9 else 100}%"


def blocks(share: float, cells: int) -> str:
    """A bar, to an eighth of a cell."""
    whole, part = divmod(round(max(0.0, min(1.0, share)) * cells * 8), 8)
    return "█" * whole + " ▏▎▍▌▋▊▉"[part].strip()


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def sentence(text: str) -> str:
    """With a capital at its start. Unlike `str.capitalize`, it leaves the names in the rest as they are."""
    return text[:1].upper() + text[1:]
