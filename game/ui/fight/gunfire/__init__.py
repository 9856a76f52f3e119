"""The keys, actions and modes of guns and explosives."""

from game.ui.toolkit.hotkey import Hotkey

KEYS = {
    "fire": Hotkey("f", "aim panel; again to fire"),
    "keep firing": Hotkey("F", "when aiming: keep firing"),
    "aim": Hotkey("a", "aim for a second, or cook a grenade", minor=True),
    "spray": Hotkey("s", "spray a place"),
    "watch": Hotkey("w", "watch an arc; again takes it"),
    "keep watching": Hotkey("W", "watch, turn after turn"),
    "grenade": Hotkey("o", "throw a grenade", lack="this fighter has no grenade", cursor=True),
    "breach": Hotkey("O", "set a wall charge", minor=True, lack="this fighter has no wall charge", cursor=True),
}
