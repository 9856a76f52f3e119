"""The keys and actions of reloading, perks and withdrawing."""

from game.ui.toolkit.hotkey import Hotkey

KEYS = {
    "reload": Hotkey("r", "reload, or clear a jam"),
    "perk": Hotkey("*", "use a perk", minor=True, lack="no perk of this fighter gives it an action now"),
}
