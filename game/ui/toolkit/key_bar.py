"""The bar of buttons at the foot of a screen or a box."""

from collections.abc import Iterable
from typing import NamedTuple

from textual import events

from game.explain.text import Row, Span, row
from game.ui.toolkit import layout
from game.ui.toolkit.keys import Action
from game.ui.toolkit.panel import Panel

GAP = 2


def button(action: Action) -> Row:
    """An action's button and the gap after it. A refused action is drawn in grey."""
    key, words = ("line", "line") if action.refusal else ("accent bold", "dim")
    return row(
        Span(action.key, key, action.name), Span(f" {action.brief:{action.berth or 1}}", words, action.name), " " * GAP
    )


class Placed(NamedTuple):
    x: int
    action: Action

    @property
    def end(self) -> int:
        return self.x + layout.width_of(button(self.action))


def _flowed(actions: list[Action], held: Placed | None) -> list[Placed]:
    """Place the buttons from left to right, leaving the held one where it is."""
    placed, x = [held] if held else [], 0
    for action in actions:
        if held and x < held.end and Placed(x, action).end > held.x:
            x = held.end
        placed.append(Placed(x, action))
        x = placed[-1].end
    return sorted(placed, key=lambda each: each.x)


def _berthed(actions: list[Action], width: int, held: Placed | None, pointer: int) -> list[Placed]:
    """The berths come first, even if refused, and the last two buttons end the bar. A held one moves no other.

    If the held one has left the bar, the button that comes under the pointer is dead until the pointer leaves it.
    """
    fixed = _flowed([action for action in actions if action.berth], None)
    start = fixed[-1].end
    rest = arranged((action for action in actions if not action.berth), width - start)
    slack = max(0, width + GAP - start - rest[-1].end) if rest else 0
    placed = fixed + [Placed(start + x + slack * (at >= len(rest) - 2), each) for at, (x, each) in enumerate(rest)]
    if held is None or any((x, each.name) == (held.x, held.action.name) for x, each in placed):
        return placed
    if all(action.name != held.action.name for action in actions):
        return [each._replace(action=_dead(each.action)) if each.x <= pointer < each.end else each for each in placed]
    held = _as_it_now_is(held, actions)
    clear = (each for each in placed if each.end <= held.x or each.x >= held.end)
    return sorted([held, *clear], key=lambda each: each.x)


def _dead(action: Action) -> Action:
    """It is drawn in grey, and a click on it does nothing."""
    return action._replace(name="", own_keys=action.keys, refusal="not offered")


def _as_it_now_is(held: Placed, actions: list[Action]) -> Placed:
    same = (action for action in actions if action.name == held.action.name and action.refusal is None)
    return Placed(held.x, next(same, held.action._replace(refusal="not offered")))


def arranged(actions: Iterable[Action], width: int, held: Placed | None = None, pointer: int = 0) -> list[Placed]:
    """Place the actions that have a `brief`. If room is short, the later ones are dropped, except Esc and the last two.

    The button that is `held` keeps its place, greyed if it cannot be used.
    """
    shown = [action for action in actions if action.brief and (action.berth or action.refusal is None)]
    if any(action.berth for action in shown):
        return _berthed(shown, width, held, pointer)
    spare = [action for action in shown[:-2] if action.name != "back"]
    if held:
        name, held = held.action.name, _as_it_now_is(held, shown)
        shown, spare = ([action for action in group if action.name != name] for group in (shown, spare))
    while spare and _flowed(shown, held)[-1].end - GAP > width:
        shown.remove(spare.pop())
    return _flowed(shown, held)


class KeyBar(Panel):
    """The button under the pointer stays there, so a second click never lands on another."""

    def __init__(self, name: str = "keys", paper: str = "raised") -> None:
        super().__init__(name, paper)
        self._placed: list[Placed] = []
        self._held: Placed | None = None
        self._pointer = 0
        self._offered: tuple[list[Action], Row] = ([], [])
        self._looks: object = None

    def offer(self, actions: Iterable[Action], note: Row | None = None) -> None:
        """`note` goes at the right end."""
        self._offered = actions, note = list(actions), note or []
        width = self.size.width
        looks = (width, note, [(each.name, each.key, each.brief, each.berth, each.refusal) for each in actions])
        if looks == self._looks:
            return
        self._looks, self._placed = looks, arranged(actions, width - layout.width_of(note), self._held, self._pointer)
        line: Row = []
        for x, action in self._placed:
            line += row(" " * (x - layout.width_of(line)), *button(action))
        self.show([layout.spread(line, note, width) if note else line])

    def on_mouse_move(self, event: events.MouseEvent) -> None:
        x = self._pointer = event.get_content_offset_capture(self).x
        if self._held and not self._held.x <= x < self._held.end and any(each.berth for each in self._offered[0]):
            self.on_leave()  # What it covered comes back.
        self._held = next((each for each in self._placed if each.x <= x < each.end), None)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self.on_mouse_move(event)

    def on_leave(self) -> None:
        self._held = self._looks = None
        self.offer(*self._offered)
