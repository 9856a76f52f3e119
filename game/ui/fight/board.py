"""The screen that a fight and a replay share: top bar, map, side panel, log and key bar, and the frame timer."""

from collections.abc import Sequence
from time import monotonic
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.timer import Timer

from game.explain import hints
from game.explain.house_rules import announced
from game.explain.text import Row, Span, clock, row
from game.model.geometry import Cell
from game.model.ruleset import Ruleset
from game.record.writer import Writer
from game.ui.fight import job_rows
from game.ui.fight.gear_rows import gear_rows
from game.ui.fight.ticker import ticker_rows
from game.ui.fight.top_bar import top_row
from game.ui.map import netmap, pointers
from game.ui.map.mapview import MapView
from game.ui.map.marks import Marks
from game.ui.map.stage import Frames, Stage
from game.ui.teaching.hinter import Hinter
from game.ui.toolkit import layout
from game.ui.toolkit.dialogs import Reminder
from game.ui.toolkit.key_bar import KeyBar
from game.ui.toolkit.keys import OVERVIEW_KEY, WHY_KEY, Action
from game.ui.toolkit.page import Page
from game.ui.toolkit.panel import Panel

BREATH = 0.05
"""The longest that the game works without letting the screen answer."""
ROOM_FOR_NET = 34


class _Click(NamedTuple):
    turn: tuple[int, int]
    on_map: bool


