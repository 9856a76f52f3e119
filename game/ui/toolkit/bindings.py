"""Which keys stand for each named action, and moving them. The first is the one shown."""

from collections.abc import Collection, Mapping
from string import ascii_letters, punctuation

from game.model.geometry import Cell

KEYS: dict[str, tuple[str, ...]] = {
    "confirm": ("enter", "ctrl+j"),
    "back": ("escape",),
    "next": ("tab",),
    "previous": ("shift+tab",),
    "more": ("space",),
    "help": ("?", "f1"),
    "why": ("Y",),
    "odds": ("%",),
    "show me": ("D",),
    "quit": ("q",),
    "fire": ("f",),
    "keep firing": ("F",),
    "mode": ("m",),
    "longer": ("+", "="),
    "shorter": ("-",),
    "aim": ("a",),
    "spray": ("s",),
    "watch": ("w",),
    "keep watching": ("W",),
    "stance": ("d",),
    "reload": ("r",),
    "use": ("e",),
    "switch": ("t",),
    "go": ("g",),
    "look": ("x",),
    "danger": ("!",),
    "undo": ("z", "backspace"),
    "end turn": (".", "5", "kp_begin"),
    "hold": ("H",),
    "follow": ("c",),
    "plan": ("P",),
    "run clock": ("G",),
    "carry on": ("@",),
    "move out": ("E",),
    "go-code": ("#",),
    "grenade": ("o",),
    "breach": ("O",),
    "distract": ("$",),
    "cast": ("C",),
    "perk": ("*",),
    "jack": ("J",),
    "push": ("p",),
    "improvise": ("I",),
    "scan": ("S",),
    "flat out": (">",),
    "brake": ("<",),
    "delegate": ("A",),
    "delegate all": ("B",),
    "log": ("L",),
    "briefing": ("i",),
    "zoom": ("Z",),
    "theme": ("T",),
    "rules": ("R",),
    "play": ("space", "p"),
    "view": ("v",),
    "rematch": ("N",),
    "step": ("right", "l", "."),
    "step back": ("left", "h", ","),
    "restart": ("home", "0"),
    "to the end": ("end",),
}

STEPS: dict[str, Cell] = {
    key: step
    for step, keys in {
        (0, -1): ("up", "k", "8"),
        (1, -1): ("pageup", "u", "9"),
        (1, 0): ("right", "l", "6"),
        (1, 1): ("pagedown", "n", "3"),
        (0, 1): ("down", "j", "2"),
        (-1, 1): ("end", "b", "1"),
        (-1, 0): ("left", "h", "4"),
        (-1, -1): ("home", "y", "7"),
    }.items()
    for key in keys
}
"""Arrows, the keypad with NumLock on or off, and the roguelike letters."""
STRIDE = 5
STRIDES: dict[str, Cell] = {
    f"shift+{arrow}": (STEPS[arrow][0] * STRIDE, STEPS[arrow][1] * STRIDE) for arrow in ("up", "down", "left", "right")
}
"""With Shift, an arrow takes a cursor further."""

_USUAL = dict(KEYS)
_FIXED = ("confirm", "back", "next", "previous", "more", "help", "why", "odds", "show me")
_VIEWER = ("play", "view", "step", "step back", "restart", "to the end")
_YIELDING = (
    "breach",
    "distract",
    "danger",
    "plan",
    "run clock",
    "carry on",
    "go-code",
    "perk",
    "move out",
)
MOVABLE = tuple(name for name in KEYS if name not in (*_FIXED, *_VIEWER))


def clash(action: str, key: str, moved: Mapping[str, str]) -> str | None:
    """Why an action cannot have this key, while others have been moved as they have."""
    if len(key) != 1 or key.isspace():
        return "a key must be one character"
    if key in STEPS:
        return f"'{key}' is a step"
    for other in (*_FIXED, *MOVABLE):
        if other != action and key in (moved.get(other) or _USUAL[other]):
            return f"'{key}' is the key for {other}"
    return None


def free_keys(action: str, moved: Mapping[str, str]) -> list[str]:
    """The letters and signs that an action could be moved to."""
    own = moved.get(action) or _USUAL[action]
    return [key for key in ascii_letters + punctuation if key not in own and clash(action, key, moved) is None]


def making_way(moved: Mapping[str, str]) -> dict[str, str]:
    """New keys for the actions in `_YIELDING` whose usual keys a settings file has given to others.

    The file may be older than those actions, so that is no mistake in it.
    """
    given: dict[str, str] = {}
    for action in _YIELDING:
        if action not in moved and _USUAL[action][0] in moved.values():
            given[action] = free_keys(action, {**moved, **given})[-1]
    return given


def move(moved: Mapping[str, str], claimed: Collection[str] = ()) -> bool:
    """Give the moved actions their keys, and all others their usual ones. Return whether any key changed.

    An action that was moved onto a key that the screen has `claimed` takes its usual key, or else any that is free.
    """
    before, given = dict(KEYS), dict(moved)
    for action, key in moved.items():
        if key in claimed and key not in _USUAL[action]:
            others = (*_USUAL[action][:1], *free_keys(action, given))
            given[action] = next((k for k in others if k not in claimed and not clash(action, k, given)), key)
    KEYS.update(_USUAL | {action: (key,) for action, key in given.items()})
    return before != KEYS
