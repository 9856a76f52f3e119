"""Fields for the keys of a scenario's tables: text, numbers, words, and anything else as the file has it."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from game.content.document import Document, Toml
from game.content.entry import LONGEST_NAME, listed, plain, printable
from game.content.reading import parse_typed
from game.content.writing import inline
from game.model.errors import BadInput
from game.model.setup import MOST_SECONDS
from game.model.words import Word
from game.ui.toolkit.forms import Field, Form, Number, turned
from game.ui.toolkit.menu import Item
from game.ui.toolkit.picker import Option, Picker, switched
from game.ui.toolkit.prompt import Prompt
from game.ui.workshop.shelves import NOTHING, name_of

_EXAMPLES = {
    "stats": "{ DEX = 15, STR = 13 }",
    "skills": "{ rifle = 65 }",
    "patrol": "[[3, 4], [12, 4]]",
    "script": '["go 8 2", "watch"]',
    "panel": "[3, 1]",
    "at": "[3, 1]",
    "area": "[left, top, right, bottom]",
}


def _label(key: str) -> str:
    return printable(key.replace("-", " ").capitalize())[:24]


def _invalid(text: str) -> str | None:
    try:
        parse_typed(text, "")
    except BadInput as error:
        return error.cause + '. Text goes in "quotes".'
    return None


class Clerk:
    """Makes the fields for one table, and remembers which keys they cover."""

    def __init__(self, form: Form, document: Document, table: Toml) -> None:
        self.form, self.document, self.table = form, document, table
        self.covered: set[str] = set()

    def put(self, key: str, value: object) -> None:
        self.document.set(self.table, {key: value})

    def _field(
        self, key: str, note: str, run: Callable[[], object], value: object, turn: Callable[[int], object] | None = None
    ) -> Item:
        self.covered.add(key)
        return Item(_label(key), note, run, printable(str(value)).replace("\n", " "), turn)

    def _prompt(
        self,
        title: str,
        text: str,
        then: Callable[[str], object],
        hint: str = "",
        most: int = 4000,
        check: Callable[[str], str | None] | None = None,
    ) -> Callable[[], object]:
        return lambda: self.form.app.push_screen(
            Prompt(title, text, then, hint=hint, most=most, check=check, salvage=True)
        )

    def text(self, key: str, note: str = "", most: int = LONGEST_NAME) -> Item:
        text = printable(str(self.table.get(key, ""))).strip().replace("\n", " ¶ ")
        ask = self._prompt(
            key.capitalize(), text, lambda typed: self.put(key, re.sub(" *¶ *", "\n", typed) or None), note, most
        )
        return self._field(key, note, ask, text or "none")

    def number(self, key: str, note: str, low: int, high: int, usual: int, step: int = 1) -> Number:
        self.covered.add(key)
        value = self.table[key] if type(self.table.get(key)) is int else usual
        return Number(_label(key), note, value, low, high, partial(self.put, key), step)

    def amount(self, key: str, note: str, high: int, step: int = 1) -> Number:
        """A number that is left out when it is 0."""
        self.covered.add(key)
        value = self.table[key] if type(self.table.get(key)) is int else 0
        return Number(_label(key), note, value, 0, high, lambda amount: self.put(key, amount or None), step)

    def flag(self, key: str, note: str, *, usual: bool = False) -> Item:
        value = self.table.get(key, usual) is True
        switch = partial(self.put, key, not value)
        return self._field(key, note, switch, "yes" if value else "no", lambda _: switch())

    def word(self, key: str, note: str, choices: Sequence[str | None], value: object = None) -> Item:
        value = self.table.get(key) if value is None else value

        def turn(by: int) -> None:
            self.put(key, turned(choices, value, by))

        return self._field(key, note, partial(turn, 1), "none" if value is None else value, turn)

    def pick(self, key: str, note: str, options: Callable[[], list[Option]], *stale: str) -> Item:
        """A field that is chosen from a list. Choosing a different value also removes the `stale` keys."""

        def put(option: Option) -> None:
            if plain(option.name) != plain(str(self.table.get(key))):
                self.document.set(self.table, {key: option.name} | dict.fromkeys(stale))

        def run() -> None:
            self.form.app.push_screen(Picker(key.capitalize(), options(), put))

        return self._field(key, note, run, self.table.get(key, "none"))

    def slots(self, key: str, label: str, note: str, options: list[Option], room: int) -> list[Item]:
        """A list in which a choice may come twice: a field for each, and one more while there is room."""
        held = listed(self.table.get(key))

        def put(slot: int, option: Option) -> None:
            self.put(key, [*held[:slot], *[option.name] * (option != NOTHING), *held[slot + 1 :]] or None)

        def run(slot: int) -> None:
            self.form.app.push_screen(Picker(label, [NOTHING, *options], partial(put, slot)))

        self.covered.add(key)
        shown = [printable(str(each)) for each in held] + ["add…"] * (bool(options) and len(held) < room)
        return [Item(label, note, partial(run, slot), name) for slot, name in enumerate(shown)]

    def words(self, key: str, note: str, choices: Mapping[Word, str]) -> Item:
        def held() -> list[str]:
            return list(map(name_of, listed(self.table.get(key))))

        def switch(option: Option) -> None:
            kept = [each for each in listed(self.table.get(key)) if name_of(each) in switched(held(), option.name)]
            self.put(key, [*kept, *[option.name] * (len(kept) == len(held()))] or None)

        options = [Option(*pair) for pair in (dict.fromkeys(held(), "") | dict(choices)).items()]
        return self._field(
            key,
            note,
            lambda: self.form.app.push_screen(Picker(key.capitalize(), options, switch, held)),
            ", ".join(held()) or "none",
        )

    def written(self, key: str) -> Item:
        """Any value, as the file has it."""
        text = printable(inline(self.table[key])) if key in self.table else ""
        note = f"As in the file{': ' + _EXAMPLES[key] if key in _EXAMPLES else ''}. Leave it empty for none."

        def put(typed: str) -> None:
            self.put(key, parse_typed(f"v = {typed}", "")["v"] if typed else None)

        ask = self._prompt(
            printable(key), text, put, note, check=lambda typed: _invalid(f"v = {typed}") if typed else None
        )
        return self._field(key, note, ask, text or "none")

    def rest(self, *reserved: str) -> list[Field]:
        """Whatever else the table states, and a way to state more."""

        def check(text: str) -> str | None:
            return _invalid(text) or next(
                (f"'{key}' has its own place in the editor." for key in stated(text) if key in reserved), None
            )

        def stated(text: str) -> Toml:
            return {plain(key).replace(" ", "-"): value for key, value in parse_typed(text, "").items()}

        note = "Any other key of the scenario format, as key = value."
        more = self._prompt(
            "Another key", "", lambda text: self.document.set(self.table, stated(text)), note, check=check
        )
        return [
            *(self.written(key) for key in self.table if key not in (*self.covered, *reserved)),
            Item("Another key…", note, more),
        ]

    def names(self, *kinds: str) -> dict[str, str]:
        named = (
            thing for thing in self.document.things(*kinds) if "name" in thing.table and thing.table is not self.table
        )
        return {thing.name: thing.kind for thing in named}

    def arrival(self) -> list[Field]:
        return [
            self.number("arrives", "The second in which it comes on.", 1, MOST_SECONDS, 1),
            self.flag("on-alarm", "It comes only once the alarm is raised, so many seconds after."),
        ]
