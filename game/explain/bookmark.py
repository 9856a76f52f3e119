"""Rewinding a narrator."""

from copy import copy
from dataclasses import replace

from game.explain.deeds import Doings
from game.explain.narrator import Narrator
from game.explain.text import Line


class Bookmark:
    """A narrator as it stood between two turns. It shares the lines told so far, so it costs little to keep."""

    def __init__(self, narrator: Narrator) -> None:
        self.narrator = _twin(narrator)
        self.settled = max(0, len(narrator.lines) - 1)
        self.last = [_apart(line) for line in narrator.lines[-1:]]
        """The only line that may yet grow."""


class Rewinder:
    """Takes up one narrator's story at any of its bookmarks.

    There is one log, cut back or filled in each time: copying a long one would cost more than the rest of a seek.
    """

    def __init__(self) -> None:
        self._lines: list[Line] = []
        self._settled = 0

    def resume(self, bookmark: Bookmark) -> Narrator:
        """A narrator that continues from the bookmark.

        It replaces the one that was last returned, with which it shares a log.
        """
        narrator, kept = _twin(bookmark.narrator), min(self._settled, bookmark.settled)
        self._lines[kept:] = narrator.lines[kept : bookmark.settled]
        self._lines += map(_apart, bookmark.last)
        narrator.lines, self._settled = self._lines, bookmark.settled
        return narrator


def _twin(narrator: Narrator) -> Narrator:
    twin = copy(narrator)
    memories = {name: kept for name, kept in vars(narrator).items() if isinstance(kept, dict | set | Doings)}
    vars(twin).update({name: kept.copy() for name, kept in memories.items()})
    return twin


def _apart(line: Line) -> Line:
    return replace(line, spans=[*line.spans], working=[*line.working], events=[*line.events])
