"""Esc and the key after it, when they arrive together.

tmux holds an Esc back for up to half a second, and a slow line may too. The pair then looks like the key with Alt,
for which the game has no use, and Textual drops the Esc.
"""

from string import printable
from typing import NamedTuple, cast

from textual._ansi_sequences import ANSI_SEQUENCES_KEYS

_NAMES = {" ": "space", "\r": "enter"}


class _Key(NamedTuple):
    """All that Textual's parser asks of a member of its `Keys`."""

    value: str


def read_pairs_as_two_keys() -> None:
    """Teach Textual to read Esc and a character as two keys, unless the pair begins another key's code, such as an
    arrow's.
    """
    table = cast(dict[str, object], ANSI_SEQUENCES_KEYS)
    taken = {sequence[:2] for sequence in table}
    for char in printable:
        if (char.isprintable() or char in _NAMES) and f"\x1b{char}" not in taken:
            table[f"\x1b{char}"] = (_Key("escape"), _Key(_NAMES.get(char, char)))
