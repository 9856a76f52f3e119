"""Names for files and units, and numbering those that are taken."""

import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path


def slug(title: str, otherwise: str = "fight") -> str:
    return re.sub(r"\W+", "-", title.casefold()).strip("-")[:40] or otherwise


def numbered(name: str, stem: str = "") -> Iterator[str]:
    """Guard, Guard 2, Guard 3, and so on for ever. `stem` stands for a name that leaves no room for a number."""
    yield name
    yield from (f"{stem or name} {number}" for number in count(2))


def numbered_paths(path: Path) -> Iterator[Path]:
    yield path
    yield from (path.with_stem(f"{path.stem}-{number}") for number in count(2))
