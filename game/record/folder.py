"""Where the player's fights are kept."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from importlib.resources import files
from pathlib import Path
from urllib.parse import unquote

from game.model.home import home as home
from game.model.naming import slug
from game.record.glance import Glance, glance
from game.record.writer import SUFFIX


def own_folder() -> Path:
    return home() / "saves"


def originals_folder() -> Path:
    """It holds copies of the fights from elsewhere that have been taken over."""
    return own_folder() / "originals"


def new_save(title: str) -> Path:
    return own_folder() / f"{datetime.now():%Y-%m-%d-%H%M%S}-{slug(title)}{SUFFIX}"


def name_of(path: Path) -> str:
    """A save's name as it was typed."""
    return "".join(char if char.isprintable() else "?" for char in unquote(path.stem))


def own_names() -> list[str]:
    """The file names of the player's saves, last played first. Names are much quicker to make than paths."""
    dated = []
    with suppress(OSError), os.scandir(own_folder()) as entries:
        for entry in entries:
            if entry.name.endswith(SUFFIX):
                with suppress(OSError):
                    dated.append((entry.stat().st_mtime_ns, entry.name))
    return [name for _, name in sorted(dated, reverse=True)]


def own_saves() -> list[Path]:
    saves = own_folder()
    return [saves / name for name in own_names()]


def nearby_saves() -> list[Path]:
    """Those in the current folder, such as one that was sent, unless they are the player's own or the shipped ones."""
    with suppress(OSError):
        here = Path.cwd()
        if here not in (own_folder().resolve(), shipped_folder().resolve()):
            return [found.path for found in glances(sorted(here.glob(f"*{SUFFIX}")))]
    return []


def shipped_folder() -> Path:
    return Path(str(files("game.saves")))


def shipped_saves() -> list[Path]:
    return sorted(shipped_folder().glob(f"*{SUFFIX}"))


def glances(paths: Iterable[Path]) -> Iterator[Glance]:
    return (found for path in paths if (found := glance(path)))


def latest_unfinished() -> Glance | None:
    return next((found for found in glances(own_saves()) if not found.finished), None)


def find_save(name: str) -> Path:
    """A save by its path, or by its name among the player's, the shipped ones and those in the current folder."""
    path = Path(name)
    saves = (save for listing in (own_saves, shipped_saves, nearby_saves) for save in listing())
    known = (save for save in saves if name in (save.name, save.stem, name_of(save)))
    return path if os.path.isfile(path) else next(known, path)  # noqa: PTH113 - Path.is_file raises on a long name
