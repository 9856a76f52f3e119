"""Writing a save: JSON Lines, a header and then one step a line, appended as the fight goes."""

import errno
import os
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from game.model.errors import BadInput
from game.model.log import Header, Step
from game.model.naming import numbered_paths
from game.record.encoding import Packer, SaveLine, encode
from game.record.locks import take_lock

FORMAT = 2
"""Format 2 only adds to format 1, so one reader takes both. A reader of format 1 would pass over what was added."""
SUFFIX = ".jsonl"


class Ending(NamedTuple):
    """Where the sound part of a save ends."""

    length: int
    newline: bool
    """Whether its last byte is a newline."""
    events: int = 0
    decisions: int = 0
    """How many of each it has written out in full."""


class Writer:
    """Appends to one save, which it holds locked. A failure of the disk is kept in `trouble` and never raised:
    the lines wait in memory, and go out with the first write that works."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.trouble: str | None = None
        self.file: BinaryIO | None = None
        self._waiting = bytearray()
        self._whole = 0
        """The length of the file's whole lines."""
        self._existing = False
        self._claimed = False
        """Whether this writer made the file."""
        self._left: int | None = None
        """The file's length when it was last seen with no lock on it."""
        self._packer = Packer()
        self._held = self._owes_sync = False

    @classmethod
    def create(cls, path: Path, header: Header) -> "Writer":
        """A new save at this path or, if that is taken, under the next free numbered name."""
        writer = cls(path)
        writer._waiting += encode(header) + b"\n"
        return writer

    @classmethod
    def reopen(cls, path: Path) -> "Writer":
        """Take the lock on an existing save, before it is read. `carry_on_from` must follow."""
        writer = cls(path)
        writer._existing = True
        try:
            writer._open()
        except BlockingIOError:
            raise BadInput(f"{path}: this fight is open in another copy of the game") from None
        except OSError as error:
            writer.trouble = error.strerror
            writer._note_length()
        return writer

    @property
    def loss(self) -> str | None:
        """Why some lines are not in the file, if any are not."""
        return self.trouble if self._waiting else None

    def carry_on_from(self, ending: Ending) -> None:
        """Go on from here, dropping any torn line beyond."""
        self._whole = ending.length
        self._waiting += b"\n" * (not ending.newline)
        self._packer.carry_on_from(ending.events, ending.decisions)

    def ends_a_line(self) -> bool:
        if self.file is None:
            return False
        self.file.seek(-1, os.SEEK_END)
        return self.file.read(1) == b"\n"

    def append(self, step: Step) -> None:
        self._waiting += self._packer.line(step)

    def note(self, at: int, text: str) -> None:
        self._waiting += encode(SaveLine(note=text, at=at)) + b"\n"

    def take_back(self, steps: int) -> None:
        self._waiting += encode(SaveLine(undo=steps)) + b"\n"

    def hold(self) -> None:
        """Put off every `flush` until `release`, so that many steps cost one write."""
        self._held = True

    def release(self) -> None:
        sync, self._held, self._owes_sync = self._owes_sync, False, False
        self.flush(sync=sync)

    def flush(self, *, sync: bool = False) -> None:
        """Hand the waiting lines to the system, safe from the game being killed; with `sync`, from a power cut."""
        if self._held:
            self._owes_sync |= sync
            return
        try:
            if self._waiting:
                file = self.file or self._open()
                if file.seek(0, os.SEEK_END) != self._whole:
                    file.truncate(self._whole)
                    file.seek(self._whole)
                lines, written = bytes(self._waiting), 0
                while written < len(lines):
                    written += file.write(lines[written:])
                self._whole += written
                self._waiting.clear()
                self.trouble = None
            if sync and self.file:
                os.fsync(self.file.fileno())
        except OSError as error:
            self.trouble = error.strerror or str(error)

    def close(self) -> None:
        """Try the waiting lines once more. A new file that took none of them is not left behind."""
        self.release()
        if self.file:
            self.file.close()
            self.file = None
            self._note_length()
        if self._claimed and not self._whole:
            with suppress(OSError):
                self.path.unlink()
            self._existing = self._claimed = False
            self._left = None

    def _note_length(self) -> None:
        with suppress(OSError):
            self._left = self.path.stat().st_size

    def _open(self) -> BinaryIO:
        file = self.path.open("r+b", buffering=0) if self._existing else self._claim()
        if not take_lock(file):
            file.close()
            raise BlockingIOError(errno.EAGAIN, "Open in another copy of the game")
        if self._left not in (None, os.fstat(file.fileno()).st_size):
            file.close()
            raise OSError(errno.EBUSY, "Changed by another copy of the game")
        self.file = file
        return file

    def _claim(self) -> BinaryIO:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        for path in numbered_paths(self.path):
            try:
                file = path.open("xb", buffering=0)
            except FileExistsError:
                continue
            self.path, self._existing, self._claimed = path, True, True
            return file
        raise AssertionError("the numbers never run out")
