"""A cache that is bounded in bytes."""

from collections.abc import Hashable
from typing import Any

ENTRY_BYTES = 400
"""What an entry is reckoned to take besides its contents: its key, its slot and the headers of its objects."""


class Shelf:
    """Values that are kept for next time. When the newer half of its bytes is full, the older half is dropped, so what
    is in use stays."""

    __slots__ = ("_half", "_held", "_newer", "_older")

    def __init__(self, most: int) -> None:
        self._half, self._held = most // 2, 0
        self._newer: dict[Hashable, tuple[Any, int]] = {}
        self._older: dict[Hashable, tuple[Any, int]] = {}

    def get(self, key: Hashable) -> Any:
        """None if it is not kept."""
        if entry := self._newer.get(key):
            return entry[0]
        entry = self._older.pop(key, None)
        return entry and self.keep(key, *entry)

    def clear(self) -> None:
        self._older, self._newer, self._held = {}, {}, 0

    def keep(self, key: Hashable, value: Any, size: int) -> Any:
        """Gives the value back."""
        self._held += size + ENTRY_BYTES
        if self._held > self._half:
            self._older, self._newer, self._held = self._newer, {}, size + ENTRY_BYTES
        self._newer[key] = value, size
        return value
