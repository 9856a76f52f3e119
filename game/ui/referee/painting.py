"""Changing the ground, a rectangle at a time."""

from collections.abc import Callable

from game.engine.remodelling import obstructions
from game.explain.describe import terrain_note
from game.explain.text import Row, Span, count, row
from game.model.geometry import Area, Cell
from game.model.rulings import Remodel
from game.model.terrain import RUBBLE, TERRAINS
from game.ui.map.marks import Mark, Marks
from game.ui.map.tiles import LOOKS
from game.ui.referee.tool import CursorTool, ToolHost
from game.ui.toolkit import keys, layout
from game.ui.toolkit.keys import Action
from game.ui.toolkit.picker import Option, Picker


class Painting(CursorTool):
    def __init__(self, screen: ToolHost, cursor: Cell, leave: Callable[[Cell], object]) -> None:
        super().__init__(screen, cursor)
        self.terrain, self._leave = RUBBLE, leave
        self._corner: Cell | None = None

    @property
    def _area(self) -> Area:
        (left, right), (top, bottom) = map(sorted, zip(self._corner or self.cursor, self.cursor, strict=True))
        return Area(left, top, right, bottom)

    def _changing(self) -> tuple[Cell, ...]:
        """The cells that will change. Those where something is in the way are left out."""
        blocked, ground = obstructions(self.scene, self.terrain), self.scene.ground
        return tuple(cell for cell in self._area.cells() if cell not in blocked and ground[cell] != self.terrain)

    def pick(self) -> None:
        def choose(option: Option) -> None:
            self.terrain = TERRAINS[str(option.value)]
            self.screen.redraw()

        options = [Option(one.name, terrain_note(self.scene.rules, one), one.char) for one in TERRAINS.values()]
        self.screen.app.push_screen(Picker("Change the ground to", options, choose))

    def actions(self) -> list[Action]:
        return [
            Action("confirm", "Mark a corner", self._mark, brief="change these" if self._corner else "first corner"),
            Action("next", "Another kind of ground", self.pick, brief="kind"),
            Action("back", "Done", self._back, brief="cancel" if self._corner else "done"),
        ]

    def _mark(self) -> None:
        if self._corner is None:
            self._corner = self.cursor
        else:
            cells, self._corner = self._changing(), None
            self.screen.rule(Remodel(cells, self.terrain.char))

    def _back(self) -> None:
        if self._corner is None:
            self._leave(self.cursor)
        self._corner = None

    def point(self, cell: Cell, button: int) -> None:
        self.cursor = cell if cell in self.scene.ground else self.cursor
        if button:
            self.screen.click("confirm" if button == 1 else "back")

    def marks(self) -> Marks:
        look = LOOKS.get(self.terrain.char)
        painted = Mark(look.wide if look else "■ ", "ground", "good", 100, "bold", faint=True)
        return {self.cursor: Mark("╳ ", "ground", "bad", 100, "bold", faint=True)} | dict.fromkeys(
            self._changing(), painted
        )

    def panel(self, width: int) -> list[Row]:
        title = Span(f" {self.terrain.name} ", "ground bold on accent", "next")
        key, blocker = keys.shown("confirm"), obstructions(self.scene, self.terrain).get(self.cursor)
        if self._corner:
            advice = f"{count(len(self._changing()), 'cell')} will change. {key} or a click marks the other corner."
        else:
            advice = f"{key} or a click marks a corner. Mark it twice to change one cell."
        return [
            layout.heading(title, width, row(str(list(self.cursor)))),
            *layout.prose(terrain_note(self.scene.rules, self.terrain), width, "dim"),
            row(Span("in place of ", "dim"), self.scene.ground[self.cursor].name),
            *(layout.prose(f"Not here: {blocker} is in the way.", width, "bad") if blocker else []),
            [],
            *layout.prose(advice, width),
        ]
