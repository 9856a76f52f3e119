"""Choosing a place to go to."""

from copy import copy
from functools import cached_property, partial

from game.analysis import flanking, places
from game.analysis.journey import Journey
from game.analysis.threat import known_enemies
from game.analysis.ways import Ways
from game.explain.text import Row, Span, row
from game.model.base import replace
from game.model.geometry import Cell
from game.model.orders import Rise
from game.rules import check
from game.ui.fight.modes.base import CursorMode
from game.ui.fight.preview import Preview
from game.ui.map.marks import Marks
from game.ui.toolkit import keys, layout
from game.ui.toolkit.keys import Action

LONGEST_CRAWL = 3
"""To a flank, in seconds."""


class GoMode(CursorMode):
    brief_card = True
    covered = False
    """Whether the way keeps out of the enemy's lines of fire, or is the shortest."""
    _rises = False
    _preview: Preview | None = None

    @property
    def preview(self) -> Preview:
        if self._preview is None or self._preview.goal != self.cursor:
            way = self._ways.to(self.cursor) if self.covered else ()
            self._preview = Preview(self.view, self.who, self.cursor, way)
        return self._preview

    @cached_property
    def _ways(self) -> Ways:
        return Ways(self.view, self.who)

    def _choose_way(self, *, covered: bool) -> None:
        self.covered, self._preview = covered, None

    @cached_property
    def _stops(self) -> list[Cell]:
        return places.worth_going(self.view, self.who)

    def stops(self) -> list[Cell]:
        return self._stops

    @cached_property
    def _posts(self) -> list[Cell]:
        """For one who cannot get up, only those that are a short crawl away."""
        view, who, posts = self.view, self.who, flanking.posts(self._ways)
        if not view.stance[who].down:
            return posts
        return [post for post in posts if Journey(view, who, post, self._ways.to(post)).seconds <= LONGEST_CRAWL]

    def _plan_on_foot(self) -> None:
        """From here on the move is planned for the fighter on its feet, and begins with getting up."""
        view, who = copy(self.view), self.who
        view.stance = view.stance | {who: replace(view.stance[who], down=False, carry=0)}
        self.view, self._rises = view, True
        for kept in ("_ways", "reach", "_stops", "exposure"):
            vars(self).pop(kept, None)

    def next_post(self) -> None:
        if check.refusal(self.view, self.who, Rise()) is None:
            self._plan_on_foot()
        if posts := self._posts:
            self._choose_way(covered=True)
            self.point_at(posts[(posts.index(self.cursor) + 1) % len(posts) if self.cursor in posts else 0])
        else:
            self._preview = None
            self.screen.say("No place nearby gives a clearer shot.")

    def confirm(self) -> None:
        travel = partial(self.screen.travel, self.cursor, self.preview.path)
        if self._rises and self.preview.path:
            self.screen.give(Rise(), then=travel)
        else:
            travel()

    def actions(self) -> list[Action]:
        tab, *others = super().actions()
        go = [Action("go", "Go there", self.confirm, brief="go there"), Action("confirm", "Go there", self.confirm)]
        alone = None if known_enemies(self.view) else "no enemy is known of"
        flank = Action("fire", "Next place with a clear shot", self.next_post, alone, "next flank")
        way = Action(
            "mode", "The covered way, or the shortest", partial(self._choose_way, covered=not self.covered), alone
        )
        return [*go, tab._replace(brief="next cover" if alone is None else "next place"), flank, way, *others]

    def overlay(self) -> tuple[Marks, Marks]:
        return self.reach | self.preview.marks(), self.cursor_mark()

    def panel(self, width: int) -> list[Row]:
        if self.cursor == self.here:
            hint = (
                f"Arrows point, Shift further.\nTab finds cover, {keys.shown('fire')} a flank.\n"
                "• walk there and still act\n◦ run there"
            )
            return [layout.heading("Go where?", width), *layout.prose(hint, width, "dim")]
        heading, *rest = self.preview.rows(self.exposure, width, self.screen.fight.steadfast)
        rest = [row(Span("Gets up first", "accent"))] * self._rises + rest
        if not (self.preview.path and known_enemies(self.view)):
            return [heading, *rest]
        this, other = ("covered", "shortest") if self.covered else ("shortest", "covered")
        if self.preview.hushed:
            this, other = (word.replace("shortest", "quietest") for word in (this, other))
        choice = layout.spread(row(f"The {this} way"), keys.button("mode", other, "dim"), width)
        return [heading, choice, *rest]
