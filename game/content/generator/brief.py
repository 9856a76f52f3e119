"""What is asked of the generator, and the names to choose from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from game.content.entry import match, quoted
from game.content.generator.rolls import Rolls
from game.content.reading import parse
from game.model.errors import BadInput
from game.model.setup import DIFFICULTIES as DIFFICULTIES

Toml = dict[str, Any]


@cache
def data(name: str) -> Toml:
    """One of the generator's files in assets/."""
    return parse(files("game.assets").joinpath(f"{name}.toml").read_text(encoding="utf-8"), name)


UNDERGROUND = ("tunnels", "ducts", "ruins", "caves", "subway")
SITES = (
    *("office tower", "shopping centre", "station", "mansion", "civic offices"),
    *("warehouse", "park", "museum", "waste ground", "housing"),
    *UNDERGROUND,
)
ENTRIES = ("streets", *UNDERGROUND)
MISSIONS = ("assault", "extraction", "data theft", "hold out", "chase", "hunt")
FACTIONS: tuple[str, ...] = tuple(data("factions")["faction"])


@dataclass(frozen=True)
class Brief:
    """A site, mission or faction left as None is rolled from the seed."""

    seed: int
    site: str | None = None
    mission: str | None = None
    faction: str | None = None
    difficulty: str = "normal"
    entry: str | None = None
    """The link by which the crew comes; None for the site's usual way in."""
    squad: Sequence[Mapping[str, Any]] | None = None
    """Units without `side` or `at`; None for a stock squad that suits the mission."""
    vehicles: Sequence[Mapping[str, Any]] = ()
    """Vehicles without `at`, parked by the crew where they fit."""
    strength: int | None = None
    """The opposition in percent, on top of the difficulty."""
    title: str | None = None
    withdraw: bool = False
    """Whether every mission ends with the crew leaving by the way it came."""
    owner: str | None = None
    """The faction's own name, for the signs, the briefing and its side."""
    host: str | None = None
    """The name on the signs of a building that is not the faction's. Besieging it, the faction has no net there."""
    dead: Sequence[str] = ()
    """Names that none of the faction's people may have."""

    def choice(self, what: str, choices: Sequence[str]) -> str:
        """What a field names, however it is spelled, or else a roll."""
        word: str | None = getattr(self, what)
        found = Rolls(self.seed, what).pick(choices) if word is None else match(word, choices)
        if found is None:
            raise BadInput(f"{what}: unknown {what} {quoted(word)}; use one of: {', '.join(choices)}")
        return found

    @property
    def options(self) -> str:
        """The options of `generate` that give this fight again."""
        fields = {"site": SITES, "mission": MISSIONS, "faction": FACTIONS, "difficulty": DIFFICULTIES}
        chosen = (f"--{what} {self.choice(what, names).replace(' ', '-')}" for what, names in fields.items())
        return " ".join((f"--seed {self.seed}", *chosen))
