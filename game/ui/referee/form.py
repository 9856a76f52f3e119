"""Editing a unit: its fields on the left, and on the right its card as they would leave it."""

from collections.abc import Callable
from functools import partial
from itertools import zip_longest

from game.explain.text import Row, Span, row, sentence
from game.model.rulings import Amend
from game.model.scene import Scene
from game.ui.fight import cards
from game.ui.referee.fields import UnitDraft
from game.ui.toolkit import layout
from game.ui.toolkit.dialogs import Dialog
from game.ui.toolkit.forms import Field, Form, turned
from game.ui.toolkit.keys import Action

CARD_WIDTH = 30


class UnitForm(Form):
    WIDTH = Dialog.WIDTH
    FIELD_ROWS = 16

    def __init__(self, scene: Scene, who: int, home: str, then: Callable[[Amend], object]) -> None:
        """`then` is given all the changes as one ruling."""

        def keep() -> None:
            if ruling := self.draft.ruling():
                then(ruling)

        self.draft, self._home = UnitDraft(scene, who, lambda page: self.app.push_screen(page)), home
        self._titles = [title for title, fields in self.draft.sections().items() if fields]
        self.section = self._titles[0]
        title = f"Edit {scene.identity[who].name}"
        super().__init__(title, self._fields, self._tabs, keep)

    def _fields(self, _: Form) -> list[Field]:
        """The draft's labels are as the log has them, in mid-sentence. One that begins with a name is left alone."""
        fields = self.draft.sections()[self.section]
        names = tuple(f"{weapon.name} " for weapon in self.draft.scene.kit[self.draft.who].weapons)
        return [
            field if field.label.startswith(names) else field._replace(label=sentence(field.label)) for field in fields
        ]

    def actions(self) -> list[Action]:
        change, *others = super().actions()
        return [
            change,
            Action("next", "Next page", partial(self._turn_page, 1), brief="next page"),
            Action("previous", "Previous page", partial(self._turn_page, -1)),
            *others,
            *(Action(f"page:{title}", title, partial(self._open_at, title)) for title in self._titles),
        ]

    def _open_at(self, section: str) -> None:
        self.section = section
        self.fields.go_to(0)

    def _turn_page(self, by: int) -> None:
        self._open_at(turned(self._titles, self.section, by))

    def _tabs(self, _: int) -> list[Row]:
        tones = {self.section: "ground bold on friend"}
        return [[Span(f" {title} ", tones.get(title, "dim"), f"page:{title}") for title in self._titles]]

    def rows(self, width: int) -> list[Row]:
        draft, left = self.draft, width - CARD_WIDTH - 3
        card = cards.card(draft.scene, draft.who, self._home, CARD_WIDTH)
        lines = super().rows(left)
        beside = [*card, [], *layout.listed(draft.changes(), CARD_WIDTH, "accent")][: len(lines)]
        return [
            row(*layout.spread(line or [], [], left), Span(" │ ", "line"), *(part or []))
            for line, part in zip_longest(lines, beside)
        ]
