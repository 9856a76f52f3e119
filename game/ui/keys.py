"""The keys for each named action. The first is the one shown."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from textual.events import Key

from game.model.geometry import Cell

KEYS: dict[str, tuple[str, ...]] = {
    "confirm": ("enter", "ctrl+j"),
    "back": ("escape",),
    "next": ("tab",),
    "previous": ("shift+tab",),
    "more": ("space",),
    "help": ("?", "f1"),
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
    "undo": ("z", "backspace"),
    "end turn": (".", "5", "kp_begin"),
    "hold": ("H",),
    "follow": ("c",),
    "grenade": ("o",),
    "cast": ("C",),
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

_SHOWN = {
    "enter": "Enter",
    "escape": "Esc",
    "tab": "Tab",
    "shift+tab": "⇧Tab",
    "space": "Space",
    "left": "←",
    "right": "→",
}


class Action(NamedTuple):
    """Something the player can do here, or the reason why not."""

    name: str
    """Its entry in KEYS, if it has a key."""
    label: str
    run: Callable[[], object]
    refusal: str | None = None
    brief: str = ""
    """Its word on the key bar, if it belongs there."""
    own_keys: tuple[str, ...] = ()
    """Its keys, for an action that only one screen has."""

    @property
    def keys(self) -> tuple[str, ...]:
        return self.own_keys or KEYS.get(self.name, ())

    @property
    def key(self) -> str:
        """Its first key, as it is shown."""
        return _spelled(next(iter(self.keys), ""))


def pressed(event: Key) -> str:
    """A key as KEYS names it."""
    return event.character if event.is_printable and event.character and event.key != "space" else event.key


def shown(name: str) -> str:
    return _spelled(KEYS[name][0])


def _spelled(key: str) -> str:
    return _SHOWN.get(key, key.capitalize() if len(key) > 1 else key)


def action_for(key: str, actions: Iterable[Action]) -> Action | None:
    """The action that a key stands for, a possible one before a refused one."""
    matching = [action for action in actions if key in action.keys]
    return min(matching, key=lambda action: action.refusal is not None, default=None)
