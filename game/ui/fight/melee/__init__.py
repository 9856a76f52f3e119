"""Close combat has no key of its own: the fire key strikes, and so does a step into an enemy."""

from game.ui.toolkit.hotkey import Hotkey

KEYS: dict[str, Hotkey] = {}
