"""Meeting a guess half way: a file in place of a command, and a save in place of a scenario."""

import os
from pathlib import Path

import click

from game.model.errors import BadInput
from game.model.shell import command

_WAYS_IN = "To watch a save: hairtrigger replay SAVE\nTo start a scenario, or carry on a save: hairtrigger play NAME"


def _is_save(name: str) -> bool:
    from game.record.glance import glance

    return glance(Path(name)) is not None


def meant_as_save(path: Path) -> bool:
    """By its ending or by its header, so that a damaged save is still reported as one."""
    from game.record.writer import SUFFIX

    return path.suffix.lower() == SUFFIX or _is_save(str(path))


class Commands(click.Group):
    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        """A file alone is opened. A save is watched, as playing on would write to it."""
        first = args[0]
        if first not in self.commands and os.path.isfile(first):  # noqa: PTH113 - Path.is_file raises on a long name
            args = ["replay" if meant_as_save(Path(first)) else "play", *args]
        try:
            return super().resolve_command(ctx, args)
        except click.UsageError as error:
            raise click.UsageError(f"{error.format_message()}\n\n{_WAYS_IN}", ctx) from None


def no_save(_context: click.Context, _parameter: click.Parameter, name: str | None) -> str | None:
    """The callback of an argument that names a scenario."""
    if name is not None and _is_save(name):
        replay = command("replay", name)
        raise BadInput(f"{name}: this is a saved fight, not a scenario; try `{replay}`, or `verify`")
    return name
