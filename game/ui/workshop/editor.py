"""The map editor's screen."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Horizontal

from game.content import keeping, scenario
from game.content.document import Document, Thing
from game.content.entry import printable
from game.explain.text import Span, row, sentence
from game.model.errors import BadInput
from game.model.geometry import COMPASS
from game.model.scene import Scene
from game.model.shell import command
from game.model.terrain import TERRAINS
from game.ui.fight.board import BoardPage
from game.ui.launch import new_fight
from game.ui.map.mapview import MapView
from game.ui.toolkit import layout
from game.ui.toolkit.bindings import STRIDE
from game.ui.toolkit.dialogs import Chooser, Reader
from game.ui.toolkit.forms import ask, attempt
from game.ui.toolkit.key_bar import KeyBar
from game.ui.toolkit.keys import STEPS, Action, shown
from game.ui.toolkit.page import Page
from game.ui.toolkit.panel import Panel
from game.ui.toolkit.picker import Option, Picker
from game.ui.toolkit.prompt import Prompt
from game.ui.workshop import details, sidebar, stamps
from game.ui.workshop.canvas import Canvas
from game.ui.workshop.designer import needs_name
from game.ui.workshop.easel import PLACE, SELECT, Easel
from game.ui.workshop.figures import heading_of
from game.ui.workshop.trying import Balance, PlayTest

_FAR_STEPS = tuple("HJKL")


def _modified_at(path: Path) -> int:
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return 0


class Editor(Page):
    HORIZONTAL_BREAKPOINTS = BoardPage.HORIZONTAL_BREAKPOINTS
    VERTICAL_BREAKPOINTS = [(0, "-short"), (32, "-roomy")]

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document, self.easel = document, Easel(document)
        self.map = Canvas(self.easel.backdrop())
        self._top, self._side, self._keys = Panel("top", "raised"), Panel("side"), KeyBar()
        self._mistakes = Panel("mistakes", "ground")
        self.message = ""
        self._trouble = ""
        document.on_change = self._keep_draft
        self._framed: object = None

    def contents(self) -> ComposeResult:
        yield from (self._top, Horizontal(self.map, self._side, id="middle"), self._mistakes, self._keys)

    def actions(self) -> list[Action]:
        easel, document = self.easel, self.document
        thing = next(iter(easel.under), None)
        nothing = None if thing else "there is nothing at the cursor"
        faulty = "mend the mistakes first" if document.mistakes else None
        busy = "finish the stroke first" if easel.stroke else None
        ready = easel.tool != SELECT or thing is not None

        def on_thing(deed: Callable[[Thing], object]) -> Callable[[], object]:
            return lambda: thing and deed(thing)

        def own(key: str, label: str, run: Callable[[], object], refusal: str | None = None, brief: str = "") -> Action:
            return Action(label, label, run, busy or refusal, brief, tuple(key.split()))

        word = "finish" if easel.stroke else {SELECT: "pick up", PLACE: "place"}.get(easel.tool, "paint")
        return [
            Action("confirm", "Use the tool", self._apply, None if ready else nothing, word),
            own("a", sidebar.ADD, self._add, brief="add"),
            own("e", "Edit this", on_thing(self._open), nothing, "edit"),
            own("d delete", "Delete this", on_thing(document.remove), nothing),
            own("c", "Copy this", on_thing(lambda thing: easel.choose(PLACE, stamps.copy_of(thing))), nothing),
            own("w", "Turn this vehicle", self._turn, None if self._vehicle() else "there is no vehicle at the cursor"),
            own("z ctrl+z", "Undo", document.undo, None if document.past else "there is nothing to undo", "undo"),
            own("Y ctrl+y", "Redo", document.redo, None if document.future else "there is nothing to redo"),
            own("P", "Play it, and come back", self._play, faulty, "play"),
            own("B", "Balance: let bots fight it", self._balance, faulty, "balance"),
            own("S ctrl+s", "Save", self._save, brief="save"),
            own("A", "Save as", self._save_as),
            own("O", sidebar.SCENARIO, lambda: self._show(details.scenario_form(document))),
            own("G", "Resize the map", lambda: self._show(details.size_prompt(document))),
            own("t", sidebar.LIST, self._list, None if document.things() else "there is nothing yet"),
            own("tab", "Go to the next thing", partial(self._visit, 1)),
            own("shift+tab", "Go to the thing before", partial(self._visit, -1)),
            own("m", "Go to the first mistake", partial(self._mend, 0), None if faulty else "there are no mistakes"),
            *(own(key, f"Tool: {tool}", partial(easel.choose, tool)) for tool, key in sidebar.TOOLS.items()),
            own("v", sidebar.SAMPLE, self._sample),
            Action("zoom", "Zoom: wide or narrow cells", self._zoom),
            Action("back", "Drop the stroke, or the tool; then leave", self._back),
            Action("quit", "Leave the editor", self._leave),
            Action("more", "", self._list_actions, brief="more"),
            Action("help", "Help", lambda: self._show(Reader("The map editor", sidebar.help_rows)), brief="help"),
        ]

    # Deeds

    def _show(self, page: Page) -> None:
        self.app.push_screen(page)

    def _list_actions(self) -> None:
        self._show(Chooser("The map editor", [action for action in self.actions() if action.label], self.perform))

    def _apply(self) -> None:
        begun = bool(self.easel.stroke)
        if not begun:
            self.easel.begin()
        if (begun or self.easel.instant) and (thing := self.easel.finish()):
            self._open(thing)

    def _open(self, thing: Thing) -> None:
        self._show(details.thing_form(self.document, thing))

    def _add(self) -> None:
        def chosen(option: Option) -> None:
            if isinstance(option.value, list):
                self._show(Picker(option.name, option.value, chosen))
            elif isinstance(option.value, stamps.Stamp):
                self.easel.choose(PLACE, option.value)

        self._show(Picker("Add", stamps.stamps(self.document), chosen))

    def _vehicle(self) -> Thing | stamps.Stamp | None:
        return next(
            (thing for thing in (self.easel.stamp, *self.easel.under) if thing and thing.kind == "vehicle"), None
        )

    def _turn(self) -> None:
        if vehicle := self._vehicle():
            self.document.set(vehicle.table, {"heading": COMPASS[(heading_of(vehicle.table) + 1) % len(COMPASS)]})

    def _sample(self) -> None:
        self.easel.dip(self.document.ground[self.easel.cursor].char)

    def _zoom(self) -> None:
        self.map.zoomed = not self.map.zoomed

    def _go_to(self, thing: object) -> None:
        assert isinstance(thing, Thing)
        if thing.corners:
            self.easel.point(thing.corners[0])
        self._open(thing)

    def _list(self) -> None:
        options = [Option(thing.name, sidebar.summary(thing), thing) for thing in self.document.things()]
        self._show(Picker("Everything", options, lambda option: self._go_to(option.value)))

    def _visit(self, by: int) -> None:
        firsts = (next(iter(figure.marks)) for figure in self.easel.figures if figure.marks)
        stops = sorted({cell for cell in firsts if cell in self.document.ground})[::by]
        beyond = [cell for cell in stops if cell != self.easel.cursor and (cell > self.easel.cursor) == (by > 0)]
        self.easel.point(next(iter(beyond + stops), self.easel.cursor))

    def _mend(self, index: int) -> None:
        """Go to a mistake. If the cursor is there already, or it has no cell, open what it is about."""
        _, thing, at = self.document.mistakes[index]
        if at and at != self.easel.cursor:
            self.easel.point(at)
        else:
            self._show(details.thing_form(self.document, thing) if thing else details.scenario_form(self.document))

    def _play(self) -> None:
        if setup := self.document.setup:
            self._show(PlayTest(new_fight(setup, None, self.game.settings.difficulty)))

    def _balance(self) -> None:
        if setup := self.document.setup:
            self._show(Balance(setup))

    # Saving and leaving

    def _save(self, then: Callable[[], object] | None = None) -> None:
        if self.document.path:
            self._save_to(self.document.path, then)
        else:
            self._save_as(then)

    def _save_as(self, then: Callable[[], object] | None = None) -> None:
        def named(name: str) -> None:
            if self.document.title == "Untitled":
                self.document.set(self.document.table, {"title": name})
            self._save_to(keeping.path_for(scenario.FOLDER, name), then)

        def check(name: str) -> str | None:
            shipped = keeping.path_for(scenario.FOLDER, name).stem in scenario.shipped()
            return "A shipped scenario has that name; choose another." if shipped else needs_name(name)

        title = self.document.title
        hint = f"It goes in {keeping.path_for(scenario.FOLDER, '').parent}"
        self._show(Prompt("Save as", f"My {title}" if check(title) else title, named, hint=hint, most=60, check=check))

    def _save_to(self, path: Path, then: Callable[[], object] | None) -> None:
        def save() -> None:
            self.document.save(path)
            self._trouble = ""
            self.message = (
                "Saved, with its mistakes."
                if self.document.mistakes
                else f"Saved. To play it: {command('play', path.stem)}"
            )
            self.redraw()
            if then:
                then()

        def replace(asked_about: int) -> None:
            if _modified_at(path) == asked_about:
                save()
            else:
                self._save_to(path, then)

        if not self.document.would_replace(path):
            attempt(self, save)
            return
        if self.document.is_as_seen(path):
            question, answer = "exists", "Replace it"
        elif path == self.document.path:
            question, answer = "has been changed elsewhere", "Replace it; those changes are lost"
        else:
            question, answer = "exists", "Replace it; all that is in it is lost"
        ask(
            self,
            f"{printable(path.name)} {question}",
            ("a", "Save under another name", partial(self._save_as, then)),
            ("r", answer, partial(replace, _modified_at(path))),
        )

    def _back(self) -> None:
        if self.easel.stroke:
            self.easel.cancel()
        elif self.easel.tool != SELECT:
            self.easel.choose(SELECT)
        else:
            self._leave()

    def _leave(self) -> None:
        def leave_after(deed: Callable[[], object]) -> None:
            deed()
            self.close()

        self._keep_draft()
        if not self.document.unsaved:
            self.close()
            return
        ask(
            self,
            "This map has unsaved changes",
            ("s", "Save, and leave", partial(self._save, self.close)),
            ("d", "Leave it as a draft, to carry on later", partial(leave_after, self.document.keep_draft)),
            ("X", "Throw the changes away", partial(leave_after, self.document.abandon)),
        )

    def _keep_draft(self) -> None:
        try:
            self.document.keep_draft()
            self._trouble = ""
        except BadInput as error:
            self._trouble = error.cause

    # Input

    def perform(self, action: Action) -> None:
        self.message = f"{sentence(action.refusal)}." if action.refusal else ""
        super().perform(action)

    def own_keys(self) -> set[str]:
        return {*super().own_keys(), *TERRAINS, *_FAR_STEPS}

    def press(self, key: str) -> None:
        self.message, (x, y) = "", self.easel.cursor
        step = key.removeprefix("shift+").lower() if key.startswith("shift+") or key in _FAR_STEPS else key
        if step in STEPS:
            (dx, dy), far = STEPS[step], STRIDE if step != key else 1
            self.easel.point((x + dx * far, y + dy * far))
        elif key in TERRAINS:
            self.easel.dip(key)
        else:
            super().press(key)
            return
        self.redraw()

    def click(self, name: str) -> None:
        kind, _, rest = name.partition(":")
        if kind == "terrain":
            self.easel.dip(rest)
        elif kind == "mistake" and int(rest) < len(self.document.mistakes):
            self.easel.cancel()
            self._mend(int(rest))
        else:
            super().click(name)
        self.redraw()

    def on_canvas_dragged(self, message: Canvas.Dragged) -> None:
        if not self.is_active:
            return
        self.message = ""
        self.easel.point(message.cell)
        if message.phase == "down" and not self.easel.stroke:
            self.easel.begin()
        elif message.phase == "up" and (thing := self.easel.finish()):
            self._open(thing)
        self.redraw(follow=message.cell not in self.map.window)

    def on_map_view_pointed(self, message: MapView.Pointed) -> None:
        """The cursor follows the mouse. The right button edits a thing, or else takes up the terrain."""
        if not self.is_active:
            return
        self.easel.point(message.cell)
        if message.button == 3:
            self.easel.cancel()
            self.click("Edit this" if self.easel.under else sidebar.SAMPLE)
        self.redraw(follow=False)

    def on_screen_resume(self) -> None:
        self.redraw()

    def save(self) -> str | None:
        self._keep_draft()
        return self._trouble if self._trouble and self.document.unsaved else None

    def on_unmount(self) -> None:
        if trouble := self.save():
            self.game.lost.append(f"the map's draft could not be kept: {trouble}")

    # Drawing

    def redraw(self, *, follow: bool = True) -> None:
        """The camera follows the keys, and stays still under the mouse."""
        if not self.map.size.width or self.cramped:
            return
        easel, setup = self.easel, self.easel.backdrop()
        self.map.lay(setup)
        framing = (easel.cursor, self.map.size, self.map.zoomed, setup.ground.width, setup.ground.height)
        if follow and framing != self._framed:
            self.map.frame([easel.cursor])
        self._framed = framing
        self.map.show(Scene(setup), None, easel.marks())
        self._side.show(sidebar.side_rows(self.game.rules_in_force, easel, *self._side.size))
        self._mistakes.show(sidebar.mistake_rows(self.document, self.message, *self._mistakes.size))
        self._keys.offer(self.actions())
        state = Span("● unsaved", "accent", "Save") if self.document.unsaved else Span("no changes", "dim")
        if self._trouble:
            state = Span(f" NO DRAFT KEPT: {self._trouble} ", "ground bold on foe")
        size = Span(f"  {setup.ground.width} x {setup.ground.height}  ", "dim", "Resize the map")
        title = row(Span(self.document.title, "pink bold", sidebar.SCENARIO), size, state)
        place = Span(f" {list(easel.cursor)} ", "ground bold on accent")
        leave = layout.clickable(row(Span(f"  {shown('quit')}", "accent bold"), Span(" back", "dim")), "quit")
        self._top.show([layout.spread(title, [place, *leave], self._top.size.width)])
