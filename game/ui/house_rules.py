"""The house-rules page: every rule of a ruleset by section, to look at and to change."""

from collections.abc import Callable
from functools import partial

from game.explain.house_rules import shown
from game.explain.text import Row, Span, row
from game.model.chance import Die
from game.model.errors import BadInput
from game.model.ruleset import KEYS, NAMES, STANDARD, Ruleset, changed, flat, shipped
from game.model.ruleset.rule import MOST_SIDES, Written, written
from game.model.ruleset.values import SECTIONS, assemble, conflicts
from game.ui.toolkit import layout
from game.ui.toolkit.dialogs import BROAD
from game.ui.toolkit.forms import Field, Form, Number, ask, turned
from game.ui.toolkit.keys import Action
from game.ui.toolkit.menu import Item, dial
from game.ui.toolkit.page import About
from game.ui.toolkit.picker import Option, Picker
from game.ui.toolkit.prompt import Prompt
from game.ui.toolkit.scrolling import SCROLL, ScrollList

DIFFERENT = "what differs"
"""The section that gathers the rules which are not standard."""
COLUMN = 18
NAME_WIDTH = max(len(key.partition(".")[2]) for key in KEYS) + 1
MOST_ROWS = max(len(SECTIONS) + 1, *(sum(key.startswith(f"{name}.") for key in KEYS) for name in SECTIONS))
_ORIGINS = {"core": "A core rule.", "filler": "Ours, filling a gap.", "addition": "Ours, an addition."}
_STANDARD = flat(STANDARD)
_HELP = (
    "Up and down choose a rule. Left and right change it, or type a number. A diamond marks a rule that differs from "
    "the standard game. The base is the shipped ruleset on which your changes are laid, and a reset goes back to it. "
    "Nothing changes until you leave the page."
)


