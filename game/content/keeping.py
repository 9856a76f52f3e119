"""Keeping what a player makes in the data folder."""

import os
import re
from collections.abc import Mapping
from itertools import count
from pathlib import Path

from game.content.writing import to_toml, write
from game.model.errors import BadInput
from game.model.home import home


def path_for(folder: str, title: str) -> Path:
    stem = re.sub(r"\W+", "-", title.casefold()).strip("-")[:40] or "untitled"
    return home() / folder / f"{stem}.toml"


def free_path(folder: str, title: str) -> Path:
    """A path that no file has yet."""
    first = path_for(folder, title)
    numbered = (first.with_stem(f"{first.stem}-{number}") if number > 1 else first for number in count(1))
    return next(path for path in numbered if not os.path.lexists(path))


def keep(path: Path, table: Mapping[str, object]) -> None:
    """Write a file whole or not at all, so that a full disk cannot cost the one that was there."""
    spare = path.with_name(f".{path.name}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write(spare, to_toml(table), force=True)
        spare.replace(path)
    except OSError as error:
        raise BadInput(f"{path}: cannot be written: {error.strerror}") from None


def remove(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise BadInput(f"{path}: cannot be deleted: {error.strerror}") from None
