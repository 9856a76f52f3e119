"""Watching a saved fight."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice
from pathlib import Path

from textual.app import ComposeResult

from game.explain.knowledge import shows_notes
from game.explain.text import Row, Span, clock, row, sentence
from game.model.errors import BadInput
from game.model.geometry import Cell
from game.model.log import Header, Step
from game.record import folder, library
from game.record.reader import Save
from game.session.fight import Fight
from game.session.reel import Reel
from game.session.review.reviewer import STILL_PLAYED
from game.session.review.telling import PointAccount
from game.ui.fight import cards
from game.ui.fight.inspect import cell_rows, entities_at, entity_at
from game.ui.fight.screen import FightScreen
from game.ui.map.mapview import MapView
from game.ui.map.marks import Marks
from game.ui.referee.screen import RefereeScreen
from game.ui.replay import minds
from game.ui.replay.comparison import compare_with_original
from game.ui.replay.controls import Controls
from game.ui.replay.exporting import export_chooser
from game.ui.replay.projector import Projector
from game.ui.replay.report import Report
from game.ui.replay.review_box import ReviewBox
from game.ui.replay.reviewing import REVIEW_KEY, ChanceStrip
from game.ui.replay.squads import with_squads
from game.ui.replay.timeline import Timeline, legend
from game.ui.toolkit import layout
from game.ui.toolkit.dialogs import Chooser
from game.ui.toolkit.keys import Action
from game.ui.toolkit.panel import Panel
from game.ui.toolkit.prompt import Prompt

LONGEST_NOTE = 280
UNFINISHED = "a fight still being played shows only the player's view"


class ReplayScreen(Projector):
    def __init__(
        self,
        header: Header,
        steps: Sequence[Step] | Save,
        notice: str | None = None,
        leave: Callable[[], object] | None = None,
        side: str | None = None,
    ) -> None:
        """`leave` is the way out, if not to the menu. With a `side`, no other view can be had."""
        reel = Reel(header, steps)
        self._noted = shows_notes(header, side, finished=reel.finished)
        reel.notes = reel.notes if self._noted else {}
        super().__init__(reel, side)
        unfinished = UNFINISHED if self.stage.side else None
        self._limit = f"this replay shows only what {side} knew" if side else unfinished
        """Why the view cannot be changed."""
        self.path = steps.path if isinstance(steps, Save) else None
        self.timeline = Timeline(self.reel)
        self.chances = ChanceStrip(self.timeline, self._review_changed)
        self.minds_shown = True
        self._leave = leave
        self._pointed: Cell | None = None
        self._minded: tuple[object, minds.Mind | None] = (None, None)
        self._hovered: list[Row] = []
        self._watched: PointAccount | None = None
        """The turning point that was last gone to."""
        if notice:
            self.say(notice)

    @classmethod
    def of_file(cls, path: Path, leave: Callable[[], object] | None = None) -> "ReplayScreen":
        """Watch a save, with its notes.

        The screen opens at once, and the rest of the file is read in the background.
        """
        save = Save(path)
        return cls(save.header, save, leave=leave)

    def contents(self) -> ComposeResult:
        *upper, log, keys = super().contents()
        yield from (*upper, self.chances, self.timeline, log, keys)

    # Input

    def actions(self) -> list[Action]:
        reel, leave = self.reel, self._leave or self.game.to_menu
        hidden = self._limit
        unended = hidden or (None if reel.finished else "the fight is not over")
        fork = unended if reel.header.handovers else "this fight was not taken over from another"

        def own(name: str, label: str, run: Callable[[], object], keys: str, refusal: str | None = None) -> Action:
            return Action(name, label, run, refusal, own_keys=tuple(keys.split()))

        actions = [
            Action("confirm", "Go on from a note", self.play_on, None if self.held else "no note holds it", "go on"),
            Action("play", "Play or pause", self.toggle, brief="pause" if self.playing else "play"),
            Action("step back", "One turn back", self.step_back, brief="earlier"),
            Action("step", "One turn on", self.step, brief="later"),
            own("second back", "One second back", self.second_back, "up k <"),
            own("second", "One second on", self.second_on, "down j >"),
            own("mark back", "To the mark before", partial(self.jump, -1), "[ pageup"),
            own("mark", "To the next mark", partial(self.jump, 1), "] pagedown"),
            own("note back", "To the note before", partial(self.jump, -1, notes_only=True), "{"),
            own("next note", "To the next note", partial(self.jump, 1, notes_only=True), "}"),
            Action("restart", "To the start", partial(self.seek, 0)),
            Action("to the end", "To the end", self.to_the_end),
            Action("longer", "Faster", partial(self.change_speed, 1)),
            Action("shorter", "Slower", partial(self.change_speed, -1)),
            own("take over", "Take over from here", self._choose_side, "t"),
            own(
                "review",
                "Review the chances to win",
                self._review,
                REVIEW_KEY,
                hidden if reel.finished else STILL_PLAYED,
            ),
            own("note", "Pin or change a note", self._ask_for_note, "n", None if self._noted else hidden),
            Action("view", "Whose view", self.change_view, hidden),
            own("track", "Follow this fighter, or stop", self._toggle_following, "f"),
            Action("next", "Follow the next fighter", partial(self._follow_next, 1)),
            Action("previous", "Follow the one before", partial(self._follow_next, -1)),
            own("minds", "Show or hide bots' reasons", self._toggle_minds, "w"),
            own("debrief", "The debrief", self._debrief, "d", unended),
            own("export", "Export to a file", self._export, "x", hidden if hidden == UNFINISHED else None),
            own("compare", "Compare with the original", self._compare, "c", fork),
            Action(
                "back",
                "Stop following",
                self._toggle_following,
                "no one is followed" if self.following is None else None,
            ),
            Action("back", "Leave", leave),
            *(action for action in self.common_actions() if action.name != "help"),
            Action("quit", "Leave", leave, brief="back" if self._leave else "menu"),
            Action("help", "Help", lambda: self.app.push_screen(Controls(self)), brief="help"),
        ]
        briefs = {name: name for name in ("take over", "why", "view", "note", "review", "debrief", "compare", "export")}
        briefs |= {"track": "follow", "minds": "reasons"}
        if self.stage.world.ended:
            actions.sort(key=lambda action: action.name != "debrief")
        return [action._replace(brief=briefs[action.name]) if action.name in briefs else action for action in actions]

    def perform(self, action: Action) -> None:
        self.message, self._hovered, self._pointed = [], [], None
        if action.refusal and action.name != "confirm":
            self.say(f"{sentence(action.refusal)}.")
        super().perform(action)

    def click(self, name: str) -> None:
        kind, _, number = name.partition(":")
        if kind == "stop":
            self.seek(int(number))
        elif kind == "column":
            self.seek(self.timeline.stop_at(int(number)))
        elif kind == "point":
            self._watch_from(self.chances.accounts[int(number)].before)
        elif kind == "unit":
            self.following = None if self.following == int(number) else int(number)
        else:
            super().click("help" if name == "legend" else name)
            return
        self.redraw()

    def on_panel_hovered(self, message: Panel.Hovered) -> None:
        kind, _, number = message.action.partition(":")
        told = self.timeline.told_of(int(number)) if kind == "stop" else []
        told = self.chances.told_of(int(number)) if kind == "point" else told
        rows = legend() if kind == "legend" else [told] * bool(told)
        if rows != self._hovered or self._pointed:
            self._hovered, self._pointed = rows, None
            self.redraw()

    def on_map_view_pointed(self, message: MapView.Pointed) -> None:
        """A click on a fighter follows it. Pointing at anything tells of it."""
        scene, cell, self._hovered = self.stage.scene, message.cell, []
        if message.button == 1 and (who := entity_at(scene, cell)) is not None:
            self.following, self._pointed = who, None
        else:
            self._pointed = cell if message.button or entities_at(scene, cell) else None
        self.redraw()

    def _toggle_following(self) -> None:
        if self.following is not None:
            self.following = None
        elif self._subject() is None:
            self._follow_next(1)
        else:
            self.following = self._subject()

    def _follow_next(self, way: int) -> None:
        known = sorted(who for who in self.stage.scene.body if self.stage.shows(who))[::way]
        later = (who for who in known if self.following is None or (who - self.following) * way > 0)
        self.following = next(later, known[0] if known else None)

    def _toggle_minds(self) -> None:
        self.minds_shown = not self.minds_shown

    def show_overview(self) -> None:
        self.pause()
        super().show_overview()

    def _debrief(self) -> None:
        self.pause()
        if self.reel.world.ended:
            self.app.push_screen(Report(self.reel))

    def _compare(self) -> None:
        self.pause()
        self.reel.finish()
        compare_with_original(self, self.reel)

    def _export(self) -> None:
        def tell(text: str) -> None:
            self.say(text)
            if self.is_attached:
                self.redraw()

        self.pause()
        reviewer = self.chances.reviewer
        self.app.push_screen(export_chooser(self.game, self.reel, self.stage.side, self.position, tell, reviewer))

    # The review

    def _review(self) -> None:
        self.pause()
        try:
            if self.chances.reviewer is None:
                self.chances.begin()
        except BadInput as error:
            self.say(str(error))
        if reviewer := self.chances.reviewer:
            self.app.push_screen(ReviewBox(self.chances, reviewer, self._watch_from, self._take_over_at))

    def _review_changed(self) -> None:
        self.chances.draw(self.position)
        if isinstance(box := self.app.screen, ReviewBox):
            box.redraw()

    def _watch_from(self, stop: int) -> None:
        self.seek(stop)
        if account := next((account for account in self.chances.accounts if account.before == stop), None):
            self._watched, self.following = account, None
            self.say(f"{account.mark} {account.headline}. → plays the turn, and t takes over.")
        self.redraw()

    def _take_over_at(self, stop: int) -> None:
        self.seek(stop)
        self._choose_side()
        self.redraw()

    # Notes, and taking over

    def _ask_for_note(self) -> None:
        self.pause()
        self.reel.finish()
        save = self.reel.save
        if save is None:
            self.say("This fight has no file to keep a note in.")
        elif save.damage:
            self.say(f"A damaged save takes no notes. {save.damage}")
        elif library.is_shipped(save.path):
            self.say(f"No note can be pinned here: {library.SHIPPED}.")
        else:
            stop = self.reel.stops[self.position]
            pin = partial(self._pin, save.path, self.reel.noted_stops().get(self.position, stop.steps))
            hint = "It is kept in the save, and shown on playback. Clear it to remove it."
            self.app.push_screen(Prompt(f"Note at {clock(stop.second)}", self.note, pin, hint=hint, most=LONGEST_NOTE))

    def _pin(self, path: Path, at: int, text: str) -> None:
        notes = self.reel.notes
        try:
            if text != notes.get(at, ""):
                library.pin(path, at, text)
                notes.pop(at, None)
                notes |= {at: text} if text else {}
        except BadInput as error:
            self.say(f"The note is not kept. {error}")
        self.redraw()

    def _choose_side(self) -> None:
        self.pause()
        world, header = self.stage.world, self.reel.header
        if world.ended:
            self.say("The fight is over here. Go back to a moment before its end.")
            return
        from game.campaign import run  # Only here does the viewer need the campaign.

        if run.fighting(header):
            self.say(f"It cannot be taken over: {run.UNSETTLED}.")
            return
        choices = []
        for side in sorted(header.setup.sides, key=lambda side: side != self.stage.home):
            hidden = None if side == self.stage.side else self._limit
            refusal = hidden or (None if world.truth.squads[side] else "it has no one in the fight")
            choices.append(Action("", f"Command {side}", partial(self._take_over, side), refusal))
        choices.append(Action("", "Go on at the referee's table", partial(self._take_over, None), self._limit))
        self.reel.reach(world.truth.clock.second)
        next_turn = self.reel.stops[self.position : self.position + 2][-1]
        title = f"Take over at {clock(max(1, next_turn.second))}, as a new save with the same luck"
        self.app.push_screen(Chooser(title, choices))

    def _take_over(self, side: str | None) -> None:
        header, steps = self.reel.header, self.reel.steps[: self.reel.stops[self.position].steps]
        try:
            fight = Fight.take_over(header, steps, side, folder.new_save(header.setup.title), self.path)
        except BadInput as error:
            self.game.complain(error)
        else:
            self.game.go_to(FightScreen(fight) if side else RefereeScreen(fight))

    # Drawing

    def _cast(self) -> list[int]:
        """Those in sight whom a turning point names, while it is being watched."""
        point = self._watched
        watching = point and point.before <= self.position <= point.after and self.following is None
        return [who for who in point.cast if self.stage.shows(who)] if point and watching else []

    def _about_to_turn(self) -> int | None:
        """The first whom a turning point names, just before it."""
        return next(iter(self._cast()), None) if self._watched and self._watched.before == self.position else None

    def _subject(self) -> int | None:
        """Whom the side panel tells of: the fighter being followed, a turning point's, or whoever has just acted."""
        chosen = (self.following, self._about_to_turn(), self.reel.stops[self.position].actor)
        who = next((one for one in chosen if one is not None), None)
        scene = self.stage.scene
        return who if who in scene.identity and (self.following is not None or self.stage.knows(who)) else None

    def _mind(self) -> minds.Mind | None:
        """The mind behind the subject's latest turn. In one side's view, only that side's fighters have one."""
        who, side = self._subject(), self.stage.side
        if who is None or not self.minds_shown or side not in (None, self.stage.scene.side_of(who)):
            return None
        if who == self._about_to_turn():
            return None
        state = (who, self.position)
        if self._minded[0] != state:
            recent = islice(range(self.position, -1, -1), 2 * len(self.stage.world.truth.identity))
            stop = next((stop for stop in recent if self.reel.stops[stop].actor == who), None)
            self._minded = (state, None if stop is None else minds.mind_at(self.reel, stop))
        return self._minded[1]

    def redraw(self) -> None:
        if self.stage.shows(self.following):
            self.stage.focus = []  # The camera is not drawn away by what others do.
        if self.timeline.size.width:
            self.timeline.draw(self.position, self.stage.side)
            self.chances.draw(self.position)
        super().redraw()

    def overlay(self) -> tuple[Marks, Marks]:
        mind, over = self._mind(), {} if self.busy else minds.spotlight(self.stage, self._subject())
        return minds.mind_marks(mind) if mind and not self.playing else {}, over

    def focus_cells(self) -> Sequence[Cell]:
        scene, who = self.stage.scene, self._subject()
        if who is None and self.position == 0:
            who = next(iter(scene.squads[self.stage.home]), None)
        mind = self._mind()
        target = mind and minds.target_of(mind.decisions[-1])
        framed = (*self._cast(), None if who is None else scene.vantage(who), target)
        return [scene.at(one) for one in framed if one is not None and self.stage.shows(one)]

    def chosen_node(self) -> int | None:
        """The net is shown while the subject is a decker or ICE."""
        return minds.node_of(self.stage.scene, self._subject())

    def status(self) -> Row:
        return row(
            Span(f"REPLAY {'◆' if self.held else '▶' if self.playing else '║'} ", "accent bold", "play"),
            Span("- ", "dim", "shorter"),
            Span(f"{self.speed:g}x", "accent bold", "longer"),
            Span(" + ", "dim", "longer"),
            Span(f" {self.stage.side or 'all'} ", "ground bold on violet", "view"),
        )

    def side_rows(self, width: int, height: int) -> list[Row]:
        scene, home, who = self.stage.scene, self.stage.home, self._subject()
        rows = [part for line in self._hovered for part in layout.wrap(line, width, 2)]
        if self._pointed:
            return cell_rows(scene, self._pointed, home, width)
        if self.stage.world.ended and not self._limit:
            rows.append(
                layout.clickable(row(Span("d", "accent bold"), Span(" debrief: what decided it", "bold")), "debrief")
            )
        if self.note:
            wait = row(Span("waiting", "accent")) if self.held else []
            note = [layout.highlighted(line, width) for line in layout.prose(self.note, width, "bold")]
            rows += [
                layout.clickable(line, "note")
                for line in (layout.heading(Span("◆ NOTE", "friend bold"), width, wait), *note)
            ]
        elif self.position == 0:
            rows += self.briefing_panel(width)
        if self.following is not None:
            rows.append(layout.clickable(layout.heading("Following", width, row(Span("f stops", "dim"))), "track"))
        if who is not None:
            mind = self._mind()
            why = minds.mind_rows(mind, width) if mind else []
            card = cards.card(scene, who, home, width) if height >= 20 else []
            tight = not card or len(rows) + len(card) + len(why) > height
            if tight:
                role = [line[:1] for line in cards.role_rows(scene, who, home, width)[:1]]
                card = cards.card(scene, who, home, width, brief=True) + role
            rows += [*card, *why]
        return with_squads(self.stage, rows, width, height)
