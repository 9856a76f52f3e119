"""The forms for a thing on the map, and for the scenario itself."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import get_args

from game.content.entry import LONGEST_NAME, parse_typed, plain, printable
from game.content.ground import SIGN_COLOURS
from game.content.writing import to_toml
from game.explain.text import Row, Span, row
from game.model.errors import BadInput
from game.model.geometry import COMPASS
from game.model.net import IceKind
from game.model.setup import DEFAULT_SECONDS, MOST_CELLS_A_SIDE, MOST_SECONDS, MOST_UNITS
from game.rules.fighters import TRAITS
from game.rules.magic import SPELLS
from game.ui import layout
from game.ui.menu import Item, dial
from game.ui.prompt import Prompt
from game.ui.workshop import shelves, stamps
from game.ui.workshop.document import KINDS, Document, Table, Thing
from game.ui.workshop.figures import heading_of
from game.ui.workshop.forms import Form, Option, Picker, switched, turned
from game.ui.workshop.outfitting import Outfitter
from game.ui.workshop.shelves import listed, name_of

_KIT = ("weapon", "weapons", "armour", "items", "gear", "deck")
_EXAMPLES = {
    "stats": "{ DEX = 15, STR = 13 }",
    "skills": "{ rifle = 65 }",
    "patrol": "[[3, 4], [12, 4]]",
    "script": '["go 8 2", "watch"]',
    "panel": "[3, 1]",
    "at": "[3, 1]",
    "area": "[left, top, right, bottom]",
}


def _written(value: object) -> str:
    """On one line, as TOML has it."""
    text = to_toml({"line": [{"v": value}]}).partition("v = ")[2]
    return printable(re.sub(r",?\n\s*\]$", "]", text.strip()).replace("[\n    ", "[").replace("\n    ", " "))


def _invalid(text: str) -> str | None:
    try:
        parse_typed(text, "")
    except BadInput as error:
        return str(error).rpartition(": ")[2] + '. Text goes in "quotes".'
    return None


def parse_size(text: str) -> tuple[int, int] | None:
    found = re.fullmatch(r"(\d{1,9})\s*(?:[x×, ]|by)\s*(\d{1,9})", text.lower())
    fits = found and all(1 <= int(number) <= MOST_CELLS_A_SIDE for number in found.groups())
    return (int(found[1]), int(found[2])) if found and fits else None


class Sheet:
    """Makes the fields for one table, and remembers which keys they cover."""

    def __init__(self, form: Form, document: Document, table: Table) -> None:
        self.form, self.document, self.table = form, document, table
        self.covered: set[str] = set()

    def put(self, key: str, value: object) -> None:
        self.document.set(self.table, {key: value})

    def _field(
        self, key: str, note: str, run: Callable[[], object], value: object, turn: Callable[[int], object] | None = None
    ) -> Item:
        self.covered.add(key)
        return Item(
            printable(key.replace("-", " ").capitalize())[:24],
            note,
            run,
            printable(str(value)).replace("\n", " "),
            turn,
        )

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
            Prompt(title, text, then, hint=hint, most=max(most, len(text)), check=check)
        )

    def text(self, key: str, note: str = "", most: int = LONGEST_NAME) -> Item:
        text = printable(str(self.table.get(key, ""))).strip().replace("\n", " ¶ ")
        ask = self._prompt(
            key.capitalize(), text, lambda typed: self.put(key, re.sub(" *¶ *", "\n", typed) or None), note, most
        )
        return self._field(key, note, ask, text or "none")

    def number(self, key: str, note: str, low: int, high: int, usual: int, step: int = 1) -> Item:
        value = self.table[key] if type(self.table.get(key)) is int else usual

        def check(text: str) -> str | None:
            return None if text.isdecimal() and low <= int(text) <= high else f"A whole number from {low} to {high}."

        ask = self._prompt(key.capitalize(), str(value), lambda text: self.put(key, int(text)), note, 6, check)
        return self._field(key, note, ask, value, lambda by: self.put(key, max(low, min(high, value + by * step))))

    def flag(self, key: str, note: str, *, usual: bool = False) -> Item:
        value = self.table.get(key, usual) is True
        switch = partial(self.put, key, not value)
        return self._field(key, note, switch, "yes" if value else "no", lambda _: switch())

    def word(self, key: str, note: str, choices: Sequence[str | None], value: object = None) -> Item:
        value = self.table.get(key) if value is None else value

        def turn(by: int) -> None:
            self.put(key, turned(choices, value, by))

        return self._field(key, note, partial(turn, 1), "none" if value is None else value, turn)

    def pick(self, key: str, note: str, options: Callable[[], list[Option]]) -> Item:
        def run() -> None:
            self.form.app.push_screen(Picker(key.capitalize(), options(), lambda option: self.put(key, option.name)))

        return self._field(key, note, run, self.table.get(key, "none"))

    def words(self, key: str, note: str, choices: Mapping[str, str]) -> Item:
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
        text = _written(self.table[key]) if key in self.table else ""
        note = f"As in the file{': ' + _EXAMPLES[key] if key in _EXAMPLES else ''}. Leave it empty for none."

        def put(typed: str) -> None:
            self.put(key, parse_typed(f"v = {typed}", "")["v"] if typed else None)

        ask = self._prompt(
            printable(key), text, put, note, check=lambda typed: _invalid(f"v = {typed}") if typed else None
        )
        return self._field(key, note, ask, text or "none")

    def rest(self, *reserved: str) -> list[Item]:
        """Whatever else the table states, and a way to state more."""

        def check(text: str) -> str | None:
            return _invalid(text) or next(
                (f"'{key}' has its own place in the editor." for key in stated(text) if key in reserved), None
            )

        def stated(text: str) -> Table:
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

    def arrival(self) -> list[Item]:
        return [
            self.number("arrives", "The second in which it comes on.", 1, MOST_SECONDS, 1),
            self.flag("on-alarm", "It comes only once an alarm sounds, so many seconds after."),
        ]


def _unit(sheet: Sheet, _: Thing) -> list[Item]:
    sheet.covered.update(_KIT)
    side = sheet.text("side", "Left and right go through the sides. Enter names a new one.")
    return [
        sheet.text("name"),
        side._replace(turn=sheet.word("side", "", sheet.document.sides or ["crew"]).turn),
        sheet.pick("type", "The stats, skills and kit to start from.", shelves.fighter_types),
        *Outfitter(sheet.form, lambda: sheet.table, partial(sheet.document.set, sheet.table)).items(),
        sheet.words("traits", "These replace its type's.", TRAITS),
        sheet.words("spells", "A caster needs the skill 'sorcery' too.", dict.fromkeys(SPELLS, "")),
        sheet.number("count", "So many alike, spread round this cell.", 1, MOST_UNITS, 1),
        *sheet.arrival(),
        *map(sheet.written, ("stats", "skills", "patrol", "script")),
    ]


def _vehicle(sheet: Sheet, thing: Thing) -> list[Item]:
    return [
        sheet.text("name"),
        sheet.pick("type", "The vehicle to start from.", partial(shelves.wares, "vehicle")),
        sheet.word("heading", "Where its nose points.", COMPASS, COMPASS[heading_of(thing.table)]),
        sheet.word(
            "side",
            "Who has the keys. With none it is its riders', or must be hot-wired.",
            [None, *sheet.document.sides],
        ),
        sheet.number("speed", "Metres a second at the start.", 0, 450, 0),
        *sheet.arrival(),
    ]


def _objective(sheet: Sheet, thing: Thing) -> list[Item]:
    kind, sides = plain(str(thing.table.get("kind"))), sheet.document.sides or ["crew"]
    whom = sheet.names("device") if kind == "steal" else sheet.names("unit", "vehicle")
    sheet.covered.add("kind")
    return [
        sheet.word(
            "side",
            "Whose it is. A side meets its objectives in the order they were added.",
            sides,
            thing.table.get("side", sides[0]),
        ),
        sheet.text("text", "What the player is told.", 80),
        sheet.number("seconds", "How long to hold.", 1, MOST_SECONDS, 20, 5)
        if kind == "hold"
        else sheet.words("who", "With none it means everyone; to reach, anyone.", whom),
        sheet.flag("bloodless", "It fails if anyone dies first."),
    ]


def _device(sheet: Sheet, thing: Thing) -> list[Item]:
    document, wired = sheet.document, thing.nature.wired if thing.nature else None

    def rehouse(node: Table | None) -> None:
        with document.change():
            thing.holder["device"] = [other for other in thing.holder["device"] if other is not thing.table]
            thing.holder = stamps.new_node(document) if node is None else node
            thing.holder["device"].append(thing.table)

    def turn(by: int) -> None:
        nodes = document.table["node"]
        rehouse(nodes[(next(index for index, node in enumerate(nodes) if node is thing.holder) + by) % len(nodes)])

    node, level = Thing("node", thing.holder, document.table), thing.holder.get("level")
    sheet.covered.add("kind")
    fields = [
        sheet.text("name"),
        Item(
            "Node",
            "Left and right move it to another. Enter opens the node, with its ICE and links.",
            lambda: sheet.form.app.push_screen(thing_form(document, node, lasting=True)),
            node.name,
            turn,
        ),
        Item("Move it to a new node", "One that is linked to the last.", partial(rehouse, None)),
        sheet.number("level", "How hard it is to take.", 1, 10, level if type(level) is int else 3),
        sheet.written("panel"),
    ]
    if wired == "lens":
        fields.append(sheet.number("range", "How far it sees, in metres.", 1, 60, 15))
    elif wired == "files":
        fields.append(sheet.number("work", "The successes needed to copy it.", 1, 60, 1))
    elif wired in ("unit", "vehicle"):
        fields.append(sheet.word("unit", "What it runs.", [None, *sheet.names(wired)]))
    return fields


def _node(sheet: Sheet, thing: Thing) -> list[Item]:
    nodes = sheet.document.table["node"]
    first = thing.table is nodes[0] and not any("entry" in node for node in nodes)
    return [
        sheet.text("name"),
        sheet.number("level", "The level of its ICE and devices, unless they state their own.", 1, 10, 3),
        sheet.flag("entry", "Whether an intruder can jack in here.", usual=first),
        sheet.words("links", "One end of a link is enough.", sheet.names("node")),
        sheet.words("ice", "What guards it.", dict.fromkeys(get_args(IceKind), "")),
    ]


_FIELDS: dict[str, Callable[[Sheet, Thing], list[Item]]] = {
    "unit": _unit,
    "vehicle": _vehicle,
    "objective": _objective,
    "device": _device,
    "node": _node,
    "light": lambda sheet, _: [sheet.number("radius", "Metres. Walls cast shadows.", 1, 30, 5)],
    "sign": lambda sheet, thing: [
        sheet.text("text", "Its letters show where they fall on a wall."),
        sheet.word("colour", "", SIGN_COLOURS, thing.table.get("colour", "pink")),
    ],
    "dead-zone": lambda sheet, _: [],
}


def _faults(document: Document, table: Table | None, width: int) -> list[Row]:
    texts = (mistake.text for mistake in document.mistakes if (mistake.thing and mistake.thing.table) is table)
    return [line for text in texts for line in layout.wrap(row(Span(f"✗ {text}", "bad")), width, 2)]


def thing_form(document: Document, thing: Thing, *, lasting: bool = False) -> Form:
    """A `lasting` thing cannot be deleted here, as another form is open on something that it holds."""

    def items(form: Form) -> list[Item]:
        def delete() -> None:
            form.close()
            document.remove(thing)

        sheet = Sheet(form, document, thing.table)
        fields = [*_FIELDS[thing.kind](sheet, thing), *sheet.rest("device")]
        return fields + [Item("Delete it", "Undo brings it back.", delete)] * (not lasting)

    title = " ".join(
        printable(str(word)) for word in (thing.table.get("kind", ""), thing.kind.replace("-", " ")) if word
    )
    return Form(title.capitalize(), items, partial(_faults, document, thing.table))


def size_prompt(document: Document) -> Prompt:
    hint = f"Width x height in metres, up to {MOST_CELLS_A_SIDE} each way. The top left corner stays put."
    size = f"{document.ground.width} x {document.ground.height}"
    return Prompt(
        "The map's size",
        size,
        lambda text: document.resize(*parse_size(text) or ()),
        hint=hint,
        check=lambda text: None if parse_size(text) else hint,
    )


def scenario_form(document: Document) -> Form:
    def items(form: Form) -> list[Item]:
        sheet, ground = Sheet(form, document, document.table), document.ground
        return [
            sheet.text("title", most=60),
            sheet.text("briefing", "Shown beside the map as the fight begins.", 4000),
            Item(
                "Size",
                "Width and height, in metres.",
                lambda: form.app.push_screen(size_prompt(document)),
                f"{ground.width} x {ground.height}",
            ),
            sheet.number("seconds", "The time limit.", 1, MOST_SECONDS, DEFAULT_SECONDS, 30),
            sheet.flag("dark", "At night sight is 8 m, except by lamplight."),
            dial(
                "You command",
                "The other sides go to bots.",
                next(iter(document.sides), "no one"),
                lambda _: document.change_sides(),
            ),
            *sheet.rest("map", *KINDS),
        ]

    return Form("The scenario", items, partial(_faults, document, None))
