"""The saved fights. Only those on the screen are read, and only at their two ends."""

import re
from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path

from textual.app import ComposeResult

from game.campaign.run import UNSETTLED, owner_of
from game.explain import phrases
from game.explain.names import is_won_by
from game.explain.text import Row, Span, clock, count, row
from game.model.errors import BadInput
from game.model.log import PLAYER
from game.record import folder, library
from game.record.glance import Glance, glance
from game.record.reader import Save, read
from game.record.writer import SUFFIX
from game.ui.replay.comparison import compare_with_original
from game.ui.replay.screen import ReplayScreen
from game.ui.toolkit import keys, layout
from game.ui.toolkit.dialogs import Chooser
from game.ui.toolkit.forms import attempt
from game.ui.toolkit.key_bar import KeyBar
from game.ui.toolkit.keys import Action
from game.ui.toolkit.page import About, Page
from game.ui.toolkit.panel import Panel
from game.ui.toolkit.prompt import Prompt
from game.ui.toolkit.scrolling import ScrollList
from game.ui.toolkit.typed_path import completed, typed_path

_DATE, _OUTCOME, _LENGTH = 16, 14, 6
TITLE = "Watch a fight"
LONGEST_NAME = 60
_STAMP = re.compile(r"^\d{4}-\d\d-\d\d-\d{6}-(?=.)")
"""The date and time with which an automatic name begins."""
_ROOMY = 100
_LABELS = {
    "watch": "Watch it",
    "carry on": "Carry on an unfinished fight",
    "compare": "Compare a take-over with its original",
    "rename": "Rename it",
    "delete": "Delete it",
}


def _outcome(found: Glance) -> Span:
    ended, header = found.ended, found.header
    if ended is None or ended.winner is None:
        return Span("draw", "dim") if ended else Span("unfinished", "accent")
    if PLAYER not in header.commanders.values():
        return Span(f"{ended.winner} won")
    return Span("victory", "good") if is_won_by(header.setup, ended, header.player_side) else Span("defeat", "foe")


