"""Turns a map made elsewhere into a scenario that plays at once."""

import re
from codecs import BOM_UTF8
from pathlib import Path
from typing import Any

from game.content.importers import grids, vtt
from game.content.importers.report import Report
from game.content.importers.staging import stage
from game.content.reading import read_text
from game.model.errors import BadInput

MOST_BYTES = 256 * 2**20
VTT_SUFFIXES = (".dd2vtt", ".uvtt", ".df2vtt")


def _read(path: Path, report: Report) -> dict[str, Any]:
    if path.stat().st_size > MOST_BYTES:
        raise BadInput(f"{path}: the file is over the limit of {MOST_BYTES // 2**20} MB")
    with path.open("rb") as file:
        opening = file.read(1024).removeprefix(BOM_UTF8).lstrip().lower()
        if not opening and not file.peek(1):
            raise BadInput(f"{path}: top level: the file is empty")
        if path.suffix.lower() in VTT_SUFFIXES or opening.startswith(b"{"):
            file.seek(0)
            return stage(vtt.read(file.read(MOST_BYTES), str(path), report), path, report, buildings=True)
    text = re.sub("\r\n?", "\n", read_text(path))
    if opening.startswith(b"type"):
        return stage({"map": grids.read_moving_ai(text, str(path), report)}, path, report, buildings=False)
    return stage({"map": grids.read_plain(text, str(path), report)}, path, report, buildings=True)


def convert(path: Path, report: Report = lambda _: None) -> dict[str, Any]:
    """A scenario's table, from Universal VTT, Moving AI or plain text. The file's opening tells which."""
    try:
        return _read(path, report)
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror or error}") from None
