"""The key, action and mode of the tricks used against guards."""

from game.ui.toolkit.hotkey import Hotkey

KEYS = {
    "distract": Hotkey(
        "$",
        "toss a coin, or put out a lamp or camera",
        minor=True,
        lack="there is no guard to lure, and no lamp to put out",
        cursor=True,
    ),
}
