"""The keys, actions and modes of moving and keeping still."""

from game.ui.toolkit.hotkey import Hotkey

KEYS = {
    "go": Hotkey("g", "go: Tab finds cover, {fire} a flank"),
    "stance": Hotkey("d", "get down, or up"),
    "end turn": Hotkey(". 5 kp_begin", "end the turn"),
    "hold": Hotkey("H", "hold here until there is news"),
}
