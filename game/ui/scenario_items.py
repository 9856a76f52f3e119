"""Scenarios as the items of a menu."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.content import scenario
from game.content.blurb import Blurb, blurb
from game.content.briefings import briefing_under
from game.content.entry import printable
from game.model.errors import BadInput
from game.ui.toolkit.menu import Item
from game.ui.workshop.rulesets import RulesChoice


def scenario_item(
    path: Path, opener: Callable[[Path], object], label: str = "{}", difficulty: str | None = None
) -> Item:
    """A scenario's entry in a menu. If a difficulty is given, the entry shows each side's head count at it."""
    try:
        title, briefing, heads = blurb(path, difficulty)
    except BadInput as error:
        title, briefing, heads = Blurb(path.stem, str(error))
    return Item(label.format(printable(title)), briefing, partial(opener, path), " v ".join(map(str, heads)))


def scenario_items(opener: Callable[[Path], object], difficulty: str | None = None) -> list[Item]:
    """The shipped scenarios, and then the player's own."""
    shipped = (scenario_item(path, opener, "{}", difficulty) for path in scenario.shipped().values())
    return [*shipped, *(scenario_item(path, opener, "{} (yours)", difficulty) for path in scenario.own().values())]


def with_briefings(choice: RulesChoice, items: list[Item]) -> list[Item]:
    """What `scenario_items` gave, with the shipped briefings as they will read under the chosen rules."""
    try:
        rules = choice.rules()
    except BadInput:
        return items
    shipped = len(scenario.shipped())
    return [*(item._replace(note=briefing_under(item.note, rules)) for item in items[:shipped]), *items[shipped:]]
