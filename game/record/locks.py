"""Keeping two copies of the game out of one file."""

from contextlib import suppress
from typing import IO, Any


def take_lock(file: IO[Any]) -> bool:
    """Hold a file until it is closed. False only if another copy has it: where there are no locks, work goes on."""
    import portalocker  # It is slow to load, and most commands write no save.

    with suppress(portalocker.LockException):
        try:
            portalocker.lock(file, portalocker.LOCK_EX | portalocker.LOCK_NB)
        except portalocker.AlreadyLocked:
            return False
    return True
