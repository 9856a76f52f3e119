"""What every screen shares: named actions by key or click, a key bar, and the notice when the window is too small."""

from collections.abc import Sequence
from typing import NamedTuple, cast

from textual import events
from textual._styles_cache import StylesCache
from textual.app import ComposeResult
from textual.geometry import Size
from textual.message import Message
from textual.screen import Screen

from game.model.ruleset import Ruleset
from game.ui.toolkit import bindings, keys, layout
from game.ui.toolkit.drumming import DrumGuard
from game.ui.toolkit.host import Host
from game.ui.toolkit.keys import Action
from game.ui.toolkit.lines import Lines
from game.ui.toolkit.panel import Panel
from game.ui.toolkit.scrolling import SCROLL
from game.ui.toolkit.text_field import SLOT, TextField

LEAST_WIDTH, LEAST_HEIGHT = 80, 24


class About(NamedTuple):
    """What help says of a screen."""

    title: str
    text: str
    topic: str = ""
    """The page of the rulebook that goes with it."""
    actions: Sequence[Action] = ()
    """The actions to list. If there are none, all of the screen's actions are listed."""


class Typed(Message, bubble=False):
    """Something is waiting in the application's `typed`."""


class Page(Screen[None], inherit_bindings=False):
    ALLOW_SELECT = False
    AUTO_FOCUS = ""
    WHEEL = 1
    """How many rows a notch of the wheel moves."""
    friend_tone = "friend"
    """The colour that trades places with the friend's on this page."""

    def __init__(self) -> None:
        super().__init__()
        self._notice = Panel("too-small", "ground")
        self.guard = DrumGuard()
        """Armed when something appears that Enter would put away."""
        self.field: TextField | None = None
        """Where text is being typed, if anywhere."""
        self._claimed: set[str] = set()
        self._sizes: list[Size] = []

    @property
    def game(self) -> Host:
        return cast(Host, self.app)

    @property
    def cramped(self) -> bool:
        width, height = self.app.size
        return width < LEAST_WIDTH or height < LEAST_HEIGHT

    def contents(self) -> ComposeResult:
        raise NotImplementedError

    def actions(self) -> list[Action]:
        raise NotImplementedError

    def redraw(self) -> None:
        """Fill the panels from the state of things."""
        raise NotImplementedError

    def about(self) -> About | None:
        """The screen's own help. If this is None, help opens the page on how to play."""
        return None

    def own_rules(self) -> Ruleset | None:
        """The ruleset of what it shows, for the rulebook and the other help that is opened over it."""
        return None

    def own_keys(self) -> set[str]:
        """The keys that the screen has a use for at present, and that the player cannot move."""
        fixed = (action for action in self.actions() if action.own_keys or action.name not in bindings.MOVABLE)
        return {key for action in fixed for key in action.keys}

    def claim_keys(self) -> None:
        """An action that the player has moved onto one of the screen's own keys gives way, while the screen is up."""
        if moved := self.game.settings.keys:
            self._claimed |= self.own_keys()
            if bindings.move(moved, self._claimed):
                self.redraw()

    def on_screen_resume(self) -> None:
        if self.is_active:
            self.claim_keys()

    def save(self) -> str | None:
        """Write whatever is unsaved, as the screen is about to be left. Gives the reason if that fails."""
        return None

    def let_go(self) -> None:
        """Close its files before the next screen reads them: Windows lets no one read a file that is locked."""

    def on_unmount(self) -> None:
        """A private cache of Textual's keeps the rows of 1,024 closed widgets: 20 MB by the end of a campaign."""
        StylesCache.get_inner_outer.cache_clear()

    def compose(self) -> ComposeResult:
        """Textual gives a screen the classes for its size only after it is laid out, and then does that again."""
        for length, points in zip(self.app.size, (self.HORIZONTAL_BREAKPOINTS, self.VERTICAL_BREAKPOINTS), strict=True):
            if points:
                self.add_class(max(point for point in points if point[0] <= length)[1], update=False)
        yield from self.contents()
        yield self._notice

    def on_resize(self) -> None:
        width, height = self.app.size
        self._notice.display = self.cramped
        text = (
            f"The window is {width} x {height}.\nHairtrigger needs {LEAST_WIDTH} x {LEAST_HEIGHT}.\n\n"
            "Enlarge it to go on, or press q to quit."
        )
        rows = [layout.centred(line, width) for line in layout.prose(text, width, "accent")]
        self._notice.show([[]] * max(0, (height - len(rows)) // 2) + rows)
        self.on_lines_resized()  # Or a new screen would be painted once while it is still empty.

    def on_lines_resized(self) -> None:
        """Redraw only if some size has changed, since one change of layout sends this message from many widgets."""
        sizes = [widget.size for widget in self.walk_children(Lines)]
        if sizes != self._sizes:
            self._sizes = sizes
            self.redraw()

    def post_message(self, message: Message) -> bool:
        """Textual sends a whole burst of keys to one screen, though the first may open another. So they queue."""
        if isinstance(message, events.Key | events.Paste):
            self.game.typed.append(message)
            message = Typed()
        return super().post_message(message)

    def on_typed(self) -> None:
        game = self.game
        if game.typed and self.is_active:
            event = game.typed.popleft()
            if isinstance(event, events.Key):
                self._take_key(event)
            elif self.field and self.field.display:
                self.field.write(event.text)
                self.redraw()
        if game.typed and game.screen_stack and not self.is_active:
            game.screen.post_message(Typed())
        elif game.typed:
            self.post_message(Typed())

    def _take_key(self, event: events.Key) -> None:
        if keys.is_modifier(event):
            return
        key = self.game.last_key = keys.pressed(event)
        if key == "ctrl+z" and (self.cramped or not keys.action_for(key, self.actions())):
            self.app.action_suspend_process()
        elif self.cramped:
            if key in keys.KEYS["quit"]:
                self.game.quit()
        elif key in keys.KEYS["confirm"] and self.guard.stray():
            self.too_soon()
        else:
            self.claim_keys()
            self.press(key)
            if self.is_attached and self.is_active:
                self.claim_keys()

    def too_soon(self) -> None:
        """An Enter has been ignored."""
        self.redraw()

    def on_panel_clicked(self, message: Panel.Clicked) -> None:
        if self.is_active and message.action.startswith(SCROLL):
            self.scroll_by(int(message.action.removeprefix(SCROLL)))
        elif self.is_active and message.action != SLOT:
            self.click(message.action)

    def on_mouse_scroll_down(self) -> None:
        self.scroll_by(self.WHEEL)

    def on_mouse_scroll_up(self) -> None:
        self.scroll_by(-self.WHEEL)

    def scroll_by(self, rows: int) -> None:
        """Move through the screen's list or text, if it has one."""

    def press(self, key: str) -> None:
        if action := keys.action_for(key, self.actions()):
            self.perform(action)

    def click(self, name: str) -> None:
        matching = (action for action in self.actions() if action.name == name)
        if action := min(matching, key=lambda action: action.refusal is not None, default=None):
            self.perform(action)

    def perform(self, action: Action) -> None:
        if action.refusal is None:
            action.run()
        if self.is_attached:
            self.redraw()

    def close(self) -> None:
        if self.is_active:
            self.app.pop_screen()
