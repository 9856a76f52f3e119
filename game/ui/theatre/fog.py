"""A stage whose fog outlives it, as each seek makes a new one."""

from game.model.geometry import Cell
from game.model.log import Header
from game.model.scene import View
from game.rules import sight
from game.rules.cover import altitude
from game.ui.stage import Stage

MOST_KEPT = 128
Eye = tuple[int, Cell, bool, int]
"""Who, where, whether down, and how high."""


class Fog:
    """Keeps what each pair of eyes has lately seen. Most stay put from turn to turn, or come back to the same cover."""

    def __init__(self) -> None:
        self._surroundings: object = None
        self._fields: dict[Eye, frozenset[Cell]] = {}
        self._eyes: list[Eye] | None = None
        self._lifted: frozenset[Cell] = frozenset()

    def lifted(self, view: View) -> frozenset[Cell]:
        surroundings = (view.ground, view.lights, dict(view.screens), dict(view.hulls))
        eyes = [
            (who, view.at(who), sight.is_down(view, who), altitude(view, who)) for who in sight.eyes(view, view.side)
        ]
        if surroundings != self._surroundings:
            self._surroundings, self._fields, self._eyes = surroundings, {}, None
        if eyes != self._eyes:
            fields = {eye: self._fields.pop(eye, frozenset()) or sight.field_of(view, eye[0]) for eye in eyes}
            self._eyes, self._lifted = eyes, frozenset().union(*fields.values())
            self._fields = dict(list(self._fields.items())[-MOST_KEPT:]) | fields
        return self._lifted


class FoggedStage(Stage):
    def __init__(self, header: Header, side: str | None, fog: Fog) -> None:
        super().__init__(header, side)
        self._kept = fog

    def seen(self) -> frozenset[Cell] | None:
        scene = self.scene
        return self._kept.lifted(scene) if isinstance(scene, View) else None
