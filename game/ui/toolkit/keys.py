"""Actions: what the player can do on a screen, and the key that stands for each."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from textual.events import Key

from game.explain.text import Row, Span
from game.ui.toolkit.bindings import KEYS as KEYS
from game.ui.toolkit.bindings import STEPS as STEPS
from game.ui.toolkit.bindings import STRIDES as STRIDES

WHY_KEY, OVERVIEW_KEY = KEYS["why"][0], "M"
TO_THE_END = 10**9
_MODIFIER = re.compile(r"(left|right)_(shift|control|alt|super|hyper|meta)|iso_level\d_shift|(caps|num|scroll)_lock")
_SHOWN = {
    "enter": "Enter",
    "escape": "Esc",
    "tab": "Tab",
    "shift+tab": "Shift+Tab",
    "space": "Space",
    "left": "←",
    "right": "→",
    "up": "↑",
    "down": "↓",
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
    rare: bool = False
    """It is seldom on offer, and so is pointed out when it is."""
    berth: int = 0
    """The columns kept for its brief at the left of the key bar, if it has a fixed place there."""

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


def is_modifier(event: Key) -> bool:
    """Under the kitty protocol, Shift and its like are reported as they go down, before the key that they modify."""
    return bool(_MODIFIER.fullmatch(event.key.rpartition("+")[2]))


def scrolls(key: str, page: int) -> int:
    """How many rows a key moves through any list or text; 0 if it is not such a key."""
    ways = (("up", "down", 1), ("k", "j", 1), ("pageup", "pagedown", page), ("home", "end", TO_THE_END))
    return next((rows if key == down else -rows for up, down, rows in ways if key in (up, down)), 0)


def shown(name: str) -> str:
    return _spelled(KEYS[name][0])


def button(name: str, words: str, tone: str = "") -> Row:
    """An action's key and some words about it, either of which can be clicked."""
    return [Span(shown(name), "accent bold", name), Span(f" {words}", tone, name)]


def _spelled(key: str) -> str:
    return _SHOWN.get(key, key.capitalize() if len(key) > 1 else key)


def action_for(key: str, actions: Iterable[Action]) -> Action | None:
    """The action that a key stands for, a possible one before a refused one."""
    matching = [action for action in actions if key in action.keys]
    return min(matching, key=lambda action: action.refusal is not None, default=None)
