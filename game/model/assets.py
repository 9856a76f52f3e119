"""The TOML files that ship with the game."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def asset(name: str) -> dict[str, Any]:
    """Each is parsed once and shared, so no one may change it."""
    return tomllib.loads(files("game.assets").joinpath(name).read_text(encoding="utf-8"))
