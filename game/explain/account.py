"""The log as a handout tells it: with everyone's movement, and each roll once, with its working in brackets."""

from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from game.explain import terms
from game.explain.narrator import Narrator
from game.explain.text import Line
from game.explain.why import hides
from game.model import events as e
from game.model.geometry import COMPASS, METRE, Cell, bearing, distance
from game.model.ruleset import Ruleset
from game.model.scene import Scene

MOST_MOVERS = 12
"""The moves of a side that has more fighters than this on the map are counted, not told."""
_FOOTWORK = ("drops", "rises", "opens", "shuts", "reloading")
"""Deeds that the short log leaves out, and that are told here among the moves."""


class Walk(NamedTuple):
    who: int
    name: str
    path: tuple[Cell, ...]
    """The cells of the move, starting with the one that it left."""


class Remark(NamedTuple):
    text: str


def _working(rules: Ruleset, line: Line, event: e.Event) -> str:
    """What the line's own words leave out."""
    match event:
        case e.Rolled() if not hides(line, event):
            thrown = [f"rolled {' and '.join(map(terms.face, event.rolls))}"] * (len(event.rolls) > 1)
            against = event.success != (event.roll <= event.chance.total)
            certain = [terms.certainty(rules, success=event.success)] * against
            return "; ".join([", ".join(terms.chance_items(event.chance)), *thrown, *certain])
        case e.Shielded():
            return terms.placed(event)
        case e.Damaged():
            placed = [f"d20 rolls {event.location_roll}"] * bool(event.location_roll)
            return ", ".join([*placed, *terms.damage_steps(rules, event)])
    return ""


def _in_crowd(scene: Scene, who: int) -> bool:
    return who in scene.identity and len(scene.squads.get(scene.side_of(who), ())) > MOST_MOVERS


def _walked(walks: list[Walk]) -> str:
    path = (walks[0].path[0], *(cell for walk in walks for cell in walk.path[1:]))
    length = max(1, round(sum(distance(*pair) for pair in pairwise(path)) / METRE))
    way = f" {COMPASS[bearing(path[0], path[-1])]}" if path[0] != path[-1] else ""
    return f"{walks[0].name} moves {length} m{way} to {path[-1]}"


class Account:
    def __init__(self, home: str) -> None:
        self._narrator = Narrator(home)
        self._entries: list[Line | Walk | Remark] = []
        self._workings: dict[tuple[int, int], str] = {}
        """Each working, keyed by the id of its line and the index of the span that it follows."""
        self._crowds: dict[str, set[int]] = {}

    def tell(self, scene: Scene, event: e.Event, origin: Cell | None) -> None:
        """Call this just after the event is applied. `origin` is where a mover was before, if that was known."""
        lines = self._narrator.lines
        told = len(lines)
        self._narrator.tell(scene, event)
        if not isinstance(event, e.Moved):
            footwork = isinstance(event, e.Did) and event.deed in _FOOTWORK and not _in_crowd(scene, event.who)
            self._entries += (line for line in lines[told:] if footwork or not line.minor)
            line = next((line for line in reversed(lines) if line.events[-1] is event), None)
            if line and (working := _working(scene.rules, line, event)):
                self._workings[id(line), len(line.spans) - 1] = working
        elif lines[told:]:
            name, side = scene.identity[event.who].name, scene.side_of(event.who)
            if _in_crowd(scene, event.who):
                self._crowds.setdefault(side, set()).add(event.who)
            else:
                self._entries.append(Walk(event.who, name, (origin or event.path[0], *event.path)))

    def note(self, text: str) -> None:
        self._entries.append(Remark(text))

    def _sentence(self, line: Line) -> str:
        workings = (self._workings.get((id(line), index)) for index in range(len(line.spans)))
        return "".join(
            span.text + (f" ({text})" if text else "") for span, text in zip(line.spans, workings, strict=True)
        )

    def taken(self) -> Iterator[tuple[str, bool]]:
        """Yield and forget each sentence so far, with whether it is a note. Consecutive moves share one sentence."""
        moves: list[str] = []
        for walker, run in groupby(self._entries, lambda entry: entry.who if isinstance(entry, Walk) else None):
            entries = list(run)
            if walker is not None:
                moves.append(_walked([entry for entry in entries if isinstance(entry, Walk)]))
            for entry in entries:
                if isinstance(entry, Line) and entry.minor:
                    moves.append(self._sentence(entry))
                elif not isinstance(entry, Walk):
                    yield from [("; ".join(moves), False)] * bool(moves)
                    yield (entry.text, True) if isinstance(entry, Remark) else (self._sentence(entry), False)
                    moves = []
        yield from [("; ".join(moves), False)] * bool(moves)
        for side, movers in self._crowds.items():
            yield f"{len(movers)} of {side} {'moves' if len(movers) == 1 else 'move'} in this second", False
        self._entries, self._workings, self._crowds = [], {}, {}
        self._narrator.lines.clear()
