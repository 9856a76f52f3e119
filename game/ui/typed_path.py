"""A file's path as a person gives it: typed, pasted, or dropped on the terminal."""

import os
import re
from pathlib import Path
from urllib.parse import unquote


def typed_path(text: str) -> Path:
    """A terminal quotes a dropped file, escapes its spaces, or gives its URL. A file of the very name comes first."""
    bare = text[1:-1] if len(text) > 1 and text[0] == text[-1] and text[0] in "'\"" else text
    spellings = [bare, text, re.sub(r"\\(.)", r"\1", bare), unquote(bare.removeprefix("file://"))]
    paths = [os.path.expanduser(spelling) for spelling in spellings]  # noqa: PTH111 - Path's raises on an unknown user
    return Path(next(filter(os.path.isfile, paths), paths[0]))
