"""Control characters, which a terminal would obey and not show."""

import re

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
"""All but tab and newline; and the surrogates that stand for bytes of a file's name that are not text."""


def harmless(text: str) -> str:
    return _CONTROLS.sub("?", text)


def harmless_json(text: str) -> str:
    """The same value, with the controls that JSON allows in a string written as escapes."""
    return _CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
