"""Choosing a place to go to."""

from collections.abc import Sequence
from copy import copy
from functools import cached_property, partial

from game.analysis import flanking, places
from game.analysis.alternatives import Alternative, Kind
from game.analysis.answers import is_perch
from game.analysis.default_action import Choices
from game.analysis.journey import Journey
from game.analysis.threat import known_enemies
from game.analysis.ways import Ways
from game.explain.text import Row, Span, row
from game.model.base import replace
from game.model.geometry import Cell, touching
from game.model.orders import Rise
from game.rules import check
from game.ui.fight.modes.base import CursorMode, Mode, ModeHost
from game.ui.fight.preview import Preview
from game.ui.map.marks import Marks
from game.ui.toolkit import keys, layout
from game.ui.toolkit.keys import Action

LONGEST_CRAWL = 3
"""The most seconds that a fighter who cannot get up is offered to crawl to a flank."""
CLICK_AGAIN = "The panel shows what that move risks. Click again to go."


class GoMode(CursorMode):
    brief_card = True
    covered = False
    """Whether the way keeps out of the enemy's lines of fire, or is the shortest."""
    _rises = False
    _preview: Preview | None = None

    def __init__(self, screen: ModeHost, start: Cell | None = None, offered: Sequence[Alternative] = ()) -> None:
        """The places that the turn's panel has `offered` come first, each among its kind."""
        super().__init__(screen, start)
        self._offered = offered

    def _offers(self, *kinds: Kind) -> list[Cell]:
        return [one.at for one in self._offered if one.kind in kinds and one.at]

    @property
    def preview(self) -> Preview:
        if self._preview is None or self._preview.goal != self.cursor:
            way = self._ways.to(self.cursor) if self.covered else ()
            self._preview = Preview(self.view, self.who, self.cursor, way, rises=self._rises)
        return self._preview

    @cached_property
    def _ways(self) -> Ways:
        return Ways(self.view, self.who)

    def _choose_way(self, *, covered: bool) -> None:
        self.covered, self._preview = covered, None

    @cached_property
    def _stops(self) -> list[Cell]:
        return list(dict.fromkeys(self._offers("cover") + places.worth_going(self.view, self.who)))

    def stops(self) -> list[Cell]:
        return self._stops

    @cached_property
    def _posts(self) -> list[Cell]:
        """The places that give a clearer shot. For one who cannot get up, only those a short crawl away."""
        view, who, posts = self.view, self.who, flanking.posts(self._ways)
        posts = list(dict.fromkeys(self._offers("flank", "post", "shift") + posts))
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
            post = posts[(posts.index(self.cursor) + 1) % len(posts) if self.cursor in posts else 0]
            self._choose_way(covered=post not in self._offers("shift"))
            self.point_at(post)
        else:
            self._preview = None
            self.screen.say("No place nearby gives a clearer shot.")

    def _next_errand(self) -> None:
        cells = self._offers("reach", "job")
        self._choose_way(covered=False)
        self.point_at(cells[(cells.index(self.cursor) + 1) % len(cells) if self.cursor in cells else 0])

    @property
    def _is_whole_turn(self) -> bool:
        """Whether the fighter will finish its turn unasked after this move, if it has no choice left."""
        return self.screen.planner.spares_prompts and self.cursor in self._offers("cover", "leave", "shift")

    def confirm(self) -> None:
        if self._is_whole_turn:
            self.screen.planner.discretion.entrust(self.view, self.who)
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
        aid = [Action("use", "Beside the dying, or to the job", self._next_errand)] * bool(self._offers("reach", "job"))
        return [*go, tab._replace(brief="next cover" if alone is None else "next place"), flank, way, *aid, *others]

    def pick(self, cell: Cell) -> None:
        """A click on an enemy is meant for that enemy, and is never a run at it."""
        screen, self.cursor = self.screen, cell
        there = (enemy for enemy, at in _enemies(self).items() if at == cell)
        for enemy in there:
            if enemy not in self.view.contacts or enemy in Choices(screen.fight.view, self.who).hidden:
                screen.command()
                screen.click(f"unit:{enemy}")
                return
        if not (caution := _caution(self, self.preview)) or self.was_chosen(cell, caution):
            self.confirm()

    def overlay(self) -> tuple[Marks, Marks]:
        return self.reach | self.preview.marks(), self.cursor_mark()

    def panel(self, width: int) -> list[Row]:
        if self.cursor == self.here:
            hint = (
                f"Arrows point, Shift further.\nTab finds cover, {keys.shown('fire')} a flank.\n"
                "• walk there and still act\n◦ run there\n∟ outflank someone"
            )
            return [layout.heading("Go where?", width), *layout.prose(hint, width, "dim")]
        heading, *rest = self.preview.rows(self.exposure, width, self.screen.fight.steadfast)
        rest = [row(Span("Gets up first", "accent"))] * self._rises + rest
        if self._is_whole_turn and self.preview.walks:
            deed = "stays down" if self.view.stance[self.who].down else "watches"
            rest = layout.prose(f"With nothing better to do there, it {deed} unasked.", width, "dim") + rest
        if not (self.preview.path and known_enemies(self.view)):
            return [heading, *rest]
        this, other = ("covered", "shortest") if self.covered else ("shortest", "covered")
        if self.preview.hushed:
            this, other = (word.replace("shortest", "quietest") for word in (this, other))
        choice = layout.spread(row(f"{this.capitalize()} way"), keys.button("mode", f"for {other}", "dim"), width)
        return [heading, choice, *rest]


def _enemies(mode: Mode) -> dict[int, Cell]:
    """A referee's map also draws enemies whom the side does not see."""
    drawn = mode.screen.stage.scene
    return known_enemies(mode.view) | {enemy: drawn.at(enemy) for enemy in drawn.enemies(mode.view.side)}


def _caution(mode: Mode, move: Preview) -> str | None:
    """Why a move waits for a second click: it is rash, or the click may have been meant for an enemy or for cover."""
    if not move.path:
        return None
    if is_perch(mode.view, move.path[-1]):
        return f"That is on top of the {mode.view.ground[move.path[-1]].name}, with no cover. Click again to climb it."
    stray = any(at == move.goal or (touching(at, move.goal) and not move.walks) for at in _enemies(mode).values())
    return CLICK_AGAIN if stray or move.is_rash(mode.exposure) else None


def go_by_click(mode: Mode, cell: Cell) -> None:
    screen, drawn = mode.screen, mode.screen.stage.scene
    if (other := drawn.occupant.get(cell)) is not None and other in _enemies(mode):
        screen.say(f"No shot at {drawn.identity[other].name} from here.")
    elif caution := _caution(mode, Preview(mode.view, mode.who, cell)):
        screen.enter(GoMode(screen, cell))
        screen.say(caution)
    else:
        screen.travel(cell)
