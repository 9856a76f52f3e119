"""Rewinding a narrator."""

from copy import copy
from dataclasses import replace

from game.explain.narrator import Narrator
from game.explain.text import Line


class Bookmark:
    """A narrator as it stood between two turns. It shares the lines told so far, so it costs little to keep."""

    def __init__(self, narrator: Narrator) -> None:
        self._narrator = _twin(narrator)
        self._told = len(narrator.lines)
        self._last = [_apart(line) for line in narrator.lines[-1:]]
        """The only line that may yet grow."""

    def resume(self) -> Narrator:
        """A narrator of its own, that goes on from here."""
        narrator = _twin(self._narrator)
        narrator.lines = narrator.lines[: self._told]
        narrator.lines[-1:] = map(_apart, self._last)
        return narrator


def _twin(narrator: Narrator) -> Narrator:
    twin = copy(narrator)
    vars(twin).update({name: kept.copy() for name, kept in vars(narrator).items() if isinstance(kept, dict | set)})
    return twin


def _apart(line: Line) -> Line:
    return replace(line, spans=[*line.spans], working=[*line.working], events=[*line.events])
