"""A scenario's table as tidy TOML, and writing it without overwriting anything unasked."""

import re
from collections.abc import Mapping
from pathlib import Path

import tomli_w

from game.model.errors import BadInput

WIDTH = 120
_ONE_A_LINE = ("sign", "light")
"""Lists of tables so small that they read best as one line each."""


def _scalar(value: object, *, lines: bool = False) -> str:
    return tomli_w.dumps({"v": value}, multiline_strings=lines).removeprefix("v = ").removesuffix("\n")


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _scalar(key)


def _inline(value: object) -> str:
    if isinstance(value, Mapping):
        return "{ " + ", ".join(f"{_key(key)} = {_inline(item)}" for key, item in value.items()) + " }"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_inline, value)) + "]"
    return _scalar(value)


def _pair(key: str, value: object) -> str:
    if key == "map" and isinstance(value, str) and re.fullmatch(r"[\n -&(-~]*", value):
        rows = value.strip("\n")
        return f"\nmap = '''\n{rows}\n'''"
    if isinstance(value, str):
        return f"{_key(key)} = {_scalar(value, lines=True)}"
    line = f"{_key(key)} = {_inline(value)}"
    if isinstance(value, list | tuple) and (key in _ONE_A_LINE or len(line) > WIDTH):
        items = "".join(f"    {_inline(item)},\n" for item in value)
        return "\n" * (key in _ONE_A_LINE) + f"{_key(key)} = [\n{items}]"
    return line


def _is_blank(value: object) -> bool:
    return value is None or value == []


def to_toml(table: Mapping[str, object]) -> str:
    """Plain keys and the map first, then a section for each unit, objective and so on. Empty lists are left out."""
    lines, sections = [], []
    for key, value in table.items():
        if _is_blank(value):
            continue
        if key not in _ONE_A_LINE and isinstance(value, list) and all(isinstance(item, Mapping) for item in value):
            for item in value:
                sections.append(f"\n[[{_key(key)}]]")
                sections += [_pair(field, held) for field, held in item.items() if held is not None]
        else:
            lines.append(_pair(key, value))
    return "\n".join([*lines, *sections]).lstrip("\n") + "\n"


def write(path: Path, text: str, *, force: bool = False) -> None:
    try:
        with path.open("w" if force else "x", encoding="utf-8", newline="\n") as file:
            file.write(text)
    except FileExistsError:
        raise BadInput(f"{path}: the file exists; choose another name, or add --force to replace it") from None
    except OSError as error:
        raise BadInput(f"{path}: cannot be written: {error.strerror}") from None
