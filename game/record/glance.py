"""What a save's two ends tell of it, with no need to read what lies between."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from game.model.errors import BadInput
from game.model.events import Ended, Second
from game.model.log import Header
from game.record.encoding import UNREADABLE, decode, refuse_control
from game.record.reader import MOST_LINE_BYTES, read_header

_BLOCK, _MOST_BLOCKS = 2**15, 64


class Glance(NamedTuple):
    path: Path
    header: Header
    ended: Ended | None
    seconds: int

    @property
    def finished(self) -> bool:
        return self.ended is not None


def glance(path: Path) -> Glance | None:
    """None if the file is no save."""
    try:
        if not path.is_file():
            return None
        with path.open("rb") as file:
            header = read_header(str(path), file.readline(MOST_LINE_BYTES))
            return Glance(path, header, *_outcome(file))
    except (OSError, BadInput):
        return None


def _outcome(file: BinaryIO) -> tuple[Ended | None, int]:
    """The fight's end, if it has one, and its last second."""
    ended, undone = None, 0
    for row in _backwards(file):
        if undone or b'"second"' in row or b'"ended"' in row or b'"undo"' in row:
            with suppress(*UNREADABLE):
                refuse_control(row)
                entry = decode(row)
                if undone or entry.undo:
                    undone += entry.undo - (entry.events is not None)
                    continue
                for event in reversed(entry.events or ()):
                    if isinstance(event, Second):
                        return ended, event.second
                    ended = event if isinstance(event, Ended) else ended
    return ended, 0


def _backwards(file: BinaryIO) -> Iterator[bytes]:
    """The last lines of what is left to read, the very last first."""
    start, end, rest = file.tell(), file.seek(0, 2), b""
    for stop in range(end, start, -_BLOCK)[:_MOST_BLOCKS]:
        rest, *rows = (file.read(stop - file.seek(max(start, stop - _BLOCK))) + rest).split(b"\n")
        yield from reversed(rows)
    yield rest
