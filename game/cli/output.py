"""Printing for people and for scripts."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from time import monotonic
from typing import TextIO, cast

import click
import msgspec
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from game.cli.streams import Stream
from game.explain.control_characters import harmless, harmless_json

REDRAW = 0.1
"""The fewest seconds between two drawings of a progress bar."""


def styled_console(*, errors: bool = False) -> Console:
    """The one way to send the terminal an escape code. Whatever a user wrote must be made `harmless` first."""
    stream = sys.stderr if errors else sys.stdout
    return Console(file=cast("TextIO", stream.styled()) if isinstance(stream, Stream) else stream)


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    """Gives a function that shows the share done. Ctrl+C ends the block quietly.

    The bar is not redrawn by a thread of its own, because a process that has threads cannot fork safely.
    """
    from rich.progress import Progress

    console = styled_console(errors=True)
    bar = Progress(console=console, transient=True, disable=not console.is_terminal, auto_refresh=False)
    task, drawn = bar.add_task(label, total=1), 0.0

    def show(done: float) -> None:
        nonlocal drawn
        if (now := monotonic()) - drawn >= REDRAW:
            drawn = now
            bar.update(task, completed=done, refresh=True)

    with suppress(KeyboardInterrupt), bar:
        yield show


def print_json(value: object) -> None:
    click.echo(harmless_json(msgspec.json.encode(value).decode()))


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Cells are plain text, never markup."""
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for heading in headings:
        table.add_column(Text(harmless(heading)), overflow="fold")
    for cells in rows:
        table.add_row(*(Text(harmless(str(cell))) for cell in cells))
    console = styled_console()
    if not console.is_terminal:
        console.width = 160
    with console.capture() as capture:
        console.print(table)
    click.echo("\n".join(line.rstrip() for line in capture.get().splitlines()), console.file)
