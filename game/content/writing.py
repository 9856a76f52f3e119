"""A scenario's table as tidy TOML, and writing it without overwriting anything unasked."""

import os
import re
import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from game.model.errors import BadInput, Complaint

WIDTH = 120
_ONE_A_LINE = ("sign", "light", "hidden")
"""Lists of tables so small that they read best as one line each."""


def _escaped(text: str) -> str:
    """JSON's escapes are all TOML 1.0's too. tomlkit writes some of TOML 1.1's, which tomllib refuses."""
    import json

    return json.dumps(text, ensure_ascii=False)[1:-1].replace("\x7f", "\\u007f")


def _scalar(value: Any, *, lines: bool = False) -> str:
    if not isinstance(value, str):
        import tomlkit

        return str(tomlkit.item(value).as_string())
    if lines and "\n" in value:
        return '"""\n' + "\n".join(map(_escaped, value.split("\n"))) + '"""'
    return f'"{_escaped(value)}"'


def written_key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _scalar(key)


def inline(value: object) -> str:
    if isinstance(value, Mapping):
        return "{ " + ", ".join(f"{written_key(key)} = {inline(item)}" for key, item in value.items()) + " }"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(inline, value)) + "]"
    return _scalar(value)


def written(key: str, value: object) -> str:
    """One key with its value."""
    if key == "map" and isinstance(value, str) and re.fullmatch(r"[\n -&(-~]*", value):
        rows = value.strip("\n")
        return f"\nmap = '''\n{rows}\n'''"
    if isinstance(value, str):
        return f"{written_key(key)} = {_scalar(value, lines=True)}"
    line = f"{written_key(key)} = {inline(value)}"
    if isinstance(value, list | tuple) and (key in _ONE_A_LINE or len(line) > WIDTH):
        items = "".join(f"    {inline(item)},\n" for item in value)
        return "\n" * (key in _ONE_A_LINE) + f"{written_key(key)} = [\n{items}]"
    return line


def dotted(key: str, value: object) -> str:
    """A line for each value, as a [rules] table has them."""
    if isinstance(value, Mapping):
        return "".join(f"{written_key(key)}.{dotted(field, held)}" for field, held in value.items())
    return f"{written(key, value)}\n"


def _is_blank(value: object) -> bool:
    return value is None or value == []


def is_sections(key: str, value: object) -> bool:
    """Whether a key at the top of a file is written as a [[section]] for each of its tables."""
    return key not in _ONE_A_LINE and isinstance(value, list) and all(isinstance(item, Mapping) for item in value)


def to_toml(table: Mapping[str, Any]) -> str:
    """Plain keys and the map first, then a section for each unit, objective and so on. Empty lists are left out."""
    lines, sections = [], []
    for key, value in table.items():
        if _is_blank(value):
            continue
        if key == "rules" and isinstance(value, Mapping):
            sections.append(("\n[rules]\n" + "".join(dotted(*pair) for pair in value.items())).rstrip("\n"))
        elif is_sections(key, value):
            for item in value:
                sections.append(f"\n[[{written_key(key)}]]")
                sections += [written(field, held) for field, held in item.items() if held is not None]
        else:
            lines.append(written(key, value))
    return "\n".join([*lines, *sections]).lstrip("\n") + "\n"


def _create(path: Path, data: bytes) -> None:
    file = path.open("xb")
    try:
        with file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
    except BaseException:
        path.unlink()
        raise


def _replace(path: Path, data: bytes) -> None:
    """The file keeps its permissions, and one that may not be written is refused."""
    path.open("ab").close()
    spare = path.with_name(f".{os.urandom(8).hex()}.tmp")
    _create(spare, data)
    try:
        with suppress(OSError):  # Some file systems have no permissions.
            shutil.copymode(path, spare)
        spare.replace(path)
    finally:
        spare.unlink(missing_ok=True)


def unwritable(path: Path, error: OSError) -> BadInput:
    return BadInput(Complaint(f"{path}: cannot be written", str(error.strerror)))


def write(path: Path, text: str | bytes, *, force: bool = False) -> None:
    """Whole or not at all, so that a full disk neither costs the file that was there nor leaves part of one."""
    data = text if isinstance(text, bytes) else text.encode(errors="replace")
    try:
        if not force:
            _create(path, data)
        elif path.is_file():
            _replace(path.resolve(), data)
        elif path.exists():
            path.write_bytes(data)  # A device or a pipe, such as /dev/stdout.
        else:
            _create(Path(os.path.realpath(path)), data)
    except FileExistsError:
        raise BadInput(f"{path}: the file exists; choose another name, or add --force to replace it") from None
    except OSError as error:
        raise unwritable(path, error) from None
