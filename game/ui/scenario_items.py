"""Scenarios as the items of a menu."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.content import scenario
from game.content.blurb import blurb
from game.content.entry import printable
from game.model.errors import BadInput
from game.ui.toolkit.menu import Item


def scenario_item(path: Path, opener: Callable[[Path], object], label: str = "{}") -> Item:
    try:
        title, briefing = blurb(path)
    except BadInput as error:
        title, briefing = path.stem, str(error)
    return Item(label.format(printable(title)), briefing, partial(opener, path))


def scenario_items(opener: Callable[[Path], object]) -> list[Item]:
    """The shipped scenarios, and then the player's own."""
    shipped = (scenario_item(path, opener) for path in scenario.shipped().values())
    return [*shipped, *(scenario_item(path, opener, "{} (yours)") for path in scenario.own().values())]
