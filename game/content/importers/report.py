"""Telling the user what an import left out or changed."""

from collections.abc import Callable

Report = Callable[[str], None]
"""Takes one whole sentence at a time."""


def counted(number: int, one: str, many: str = "") -> str:
    return f"1 {one}" if number == 1 else f"{number:,} {many or one + 's'}"
