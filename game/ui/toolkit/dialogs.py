"""Boxes over the screen: a list to choose from, and text to read."""

from collections.abc import Callable, Sequence

from rich.cells import cell_len
from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical

from game.explain.text import Row, Span, row
from game.ui.toolkit import drumming, keys, layout
from game.ui.toolkit.key_bar import KeyBar
from game.ui.toolkit.keys import Action
from game.ui.toolkit.page import Page
from game.ui.toolkit.panel import Panel
from game.ui.toolkit.scrolling import ScrollList
from game.ui.toolkit.text_field import TextField

BROAD = 120
"""The widest that a list grows, in a big window, to show its rows whole."""


class Dialog(Page):
    """A titled box, as tall as its rows and the window allow, that scrolls."""

    WIDTH = 76
    WHEEL = 2
    NEWS = False
    """Whether the box can appear unasked. If so, it ignores an Enter that was meant for the screen underneath."""

    def __init__(self, title: str, field: TextField | None = None) -> None:
        """`field` shows where the rows have a slot for it."""
        super().__init__()
        self.body, self._bar = Panel("body"), KeyBar("dialog-keys", "panel")
        self.field = self.body.field = field
        self._title = Panel("dialog-title")
        self._box = Vertical(self._title, self.body, self._bar, id="box")
        self._heading = title
        self.top = 0
        self._met = False

    def on_screen_resume(self) -> None:
        """Guard against a stray Enter when the box is first seen.

        For a box that opens under another, that is when the other closes.
        """
        if self.is_active and not self._met:
            self._met = True
            if self.NEWS or self.game.last_key in keys.KEYS["confirm"]:
                self.guard.arm(drumming.GLANCE if self.NEWS else drumming.PAUSE)

    def own_keys(self) -> set[str]:
        """These include the keys of the screen underneath, since a box may list that screen's actions."""
        stack = self.app.screen_stack
        under = stack[stack.index(self) - 1]
        return super().own_keys() | (under._claimed if isinstance(under, Page) else set())

    def on_resize(self) -> None:
        self.redraw()

    def rows(self, width: int) -> list[Row]:
        raise NotImplementedError

    def wanted_width(self) -> int:
        return self.WIDTH

    def contents(self) -> ComposeResult:
        yield self._box

    def actions(self) -> list[Action]:
        return [Action("back", "Close", self.close, brief="close"), Action("quit", "Close", self.close)]

    def redraw(self) -> None:
        width = max(20, min(self.wanted_width(), self.app.size.width - 4))
        rows = self.rows(width)
        height = self.room(len(rows))
        self._box.styles.width, self._box.styles.height = width + 4, height + 4
        self.top = max(0, min(self.top, len(rows) - height))
        more = "↑" * (self.top > 0) + "↓" * (self.top + height < len(rows))
        note = row(Span(f"{more} more", "accent")) if more else []
        note += row("  " * bool(note), *keys.button("help", "help", "dim")) if self.about() else []
        self._title.show([layout.heading(Span(self._heading, "friend bold"), width, note)])
        self.body.show(rows[self.top : self.top + height])
        advice = row(Span(drumming.ADVICE, "accent")) if self.guard.tripped else []
        self._bar.offer(self.actions(), advice)

    def room(self, rows: int) -> int:
        return max(1, min(rows, self.app.size.height - 4))

    def scroll_by(self, rows: int) -> None:
        self.top += rows
        self.redraw()

    def press(self, key: str) -> None:
        if rows := keys.scrolls(key, self.body.size.height - 1):
            self.scroll_by(rows)
        elif key in keys.KEYS["help"] and self.about():
            self.game.explain()
        else:
            super().press(key)

    def click(self, name: str) -> None:
        if name == "help" and self.about():
            self.game.explain()
        else:
            super().click(name)

    def on_click(self, event: events.Click) -> None:
        if not self._box.region.contains(event.screen_x, event.screen_y) and not self.guard.stray():
            self.close()


