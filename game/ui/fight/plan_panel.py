"""The side panel while a plan is drawn: whose it is, its steps, and a button for each thing that can be added."""

from typing import NamedTuple

from game.explain.text import Row, Span, row
from game.model.scene import View
from game.session.plans import steps as s
from game.session.plans.timetable import Slot
from game.ui.fight.plan_words import slot_row
from game.ui.toolkit import layout
from game.ui.toolkit.keys import Action

NOTE_ROWS, MOST_LISTED = 2, 10
_BUTTONS = (
    (("fire", "fire at will"), ("watch", "watch")),
    (("spray", "suppress"), ("grenade", "throw")),
    (("stance", "take cover"), ("reload", "reload")),
    (("go-code", "await go-code"), ("use", "more…")),
    (("undo", "undo"), ("clear", "clear")),
)
_COLUMN = 17


class PlanSheet(NamedTuple):
    view: View
    who: int
    slots: list[Slot]
    settled: int
    """How many of the slots are in the plan already. The rest show what the cursor would add."""


def _tabs(sheet: PlanSheet, width: int) -> Row:
    """As many of the crew as fit, round the one who is chosen."""
    view, crew = sheet.view, sheet.view.squads[sheet.view.side]
    most = width // 4
    first = max(0, min(crew.index(sheet.who) - most // 2, len(crew) - most))
    shown, tabs = crew[first : first + most], Row()
    for who in shown:
        name = layout.fit(view.identity[who].name, width // len(shown) - 1).rstrip()
        mark, tone = ("▸", "ground bold on accent") if who == sheet.who else (" ", "friend")
        tabs.append(Span(f"{mark}{name}", tone, f"unit:{who}"))
    return tabs


def _steps(sheet: PlanSheet, width: int, room: int, odds: Row) -> list[Row]:
    """A row for each of the plan's steps. If they do not all fit, the last ones are shown."""
    rows = [
        layout.clip(slot_row(sheet.view, sheet.who, slot, "dim italic" * (index >= sheet.settled)), width)
        for index, slot in enumerate(sheet.slots)
    ]
    if not rows:
        return layout.prose("No plan: while the clock runs it stays and fires at will.", width, "dim")[:room]
    if odds and sheet.settled:
        rows[sheet.settled - 1] = layout.spread(rows[sheet.settled - 1], odds, width)
    return rows if len(rows) <= room else [row(Span(f"↑ {len(rows) - room + 1} more", "dim")), *rows[1 - room :]]


def _button(action: Action, words: str, *, lit: bool = False) -> Row:
    key, tone = ("line", "line") if action.refusal else ("accent bold", "good bold underline" * lit)
    return [Span(action.key, key, action.name), Span(f" {words}", tone, action.name)]


def _switch(action: Action, name: str, choices: tuple[str, ...], chosen: str) -> Row:
    if action.refusal:
        return []
    spans = [
        Span(f"[{each}]" if each == chosen else f" {each} ", "bold" if each == chosen else "dim", f"{name}:{each}")
        for each in choices
    ]
    return [*_button(action, ""), *spans]


class PlanButtons(NamedTuple):
    rows: list[Row]
    odds: Row
    """The buttons that go beside a step to fire at will, and change its odds."""


def buttons(actions: list[Action], pace: s.Pace, tool: str, *, covered: bool) -> PlanButtons:
    named = {action.name: action for action in actions}
    rows = [
        _switch(named["pace"], "pace", s.PACES, pace),
        _switch(named["mode"], "way", ("covered", "shortest"), "covered" if covered else "shortest"),
    ]
    for pair in _BUTTONS:
        left, right = (_button(named[name], words, lit=name == tool) for name, words in pair)
        rows.append(layout.spread(left, [], _COLUMN) + right)
    odds = [] if named["longer"].refusal else _button(named["shorter"], "") + _button(named["longer"], "")[:1]
    return PlanButtons(rows, odds)


def rows(sheet: PlanSheet, offered: PlanButtons, note: list[Row], width: int, height: int) -> list[Row]:
    """The buttons keep their places, however long the plan grows."""
    room = max(2, min(MOST_LISTED, height - len(offered.rows) - NOTE_ROWS - 3))
    steps = _steps(sheet, width, room, offered.odds) + note[:NOTE_ROWS]
    return [
        _tabs(sheet, width),
        layout.heading("Plan", width),
        *steps,
        *[[]] * (room + NOTE_ROWS - len(steps)),
        layout.heading("Add", width),
        *offered.rows,
    ]
