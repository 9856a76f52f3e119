"""Keeping two copies of the game out of one file."""

import sys
from contextlib import suppress
from typing import IO, Any

if sys.platform == "win32":
    import portalocker

    def _lock(file: IO[Any]) -> None:
        with suppress(portalocker.LockException):
            try:
                portalocker.lock(file, portalocker.LOCK_EX | portalocker.LOCK_NB)
            except portalocker.AlreadyLocked:
                raise BlockingIOError from None

else:
    import fcntl

    def _lock(file: IO[Any]) -> None:
        """portalocker would make this one call, and is slow to load."""
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


def take_lock(file: IO[Any]) -> bool:
    """Hold a file until it is closed. False only if another copy has it: where there are no locks, work goes on."""
    with suppress(OSError):
        try:
            _lock(file)
        except (BlockingIOError, PermissionError):
            return False
    return True
