"""The key and action that send the crew to its job."""

from game.ui.toolkit.hotkey import Hotkey

KEYS = {
    "move out": Hotkey("E", "send everyone to the job, or to the way out", minor=True),
}
