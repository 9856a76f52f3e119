"""Keeping what a player makes in the data folder."""

import os
from collections.abc import Mapping
from pathlib import Path

from game.content.writing import to_toml, write
from game.model.errors import BadInput
from game.model.home import home
from game.model.naming import numbered_paths, slug


def path_for(folder: str, title: str) -> Path:
    return home() / folder / f"{slug(title, 'untitled')}.toml"


def free_path(folder: str, title: str) -> Path:
    """A path that no file has yet."""
    return next(path for path in numbered_paths(path_for(folder, title)) if not os.path.lexists(path))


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
