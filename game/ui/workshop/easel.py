"""The editor's cursor, its current tool, and the stroke that is being drawn."""

from game.content import shapes
from game.content.document import Document, Thing
from game.model.base import replace
from game.model.geometry import Cell
from game.model.setup import Setup
from game.model.terrain import WALL
from game.ui.map.marks import Mark, Marks, layered, wash
from game.ui.workshop import stamps
from game.ui.workshop.figures import Figure, backdrop, figures, marks_of
from game.ui.workshop.stamps import Stamp

SELECT, FILL, PLACE = "select", "fill", "place"


class Easel:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.tool, self.terrain = SELECT, WALL.char
        self.stamp: Stamp | None = None
        self.stroke: list[Cell] = []
        self.held: Thing | None = None
        self._version = -1
        self._figures: list[Figure] = []
        self._marks: Marks = {}
        self._backdrop = backdrop(document)
        self.cursor: Cell = next((unit.corners[0] for unit in document.things("unit") if unit.corners), (0, 0))
        self.point(self.cursor)

    def _update(self) -> None:
        if self._version != self.document.version:
            self._version, self._figures, self._backdrop = (
                self.document.version,
                figures(self.document),
                backdrop(self.document),
            )
            faults = {
                mistake.at: Mark("× ", "ground", "bad", 100, "bold") for mistake in self.document.mistakes if mistake.at
            }
            self._marks = layered({}, *(figure.marks for figure in self._figures), faults)
            self.point(self.cursor)

    @property
    def figures(self) -> list[Figure]:
        self._update()
        return self._figures

    @property
    def under(self) -> list[Thing]:
        """The things at the cursor, topmost first."""
        return [figure.thing for figure in reversed(self.figures) if self.cursor in figure.marks]

    def choose(self, tool: str, stamp: Stamp | None = None) -> None:
        self.cancel()
        self.tool, self.stamp = tool, stamp

    def dip(self, char: str) -> None:
        """Choosing a terrain means painting with it."""
        self.terrain = char
        if self.tool in (SELECT, PLACE):
            self.choose("brush")

    def point(self, cell: Cell) -> None:
        ground = self.document.ground
        self.cursor = max(0, min(ground.width - 1, cell[0])), max(0, min(ground.height - 1, cell[1]))
        if self.stroke and self.stroke[-1] != self.cursor:
            self.stroke.append(self.cursor)

    @property
    def instant(self) -> bool:
        """Whether the tool needs only one cell."""
        return self.tool == FILL or (self.stamp is not None and self.stamp.takes != "area")

    def begin(self) -> None:
        self.held = next(iter(self.under), None) if self.tool == SELECT else None
        self.stroke = [self.cursor] if self.held or self.tool != SELECT else []

    def cancel(self) -> None:
        self.stroke, self.held = [], None

    def finish(self) -> Thing | None:
        """Apply the stroke.

        Return a thing whose form should open, which is a new sign or a thing that was picked up and not moved.
        """
        stroke, held, document = self.stroke, self.held, self.document
        self.cancel()
        if not stroke:
            return None
        if held and stroke[0] == stroke[-1]:
            return held
        if held:
            stamps.move(document, held, stroke, self.under)
        elif self.stamp:
            thing = stamps.place(document, self.stamp, stroke, self.under)
            return thing if thing.kind == "sign" else None
        else:
            cells = (
                shapes.flood(document.ground, self.cursor) if self.tool == FILL else shapes.SHAPES[self.tool](stroke)
            )
            document.paint(cells, self.terrain)
        return None

    def backdrop(self) -> Setup:
        """The ground to draw, with the stroke so far painted on it."""
        self._update()
        if self.stroke and self.tool in shapes.SHAPES:
            cells = shapes.SHAPES[self.tool](self.stroke)
            return replace(self._backdrop, ground=shapes.painted(self.document.ground, cells, self.terrain))
        return self._backdrop

    def marks(self) -> Marks:
        self._update()
        document, marks, ghost = self.document, self._marks, None
        if held := self.held:
            marks = layered({}, *(figure.marks for figure in self._figures if figure.thing.table is not held.table))
            ghost = Thing(held.kind, stamps.shifted(held, self.stroke), held.holder)
        elif self.stamp:
            ghost = Thing(self.stamp.kind, stamps.stamped(self.stamp, self.stroke or [self.cursor]), {})
        route = wash((cell for thing in self.under for cell in stamps.route(thing)), "accent", 20, "◦")
        moving = marks_of(ghost, document.ground, next(iter(document.sides), "")) if ghost else {}
        marks = layered(marks, route, moving)
        under = marks.get(self.cursor, Mark())
        solid = under.strength > 50
        return marks | {
            self.cursor: Mark(
                under.glyph, "ground" if solid else under.ink, "accent", 100 if solid else 45, "bold underline"
            )
        }
