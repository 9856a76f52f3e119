"""The keys, actions and modes of vehicles."""

from game.ui.toolkit.hotkey import Hotkey

KEYS = {
    "scan": Hotkey(
        "S",
        "scan the ground with a vehicle's sensors",
        minor=True,
        lack="that takes a vehicle with sensors",
        cursor=True,
    ),
    "flat out": Hotkey(">", "at the wheel: full throttle", minor=True),
    "brake": Hotkey("<", "at the wheel: brake hard", minor=True),
}