class BoardPage(Page):
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (110, "-broad")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (30, "-middling"), (38, "-tall")]
    BLANK = True
    """Its panels cover it, so it has nothing of its own to paint."""
    HINTS = False
    """Whether a hint appears under the log the first time that each rule bites."""

    def __init__(self, stage: Stage) -> None:
        super().__init__()
        self.stage = stage
        self.map = MapView(stage.header.setup)
        self.top_bar, self.side, self.log_panel = Panel("top", "raised"), Panel("side"), Panel("log", "ground")
        self.keys, self.net = KeyBar(), Panel("net")
        self.message: Row = []
        """Shown under the log until the next key."""
        self.speed = 1.0
        self.writer: Writer | None = None
        """The save's writer, if its steps are to be held back and written together just before they are painted."""
        self._hinter = Hinter()
        self._frames: Frames | None = None
        self._timer: Timer | None = None
        self._logged: object = None
        self._shape: object = None
        self._framed: list[Cell] | None = None
        self._focus: list[Cell] = []
        self._clicked: _Click | None = None
        """The last input, if it was a click."""

    def contents(self) -> ComposeResult:
        yield self.top_bar
        yield Horizontal(Vertical(self.net, self.map, id="field"), self.side, id="middle")
        yield self.log_panel
        yield self.keys

    @property
    def cell_width(self) -> int:
        return self.map.cell_width

    def own_rules(self) -> Ruleset:
        return self.stage.scene.rules

    def side_rows(self, width: int, height: int) -> list[Row]:
        raise NotImplementedError

    def overlay(self) -> tuple[Marks, Marks]:
        """Marks to go under the fighters, and over them."""
        return {}, {}

    def danger(self) -> Marks:
        """Each cell's chance of being hurt, while the player asks for it."""
        return {}

    def focus_cells(self) -> Sequence[Cell]:
        """What the camera should show when nothing is happening."""
        raise NotImplementedError

    def chosen_node(self) -> int | None:
        """The node to pick out, while the net is what the player is working in."""
        return None

    def status(self) -> Row:
        """What the right end of the top bar shows in place of the objective, if anything."""
        return []

    def common_actions(self) -> list[Action]:
        return [
            Action("log", "The whole log, with every roll's working", self.show_log),
            Action(
                "why", "Why? The last roll, step by step", self.show_why, self._nothing_logged(), own_keys=(WHY_KEY,)
            ),
            Action("briefing", "The briefing, and what each fighter carries", self.show_briefing),
            Action("overview", "The overview: the whole map at once", self.show_overview, own_keys=(OVERVIEW_KEY,)),
            Action("zoom", "Zoom: wide or narrow cells", self.zoom),
            *self.game.common_actions(),
        ]

    # Frames

    @property
    def busy(self) -> bool:
        return self._frames is not None

    def start(self, frames: Frames) -> None:
        self._frames = frames
        self._pump()

    def skip(self) -> None:
        """Run through the animation without showing it."""
        self._pump(hurry=True)

    def stop(self) -> None:
        self._frames = None
        if self._timer:
            self._timer.stop()

    def _pump(self, *, hurry: bool = False) -> None:
        if self._timer:
            self._timer.stop()
        if writer := self.writer:
            writer.hold()
        began, frames = monotonic(), self._frames
        for seconds in frames or ():
            delay = 0 if hurry else seconds * self.game.pace / self.speed
            if delay or monotonic() - began > BREATH * (20 if hurry or not self.game.pace else 1):
                self._timer = self.set_timer(delay or 0.001, lambda: self._pump(hurry=hurry))
                break
        else:
            if self._frames is frames:  # Their last act may have been to start others, as a charge starts its blow.
                self._frames = None
        if writer and self.map.size.width:
            writer.release()
        elif writer:  # The first frame does not wait for the file to be made and locked.
            self.call_after_refresh(self._release, writer)
        self.redraw()

    def _release(self, writer: Writer) -> None:
        writer.release()
        if writer.trouble:
            self.redraw()

    # Drawing

    def redraw(self) -> None:
        if not self.map.size.width or self.cramped:
            return
        self.redraw_map_and_side()
        bar = top_row(self.stage, self.status(), self.top_bar.size.width, overview=not self.map.shows_all)
        self.top_bar.show([bar])
        self.keys.offer(self.actions())
        self._draw_log(*self.log_panel.size)

    def redraw_map_and_side(self) -> None:
        stage, (under, over) = self.stage, self.overlay()
        self._aim_camera()
        arrows = {edge: pointer.mark for edge, pointer in self.pointers().items()}
        marks = stage.picture(self.map.window, self.map.cell_width, (under, self.danger()), (over, arrows))
        self.map.show(stage.scene, stage.seen(), marks, stage.labels)
        self._draw_net()
        self.side.show(self.side_rows(*self.side.size))

    def _aim_camera(self) -> None:
        """Move the camera only when there is something else to show, so that it stays where the player has put it.

        After a click it keeps still for the rest of the turn, so that the next click lands where the player means it
        to. It then moves only to show an event out of the picture, or someone there who was chosen on a panel.
        """
        stage = self.stage
        if not self.busy:
            stage.rest()
        focus = list(stage.focus or (stage.last_focus if self.busy and stage.batching else ()) or self.focus_cells())
        shape = (self.map.size, self.map.zoomed)
        if shape != self._shape or (self._clicked and self._clicked.turn != self._turn):
            self._shape, self._clicked, self._framed = shape, None, None
        if focus == self._framed:
            return
        self._framed = focus
        if self._clicked and focus and focus[0] in self.map.window:
            self._focus = focus
        elif not (self._clicked and self._clicked.on_map) or (self.busy and stage.focus):
            self._focus = focus
            self.map.frame(focus)

    @property
    def _turn(self) -> tuple[int, int]:
        return self.stage.scene.clock.second, self.stage.scene.clock.turn

    def on_map_view_pressed(self) -> None:
        self._clicked = _Click(self._turn, on_map=True)

    def on_panel_clicked(self, message: Panel.Clicked) -> None:
        self._clicked = _Click(self._turn, on_map=False)

    def on_panel_released(self) -> None:
        self.message = []
        self.redraw()

    def on_typed(self) -> None:
        self._clicked = None

    def on_screen_suspend(self) -> None:
        self.look_beyond()

    def look_beyond(self) -> None:
        """Let the camera move after a click on the map, since what that click asked for may be out of the picture."""
        self._clicked = self._clicked and self._clicked._replace(on_map=False)

    def _draw_net(self) -> None:
        """The net is up while a decker is in it, if there is room; in a small window, only on that decker's turn."""
        scene, chosen = self.stage.scene, self.chosen_node()
        online = any(avatar.node is not None and self.stage.knows(who) for who, avatar in scene.avatar.items())
        self.net.display = bool(scene.node) and (chosen is not None or (online and self.size.height >= ROOM_FOR_NET))
        if self.net.display:
            rows = netmap.diagram(scene, self.stage.home, self.map.size.width - 2, chosen)
            self.net.styles.height = min(len(rows), self.side.size.height // 2)
            self.net.show(rows)

    def pointers(self) -> dict[Cell, pointers.Pointer]:
        """What is at the edge of the map. While nothing is happening, those who matter most are named there."""
        scene, home, tells, window = self.stage.scene, self.stage.home, self.stage.tells(), self.map.window
        named = pointers.tags(scene, home, tells, window, self.map.cell_width, () if self.busy else self._focus)
        tagged = {pointer.enemy for pointer in named.values()}
        arrows = pointers.arrows(scene, home, tells, window)
        return {edge: pointer for edge, pointer in arrows.items() if pointer.enemy not in tagged} | named

    def _draw_log(self, width: int, height: int) -> None:
        lines, detail = self.stage.narrator.lines, self.game.settings.log
        if self.HINTS and not self.busy:
            stage, shown = self.stage, {span.hint for line in self.side.rows for span in line}
            pressing = hints.pressing(stage.scene, stage.tells(), stage.home, shown)
            self._hinter.update(self.own_rules(), lines, pressing)
        hint = [] if self.busy else layout.clip(self._hinter.row, width)
        state = (id(lines), len(lines), [len(line.spans) for line in lines[-3:]], self.message, hint, width, height)
        unread = None if self.busy else self.stage.unread
        if (state, detail, unread) == self._logged:
            return
        self._logged = (state, detail, unread)
        foot = layout.wrap(self.message, width) if self.message else [hint] if hint else []
        about = self._hinter.line if hint and not self.message else None
        about = about if about is not None and about < len(lines) else None  # An undo may have taken the line away.
        self.log_panel.show(ticker_rows(lines, unread, detail, foot, (width, height), about, self.stage.ordered_to))

    # Actions

    def click(self, name: str) -> None:
        kind, _, number = name.partition(":")
        if kind == "why" and number:
            self.show_why(int(number))
        elif kind == "recoil":
            self._explain_recoil(int(number))
        elif kind == "morale":
            self._show_rule("morale")
        else:
            super().click(name)

    def _explain_recoil(self, who: int) -> None:
        """Show the working of the fighter's last shot if it has recoil now, and otherwise the rulebook's page."""
        lines, scene = self.stage.narrator.lines, self.stage.scene
        shots = [at for at, line in enumerate(lines) if line.kicks and getattr(line.events[0], "who", None) == who]
        if shots and scene.trigger[who].recoil:
            self.show_why(shots[-1])
        else:
            self._show_rule("recoil")

    def _show_rule(self, name: str) -> None:
        from game.content import rulebook
        from game.ui.teaching.book import show_topic

        show_topic(self.app, next(page for page in rulebook.pages(self.own_rules()) if page.name == name))

    def _open_over(self, page: Page) -> None:
        """A page that names or draws fighters gives the sides the colours that they have here."""
        page.friend_tone = self.friend_tone
        self.app.push_screen(page)

    def show_log(self) -> None:
        from game.ui.teaching.why import LogBook

        self.stage.unread = None
        self._open_over(LogBook(self.stage.scene.rules, self.stage.narrator.lines))

    def _nothing_logged(self) -> str | None:
        return None if self.stage.narrator.lines else "nothing has happened yet"

    def show_why(self, index: int | None = None) -> None:
        """Explain a line of the log. The default is the line that a hint is about, or else the last with a roll."""
        from game.ui.teaching.why import Why

        lines = self.stage.narrator.lines
        if index is None:
            rolled = (index for index in reversed(range(len(lines))) if lines[index].working)
            index = next(rolled, len(lines) - 1) if self._hinter.line is None else self._hinter.line
        if 0 <= index < len(lines):
            self._open_over(Why(self.stage.scene.rules, lines, index))

    @property
    def has_briefing(self) -> bool:
        setup = self.stage.header.setup
        return bool(setup.briefing or announced(setup.rules))

    def briefing_rows(self, width: int, *, whole: bool = False) -> list[Row]:
        """Rules that are not standard come first. Only the whole briefing says what each is."""
        setup, scene = self.stage.header.setup, self.stage.scene
        rules = announced(scene.rules, meanings=whole)
        rows = [line for text in rules for line in layout.wrap(row(Span(text, "violet")), width, 2)]
        rows += [[]] * bool(rows) + ([*layout.prose(setup.briefing, width), []] if setup.briefing else [])
        for objective, progress in zip(setup.objectives, scene.progress, strict=True):
            if objective.side == self.stage.home:
                rows += layout.wrap(row(Span(f"{'✓' if progress.met else '◇'} {objective.text}", "good")), width, 2)
        rows += job_rows.loot_rows(scene, self.stage.home, width)
        coming = job_rows.coming_rows(setup, scene, self.stage.home, min(width, 40))
        return rows + [[]] * bool(coming) + coming

    def briefing_panel(self, width: int) -> list[Row]:
        return [layout.heading("Briefing", width), *self.briefing_rows(width)]

    def show_briefing(self) -> None:
        header = self.stage.header
        facts = row(Span(f"Time limit {clock(header.setup.seconds)}. Seed {header.seed}.", "dim"))

        def rows(width: int) -> list[Row]:
            return [*self.briefing_rows(width, whole=True), facts, *gear_rows(self.stage.scene, self.stage.home, width)]

        self.app.push_screen(Reminder(header.setup.title, rows))

    def show_overview(self) -> None:
        from game.ui.map.overview import Overview

        self._open_over(Overview(self.stage, self.map.window, self.look_at))

    def look_at(self, cell: Cell) -> None:
        """Put a cell in the middle of the map, until there is something else to show."""
        self._aim_camera()
        self.map.centre_on(cell)
        self.redraw()

    def zoom(self) -> None:
        self.map.zoomed = not self.map.zoomed
