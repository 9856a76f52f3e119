"""Where the player's fights are kept."""

import os
import re
from collections.abc import Iterator
from datetime import datetime
from importlib.resources import files
from pathlib import Path

import platformdirs

from game.record.reader import Glance, glance
from game.record.writer import SUFFIX


def home() -> Path:
    return Path(os.environ.get("HAIRTRIGGER_HOME") or platformdirs.user_data_dir("hairtrigger", appauthor=False))


def slug(title: str) -> str:
    return re.sub(r"\W+", "-", title.casefold()).strip("-")[:40] or "fight"


def new_save(title: str) -> Path:
    return home() / "saves" / f"{datetime.now():%Y-%m-%d-%H%M%S}-{slug(title)}{SUFFIX}"


def own_saves() -> list[Path]:
    """The player's saves, last played first."""
    try:
        return sorted((home() / "saves").glob(f"*{SUFFIX}"), key=lambda path: path.stat().st_mtime_ns, reverse=True)
    except OSError:
        return []


def shipped_saves() -> list[Path]:
    return sorted(Path(str(files("game.saves"))).glob(f"*{SUFFIX}"))


def glances(paths: list[Path]) -> Iterator[Glance]:
    return (found for path in paths if (found := glance(path)))


def latest_unfinished() -> Glance | None:
    return next((found for found in glances(own_saves()) if not found.finished), None)


def find_save(name: str) -> Path:
    """A save by its path, or by its name among the player's and the shipped ones."""
    path = Path(name)
    known = (save for save in (*own_saves(), *shipped_saves()) if name in (save.name, save.stem))
    return path if os.path.exists(path) else next(known, path)  # noqa: PTH110 - Path.exists raises on a long name
