"""The keys, actions and mode of decking and rigging."""

from game.ui.toolkit.hotkey import Hotkey

KEYS = {
    "jack": Hotkey("J", "jack in or out, rig, hijack", lack="this fighter has no deck"),
    "improvise": Hotkey("I", "in the net: improvise a program", minor=True),
}
