"""The player's preferences, kept between games in a file that may also be edited by hand."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from game.ai.roster import OPPONENTS
from game.content import keeping
from game.content.entry import Entry, Problems
from game.content.reading import parse_typed, read_text
from game.model.errors import BadInput
from game.model.home import home
from game.session.plans.lookout import Cause
from game.session.plans.planner import CAUSES
from game.ui.toolkit import bindings

FORMAT = 1
THEMES = ("night", "day", "colour-blind", "plain")
PACES = {"slow": 2.0, "normal": 1.0, "fast": 0.4, "off": 0.0}
LOG_DETAILS = ("usual", "brief", "full")

CHOICES: dict[str, tuple[str, ...]] = {
    "difficulty": tuple(OPPONENTS),
    "theme": THEMES,
    "animation": tuple(PACES),
    "log": LOG_DETAILS,
}


def path() -> Path:
    return home() / "settings.toml"


def _merged(was: dict[str, Any], ours: dict[str, Any], theirs: dict[str, Any]) -> dict[str, Any]:
    """Apply the changes between `was` and `ours` to `theirs`, which another copy of the game may have written."""
    merged = dict(theirs)
    for key in (key for key in was | ours if was.get(key) != ours.get(key)):
        if key not in ours:
            merged.pop(key, None)
        elif isinstance(ours[key], dict):
            merged[key] = _merged(was.get(key, {}), ours[key], theirs.get(key, {}))
        else:
            merged[key] = ours[key]
    return merged


@dataclass
class Settings:
    difficulty: str = "normal"
    theme: str = "night"
    animation: str = "normal"
    log: str = "usual"
    keys: dict[str, str] = field(default_factory=dict)
    """A key for each action that the player has moved."""
    stops: dict[Cause, bool] = field(default_factory=dict)
    """Whether a running clock stops for each kind of news. It does for any that is left out."""
    trouble: str | None = None
    """What is wrong with the file. Until it is mended the game goes on with what it could read, and leaves it alone."""
    _kept: dict[str, Any] = field(default_factory=dict, compare=False, repr=False)
    """The settings as this copy of the game last read or wrote them."""

    @classmethod
    def load(cls, source: Path | None = None) -> "Settings":
        settings, source = cls(), source or path()
        try:
            if source.is_file():
                settings._read(read_text(source), source)
        except (BadInput, OSError) as error:
            settings.trouble = str(error)
        settings._kept = settings._table()
        return settings

    def _table(self) -> dict[str, Any]:
        tables = {"keys": dict(self.keys), **({"stops": dict(self.stops)} if self.stops else {})}
        return {"format": FORMAT, **{name: getattr(self, name) for name in CHOICES}, **tables}

    @property
    def stops_for(self) -> list[Cause]:
        return [cause for cause in CAUSES if self.stops.get(cause, True)]

    def _read(self, text: str, source: Path) -> None:
        problems = Problems(str(source))
        top = Entry(problems, "", parse_typed(text, str(source)))
        if top.number("format", 1, 10**6, FORMAT) > FORMAT:
            raise BadInput(f"{source}: format: written by a newer Hairtrigger; this one reads up to {FORMAT}")
        for name, choices in CHOICES.items():
            setattr(self, name, top.word(name, choices, getattr(self, name)))
        table = top.entry("keys")
        wanted = {action: table.text(action) for action in bindings.MOVABLE if action in table}
        wanted |= bindings.making_way(wanted)
        for action, key in wanted.items():
            if fault := bindings.clash(action, key, wanted):
                table.complain(action, fault)
            else:
                self.keys[action] = key
        table.finish()
        stops = top.entry("stops")
        self.stops = {cause: stops.flag(cause, default=True) for cause in CAUSES if cause in stops}
        stops.finish()
        top.finish()
        problems.raise_any()

    def cycle(self, name: str, by: int = 1) -> None:
        choices = CHOICES[name]
        setattr(self, name, choices[(choices.index(getattr(self, name)) + by) % len(choices)])

    def save(self) -> str | None:
        """Put what was changed here into the file as it is now. Give the reason, if that could not be done."""
        from game.content.revising import revised

        try:
            text, filed = keeping.text_of(path()) or "", Settings()
            filed._read(text, path())
            before = filed._table() if text else self._kept
            text = revised(text, before, _merged(self._kept, self._table(), before))
            Settings()._read(text, path())  # Another copy of the game may have given the same key away.
            keeping.keep(path(), text)
        except BadInput as error:
            return str(error)
        self._kept, self.trouble = self._table(), None
        return None
