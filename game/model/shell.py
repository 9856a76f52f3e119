"""Commands that are printed for the user to type."""

import re
import shlex
import sys

_BARE_ON_WINDOWS = re.compile(r"[\w.:/\\=+-]+")


def command(*words: str) -> str:
    """A `hairtrigger` command, quoted for this platform's shells."""
    return " ".join(map(_quote_for_windows if sys.platform == "win32" else shlex.quote, ("hairtrigger", *words)))


def _quote_for_windows(word: str) -> str:
    """Double quotes are the only ones that both cmd and PowerShell know."""
    if _BARE_ON_WINDOWS.fullmatch(word):
        return word
    return '"' + re.sub(r'(\\*)("|\Z)', lambda found: 2 * found[0], word) + '"'
