"""One line of typing: Textual's own `Input`, set into a row of a panel."""

from collections.abc import Callable
from unicodedata import category

from textual.actions import parse
from textual.binding import Binding
from textual.widgets import Input

from game.explain.text import Span

SLOT = "text field"
"""The action of the span over which a panel shows its field."""
_UNPRINTABLE = ("Cc", "Cs", "Zl", "Zp")
_EDITS = {binding.key: binding.action for binding in Binding.make_bindings(Input.BINDINGS) if binding.key != "enter"}


def slot(width: int) -> Span:
    return Span(" " * width, "", SLOT)


class TextField(Input, can_focus=False):
    """Its page keeps the keyboard and hands it keys, so a letter never overtakes a Backspace or Enter before it."""

    def __init__(
        self,
        text: str = "",
        *,
        most: int,
        placeholder: str = "",
        restrict: str | None = None,
        changed: Callable[[], object] = lambda: None,
    ) -> None:
        super().__init__(text or None, placeholder, max_length=most, restrict=restrict, compact=True)
        self._changed = changed
        self.set_reactive(Input.cursor_blink, False)

    def on_mount(self) -> None:
        self.has_focus = True  # An Input draws its cursor and selection only then.

    def on_resize(self) -> None:
        self.mutate_reactive(Input.selection)  # Brings the cursor into sight.

    def replace(self, text: str, start: int, end: int) -> None:
        """What is pasted becomes one line, and is cut to fit where `Input` would refuse it whole."""
        line = " ".join(text.replace("\t", " ").splitlines())
        if self.restrict:
            line = line.strip()
        room = max(0, (self.max_length or 0) - len(self.value) + abs(end - start))
        super().replace("".join(char for char in line if category(char) not in _UNPRINTABLE)[:room], start, end)

    def write(self, text: str) -> None:
        """Put text at the cursor, in place of any that is selected."""
        self.replace(text, *sorted(self.selection))
        self._changed()

    def press(self, key: str) -> bool:
        """Whether the key is one that types or edits."""
        if len(key) == 1 or key == "space":
            self.write(" " if key == "space" else key)
        elif key in _EDITS and key != "ctrl+c":
            before, (_, name, arguments) = self.value, parse(_EDITS[key])
            getattr(self, f"action_{name}")(*arguments)
            if self.value != before:
                self._changed()
        else:
            return False
        return True
