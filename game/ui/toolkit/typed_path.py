"""A file's path as a person gives it: typed, pasted, or dropped on the terminal."""

import os
import re
from pathlib import Path
from urllib.parse import unquote

_URL = re.compile(r"^file:(?://(?:localhost(?=/))?(?=/|[a-z]:))?(?:/(?=[a-z]:/))?", re.IGNORECASE)
"""What goes before the path. The slash before a drive is no part of it, and a host is kept as `//host`."""


def typed_path(text: str) -> Path:
    """A terminal quotes a dropped file, escapes its spaces, or gives its URL. A file of the very name comes first."""
    bare = text[1:-1] if len(text) > 1 and text[0] == text[-1] and text[0] in "'\"" else text
    decoded = _URL.sub("", unquote(bare))
    spellings = [bare, text, re.sub(r"\\(.)", r"\1", bare), decoded]
    paths = [os.path.expanduser(spelling) for spelling in spellings]  # noqa: PTH111 - Path's raises on an unknown user
    return Path(next(filter(os.path.isfile, paths), decoded if _URL.match(bare) else paths[0]))
