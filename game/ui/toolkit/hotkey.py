"""How a key is declared. This imports nothing, so that the bindings can read every subject's keys."""

from typing import NamedTuple


class Hotkey(NamedTuple):
    """An action's usual key, and what the help and the settings say of it."""

    keys: str
    """One key, or several with spaces between. The first is the one shown."""
    purpose: str = ""
    """What it is for, with a line for each use."""
    minor: bool = False
    """The help leaves it to the key bar of the place where it works."""
    lack: str = ""
    """What it says to a fighter who is not offered its action."""
    cursor: bool = False
    """It opens a cursor, so a click on its line in the panel needs no second one."""
