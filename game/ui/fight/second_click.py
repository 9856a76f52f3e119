"""The rule for a click that would give an order for good: the first shows it, and the second gives it."""

from collections.abc import Callable, Collection, Iterable

from game.explain.text import Row, Span

ASKS = "ask:"
"""Begins the action of a line that waits for a second click."""
LINE_AGAIN = "Click that line again to give the order."
LIT = "ground bold on accent"


def lit_line(rows: Iterable[Row], action: str) -> Row | None:
    """A lit copy of the first line with this action. A click on the copy confirms the mode that the line opened."""
    line = next((spans for spans in rows if any(span.action == action for span in spans)), None)
    return line and [Span(span.text, LIT, "confirm") for span in line if span.action == action]


class SecondClick:
    def __init__(self, say: Callable[[str], None]) -> None:
        self._say = say
        self._last: object = None

    def comes(self, on: object, advice: str) -> bool:
        """Whether this click is the second running on the same thing. If it is not, the advice is given."""
        again, self._last = on == self._last, on
        if not again:
            self._say(advice)
        return again

    def guarding(self, rows: Iterable[Row], final: Collection[str]) -> list[Row]:
        """The rows, in which these actions wait for a second click. The one that has had its first is lit."""
        return [
            [
                span._replace(action=ASKS + span.action, tone=LIT if span.action == self._last else span.tone)
                if span.action in final
                else span
                for span in spans
            ]
            for spans in rows
        ]
