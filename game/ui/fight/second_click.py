"""The rule for a click that would give an order for good: the first shows it, and the second gives it."""

from collections.abc import Callable, Collection, Iterable

from game.explain.text import Row

ASKS = "ask:"
"""Begins the action of a line that waits for a second click."""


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
                span._replace(
                    action=ASKS + span.action, tone="ground bold on accent" if span.action == self._last else span.tone
                )
                if span.action in final
                else span
                for span in spans
            ]
            for spans in rows
        ]