class RulesPage(Form):
    """The page changes a draft of the rules.

    If the draft differs when the page closes, it is passed to `keep`, which may raise BadInput.
    """

    NOTE_ROWS = 3

    def __init__(self, title: str, rules: Ruleset, keep: Callable[[Ruleset], object]) -> None:
        super().__init__(title, lambda _: [self._field(key) for key in self._listed] or [self._nothing()])
        self._section_list = ScrollList(lambda: 1 + len(SECTIONS))
        self._kept, self._then = rules, keep
        self.base, self.values = rules.base, flat(rules)
        self._width = 0
        self._open(DIFFERENT if self._differing() else next(iter(SECTIONS)))

    # The draft

    def _differing(self) -> list[str]:
        return [key for key in KEYS if self.values[key] != _STANDARD[key]]

    def _own(self) -> dict[str, Written]:
        start = flat(shipped(self.base))
        return {key: value for key, value in self.values.items() if value != start[key]}

    def _conflict(self) -> str:
        return next((f"{key} {cause}." for key, cause in conflicts(assemble(self.base, self.values))), "")

    def _put(self, key: str, value: object) -> None:
        if (read := KEYS[key].read(value)) is not None:
            self.values[key] = written(read)

    def _reset(self, *keys: str) -> None:
        start = flat(shipped(self.base))
        self.values |= {key: start[key] for key in keys}

    def _next_base(self) -> None:
        own, self.base = self._own(), turned(NAMES, self.base, 1)
        self.values = flat(shipped(self.base)) | own
        self._open(DIFFERENT)

    def _keep_draft(self) -> None:
        if conflict := self._conflict():
            raise BadInput(conflict)
        if (rules := changed(self.base, self.values)) != self._kept:
            self._then(rules)
            self._kept = rules

    def _discard(self) -> None:
        super().close()

    def close(self) -> None:
        if not self.is_active:
            return
        if conflict := self._conflict():
            self._go_to(conflict.split()[0])
            ask(self, "Two rules do not fit", ("c", "Change them", self.redraw), ("X", "Discard all", self._discard))
            return
        super().close()
        try:
            self._keep_draft()
        except BadInput as error:
            self.app.push_screen(self._again())
            self.game.complain(error)

    def _again(self) -> "RulesPage":
        """The same draft on a fresh page, after it could not be kept."""
        page = type(self)(self._heading, self._kept, self._then)
        page.base, page.values = self.base, self.values
        page._open(DIFFERENT)
        return page

    # Sections

    def _open(self, section: str) -> None:
        """The list of differing rules is fixed when it is opened, so a rule stays in it while its value is being
        changed.
        """
        self.section = section
        self._listed = self._differing() if section == DIFFERENT else self._keys_of(section)
        self.fields.go_to(0)

    def _keys_of(self, section: str) -> list[str]:
        return [key for key in KEYS if key.startswith(f"{section}.")]

    def _next_section(self, by: int) -> None:
        self._open(turned([DIFFERENT, *SECTIONS], self.section, by))

    def _go_to(self, key: str) -> None:
        self._open(key.partition(".")[0])
        self.fields.go_to(self._listed.index(key))

    def _search(self) -> None:
        options = [Option(key, rule.text) for key, rule in KEYS.items()]
        self.app.push_screen(Picker("Find a rule", options, lambda option: self._go_to(option.name)))

    @property
    def _chosen(self) -> str | None:
        return self._listed[self.fields.list.index] if self._listed else None

    # Fields

    def _nothing(self) -> Item:
        return Item("These are the standard rules.", "", partial(self._next_section, 1))

    def _field(self, key: str) -> Field:
        rule, value = KEYS[key], self.values[key]
        name, room = (key, NAME_WIDTH + 10) if self.section == DIFFERENT else (key.partition(".")[2], NAME_WIDTH)
        label = f"{'◆' if value != _STANDARD[key] else ' '} {name:<{room}}{'core' if rule.origin == 'core' else 'ours'}"
        label += f"  {rule.text}" * (self._width >= 90)
        if isinstance(value, bool):
            return dial(label, rule.text, shown(value), lambda _: self._put(key, not value))
        if isinstance(value, int):
            return Number(label, rule.text, value, rule.low, rule.high, partial(self._put, key), title=key)
        turn = partial(self._turn_die, key) if isinstance(value, str) else None
        return Item(label, rule.text, partial(self._type_dice, key), shown(value), turn)

    def _turn_die(self, key: str, by: int) -> None:
        die = KEYS[key].read(self.values[key])
        assert isinstance(die, Die)
        self._put(key, str(Die(die.count, min(MOST_SIDES, die.sides + by))))

    def _type_dice(self, key: str) -> None:
        rule = KEYS[key]

        def typed(text: str) -> Written:
            return text if rule.kind is Die else text.replace(",", " ").split()

        def check(text: str) -> str | None:
            return f"It must be {rule.allowed}." if rule.read(typed(text)) is None else None

        prompt = Prompt(
            key, shown(self.values[key]), lambda text: self._put(key, typed(text)), hint=rule.text, check=check
        )
        self.app.push_screen(prompt)

    # Drawing

    def wanted_width(self) -> int:
        return BROAD

    def _sections(self, room: int) -> list[Row]:
        differing, names = self._differing(), [DIFFERENT, *SECTIONS]
        chosen = self._section_list.index = names.index(self.section)

        def draw(index: int, _: int) -> Row:
            name = names[index]
            count = len(differing) if name == DIFFERENT else sum(key.startswith(f"{name}.") for key in differing)
            label = Span(f"{'▸' if index == chosen else ' '} {name.capitalize()}", "bold" * (index == chosen))
            line = layout.spread([label], row(Span(f"◆{count}" * bool(count), "accent")), COLUMN)
            return layout.clickable(line, f"section:{name}")

        def to_section(cell: Span) -> Span:
            """The page's own scrolling moves through the rules, so this bar opens the section that it leads to."""
            index = chosen + int(cell.action.removeprefix(SCROLL) or 0)
            return cell._replace(action=f"section:{names[max(0, min(len(names) - 1, index))]}")

        rows = self._section_list.rows(draw, COLUMN + 1, room)
        if len(names) > room:
            return [[*line[:-1], to_section(line[-1])] for line in rows]
        return [row(*line, Span("│", "line")) for line in (*rows, *[row(" " * COLUMN)] * (room - len(rows)))]

    def _note(self, width: int) -> list[Row]:
        key, complaint = self._chosen, (self.fields.complaint and self._range()) or self._conflict()
        if key is None:
            return layout.prose("Tab opens the next section.", width, "dim")
        rule, start = KEYS[key], flat(shipped(self.base))[key]
        facts = f"{_ORIGINS[rule.origin]} Standard: {shown(_STANDARD[key])}."
        facts += f" {self.base.capitalize()}: {shown(start)}." * (start != _STANDARD[key])
        facts += f" {self._range()}" * (rule.kind is not bool)
        return [
            *layout.prose(rule.text, width),
            *layout.prose(complaint or facts, width, "bad" if complaint else "dim"),
        ]

    def _range(self) -> str:
        rule = KEYS[self._chosen or ""]
        return f"From {rule.low} to {rule.high}." if rule.kind is int else f"It takes {rule.allowed}."

    def rows(self, width: int) -> list[Row]:
        room, self._width = max(3, min(MOST_ROWS, self.app.size.height - 6 - self.NOTE_ROWS)), width - COLUMN - 1
        base = row(Span("Base ", "dim", "base"), Span(f"◂ {self.base} ▸", "accent", "base"))
        about = SECTIONS.get(self.section, "The rules that are not as in the standard game.")
        head = layout.spread(row(Span(about, "dim")), base, width)
        fields = [*self.fields.rows(self._width, room), *[[]] * room]
        body = [[*left, *right] for left, right in zip(self._sections(room), fields, strict=False)]
        note = [*self._note(width), *[[]] * self.NOTE_ROWS][: self.NOTE_ROWS]
        return [head, *body, row(Span("─" * width, "line")), *note]

    # Input

    def about(self) -> About:
        return About("House rules", _HELP)

    def actions(self) -> list[Action]:
        key, back = self._chosen, partial(self._next_section, -1)
        reset = partial(self._reset, key) if key else self.redraw
        return [
            Action("confirm", "Change the rule", self.fields.use),
            Action("section", "The next section", partial(self._next_section, 1), None, "section", ("tab", "]")),
            Action("last section", "The section before", back, own_keys=("shift+tab", "[")),
            Action("find", "Find a rule", self._search, None, "find", ("/",)),
            Action("reset", "Reset the rule to the base's value", reset, None, "reset", ("r",)),
            Action("reset all", "Reset every rule", partial(self._reset, *KEYS), None, "reset all", ("A",)),
            Action("base", "The next base", self._next_base, None, "base", ("b",)),
            Action("discard", "Throw the changes away", self._discard, None, "discard", ("X",)),
            Action("back", "Done", self.close, brief="done"),
            Action("quit", "Done", self.close),
        ]

    def click(self, name: str) -> None:
        """A click on a rule's row only chooses it, so that it can be read. A second one opens it."""
        kind, _, rest = name.partition(":")
        index, _, turn = rest.partition(":")
        if kind == "section" and rest:
            self._open(rest)
        elif kind == "field" and turn == "0" and int(index) != self.fields.list.index:
            self.fields.go_to(int(index))
        else:
            super().click(name)
        self.redraw()


class SavedRulesPage(RulesPage):
    """The page for rules that are kept in a file. The file is also written if the game ends while the page is open."""

    def save(self) -> str | None:
        try:
            self._keep_draft()
        except BadInput as error:
            return str(error)
        return None
