"""The standard streams, made safe for any text, encoding and device."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import TextIO

from game.explain.control_characters import harmless
from game.model.errors import BadInput


class Stream(io.TextIOBase):
    """A stream that passes on no control character. It has no `buffer`, so that no library can write round it."""

    def __init__(self, target: TextIO, *, needed: bool, styled: bool = False) -> None:
        """If a `needed` stream cannot be written, the command fails. A `styled` one lets controls through."""
        self._target, self._needed, self._styled = target, needed, styled

    def styled(self) -> "Stream":
        return Stream(self._target, needed=self._needed, styled=True)

    def isatty(self) -> bool:
        return self._target.isatty()

    def fileno(self) -> int:
        return self._target.fileno()

    def write(self, text: str) -> int:
        if text == "":  # Click probes a stream with this, and would swallow the failure.
            return 0
        try:
            self._target.write(text if self._styled else harmless(text))
            self._target.flush()
        except OSError as error:
            # Or Python would try the unwritten text again as it exits, and complain.
            os.dup2(os.open(os.devnull, os.O_WRONLY), self.fileno())
            if isinstance(error, BrokenPipeError):
                raise
            if self._needed:
                raise BadInput(f"hairtrigger: the output cannot be written: {error.strerror}") from None
        return len(text)


def _guard(stream: TextIO | None, *, needed: bool) -> Stream | None:
    """A file or a pipe gets UTF-8, which loses nothing, whatever the system's code page."""
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")
    return None if stream is None else Stream(stream, needed=needed)


@contextmanager
def guarded() -> Iterator[None]:
    with redirect_stdout(_guard(sys.stdout, needed=True)), redirect_stderr(_guard(sys.stderr, needed=False)):
        yield


def draw_on_stdout() -> None:
    """On Unix, Textual draws on `sys.__stderr__` from a thread, and if a write fails there the game hangs."""
    if isinstance(sys.stdout, Stream) and sys.__stdout__:
        sys.__stderr__ = Stream(sys.__stdout__, needed=False, styled=True)  # type: ignore[misc, assignment]
