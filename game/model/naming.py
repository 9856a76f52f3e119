"""Names for files and units, and numbering those that are taken."""

import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path

MOST_STEM_BYTES = 200
"""File systems allow 255, and a date, a number and a suffix may be added."""
_FORBIDDEN = re.compile(r'[<>:"/\\|?*\x00-\x1f\x7f-\x9f\ud800-\udfff]')
DEVICE = re.compile(r"^(con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[0-9¹²³])(?= *(?:\.|$))", re.I)


def safe_stem(name: str, otherwise: str = "untitled") -> str:
    """A file's name, less its suffix, that every system takes and none hides. One that is safe already is unchanged."""
    stem = _FORBIDDEN.sub("-", name).encode()[:MOST_STEM_BYTES].decode(errors="ignore").strip(". ")
    return DEVICE.sub(r"\1_", stem) or otherwise


def slug(title: str, otherwise: str = "fight") -> str:
    return safe_stem(re.sub(r"\W+", "-", title.casefold()).strip("-")[:40], otherwise)


def numbered(name: str, stem: str = "") -> Iterator[str]:
    """Guard, Guard 2, Guard 3, and so on for ever. `stem` stands for a name that leaves no room for a number."""
    yield name
    yield from (f"{stem or name} {number}" for number in count(2))


def numbered_paths(path: Path) -> Iterator[Path]:
    yield path
    yield from (path.with_stem(f"{path.stem}-{number}") for number in count(2))
