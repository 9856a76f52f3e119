"""Help for one screen: what it is for, and its keys, each of which can be pressed or clicked from here."""

from functools import partial
from itertools import zip_longest

from game.content import rulebook
from game.explain.text import Row, Span, row
from game.ui.fight.help import show_help
from game.ui.teaching.book import show_topic
from game.ui.toolkit import keys, layout
from game.ui.toolkit.dialogs import Dialog
from game.ui.toolkit.keys import Action
from game.ui.toolkit.page import About, Page

_OWN = ("back", "help")


class Guide(Dialog):
    def __init__(self, page: Page, about: About) -> None:
        super().__init__(about.title)
        self._page, self._about = page, about
        usable = (action for action in about.actions or page.actions() if action.label and action.keys)
        left_out = (*_OWN, *["rules"] * bool(about.topic))
        distinct: dict[str, Action] = {}
        for action in (action for action in usable if action.name not in left_out):
            distinct.setdefault(action.label, action)
        self._listed = list(distinct.values())

    def key_rows(self, width: int) -> list[Row]:
        """In two columns, if there are many."""
        columns = 1 + (len(self._listed) > 10)
        each, entries = width // columns, []
        for action in self._listed:
            key, tone = ("dim", "dim") if action.refusal else ("accent bold", "")
            label = layout.gist(action.label, each - 7)
            entry = layout.clip(row(Span(f"{action.key:<5} ", key), Span(label, tone)), each - 1)
            entries.append(layout.clickable(layout.spread(entry, [], each), f"do:{action.name}"))
        first = -(-len(entries) // columns)
        return [left + right for left, right in zip_longest(entries[:first], entries[first:], fillvalue=row())]

    def rows(self, width: int) -> list[Row]:
        return [*layout.prose(self._about.text, width), layout.heading("Keys", width), *self.key_rows(width)]

    def actions(self) -> list[Action]:
        topics = (topic for topic in rulebook.pages(self.game.rules_in_force) if topic.name == self._about.topic)
        taken = "the screen has that key" if keys.action_for("h", self._listed) else None
        return [
            *(Action("rules", "", partial(show_topic, self.app, topic), brief="the rules") for topic in topics),
            Action("orders", "", partial(show_help, self.game), taken, "how to play", ("h",)),
            *super().actions(),
            Action("help", "Close", self.close),
        ]

    def press(self, key: str) -> None:
        """The keys that scroll or close a dialog do that, whatever they do on the screen."""
        action = keys.action_for(key, self._listed)
        if key in keys.KEYS["confirm"]:
            self.close()
        elif action and action.name != "quit" and key not in ("up", "down"):
            self.click(f"do:{action.name}")
        else:
            super().press(key)

    def click(self, name: str) -> None:
        if name.startswith("do:"):
            self.close()
            self._page.click(name.removeprefix("do:"))
        else:
            super().click(name)
