"""Boxes over the screen: a list to choose from, and text to read."""

from collections.abc import Callable, Sequence

from rich.cells import cell_len
from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical

from game.explain.text import Row, Span, row
from game.ui.toolkit import drumming, keys, layout
from game.ui.toolkit.keys import Action
from game.ui.toolkit.page import Page, key_bar
from game.ui.toolkit.panel import Panel

BROAD = 120
"""The widest that a list grows, in a big window, to show its rows whole."""


class Dialog(Page):
    """A titled box, as tall as its rows and the window allow, that scrolls."""

    WIDTH = 76
    NEWS = False
    """Whether it may come unasked, and so must outlast an Enter that was meant for the screen under it."""

    def __init__(self, title: str) -> None:
        super().__init__()
        self.body, self._bar = Panel("body"), Panel("dialog-keys")
        self._title = Panel("dialog-title")
        self._box = Vertical(self._title, self.body, self._bar, id="box")
        self._heading = title
        self.top = 0
        self._met = False

    def on_screen_resume(self) -> None:
        """One that opens under another is met when that one closes."""
        if self.is_active and not self._met:
            self._met = True
            if self.NEWS or self.game.last_key in keys.KEYS["confirm"]:
                self.guard.arm(drumming.GLANCE if self.NEWS else drumming.PAUSE)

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
        bar = key_bar(self.actions(), width - layout.width_of(advice))
        self._bar.show([layout.spread(bar, advice, width) if advice else bar])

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

    def on_mouse_scroll_down(self) -> None:
        self.scroll_by(2)

    def on_mouse_scroll_up(self) -> None:
        self.scroll_by(-2)

    def on_click(self, event: events.Click) -> None:
        if not self._box.region.contains(event.screen_x, event.screen_y) and not self.guard.stray():
            self.close()


class Reader(Dialog):
    NEWS = True

    def __init__(self, title: str, text: Callable[[int], list[Row]], *extra: Action, from_end: bool = False) -> None:
        super().__init__(title)
        self._text, self._extra = text, extra
        self._laid_out: dict[int, list[Row]] = {}
        self.top = keys.TO_THE_END * from_end

    def rows(self, width: int) -> list[Row]:
        if width not in self._laid_out:
            self._laid_out[width] = self._text(width)
        return self._laid_out[width]

    def actions(self) -> list[Action]:
        closers = (Action(name, "Close", self.close) for name in ("confirm", "more", "help", "log", "briefing"))
        return [*self._extra, *super().actions(), *closers]


class Chooser(Dialog):
    """A list of actions, each with its key and, if it cannot be done, the reason."""

    def __init__(self, title: str, choices: Sequence[Action], then: Callable[[Action], object] | None = None) -> None:
        super().__init__(title)
        self.choices = sorted(choices, key=lambda action: action.refusal is not None)
        self._then = then or (lambda action: action.run())
        self.index = 0

    @property
    def _key_column(self) -> int:
        return 6 * any(action.keys for action in self.choices)

    def wanted_width(self) -> int:
        texts = (action.label + f": {action.refusal}" * (action.refusal is not None) for action in self.choices)
        return max(self.WIDTH, min(BROAD, 2 + self._key_column + max(map(cell_len, texts), default=0)))

    def rows(self, width: int) -> list[Row]:
        rows, column = [], self._key_column
        for index, action in enumerate(self.choices):
            chosen, refused = index == self.index, action.refusal is not None
            key = Span(action.key.ljust(column), "dim" if refused else "accent bold")
            reason = layout.clip(row(Span(f": {action.refusal}" * refused, "dim italic")), width * 2 // 3)
            room = width - 2 - column - layout.width_of(reason)
            words = layout.gist(action.label, room) if refused else action.label
            label = row(Span("▸ " if chosen else "  ", "friend"), key, Span(words, "dim" if refused else ""))
            line = layout.clip(label, width - layout.width_of(reason)) + reason
            line = layout.highlighted(line, width) if chosen else layout.spread(line, [], width)
            rows.append(layout.clickable(line, str(index)))
        return rows

    def actions(self) -> list[Action]:
        choose = Action("confirm", "Choose", lambda: self.choose(self.choices[self.index]), brief="choose")
        return [choose, *super().actions(), Action("more", "Close", self.close)]

    def scroll_by(self, rows: int) -> None:
        self.index = max(0, min(len(self.choices) - 1, self.index + rows))
        self.top = max(min(self.top, self.index), self.index - self.room(len(self.choices)) + 1)
        self.redraw()

    def press(self, key: str) -> None:
        action = keys.action_for(key, self.choices)
        if action and key not in (*keys.KEYS["confirm"], *keys.KEYS["back"], *keys.STEPS):
            self.choose(action)
        else:
            super().press(key)

    def click(self, name: str) -> None:
        if name.isdigit():
            self.choose(self.choices[int(name)])
        else:
            super().click(name)

    def choose(self, action: Action) -> None:
        if action.refusal is None:
            self.close()
            self._then(action)
