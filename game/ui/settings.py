"""The player's preferences, kept between games in a file that may also be edited by hand."""

from dataclasses import dataclass, field
from pathlib import Path

import tomli_w

from game.content.entry import Entry, Problems
from game.content.reading import parse, read_text
from game.model.errors import BadInput
from game.model.home import home
from game.ui import bindings

FORMAT = 1
THEMES = ("night", "day", "colour-blind", "plain")
PACES = {"slow": 2.0, "normal": 1.0, "fast": 0.4, "off": 0.0}
LOG_DETAILS = ("usual", "brief", "full")
OPPONENTS = {"easy": "rookie", "normal": "veteran", "hard": "elite"}

CHOICES: dict[str, tuple[str, ...]] = {
    "difficulty": tuple(OPPONENTS),
    "theme": THEMES,
    "animation": tuple(PACES),
    "log": LOG_DETAILS,
}


def path() -> Path:
    return home() / "settings.toml"


@dataclass
class Settings:
    difficulty: str = "normal"
    theme: str = "night"
    animation: str = "normal"
    log: str = "usual"
    keys: dict[str, str] = field(default_factory=dict)
    """A key for each action that the player has moved."""
    trouble: str | None = None
    """What is wrong with the file. Until it is mended the game goes on with what it could read, and leaves it alone."""

    @classmethod
    def load(cls, source: Path | None = None) -> "Settings":
        settings, source = cls(), source or path()
        try:
            if source.is_file():
                settings._read(source)
        except (BadInput, OSError) as error:
            settings.trouble = str(error)
        return settings

    def _read(self, source: Path) -> None:
        problems = Problems(str(source))
        top = Entry(problems, "", parse(read_text(source), str(source)))
        if top.number("format", 1, 10**6, FORMAT) > FORMAT:
            raise BadInput(f"{source}: format: written by a newer Hairtrigger; this one reads up to {FORMAT}")
        for name, choices in CHOICES.items():
            setattr(self, name, top.word(name, choices, getattr(self, name)))
        table = top.entry("keys")
        wanted = {action: table.text(action) for action in bindings.MOVABLE if action in table}
        for action, key in wanted.items():
            if fault := bindings.clash(action, key, wanted):
                table.complain(action, fault)
            else:
                self.keys[action] = key
        table.finish()
        top.finish()
        problems.raise_any()

    def cycle(self, name: str, by: int = 1) -> None:
        choices = CHOICES[name]
        setattr(self, name, choices[(choices.index(getattr(self, name)) + by) % len(choices)])

    def save(self) -> str | None:
        """Give the reason, if they could not be kept."""
        if self.trouble:
            return self.trouble
        table = {"format": FORMAT, **{name: getattr(self, name) for name in CHOICES}, "keys": self.keys}
        try:
            home().mkdir(parents=True, exist_ok=True)
            (draft := path().with_suffix(".new")).write_text(tomli_w.dumps(table), encoding="utf-8")
            draft.replace(path())
        except OSError as error:
            return f"{path()}: {error.strerror}"
        return None
