"""Chooses the hint to show under a fight's log."""

from collections.abc import Iterable, Sequence

from game.explain import hints
from game.explain.text import Line, Row, Span, row
from game.model.ruleset import Ruleset
from game.model.ruleset.prose import filled
from game.session import taught
from game.ui.toolkit import layout
from game.ui.toolkit.keys import WHY_KEY

SUBJECT = "hints-seen"
RECENT = 12
"""Only so many of the newest lines can give a hint, so that it is about something just seen."""


class Hinter:
    def __init__(self) -> None:
        self.row: Row = []
        self.line: int | None = None
        """The index of the line that the hint is about."""
        self._seen = taught.recall(SUBJECT)
        self._read = 0

    def _give(self, rules: Ruleset, name: str) -> str:
        self._seen.add(name)
        taught.remember(SUBJECT, name)
        return filled(hints.HINTS[name], rules)

    def update(self, rules: Ruleset, lines: Sequence[Line], pressing: Iterable[str] = ()) -> None:
        """Call it at each pause. It gives one hint at a time: the other rules will bite again.

        Those that are `pressing` are about no line, and come first.
        """
        if len(lines) == self._read:
            return
        fresh = range(max(self._read, len(lines) - RECENT), len(lines))
        self._read, self.row, self.line = len(lines), [], None
        unseen = ((index, name) for index in fresh for name in hints.biting(lines[index]) if name not in self._seen)
        if urgent := next((name for name in pressing if name not in self._seen), None):
            self.row = row(Span(f"» {self._give(rules, urgent)}", "good"))
        elif found := next(unseen, None):
            self.line, name = found
            hint = self._give(rules, name)
            spans = row(Span(f"» {hint} ", "good"), Span(WHY_KEY, "accent bold"), Span(" why", "dim"))
            self.row = layout.clickable(spans, f"why:{self.line}")