def _widths(width: int) -> tuple[int, int, int, int]:
    """The widths of the columns for the name, the date, the scenario and the outcome."""
    free = width - _DATE - _OUTCOME - _LENGTH - 10
    scenario = min(28, free * 2 // 5)
    return min(free - scenario, LONGEST_NAME + 2), _DATE, scenario, _OUTCOME


class Browser(Page):
    WHEEL = 3

    def __init__(self, chosen: Path | None = None) -> None:
        super().__init__()
        self._top, self._list = Panel("top", "raised"), Panel("saves", "ground")
        self._about, self._keys = Panel("about"), KeyBar()
        self._folder = folder.own_folder()
        self._glances: dict[Path, Glance | None] = {}
        self._wanted, self._nearby = "", folder.nearby_saves()
        self.list = ScrollList(lambda: len(self._files))
        self._files: list[str] = []
        self._list_files(chosen)

    def _list_files(self, chosen: Path | None = None) -> None:
        """The player's own saves are listed by their file names, and all others by their whole paths."""
        self._files = [*map(str, self._nearby), *folder.own_names(), *map(str, folder.shipped_saves())]
        if wanted := self._wanted.casefold():
            self._files = [name for name in self._files if wanted in folder.name_of(Path(name)).casefold()]
        names = [name for name in ((chosen.name, str(chosen)) if chosen else ()) if name in self._files]
        if names:
            self.list.index = self._files.index(names[-1])

    def _path(self, index: int) -> Path:
        return self._folder / self._files[index]

    def _glance(self, path: Path) -> Glance | None:
        if path not in self._glances:
            self._glances[path] = glance(path)
        return self._glances[path]

    def contents(self) -> ComposeResult:
        yield from (self._top, self._list, self._about, self._keys)

    # Input

    def about(self) -> About:
        text = (
            "Any fights in the current folder, then yours, and then the demonstrations. └ marks one that was taken "
            "over from another. A click picks a fight, and a second watches it. One that you were sent can be opened "
            "where it lies."
        )
        return About(TITLE, text)

    def actions(self) -> list[Action]:
        opening = "open a file" if self.size.width >= _ROOMY else "open"
        general = [
            Action("open", "Open a file", self._ask_for_file, brief=opening, own_keys=("o",)),
            Action("find", "Find by name", self._ask_what_to_find, brief="find", own_keys=("/",)),
            Action("back", "Back", partial(self._find, "") if self._wanted else self._leave, brief="back"),
            Action("quit", "Back to the menu", self._leave),
            *self.game.common_actions(),
        ]
        if not self._files:
            return general
        path = self._path(self.list.index)
        found, fixed = self._glance(path), library.SHIPPED if library.is_shipped(path) else None
        fixed = "it is not among your own saves" if path in self._nearby else fixed
        over = None if found and not found.finished else "it is over"
        fork = None if found and found.finished and found.header.handovers else "it is no finished take-over"

        def on_it(label: str, run: Callable[[Path], object], refusal: str | None, *own: str) -> Action:
            return Action(label, _LABELS[label], partial(self._try, run, path), refusal, label, own)

        return [
            on_it("watch", self._watch, None, "enter", "ctrl+j", "space", "v"),
            on_it("carry on", self.game.resume, over, "p"),
            on_it("compare", lambda path: compare_with_original(self, read(path)), fork, "c"),
            on_it("rename", self._ask_for_name, fixed, "r", "f2"),
            on_it("delete", self._ask_to_delete, fixed, "d", "delete"),
            *general,
        ]

    def _leave(self) -> None:
        self.game.to_menu(TITLE)

    def _try(self, run: Callable[[Path], object], path: Path) -> None:
        attempt(self, partial(run, path))

    def _watch(self, path: Path) -> None:
        game = self.game
        game.go_to(ReplayScreen.of_file(path, lambda: game.go_to(Browser(path))))

    def _ask_for_file(self) -> None:
        def fault(text: str) -> str | None:
            try:
                Save(typed_path(text, SUFFIX))
            except BadInput as error:
                return str(error) if text else hint
            return None

        def watch(text: str) -> None:
            self._try(self._watch, typed_path(text, SUFFIX))

        hint = "Type or paste the path of a save, or drop the file here."
        complete = partial(completed, suffix=SUFFIX)
        self.app.push_screen(Prompt("Open a file", "", watch, hint=hint, check=fault, complete=complete))

    def _ask_for_name(self, path: Path) -> None:
        def rename(name: str) -> str | None:
            try:
                self._list_files(library.rename(path, name))
            except BadInput as error:
                return str(error)
            return None

        self.app.push_screen(Prompt("Rename", folder.name_of(path), self._reread, most=LONGEST_NAME, check=rename))

    def _reread(self, _: object = None) -> None:
        self._glances.clear()
        self._list_files()
        self.redraw()

    def _ask_to_delete(self, path: Path) -> None:
        if owner_of(path):
            raise BadInput(f"{folder.name_of(path)} cannot be deleted: {UNSETTLED}.")
        choices = [
            Action("", "Keep it", lambda: None, own_keys=("K",)),
            Action("", "Delete it for good", partial(self._delete, path), own_keys=("D",)),
        ]
        self.app.push_screen(Chooser(f"Delete {folder.name_of(path)}?", choices))

    def _delete(self, path: Path) -> None:
        self._try(library.delete, path)
        self._reread()

    def _ask_what_to_find(self) -> None:
        self.app.push_screen(Prompt("Find by name", self._wanted, self._find))

    def _find(self, wanted: str) -> None:
        self._wanted, self.list.index = wanted, 0
        self._reread()

    def press(self, key: str) -> None:
        if rows := keys.scrolls(key, self._list.size.height - 2):
            self.scroll_by(rows)
        else:
            super().press(key)

    def scroll_by(self, rows: int) -> None:
        self.list.move(rows)
        self.redraw()

    def click(self, name: str) -> None:
        """A click chooses a fight, and another watches it."""
        if not name.isdigit():
            super().click(name)
        elif int(name) == self.list.index:
            super().click("watch")
        else:
            self.scroll_by(int(name) - self.list.index)

    # Drawing

    def redraw(self) -> None:
        width, height = self._list.size
        if not width or self.cramped:
            return
        inner = width - 2 * (len(self._files) >= height)
        headings = self._columns(
            inner, *(Span(word, "dim bold") for word in ("NAME", "DATE", "SCENARIO", "OUTCOME", "LENGTH"))
        )
        self._list.show([row("  ", *headings), *self.list.rows(self._entry, width, height - 1)])
        found = row(Span(f" matching {self._wanted}", "accent")) if self._wanted else []
        place = f"{self.list.index + 1} of {len(self._files)}" if self._files else count(0, "fight")
        self._top.show([layout.spread(row(Span(TITLE.upper(), "pink bold"), *found), row(Span(place, "dim")), width)])
        self._about.show(self._details(self._path(self.list.index), width) if self._files else [])
        self._keys.offer(self.actions())

    def _columns(self, width: int, *cells: Span) -> Row:
        *texts, length = cells
        widths = _widths(width)
        fitted = (
            span._replace(text=layout.fit(span.text, room) + "  ") for span, room in zip(texts, widths, strict=True)
        )
        return [*fitted, length._replace(text=length.text.rjust(_LENGTH))]

    def _entry(self, index: int, width: int) -> Row:
        path, chosen = self._path(index), index == self.list.index
        found = self._glance(path)
        mark, name = "└ " * bool(found and found.header.handovers), folder.name_of(path)
        name = mark + (name if len(mark + name) <= _widths(width)[0] else _STAMP.sub("…", name))
        facts = (
            (Span(found.header.setup.title), _outcome(found), Span(clock(found.seconds)))
            if found
            else (Span(""), Span("unreadable", "bad"), Span(""))
        )
        date = Span("in this folder", "cyan") if path in self._nearby else _date(path)
        cells = self._columns(width, Span(name, "friend bold" if chosen else ""), date, *facts)
        return layout.choice(row(" ", *cells), width, str(index), chosen=chosen)

    def _details(self, path: Path, width: int) -> list[Row]:
        found = self._glance(path)
        rows = [layout.heading(Span(folder.name_of(path), "friend bold"), width)]
        if found is None:
            return [*rows, row(Span("This cannot be read as a save. Try to watch it, to be told why.", "bad"))]
        header = found.header
        state = phrases.ending(found.ended) if found.ended else "Still being played."
        origin = f" Taken over from {header.handovers[-1].source or 'another fight'}." if header.handovers else ""
        sides = ", ".join(f"{side}: {commander}" for side, commander in header.commanders.items())
        lines = (row(state, origin), row(Span(f"{sides}; seed {header.seed}", "dim")))
        return rows + [layout.clip(line, width) for line in lines]


def _date(path: Path) -> Span:
    if library.is_shipped(path):
        return Span("demonstration", "violet")
    try:
        return Span(f"{datetime.fromtimestamp(path.stat().st_mtime):%Y-%m-%d %H:%M}", "dim")
    except (OSError, ValueError, OverflowError):
        return Span("")
