"""What is asked of the generator, and the names to choose from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from game.content.entry import match, quoted
from game.content.generator.rolls import Rolls
from game.model.assets import asset
from game.model.errors import BadInput
from game.model.setup import DIFFICULTIES as DIFFICULTIES

Toml = dict[str, Any]


UNDERGROUND = ("tunnels", "ducts", "ruins", "caves", "subway")
SITES = (
    *("office tower", "shopping centre", "station", "mansion", "civic offices"),
    *("warehouse", "park", "museum", "waste ground", "housing"),
    *UNDERGROUND,
)
ENTRIES = ("streets", *UNDERGROUND)
MISSIONS = ("assault", "extraction", "data theft", "hold out", "chase", "hunt", "rescue", "capture", "sabotage")
HEISTS = ("extraction", "data theft", "rescue", "capture", "sabotage")
"""The missions that end with the crew leaving."""
GETAWAYS = 40
"""Of the heists that could end by car, the percent that do."""
FACTIONS: tuple[str, ...] = tuple(asset("factions.toml")["faction"])
SIZES = ("small", "medium", "large")
RIVALS = "rival crew"
TWISTS = ("none", "blackout", "building works", "flood", RIVALS, "party", "skeleton shift")
FEWER_TWISTS = {"hold out": TWISTS[:4], "chase": TWISTS[:1]}
"""The missions that have no guards at their posts, and the twists that are left to them."""
STOREYS = range(10, 21)
HEADS = range(3, 11)
"""How tall housing may be, and how many a rival crew may have."""


def arrangements(site: str) -> tuple[str, ...]:
    return tuple(asset("floor_plans.toml")[site]["arrangements"])


@dataclass(frozen=True)
class Brief:
    """A site, mission, faction, size, arrangement or twist left as None is rolled from the seed."""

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
    """The opposition in percent of the mission's points, on top of the difficulty; None suits a stock crew."""
    title: str | None = None
    owner: str | None = None
    """The faction's own name, for the signs, the briefing and its side."""
    host: str | None = None
    """The name on the signs of a building that is not the faction's. Besieging it, the faction has no net there."""
    dead: Sequence[str] = ()
    """Names that none of the faction's people may have."""
    size: str | None = None
    arrangement: str | None = None
    twist: str | None = None
    storeys: int | None = None
    """How tall the site is, if it is housing. This decides its size."""
    heads: int | None = None
    """How many the faction has, if it is a rival crew."""
    getaway: bool | None = None
    """Whether a heist ends with a drive to the freeway; None to roll for it."""

    def choice(self, what: str, choices: Sequence[str]) -> str:
        """What a field names, however it is spelled, or else a roll."""
        word: str | None = getattr(self, what)
        if word is None and what == "mission" and self.twist is not None:
            choices = [each for each in choices if self.choice("twist", TWISTS) in FEWER_TWISTS.get(each, TWISTS)]
        found = Rolls(self.seed, what).pick(choices) if word is None else match(word, choices)
        if found is None:
            raise BadInput(f"{what}: unknown {what} {quoted(word)}; use one of: {', '.join(choices)}")
        return found

    @property
    def chosen_twist(self) -> str:
        mission = self.choice("mission", MISSIONS)
        suited = FEWER_TWISTS.get(mission, TWISTS)
        if self.twist is not None and (asked := self.choice("twist", TWISTS)) not in suited:
            raise BadInput(f"twist: {quoted(asked)} does not go with a {mission}; use one of: {', '.join(suited)}")
        return self.choice("twist", suited)

    @property
    def has_getaway(self) -> bool:
        """Only a crew that comes by the street to a site above ground has a car waiting."""
        by_street = self.entry is None or self.choice("entry", ENTRIES) == "streets"
        possible = by_street and self.choice("site", SITES) not in UNDERGROUND
        wanted = Rolls(self.seed, "getaway").chance(GETAWAYS) if self.getaway is None else self.getaway
        return possible and wanted and self.choice("mission", MISSIONS) in HEISTS

    @property
    def chosen_arrangement(self) -> str:
        if self.arrangement is not None and self.site is None:
            raise BadInput("arrangement: each site has its own, so name the site too")
        return self.choice("arrangement", arrangements(self.choice("site", SITES)))

    @property
    def options(self) -> str:
        """The options of `generate` that give this fight again."""
        fields: dict[str, Sequence[str]] = {
            "site": SITES,
            "mission": MISSIONS,
            "faction": FACTIONS,
            "difficulty": DIFFICULTIES,
        }
        asked = {"size": SIZES, "arrangement": arrangements(self.choice("site", SITES)), "twist": TWISTS}
        fields |= {what: names for what, names in asked.items() if getattr(self, what) is not None}
        chosen = (f"--{what} {self.choice(what, names).replace(' ', '-')}" for what, names in fields.items())
        return " ".join((f"--seed {self.seed}", *chosen))
