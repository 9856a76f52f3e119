"""The key, action and mode of casting spells."""

from game.ui.toolkit.hotkey import Hotkey

KEYS = {
    "cast": Hotkey("C", "cast a spell", lack="this fighter knows no spell", cursor=True),
}
