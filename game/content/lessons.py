"""Reads a lesson: a scenario with a `[lesson]` table and its `[[step]]`s."""

import re
from collections.abc import Collection
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple, get_args

from game.content import rulebook, scenario
from game.content.entry import Entry, Problems, match, plain, unknown
from game.content.ground import read_area
from game.content.lesson_figures import LessonFigures
from game.content.reading import read_table
from game.content.scripts import Lexicon, read_script
from game.model.base import replace
from game.model.components import Body, Chassis, Identity, Kit
from game.model.events import Deed
from game.model.geometry import Area, ceil_div
from game.model.net import Avatar, Deck
from game.model.orders import AnyOrder
from game.model.setup import MOST_SECONDS, Cue, Setup

LONGEST_TEXT = 320
"""What fits beside the map in the smallest window."""
KINDS = {
    "order": tuple(order.__name__.lower() for order in get_args(AnyOrder)),
    "is": ("down", "out", "hurt", "pinned", "covered", "running", "moving", "online", "infected", "carrying"),
    "fires": ("single", "double", "burst", "spray", "watch", "aim", "strike", "charge", "stun", "entangle", "hurl"),
    "does": get_args(Deed),
    "takes": ("hit", "cover", "armour", "wound", "stun", "Intellect", "POW", "CON", "hull"),
}
"""The kinds of sign, and the words that each takes. One more, `rolls`, takes the name of a test."""


class LessonSign(NamedTuple):
    """Something that has just happened to a unit, or that holds of it now."""

    kind: str
    """One of KINDS, "rolls" or "area"."""
    word: str
    who: int
    area: Area | None = None
    term: str = ""
    passed: bool | None = None
    wanted: bool = True


class Reply(NamedTuple):
    when: tuple[LessonSign, ...]
    say: str
    again: bool = False
    """The step cannot be met from here, so it starts again."""


class LessonTask(NamedTuple):
    """One step of a lesson."""

    goal: str
    say: str
    until: tuple[LessonSign, ...]
    done: str
    show: dict[int, tuple[Cue, ...]]
    replies: tuple[Reply, ...] = ()
    times: int = 1
    fresh: bool = False
    seconds: int = 0
    """The time allowed, if there is a limit."""
    card: int | None = None
    """The unit whose card is shown once the goal is met."""
    drawn: bool = False
    """Whether the demonstration is drawn as plans, and then run on the clock."""


class Lesson(NamedTuple):
    name: str
    setup: Setup
    teaches: str
    rule: str
    tasks: tuple[LessonTask, ...]
    number: int = 0
    shipped: bool = False


def shipped() -> list[Path]:
    return sorted(Path(str(files("game.maps"))).joinpath("lessons").glob("*.toml"))


def load(path: Path, tests: Collection[str], terms: Collection[str]) -> Lesson:
    """`tests` and `terms` are those that a sign may wait for. A 1 in a term stands for any number."""
    table = read_table(path)
    own = {key: table.pop(key) for key in list(table) if plain(key) in ("lesson", "step")}
    setup = scenario.from_table(table, str(path), path.stem)
    problems = Problems(str(path))
    top = Entry(problems, "", own)
    about, reader = top.entry("lesson"), _Reader(setup, tests, terms)
    lesson = Lesson(
        "".join(filter(str.isprintable, path.stem)),
        _looped(setup) if about.flag("loop") else setup,
        about.text("teaches", "", 80),
        about.word("rule", rulebook.ORDER),
        tuple(reader.task(entry) for entry in top.entries("step")),
        about.number("number", 1, 999, 999),
        path in shipped(),
    )
    about.finish()
    if not top.listed("step"):
        top.complain("step", "there is no [[step]]")
    problems.raise_any()
    return lesson


def _looped(setup: Setup) -> Setup:
    """With each script repeated for as long as the fight can last."""
    recruits = (
        replace(one, script=one.script * ceil_div(setup.seconds, len(one.script))) if one.script else one
        for one in setup.recruits
    )
    return replace(setup, recruits=tuple(recruits))


