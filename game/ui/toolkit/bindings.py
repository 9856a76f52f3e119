"""Which keys stand for each named action, and moving them. Each subject declares its own in `ui/fight/`."""

from collections.abc import Collection, Mapping
from string import ascii_letters, punctuation

from game.model.geometry import Cell
from game.ui.fight import core, gunfire, jobs, magic, net, space, stealth, vehicles
from game.ui.toolkit.hotkey import Hotkey

_SUBJECTS = (gunfire, space, core, magic, net, vehicles, stealth, jobs)
_SHARED = {
    "use": Hotkey("e", "door, vehicle, panel, aid"),
    "switch": Hotkey("t", "change weapon, or man a gun"),
    "push": Hotkey("p", "push a test or a blow, for stun, or in the net for Intellect", minor=True),
    "mode": Hotkey("m", "when aiming: the next mode\nwhen going: covered or short"),
    "longer": Hotkey("+ =", "a longer burst, more force, a later turn, or a faster replay", minor=True),
    "shorter": Hotkey("-", "a shorter burst, less force, a sooner turn, or a slower replay", minor=True),
    "undo": Hotkey("z backspace", "take back a step"),
    "look": Hotkey("x", "look at a cell or a fighter"),
    "danger": Hotkey("!", "each cell's chance of a wound"),
    "plan": Hotkey("P", "draw the crew's plans"),
    "run clock": Hotkey("G", "run the clock until news comes"),
    "carry on": Hotkey("@", "carry on a halted plan"),
    "go-code": Hotkey("#", "give a go-code, or plan to wait"),
    "follow": Hotkey("c", "crew follows: on or off"),
    "delegate": Hotkey("A", "hand this fighter to the bot"),
    "delegate all": Hotkey("B", "hand the fight to the bot"),
    "log": Hotkey("L", "log, with all the working"),
    "briefing": Hotkey("i", "briefing, objectives and gear"),
    "zoom": Hotkey("Z", "wide or narrow cells"),
    "theme": Hotkey("T", "the next theme"),
    "rules": Hotkey("R", "the rulebook"),
    "rematch": Hotkey("N", "fight it again, or start a lesson's step again", minor=True),
    "quit": Hotkey("q", "menu; the fight is saved"),
}
"""The keys that belong to no one subject."""
MOVABLE = {name: hotkey for subject in _SUBJECTS for name, hotkey in subject.KEYS.items()} | _SHARED
_FIXED = {
    "confirm": Hotkey("enter ctrl+j", "do what the panel names"),
    "next": Hotkey("tab", "next target, or cover\nunder threat: spoil it"),
    "previous": Hotkey("shift+tab", minor=True),
    "back": Hotkey("escape", "back; halt all plans"),
    "more": Hotkey("space", "all that can be done here"),
    "help": Hotkey("? f1", minor=True),
    "why": Hotkey("Y", "why? a roll, step by step"),
    "odds": Hotkey("%", "when aiming: the odds in full"),
    "show me": Hotkey("D", minor=True),
}
_VIEWER = {
    "play": Hotkey("space p", minor=True),
    "view": Hotkey("v", minor=True),
    "step": Hotkey("right l .", minor=True),
    "step back": Hotkey("left h ,", minor=True),
    "restart": Hotkey("home 0", minor=True),
    "to the end": Hotkey("end", minor=True),
}
HOTKEYS = MOVABLE | _FIXED | _VIEWER

_USUAL = {name: tuple(hotkey.keys.split()) for name, hotkey in HOTKEYS.items()}
KEYS = dict(_USUAL)
"""The keys of each action as they are now, with the player's changes."""
_FIRST_KEYS = "fFm+-aswWdretgxz.HcoCJpIS><ABLiZTRNq"
"""The keys that the first release gave to movable actions. Any other may have been free when a file was written."""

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
    """New keys for the later actions whose usual keys a settings file has given to others.

    The file may be older than those actions, so that is no mistake in it.
    """
    given: dict[str, str] = {}
    for action in MOVABLE:
        usual = _USUAL[action][0]
        if action not in moved and usual in moved.values() and usual not in _FIRST_KEYS:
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
