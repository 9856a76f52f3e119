"""The rulebook on screen: its contents, searched as one types, and its pages."""

import io
import re
from typing import Any

from rich.style import Style
from textual.app import App

from game.content import rulebook
from game.explain.text import Row, Span, plain, row
from game.model.ruleset import Ruleset
from game.ui.toolkit import layout
from game.ui.toolkit.dialogs import Dialog, ListDialog
from game.ui.toolkit.keys import Action
from game.ui.toolkit.text_field import TextField, slot

TITLE_WIDTH = 20
LONGEST_SEARCH = 40
LEAD = 14
"""How many characters of a passage show before the words that were sought."""


def markdown_rows(text: str, width: int) -> list[Row]:
    """A rulebook page without its title, laid out by Rich and toned by the theme."""
    from rich.console import Console
    from rich.markdown import Markdown

    console = Console(file=io.StringIO(), width=width)
    lines = console.render_lines(Markdown(text.partition("\n")[2]), pad=False)
    return [[Span(part.text, _tone(part.style)) for part in line] for line in lines]


def _tone(style: Style | None) -> str:
    """The book keeps italics for the marks that say whose a rule is."""
    if style and style.italic:
        return "dim italic"
    return "accent" if style and (style.bold or style.color) else ""


def _pattern(words: str) -> re.Pattern[str] | None:
    """Finds any of the words, at the start of a word."""
    return re.compile(rf"\b({'|'.join(map(re.escape, words.split()))})", re.IGNORECASE) if words.strip() else None


def _lit(spans: Row, sought: re.Pattern[str] | None) -> Row:
    if sought is None:
        return spans
    pieces = ((span, index, text) for span in spans for index, text in enumerate(sought.split(span.text)))
    return [Span(text, "ground on accent" if index % 2 else span.tone) for span, index, text in pieces if text]


def _passage(topic: rulebook.Topic, sought: re.Pattern[str] | None) -> str:
    """A page's text from just before the first match, or else from its start."""
    text = " ".join(re.sub(r"\*(Core|Ours)\.\*|\*\(\w+\)\*|[*`#|]|-{3,}", "", topic.text.partition("\n")[2]).split())
    found = sought and sought.search(text)
    start = text.rfind(" ", 0, max(0, found.start() - LEAD)) + 1 if found else 0
    return "…" * (start > 0) + text[start : start + 200]


class Leaf(Dialog):
    """One page. It opens at the first of any words that were sought."""

    def __init__(self, topic: rulebook.Topic, words: str = "") -> None:
        super().__init__(topic.title)
        self.topic, self._sought = topic, _pattern(words)
        self._laid_out: dict[int, list[Row]] = {}

    def rows(self, width: int) -> list[Row]:
        if width not in self._laid_out:
            rows, sought = markdown_rows(self.topic.text, width), self._sought
            self._laid_out[width] = [_lit(spans, sought) for spans in rows]
            self.top = next((y - 2 for y, spans in enumerate(rows) if sought and sought.search(plain(spans))), 0)
        return self._laid_out[width]

    def _turn(self, by: int, key: str) -> Action:
        pages = rulebook.pages(self.topic.rules)
        other = pages[(pages.index(self.topic) + by) % len(pages)]
        return Action(key, other.title, lambda: self.app.switch_screen(Leaf(other)), None, other.title.lower(), (key,))

    def actions(self) -> list[Action]:
        closers = (Action(name, "Close", self.close) for name in ("confirm", "more"))
        return [self._turn(-1, "left"), self._turn(1, "right"), *super().actions(), *closers]


class Contents(ListDialog):
    def __init__(self, rules: Ruleset) -> None:
        self._rules = rules
        self._search = TextField(most=LONGEST_SEARCH, placeholder="type to search", changed=self._narrow)
        super().__init__("The rulebook", lambda: len(self.found), self._search)
        self.found = list(rulebook.pages(rules))

    def _narrow(self) -> None:
        self.found = rulebook.search(self._search.value, self._rules)
        self.list.index = 0

    def _row(self, index: int, width: int) -> Row:
        topic, sought = self.found[index], _pattern(self._search.value)
        passage = _lit(row(Span(_passage(topic, sought), "dim")), sought)
        line = row(" ", layout.fit(topic.title, TITLE_WIDTH), " ", *passage)
        return layout.choice(line, width, str(index), chosen=index == self.list.index)

    def rows(self, width: int) -> list[Row]:
        room = self.room(len(rulebook.ORDER) + 1) - 1
        rows = self.list.rows(self._row, width, room) or [row(Span("  No page has all of those words.", "dim"))]
        return [row(Span("› ", "dim"), slot(LONGEST_SEARCH + 2)), *rows, *[[]] * (room - len(rows))]

    def _read(self) -> None:
        self.app.push_screen(Leaf(self.found[self.list.index], self._search.value))

    def actions(self) -> list[Action]:
        return [Action("confirm", "Read", self._read, None if self.found else "no page", "read"), *super().actions()]


def show_topic(app: App[Any], topic: rulebook.Topic) -> None:
    app.push_screen(Leaf(topic))


def show_rules(app: App[Any], rules: Ruleset) -> None:
    app.push_screen(Contents(rules))
