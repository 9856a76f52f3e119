"""A fight as a Markdown handout: the cast, maps, what each did in each second, the notes and the figures.

Maps and tables are code blocks, and a line that Markdown would read as markup is a code span. So a name is as it
was typed, and columns line up, both in the file and when it is rendered.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from string import ascii_lowercase, ascii_uppercase

from rich.cells import cell_len

from game.explain import phrases
from game.explain.account import Account
from game.explain.deciding import what_decided
from game.explain.house_rules import announced
from game.explain.knowledge import knows, scene_of, shows_notes, witnessed
from game.explain.names import lowered
from game.explain.tally import Record, Tallies, fate, how_lost, kind_of
from game.explain.text import clock, metres
from game.model import events as e
from game.model.components import Body, Kit, Sheet
from game.model.geometry import Cell
from game.model.ruleset import Ruleset
from game.model.scene import Scene
from game.model.terrain import TERRAINS
from game.rules.space.movement import move_of
from game.world.apply import apply
from game.world.state import World

MAP_WIDTH, MAP_HEIGHT = 100, 44
RULED = 5
"""Every such column and row of a map has its number."""
SECONDS_A_MAP = 5
"""A map follows a second with a note or a fall in it, but no more often than this."""
_MARKUP = re.compile(r"[\\`*_\[\]<>|&#~$]|^\s*(?:[-+=]|\d+[.)])|^\s|\s\s")
_GLYPHS = {"T": "♣", "X": "╳", "o": "▫"}
"""Terrain whose letter could be taken for a fighter's."""


def as_markdown(record: Record, notes: Mapping[int, str], side: str | None = None) -> Iterator[str]:
    header, ended = record.header, record.world.ended
    setup = header.setup
    yield from (f"# {literal(setup.title)}", "")
    briefing = setup.briefing_for(side)
    for paragraph in filter(str.strip, briefing.split("\n")):
        yield from (literal(paragraph), "")
    state = phrases.ending(ended) if ended else "The fight is not over."
    state += f" This is what {side} knew." if side else ""
    yield from (literal(f"Seed {header.seed}; {clock(record.world.truth.clock.second)} long. {state}"), "")
    if side is None and (decided := what_decided(header, record.steps)):
        yield from (literal(f"What decided it: {decided}"), "")
    if rules := announced(setup.rules):
        yield from (literal(rules[0]), "", *(f"- {literal(line)}" for line in rules[1:]), *[""] * bool(rules[1:]))
    yield from ("## The cast", "", *_cast(record, side))
    used = set("".join(setup.ground.rows))
    key = [f"{_GLYPHS.get(char, char)} {terrain.name}" for char, terrain in TERRAINS.items() if char in used]
    yield from ("## The map", "", "A cell is a metre. A place is given as (across, down).", "")
    yield from (*_block(_in_lines([*key, "■ vehicle", "× fallen", "* smoke"])), "")
    yield from _story(record, notes if shows_notes(header, side, finished=bool(ended)) else {}, side)
    yield from ("## The figures", "", *_block(_figures(record, side)), "")
    yield "Luck is rolls made, less the number that their chances led one to expect."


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
    tallies = Tallies()
    for scene, event in witnessed(record.header, record.steps, side):
        if knows(scene, getattr(event, "who", None)):
            tallies.note(scene, event)
    scene = scene_of(record.world, side)
    table: list[tuple[str, ...]] = [("name", "side", "fate", "shots", "hits", "pins", "damage", "made", "due", "luck")]
    for who, holder in sorted((who, each) for each in scene.squads for who in tallies.members(scene, each)):
        did = tallies.under(holder)[who]
        table.append(
            (
                scene.identity[who].name,
                holder,
                fate(scene, who, did) if tallies.holder(scene, who) == holder else how_lost(scene, who),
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


def _kit(rules: Ruleset, sheet: Sheet, body: Body, kit: Kit) -> str:
    arms = [f"{lowered(arm.name)} {arm.damage}, skill {sheet.skills[arm.skill]}" for arm in kit.weapons]
    armour = [f"armour {kit.armour.die}"] if kit.armour else []
    move, nerve = metres(move_of(rules, sheet, kit.armour)), sheet.stats["POW"] * rules.tests.stat_multiple
    return "; ".join([", ".join([f"Move {move}", f"{body.total.boxes} boxes", f"Nerve {nerve}", *armour]), *arms])


def _cast(record: Record, side: str | None) -> Iterator[str]:
    """Each fighter and vehicle as it first came on, or was first seen. Those who are alike share a line."""
    world, met = World(record.header.setup), dict[int, tuple[str, str, str]]()
    scene = scene_of(world, side)
    for step in record.steps:
        for event in step.events:
            apply(world, event)
        for who in sorted((scene.body.keys() | scene.chassis.keys()) - met.keys()):
            facts = _kit(scene.rules, scene.sheet[who], scene.body[who], scene.kit[who]) if who in scene.body else ""
            if hull := scene.hull.get(who):
                facts = f"{scene.chassis[who].model if who in scene.chassis else 'a machine'}, {hull.most} hit points"
            met[who] = (scene.side_of(who), scene.identity[who].name, facts)
    sides: dict[str, dict[tuple[str, str], list[str]]] = {}
    for _, (owner, name, facts) in sorted(met.items()):
        sides.setdefault(owner, {}).setdefault((kind_of(name), facts), []).append(name)
    for owner, kinds in sides.items():
        yield from (f"### {literal(owner or 'On no side')}", "")
        for (kind, facts), names in kinds.items():
            yield f"- {literal(f'{len(names)} × {kind}: {facts}' if names[1:] else f'{names[0]}: {facts}')}"
        yield ""


def _story(record: Record, notes: Mapping[int, str], side: str | None = None) -> Iterator[str]:
    """A section for each second in which something happens."""
    home = side or record.header.player_side
    world, account = World(record.header.setup), Account(home)
    scene, atlas = scene_of(world, side), _Atlas(home)
    mapped, notable = 0, False
    if 0 in notes:
        account.note(notes[0])

    def section(*, last: bool = False) -> Iterator[str]:
        nonlocal mapped, notable
        second = world.truth.clock.second
        if told := [f"- {'**Note.** ' * noted}{literal(text)}" for text, noted in account.taken()]:
            yield from (f"## {clock(second)}", "", *told, "")
        if last or (notable and second - mapped >= SECONDS_A_MAP):
            mapped, notable = second, False
            yield from (*_block(atlas.draw(scene)), "")

    for played, step in enumerate(record.steps, 1):
        for event in step.events:
            if isinstance(event, e.Second) and world.truth.clock.second:
                yield from section()
            before = scene.place.get(event.who) if isinstance(event, e.Moved) else None
            apply(world, event)
            account.tell(scene, event, before.at if before else None)
            notable = notable or (isinstance(event, e.Fell) and knows(scene, event.who))
        if played == 1:
            yield from (*_block(atlas.draw(scene)), "")
        if played in notes:
            account.note(notes[played])
            notable = True
    yield from section(last=True)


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
        ruler = " " * (-xs[0] % RULED) + "".join(f"{x:<{RULED}}" for x in xs if x % RULED == 0)
        return [
            f"    {ruler}".rstrip(),
            *(f"{y if y % RULED == 0 else '':>3} {row}" for y, row in zip(ys, rows, strict=True)),
            *_in_lines([f"{letter} {name}" for letter, (_, name) in sorted(self._letters.items()) if letter in shown]),
        ]


def _window(middle: int, most: int, whole: int) -> range:
    start = max(0, min(middle - most // 2, whole - most))
    return range(start, min(whole, start + most))
