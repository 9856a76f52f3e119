"""A fight as a Markdown handout: maps, the log with its working, the notes and the figures.

Maps and tables are code blocks, and a line that Markdown would read as markup is a code span. So a name is as it
was typed, and columns line up, both in the file and when it is rendered.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from string import ascii_lowercase, ascii_uppercase

from rich.cells import cell_len

from game.explain import phrases
from game.explain.deciding import what_decided
from game.explain.house_rules import announced
from game.explain.knowledge import knows, scene_of, shows_notes, witnessed
from game.explain.narrator import Narrator
from game.explain.tally import Record, fate, kind_of, tally
from game.explain.text import Line, clock, plain
from game.explain.why import known_working
from game.model import events as e
from game.model.geometry import Cell
from game.model.log import Step
from game.model.scene import Scene
from game.model.terrain import TERRAINS
from game.world.apply import apply
from game.world.state import World

MAP_WIDTH, MAP_HEIGHT = 100, 44
SECONDS_A_MAP = 5
"""A map follows a second with a note or a fall in it; after a fall, no more often than this."""
_MARKUP = re.compile(r"[\\`*_\[\]<>|&#~$]|^\s*(?:[-+=]|\d+[.)])|^\s|\s\s")
_GLYPHS = {"T": "♣", "X": "╳", "o": "▫"}
"""Terrain whose letter could be taken for a fighter's."""


def as_markdown(record: Record, notes: Mapping[int, str], side: str | None = None) -> Iterator[str]:
    header, ended = record.header, record.world.ended
    setup = header.setup
    yield from (f"# {literal(setup.title)}", "")
    briefing = setup.briefing if side in (None, setup.sides[0]) else ""
    for paragraph in filter(str.strip, briefing.split("\n")):
        yield from (literal(paragraph), "")
    state = phrases.ending(ended) if ended else "The fight is not over."
    state += f" This is what {side} knew." if side else ""
    yield from (literal(f"Seed {header.seed}; {clock(record.world.truth.clock.second)} long. {state}"), "")
    if side is None and (decided := what_decided(header, record.steps)):
        yield from (literal(f"What decided it: {decided}"), "")
    if rules := announced(setup.rules):
        yield from (literal(rules[0]), "", *(f"- {literal(line)}" for line in rules[1:]), *[""] * bool(rules[1:]))
    yield from ("## The fighters", "", *_block(_figures(record, side)), "")
    yield from ("Luck is rolls made, less the number that their chances led one to expect.", "")
    used = set("".join(setup.ground.rows))
    key = [f"{_GLYPHS.get(char, char)} {terrain.name}" for char, terrain in TERRAINS.items() if char in used]
    yield from ("## The map", "", *_block(_in_lines([*key, "■ vehicle", "× fallen", "* smoke"])), "")
    yield from _story(record, notes if shows_notes(header, side, finished=bool(ended)) else {}, side)


def literal(text: str) -> str:
    text = text.replace("\n", " ")
    if not _MARKUP.search(text):
        return text
    ticks, gap = _ticks(text, 1), " " * ("`" in text)
    return f"{ticks}{gap}{text}{gap}{ticks}"


def _ticks(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])


def _block(lines: Sequence[str]) -> list[str]:
    fence = _ticks("\n".join(lines), 3)
    return [f"{fence}text", *lines, fence]


def _in_lines(items: Sequence[str]) -> list[str]:
    lines = [""]
    for item in items:
        if lines[-1] and cell_len(lines[-1] + item) > 76:
            lines.append("")
        lines[-1] += f"{item}   "
    return [line.rstrip() for line in lines]


def _figures(record: Record, side: str | None) -> list[str]:
    """A side counts only what it saw each fighter do."""
    seen = witnessed(record.header, record.steps, side)
    events = tuple(event for scene, event in seen if knows(scene, getattr(event, "who", None)))
    scene, counts = scene_of(record.world, side), tally(record.header.setup.rules, [Step(events)])
    table: list[tuple[str, ...]] = [("name", "side", "fate", "shots", "hits", "pins", "damage", "made", "due", "luck")]
    for who in sorted(scene.body):
        did, identity = counts[who], scene.identity[who]
        table.append(
            (
                identity.name,
                identity.side,
                fate(scene, who, did),
                *map(str, (did.rounds, did.hits, did.pins, did.damage, did.passed)),
                f"{did.expected:.1f}",
                f"{did.luck:+z.1f}",
            )
        )
    widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]

    def padded(column: int, text: str) -> str:
        gap = " " * (widths[column] - cell_len(text))
        return text + gap if column < 3 else gap + text

    return ["  ".join(padded(column, text) for column, text in enumerate(cells)) for cells in table]


