"""The stage: a world of its own that follows a fight's events at a pace the eye can.

A live fight and a replay are shown the same way, by playing their steps on it.
"""

from collections.abc import Iterable, Iterator

from game.explain.narrator import Narrator
from game.model import events as e
from game.model.geometry import Cell
from game.model.log import Header, Step
from game.model.scene import Scene, View
from game.rules import sight
from game.rules.lines import line_of_fire
from game.ui.mapview import Label
from game.ui.marks import Mark, Marks, layered, scene_marks, stroke
from game.world.apply import apply
from game.world.state import World

Frames = Iterator[float]
"""Each value is how many seconds the picture should now stand."""

STRIDE, TRACER, RESULT = 0.025, 0.03, 0.35
UNSEEN_TRACER = 4
"""How many cells of a hidden shooter's tracer show."""


class Stage:
    def __init__(self, header: Header, side: str | None) -> None:
        """`side` is whose view is shown; None shows everything."""
        self.header, self.side, self.home = header, side, side or header.player_side
        self.world = World(header.setup)
        self.narrator = Narrator(self.home)
        self.labels: list[Label] = []
        self.focus: list[Cell] = []
        """Where the camera should look, while something is happening."""
        self._effects: Marks = {}
        self._sliding: dict[int, Cell] = {}
        self._fog: tuple[object, frozenset[Cell]] = (None, frozenset())

    @property
    def scene(self) -> Scene:
        return self.world.views[self.side] if self.side else self.world.truth

    def seen(self) -> frozenset[Cell] | None:
        view = self.scene
        if not isinstance(view, View):
            return None
        eyes = (
            view.ground,
            view.lights,
            [(view.at(who), sight.is_down(view, who)) for who in sight.eyes(view, view.side)],
        )
        if eyes != self._fog[0]:
            self._fog = (eyes, sight.fog_lifted(view))
        return self._fog[1]

    def marks(self) -> Marks:
        return layered(scene_marks(self.scene, self.home, self._sliding), self._effects)

    def shows(self, who: int | None) -> bool:
        scene = self.scene
        return who is not None and who in scene.place and (not isinstance(scene, View) or scene.perceives(who))

    def jump(self, steps: Iterable[Step]) -> None:
        """Take steps at once, with no animation."""
        for step in steps:
            for event in step.events:
                self._take(event)

    def play(self, step: Step) -> Frames:
        for event in step.events:
            self._take(event)
            if isinstance(event, e.Moved):
                yield from self._slide(event)
            elif isinstance(event, e.Fired):
                yield from self._tracer(event)
            else:
                self._label(event)
        if self.labels:
            yield RESULT
        self.labels, self.focus, self._effects = [], [], {}

    def _take(self, event: e.Event) -> None:
        apply(self.world, event)
        self.narrator.tell(self.scene, event)

    def _slide(self, move: e.Moved) -> Frames:
        if self.shows(move.who):
            for cell in move.path[:-1]:
                self._sliding[move.who], self.focus = cell, [cell]
                yield STRIDE
            self._sliding.clear()

    def _tracer(self, shot: e.Fired) -> Frames:
        origin = self.world.truth.at(shot.who)
        if not (self.shows(shot.who) or self.shows(shot.target)):
            return
        cells = line_of_fire(self.world.truth.ground, origin, shot.at)[1:-1]
        if not self.shows(shot.who):
            cells = cells[-UNSEEN_TRACER:]
        self.focus = [shot.at, *[origin] * self.shows(shot.who)]
        glyph = "∙∙" if shot.mode in ("burst", "spray") else stroke(origin, shot.at)
        tone = "accent" if self.world.truth.side_of(shot.who) == self.home else "bad"
        for third in (1, 2, 3):
            self._effects = dict.fromkeys(
                cells[: len(cells) * third // 3], Mark(glyph, tone, tone, 14, "bold", faint=True)
            )
            yield TRACER

    def _label(self, event: e.Event) -> None:
        match event:
            case e.Rolled(test="attack", success=False, target=int(who)):
                self._float(who, "miss", "dim", weak=True)
            case e.Shielded(who=who):
                self._float(who, "cover", "stone", weak=True)
            case e.Damaged(who=who, amount=0):
                self._float(who, "armour", "stone", weak=True)
            case e.Damaged(who=who, amount=amount):
                self._float(who, f"-{amount}", "bad")
            case e.Did(who=who, deed="dives"):
                self._float(who, "pinned", "accent")
            case e.Did(who=who, deed="wakes"):
                self._float(who, "!", "accent")
            case e.Fell(who=who, fate=fate):
                self._float(who, fate.upper(), "foe")

    def _float(self, who: int, word: str, tone: str, *, weak: bool = False) -> None:
        """Put a word over a fighter. Weak words, such as "miss", give way to any other."""
        if not self.shows(who):
            return
        at = self.scene.at(who)
        before = next((label for label in self.labels if label.at == at), None)
        if before and before.tone not in ("dim", "stone"):
            if weak:
                return
            word = f"{before.text.strip()} {word}"
        self.labels = [*(label for label in self.labels if label is not before), Label(at, f" {word} ", tone)]
