"""Turns a map made elsewhere into a scenario that plays at once."""

import re
from codecs import BOM_UTF8
from pathlib import Path
from typing import Any

from game.content.importers import grids, vtt
from game.content.importers.staging import stage
from game.content.reading import read_text
from game.model.errors import BadInput

MOST_BYTES = 256 * 2**20
VTT_SUFFIXES = (".dd2vtt", ".uvtt", ".df2vtt")


def _read(path: Path) -> dict[str, Any]:
    if path.stat().st_size > MOST_BYTES:
        raise BadInput(f"{path}: the file is over the limit of {MOST_BYTES // 2**20} MB")
    with path.open("rb") as file:
        opening = file.read(1024).removeprefix(BOM_UTF8).lstrip().lower()
        if path.suffix.lower() in VTT_SUFFIXES or opening.startswith(b"{"):
            file.seek(0)
            return vtt.read(file.read(MOST_BYTES), str(path))
    reader = grids.read_moving_ai if opening.startswith(b"type") else grids.read_plain
    return {"map": reader(re.sub("\r\n?", "\n", read_text(path)), str(path))}


def convert(path: Path) -> dict[str, Any]:
    """A scenario's table, from Universal VTT, Moving AI or plain text. The file's opening tells which."""
    try:
        return stage(_read(path), path)
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror or error}") from None