def _story(record: Record, notes: Mapping[int, str], side: str | None = None) -> Iterator[str]:
    """A section for each second in which something happens."""
    home = side or record.header.player_side
    world, narrator = World(record.header.setup), Narrator(home)
    scene = scene_of(world, side)
    atlas, pinned = _Atlas(home), [(0, notes[0])] if 0 in notes else []
    mapped, fallen = 0, False

    def section(*, last: bool = False) -> Iterator[str]:
        nonlocal mapped, fallen
        second, told = world.truth.clock.second, list(_told(narrator.lines, pinned))
        if told:
            yield from (f"## {clock(second)}", "", *told, "")
        if last or pinned or (fallen and second - mapped >= SECONDS_A_MAP):
            mapped, fallen = second, False
            yield from (*_block(atlas.draw(scene)), "")
        narrator.lines.clear()
        pinned.clear()

    for played, step in enumerate(record.steps, 1):
        for event in step.events:
            if isinstance(event, e.Second) and world.truth.clock.second:
                yield from section()
            apply(world, event)
            narrator.tell(scene, event)
            fallen = fallen or (isinstance(event, e.Fell) and knows(scene, event.who))
        if played == 1:
            yield from (*_block(atlas.draw(scene)), "")
        if played in notes:
            pinned.append((len(narrator.lines), notes[played]))
    yield from section(last=True)


def _told(lines: Sequence[Line], notes: Sequence[tuple[int, str]]) -> Iterator[str]:
    """Each note comes with the number of lines that go before it."""
    for index in range(len(lines) + 1):
        yield from (f"- **Note.** {literal(text)}" for before, text in notes if before == index)
        if index < len(lines) and not lines[index].minor:
            yield f"- {literal(plain(lines[index].spans))}"
            yield from (f"  - {literal(working)}" for working in known_working(lines[index]))


class _Atlas:
    """Draws maps on which a fighter keeps its letter: a capital for the home side, its initial if that is free."""

    def __init__(self, home: str) -> None:
        self._home = home
        self._letters: dict[str, tuple[str, str]] = {}
        """Each letter's side and name. Those with one name but for a number share it."""

    def _letter(self, scene: Scene, who: int) -> str:
        side, name = scene.side_of(who), scene.identity[who].name
        crowd = sum(scene.side_of(other) == side for other in scene.body) > len(ascii_uppercase) // 2
        owner = (side, kind_of(name) if crowd else name)
        alphabet = ascii_uppercase if side == self._home else ascii_lowercase
        held = [letter for letter, other in self._letters.items() if other == owner]
        wanted = (*(name.upper() if side == self._home else name.lower()), *alphabet)
        free = (letter for letter in wanted if letter in alphabet and letter not in self._letters)
        letter = held[0] if held else next(free, "@" if side == self._home else "?")
        self._letters.setdefault(letter, owner if letter.isalpha() else (side, "others"))
        return letter

    def draw(self, scene: Scene) -> list[str]:
        marks: dict[Cell, str] = {}
        for who in sorted(scene.place, key=lambda who: (scene.fighting(who), who in scene.body, -who)):
            if scene.fighting(who):
                marks[scene.at(who)] = self._letter(scene, who)
            elif glyph := "■" if who in scene.chassis else "*" if who in scene.cloud else "×" * (who in scene.body):
                marks |= dict.fromkeys(scene.cells(who), glyph)
        ground, home = scene.ground, [scene.at(who) for who in scene.squads[self._home]] or [*marks] or [(0, 0)]
        xs = _window(sorted(x for x, _ in home)[len(home) // 2], MAP_WIDTH, ground.width)
        ys = _window(sorted(y for _, y in home)[len(home) // 2], MAP_HEIGHT, ground.height)
        rows = ["".join(marks.get((x, y)) or _GLYPHS.get(char := ground.rows[y][x], char) for x in xs) for y in ys]
        shown = set("".join(rows))
        return rows + _in_lines(
            [f"{letter} {name}" for letter, (_, name) in sorted(self._letters.items()) if letter in shown]
        )


def _window(middle: int, most: int, whole: int) -> range:
    start = max(0, min(middle - most // 2, whole - most))
    return range(start, min(whole, start + most))
