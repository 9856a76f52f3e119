"""The player's rulesets in the menus: making one, changing one, and choosing one for a fight."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.content import house_rules
from game.content.entry import LONGEST_NAME, match, printable
from game.explain.house_rules import announced
from game.explain.house_rules import name as name_of
from game.model.errors import BadInput
from game.model.naming import slug
from game.model.ruleset import NAMES, Ruleset, shipped
from game.ui.house_rules import SavedRulesPage
from game.ui.toolkit.forms import attempt
from game.ui.toolkit.menu import Item, Menu, dial
from game.ui.toolkit.picker import Option, Picker
from game.ui.toolkit.prompt import Prompt

USUAL_RULES = "The full game: the pen-and-paper rules, with extras such as critical hits."


def _loaded(choice: str | Path) -> Ruleset:
    return shipped(choice) if isinstance(choice, str) else house_rules.rules_in(choice)


def _described(choice: str | Path) -> tuple[str, str]:
    """A ruleset's name, and how it differs or else its mistakes."""
    name = choice if isinstance(choice, str) else printable(choice.stem)
    try:
        return name, "\n".join(announced(_loaded(choice), meanings=isinstance(choice, str))) or USUAL_RULES
    except BadInput as error:
        return f"{name} (broken)", printable(str(error))


def _edit(menu: Menu, path: Path) -> None:
    file = house_rules.RulesFile(path)
    menu.app.push_screen(SavedRulesPage(f"House rules: {printable(path.stem)}", file.rules, file.keep))


def _fault(name: str) -> str | None:
    if not name:
        return "It needs a name."
    return "A ruleset has that name already." if match(slug(name, "untitled"), [*NAMES, *house_rules.own()]) else None


def _new(menu: Menu) -> None:
    def named(name: str) -> None:
        attempt(menu, lambda: _edit(menu, house_rules.new_file(name)))

    menu.app.push_screen(Prompt("The ruleset's name", "", named, most=LONGEST_NAME, check=_fault))


def workshop_items(menu: Menu) -> list[Item]:
    saved = ((path, *_described(path)) for path in house_rules.own().values())
    return [
        Item("New house rules", "Change any rule, and play any fight or a campaign that way.", partial(_new, menu)),
        *(Item(f"Rules: {name}", note, partial(_edit, menu, path)) for path, name, note in saved),
    ]


def picker(then: Callable[[Ruleset], object]) -> Picker:
    """The shipped rulesets and the player's. One that is broken tells its mistakes when it is chosen."""
    choices: list[str | Path] = [*NAMES, *house_rules.own().values()]
    described = ((choice, *_described(choice)) for choice in choices)
    options = [Option(name, " ".join(note.split()), choice) for choice, name, note in described]
    return Picker("Copy a ruleset", options, lambda option: then(_loaded(choices[options.index(option)])))


class RulesChoice:
    def __init__(self, given: Ruleset | None = None) -> None:
        """`given` stands until another is chosen. With none, each fight has its own rules."""
        self._given = given
        self._choice: str | Path | None = None

    def _turn(self, by: int) -> None:
        choices: list[str | Path | None] = [None, *NAMES, *house_rules.own().values()]
        self._choice = choices[((choices.index(self._choice) if self._choice in choices else 0) + by) % len(choices)]

    def dial(self) -> Item:
        """House rules whose file has gone since they were chosen are dropped."""
        if isinstance(self._choice, Path) and self._choice not in house_rules.own().values():
            self._choice = None
        usual = "Each fight is played by the rules that it was made for. ← and → choose others for all of them."
        given = "\n".join(announced(self._given, meanings=False)) if self._given else ""
        own = name_of(self._given) if self._given else "the fight's own"
        name, note = _described(self._choice) if self._choice else (own, given or usual)
        return dial("Rules", note, name, self._turn)

    def rules(self) -> Ruleset | None:
        return _loaded(self._choice) if self._choice else self._given
