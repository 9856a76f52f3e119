"""A stage whose fog outlives it, as each seek makes a new one."""

from game.model.geometry import Cell
from game.model.log import Header
from game.model.scene import View
from game.rules import sight
from game.rules.cover import altitude
from game.ui.stage import Stage


class Fog:
    """Keeps what each pair of eyes last saw. From one turn to the next, most have not moved."""

    def __init__(self) -> None:
        self._surroundings: object = None
        self._fields: dict[tuple[int, Cell, bool, int], frozenset[Cell]] = {}
        self._lifted: frozenset[Cell] = frozenset()

    def lifted(self, view: View) -> frozenset[Cell]:
        surroundings = (view.ground, view.lights, dict(view.screens), dict(view.hulls))
        eyes = [
            (who, view.at(who), sight.is_down(view, who), altitude(view, who)) for who in sight.eyes(view, view.side)
        ]
        known = self._fields if surroundings == self._surroundings else {}
        if not known or eyes != list(known):
            self._surroundings = surroundings
            self._fields = {eye: known.get(eye) or sight.field_of(view, eye[0]) for eye in eyes}
            self._lifted = frozenset().union(*self._fields.values())
        return self._lifted


class FoggedStage(Stage):
    def __init__(self, header: Header, side: str | None, fog: Fog) -> None:
        super().__init__(header, side)
        self._kept = fog

    def seen(self) -> frozenset[Cell] | None:
        scene = self.scene
        return self._kept.lifted(scene) if isinstance(scene, View) else None
