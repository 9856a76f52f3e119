"""Keeping up with a save that another copy of the game is writing. It only reads, and takes no lock."""

from pathlib import Path

from game.model.errors import BadInput
from game.record.reader import read
from game.record.waiting import Waiting, read_waiting


def _stamp(path: Path) -> tuple[int, int, int]:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return 0, 0, 0
    return status.st_ino, status.st_size, status.st_mtime_ns


class Follower:
    def __init__(self, path: Path) -> None:
        """A file that is no save, or is from a newer game, is refused."""
        self._stamp = _stamp(path)
        self.save = read(path)
        self.trouble = self.save.damage
        """Why the fight cannot be shown up to date, if it cannot.

        A half-written last line does not count, since it may still be being written.
        """
        self.waiting: Waiting | None = None
        self._look_for_die()

    def look(self) -> bool:
        """Catch up with the file, and return whether anything is new."""
        path, before = self.save.path, (self._stamp, self.waiting)
        stamp = _stamp(path)
        if stamp != self._stamp:
            grown = stamp[0] == self._stamp[0] and stamp[1] > self._stamp[1] and not self.trouble
            self._stamp = stamp
            try:
                save = self.save.read_on() if grown else read(path)
                if save.header != self.save.header:
                    raise BadInput(f"{path}: another fight has taken the place of this one")
                self.save, self.trouble = save, save.damage
            except BadInput as error:
                self.trouble = str(error)
        self._look_for_die()
        return before != (self._stamp, self.waiting)

    def _look_for_die(self) -> None:
        save, found = self.save, read_waiting(self.save.path)
        current = found and found.length == save.ending.length and not self.trouble
        self.waiting = found if found and current and (found == self.waiting or save.admits(found.events)) else None
