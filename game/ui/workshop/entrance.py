"""The workshop's menu: squads and maps, new and saved."""

from functools import partial
from pathlib import Path
from random import Random

from game.content import squads
from game.content.document import DRAFTS, Document
from game.content.entry import LONGEST_NAME
from game.model.home import own_files
from game.ui.scenario_items import scenario_item, scenario_items
from game.ui.toolkit.forms import attempt
from game.ui.toolkit.menu import Item, Menu
from game.ui.toolkit.prompt import Prompt
from game.ui.workshop import rulesets
from game.ui.workshop.builder import SquadBuilder, new_squad
from game.ui.workshop.choosing import described
from game.ui.workshop.designer import needs_name
from game.ui.workshop.editor import Editor

_DRAFT = "A map that you have not saved. Carry on with it."


def _build(menu: Menu, path: Path) -> None:
    menu.app.push_screen(SquadBuilder(path))


def _new_squad(menu: Menu) -> None:
    def named(name: str) -> None:
        attempt(menu, lambda: _build(menu, new_squad(name, Random())))

    menu.app.push_screen(Prompt("The squad's name", "", named, most=LONGEST_NAME, check=needs_name))


def _edit(menu: Menu, path: Path) -> None:
    menu.app.push_screen(Editor(Document.open(path)))


def _scenarios(menu: Menu) -> list[Item]:
    return scenario_items(partial(_edit, menu))


def _generated(menu: Menu) -> None:
    from game.content import generator

    menu.app.push_screen(Editor(Document(generator.generate(generator.Brief(Random().randrange(10**6))))))


def workshop(menu: Menu) -> list[Item]:
    """A listing for `Menu.enter`."""
    saved = ((path, *described(path)) for path in squads.saved())
    return [
        *(scenario_item(path, partial(_edit, menu), "Draft: {}")._replace(note=_DRAFT) for path in own_files(DRAFTS)),
        Item(
            "New map",
            "Paint the ground, place both sides, test the balance and play it.",
            lambda: menu.app.push_screen(Editor(Document.blank())),
        ),
        Item(
            "Edit a scenario",
            "One of your own, or a copy of a shipped one.",
            partial(menu.enter, "edit a scenario", _scenarios),
        ),
        Item(
            "Edit a generated fight", "Start from a new site, with its people and its net.", partial(_generated, menu)
        ),
        Item(
            "New squad",
            "Roll or buy their stats, pick their gear or design it, and take them into any fight.",
            partial(_new_squad, menu),
        ),
        *(Item(f"Squad: {name}", note, partial(_build, menu, path)) for path, name, note in saved),
        *rulesets.workshop_items(menu),
    ]