class Reader(Dialog):
    NEWS = True

    def __init__(self, title: str, text: Callable[[int], list[Row]], *extra: Action) -> None:
        super().__init__(title)
        self._text, self._extra = text, extra
        self._laid_out: dict[int, list[Row]] = {}

    def rows(self, width: int) -> list[Row]:
        if width not in self._laid_out:
            self._laid_out[width] = self._text(width)
        return self._laid_out[width]

    def actions(self) -> list[Action]:
        closers = (Action(name, "Close", self.close) for name in ("confirm", "more", "help", "log", "briefing"))
        return [*self._extra, *super().actions(), *closers]


class Reminder(Reader):
    """Text that one stray key may open, and that any key therefore closes, unless it scrolls."""

    def press(self, key: str) -> None:
        if keys.scrolls(key, 1) and len(self.rows(self.body.size.width)) > self.body.size.height:
            super().press(key)
        else:
            self.close()


class ListDialog(Dialog):
    """A box with a list to choose from. A click on a row does what Enter would, and any field searches the list."""

    WHEEL = 1

    def __init__(self, title: str, length: Callable[[], int], field: TextField | None = None) -> None:
        super().__init__(title, field)
        self.list = ScrollList(length)

    def scroll_by(self, rows: int) -> None:
        self.list.move(rows)
        self.redraw()

    def press(self, key: str) -> None:
        """Home and End belong to the list until something is typed."""
        if self.field and (self.field.value or key not in ("home", "end")) and self.field.press(key):
            self.redraw()
        else:
            super().press(key)

    def click(self, name: str) -> None:
        if name.isdigit():
            self.list.index, name = int(name), "confirm"
        super().click(name)


class Chooser(ListDialog):
    """A list of actions, each with its key and, if it cannot be done, the reason. A refusal moves no row."""

    def __init__(self, title: str, choices: Sequence[Action], then: Callable[[Action], object] | None = None) -> None:
        super().__init__(title, lambda: len(self.choices))
        self.choices = list(choices)
        self._then = then or (lambda action: action.run())
        self.list.index = next((index for index, action in enumerate(choices) if action.refusal is None), 0)

    @property
    def _key_column(self) -> int:
        return 6 * any(action.keys for action in self.choices)

    def wanted_width(self) -> int:
        texts = (action.label + f": {action.refusal}" * (action.refusal is not None) for action in self.choices)
        return max(self.WIDTH, min(BROAD, 4 + self._key_column + max(map(cell_len, texts), default=0)))

    def rows(self, width: int) -> list[Row]:
        return self.list.rows(self._row, width, self.room(len(self.choices)))

    def _row(self, index: int, width: int) -> Row:
        action, column = self.choices[index], self._key_column
        refused = action.refusal is not None
        key = Span(action.key.ljust(column), "dim" if refused else "accent bold")
        reason = row(Span(f": {action.refusal}" * refused, "dim italic"))
        room = width - 2 - layout.width_of(reason)
        words = layout.gist(action.label, room - column) if refused else action.label
        label = layout.clip(row(key, Span(words, "dim" if refused else "")), max(room, width // 2))
        return layout.choice(row(" ", *label, *reason), width, str(index), chosen=index == self.list.index)

    def actions(self) -> list[Action]:
        choose = Action("confirm", "Choose", lambda: self.choose(self.choices[self.list.index]), brief="choose")
        return [choose, *super().actions(), Action("more", "Close", self.close)]

    def press(self, key: str) -> None:
        action = keys.action_for(key, self.choices)
        if action and key not in (*keys.KEYS["confirm"], *keys.KEYS["back"], *keys.STEPS):
            self.choose(action)
        else:
            super().press(key)

    def choose(self, action: Action) -> None:
        if action.refusal is None:
            self.close()
            self._then(action)


class Confirmation(Chooser):
    """Asks before doing something that cannot be undone.

    It opens on the safe answer, and ignores the second click of a double click.
    """

    NEWS = True

    def __init__(self, question: str, no: str, yes: str, deed: Callable[[], object]) -> None:
        answers = [Action("no", no, lambda: None, own_keys=("N",)), Action("yes", yes, deed, own_keys=("Y",))]
        super().__init__(question, answers)

    def press(self, key: str) -> None:
        """A plain `y` or `n` is also a step, which may be held down, so it counts only after a pause."""
        if key not in ("y", "n"):
            super().press(key)
        elif not self.guard.stray():
            super().press(key.upper())

    def click(self, name: str) -> None:
        if not (name.isdigit() and self.guard.stray()):
            super().click(name)