class _Reader:
    def __init__(self, setup: Setup, tests: Collection[str], terms: Collection[str]) -> None:
        self.setup, self._figures, self._terms = setup, LessonFigures(setup), terms
        self._kinds: dict[str, Collection[str]] = {**KINDS, "rolls": tests}
        named = ((who, recruit) for who, recruit in enumerate(setup.recruits) if not recruit.has(Avatar))
        self.ids = {name: who for who, recruit in reversed(list(named)) if (name := recruit.part(Identity).name)}

    def task(self, entry: Entry) -> LessonTask:
        entry.require("goal", "say", "until", "show")
        task = LessonTask(
            self._text(entry, "goal", 44),
            self._text(entry, "say", LONGEST_TEXT),
            self._signs(entry, "until"),
            self._text(entry, "done", LONGEST_TEXT),
            dict(self._show(show) for show in entry.entries("show")),
            tuple(self._reply(reply) for reply in entry.entries("reply")),
            entry.number("times", 1, 20, 1),
            entry.flag("fresh"),
            entry.number("seconds", 1, MOST_SECONDS),
            self._who(entry, "card") if "card" in entry else None,
            entry.flag("drawn"),
        )
        entry.finish()
        return task

    def _text(self, entry: Entry, key: str, longest: int) -> str:
        text = entry.text(key, "", 10 * longest)
        try:
            return text and entry.as_text(key, self._figures.filled(text), longest)
        except ValueError as error:
            entry.complain(key, str(error))
            return text

    def _who(self, entry: Entry, key: str = "who") -> int:
        return self.ids.get(entry.word(key, self.ids), 0)

    def _reply(self, entry: Entry) -> Reply:
        entry.require("when", "say")
        reply = Reply(self._signs(entry, "when"), self._text(entry, "say", LONGEST_TEXT // 2), entry.flag("again"))
        entry.finish()
        return reply

    def _signs(self, entry: Entry, key: str) -> tuple[LessonSign, ...]:
        if key in entry and not entry.listed(key):
            entry.complain(key, "is empty")
        return tuple(self._sign(sign) for sign in entry.entries(key))

    def _term(self, entry: Entry) -> str:
        term = entry.text("term")
        if term and match(re.sub(r"\d+", "1", term), self._terms) is None:
            entry.complain("term", unknown("term", term, self._terms))
        return term

    def _sign(self, entry: Entry) -> LessonSign:
        kinds, who = [kind for kind in (*self._kinds, "area", "at") if kind in entry], self._who(entry)
        if len(kinds) != 1:
            entry.complain("", f"needs exactly one of: {', '.join(self._kinds)}, area, at")
        kind = kinds[0] if kinds and kinds[0] in self._kinds else "area"
        unit = self.setup.recruits[who]
        if kind in ("is", "area") and not (unit.has(Body) or unit.has(Chassis)):
            entry.complain("who", f"{unit.part(Identity).name} is neither a unit nor a vehicle")
        sign = LessonSign(
            kind,
            entry.word(kind, self._kinds[kind]) if kind in self._kinds else "",
            who,
            read_area(entry, self.setup.ground) if kind == "area" else None,
            self._term(entry) if kind in ("rolls", "takes") else "",
            entry.flag("passed") if kind == "rolls" and "passed" in entry else None,
            not entry.flag("not"),
        )
        entry.finish()
        return sign

    def _show(self, entry: Entry) -> tuple[int, tuple[Cue, ...]]:
        entry.require("script")
        who, recruits = self._who(entry), self.setup.recruits
        unit = recruits[who]
        if not unit.has(Body) or unit.part(Identity).side != self.setup.sides[0] or unit.script is not None:
            entry.complain("who", f"{unit.part(Identity).name} is not a fighter that the player commands")
        weapons = {one.name: slot for slot, one in enumerate(unit.part(Kit).weapons)} if unit.has(Kit) else {}

        def in_the_net(other: int) -> int:
            return recruits[other].part(Deck).avatar if recruits[other].has(Deck) else other

        cues = read_script(entry, Lexicon(self.setup.ground, self.ids, weapons, in_the_net))
        entry.finish()
        return who, cues or ()
