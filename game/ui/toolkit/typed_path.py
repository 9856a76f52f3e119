"""A file's path as a person gives it: typed, pasted, or dropped on the terminal."""

import os
import re
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

_URL = re.compile(r"^file:(?://(?:localhost(?=/))?(?=/|[a-z]:))?(?:/(?=[a-z]:/))?", re.IGNORECASE)
"""What goes before the path. The slash before a drive is no part of it, and a host is kept as `//host`."""


def typed_path(text: str, suffix: str = "") -> Path:
    """The file that some text names.

    A terminal may quote a dropped file, escape its spaces or give its URL, so each reading is tried, with the literal
    ones first.
    """
    bare = text[1:-1] if len(text) > 1 and text[0] == text[-1] and text[0] in "'\"" else text
    decoded = _URL.sub("", unquote(bare))
    spellings = [bare, text, re.sub(r"\\(.)", r"\1", bare), decoded]
    paths = [os.path.expanduser(spelling) for spelling in spellings]  # noqa: PTH111 - Path's raises on an unknown user
    paths += [path + suffix for path in paths]
    return Path(next(filter(os.path.isfile, paths), decoded if _URL.match(bare) else paths[0]))


def completed(text: str, suffix: str) -> str:
    """Complete a path, as far as all the matching folders and files with this suffix agree."""
    folder, start = os.path.split(text)
    names = []
    with suppress(OSError, ValueError), os.scandir(os.path.expanduser(folder) or ".") as entries:  # noqa: PTH111
        begun = (entry for entry in entries if entry.name.startswith(start) and (start or entry.name[0] != "."))
        names = [
            entry.name + os.sep * entry.is_dir() for entry in begun if entry.is_dir() or entry.name.endswith(suffix)
        ]
    return text + os.path.commonprefix(names)[len(start) :]  # noqa: RUF071 - letter by letter is what is wanted
