"""Keeping what a player makes in the data folder, which another copy of the game or a text editor may be using too."""

import os
from codecs import BOM_UTF8
from pathlib import Path

from game.content.reading import read_text
from game.content.writing import unwritable, write
from game.model.errors import BadInput
from game.model.home import home
from game.model.naming import numbered_paths, slug


def path_for(folder: str, title: str) -> Path:
    return home() / folder / f"{slug(title, 'untitled')}.toml"


def free_path(folder: str, title: str) -> Path:
    """A path that no file has yet."""
    return next(path for path in numbered_paths(path_for(folder, title)) if not os.path.lexists(path))


def text_of(path: Path) -> str | None:
    """What a file holds at this moment, or None if there is no such file."""
    return read_text(path) if os.path.exists(path) else None  # noqa: PTH110 - Path.exists raises in a closed folder


def holds(path: Path, text: str | None) -> bool:
    """Whether a file is as it was when it held this text."""
    try:
        return text_of(path) == text
    except BadInput:
        return False


def keep(path: Path, text: str, *, replace: bool = True) -> None:
    """A file that had a byte order mark keeps it."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        marked = path.is_file() and path.read_bytes().startswith(BOM_UTF8)
    except OSError as error:
        raise unwritable(path, error) from None
    write(path, "\ufeff" * marked + text, force=replace)


def keep_new(folder: str, title: str, text: str) -> Path:
    """In a file of its own, even if another copy of the game takes the same name at the same moment."""
    while True:
        path = free_path(folder, title)
        try:
            keep(path, text, replace=False)
        except BadInput:
            if not os.path.lexists(path):
                raise
        else:
            return path


def remove(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise BadInput(f"{path}: cannot be deleted: {error.strerror}") from None
