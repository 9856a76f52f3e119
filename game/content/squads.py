"""A player's squad: its file, and taking it into a scenario."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from game.content import keeping
from game.content.entry import LONGEST_NAME, Entry, Problems, evened, listed, plain
from game.content.fighters import read_fighter, take_type
from game.content.own_gear import own_gear
from game.content.reading import parse_typed, read_table, read_text
from game.content.revising import revised
from game.content.scenario import from_file, from_table
from game.model.base import replace
from game.model.components import STATS
from game.model.errors import BadInput
from game.model.home import own_files
from game.model.ruleset import Ruleset
from game.model.setup import Setup
from game.rules.core.fighters import SKILLS, TRAITS
from game.rules.core.perks import PERKS

FOLDER = "squads"
FORMAT = 1
MOST_MEMBERS = 12
SPECIALITIES = ("gunner", "driver", "decker", "medic", "criminal", "caster", "spook")
_BUILDERS_KEYS = ("speciality", "rolled", "typed", "points")
"""How a member was made. A fight needs only what they came to."""

Member = dict[str, Any]


@dataclass
class Squad:
    name: str
    members: list[Member]

    @property
    def table(self) -> dict[str, Any]:
        return {"format": FORMAT, "name": self.name, "unit": self.members}

    @property
    def units(self) -> list[Member]:
        """As a scenario lists them, but with no side or place."""
        return [{key: held for key, held in member.items() if key not in _BUILDERS_KEYS} for member in self.members]

    def renamed(self, old: str, new: str) -> "Squad":
        """With one member under a new name, which the bonds of the others follow."""

        def named(name: str) -> str:
            return new if plain(name) == plain(old) else name

        members = [member | {"name": named(member["name"])} for member in self.members]
        for member in members:
            if any(named(name) != name for name in listed(member.get("bonds"))):
                member["bonds"] = [named(name) for name in listed(member["bonds"])]
        return Squad(self.name, members)


def _member(entry: Entry) -> Member:
    """Its table with the keys evened out, and its type's figures filled in."""
    take_type(entry)
    entry.require("name")
    read_fighter(entry)
    tidied = {
        "traits": list(entry.words("traits", TRAITS, "trait")),
        "perks": list(entry.words("perks", PERKS, "perk")),
        "name": entry.text("name"),
        "speciality": entry.word("speciality", SPECIALITIES),
        "stats": entry.figures("stats", STATS, 1, 30),
        "rolled": entry.figures("rolled", STATS, 1, 30),
        "typed": entry.flag("typed") or "",
        "points": entry.figures("points", SKILLS, 0, 21),
    }
    entry.finish()
    return {key: held for key, held in (entry.values | tidied).items() if key != "type" and held not in ("", [], {})}


def read_squad(table: Mapping[str, object], source: str, name: str = "Squad") -> Squad:
    top = Entry(Problems(source), "", dict(table), own_gear())
    if top.number("format", 1, 10**6, FORMAT) > FORMAT:
        raise BadInput(f"{source}: format: this squad is from a newer version of the game; update it")
    if not 0 < len(top.listed("unit")) <= MOST_MEMBERS:
        top.complain("unit", f"a squad has 1 to {MOST_MEMBERS} of [[unit]], not {len(top.listed('unit'))}")
        top.problems.raise_any()
    squad = Squad(top.text("name", "".join(filter(str.isprintable, name))[:LONGEST_NAME]), [])
    for entry in top.entries("unit"):
        member = _member(entry)
        if "name" in member and any(plain(other.get("name", "")) == plain(member["name"]) for other in squad.members):
            entry.complain("name", f"'{member['name']}' is the name of an earlier unit too")
        squad.members.append(member)
    top.finish()
    top.problems.raise_any()
    return squad


def is_squad(table: Mapping[str, object]) -> bool:
    """Whether a file's table is meant as a squad, and not as a scenario."""
    keys = set(map(plain, table))
    return "format" in keys and "map" not in keys


def saved() -> list[Path]:
    return own_files(FOLDER)


def load_squad(path: Path) -> Squad:
    return read_squad(read_table(path), str(path), path.stem)


class SquadFile:
    """A squad that is being changed. It never writes over what another builder or a text editor has put in its file."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.text = self._on_disk = read_text(path)
        self.squad = self._read(self.text)

    def _read(self, text: str) -> Squad:
        return read_squad(parse_typed(text, str(self.path)), str(self.path), self.path.stem)

    @property
    def unsaved(self) -> bool:
        return self.text != self._on_disk

    @property
    def stale(self) -> bool:
        return not (keeping.holds(self.path, self._on_disk) or keeping.holds(self.path, None))

    def reload(self) -> None:
        text = read_text(self.path)
        self.go_back(text)
        self._on_disk = text

    def go_back(self, text: str) -> None:
        self.squad, self.text = self._read(text), text

    def change(self, squad: Squad) -> None:
        """Only what differs is written, unless a member's type would then bring back what was taken away."""
        wanted = read_squad(squad.table, squad.name)
        text = revised(self.text, self.squad.table, wanted.table)
        if (got := self._read(text)) != wanted:
            stated = listed(evened(parse_typed(text, str(self.path)))["unit"])
            spelled_out = [
                old if one == new else new for old, one, new in zip(stated, got.members, wanted.members, strict=True)
            ]
            text = revised(text, {"unit": stated}, {"unit": spelled_out})
        self.go_back(text)

    def save(self) -> None:
        """If the file has changed while this could not be written, this goes into a new one."""
        if not self.unsaved:
            return
        if self.stale:
            self.path = keeping.keep_new(FOLDER, self.squad.name, self.text)
        else:
            keeping.keep(self.path, self.text)
        self._on_disk = self.text


def lined_up(squad: Squad) -> dict[str, object]:
    """The table of a scenario that holds only this squad."""
    units = [unit | {"side": "crew", "at": [x, 0]} for x, unit in enumerate(squad.units)]
    return {"title": squad.name, "map": "." * len(units), "unit": units}


def take_into(scenario: Path, squad: Squad | None, rules: Ruleset | None = None) -> Setup:
    """A scenario with a squad in place of its first side's own."""
    from game.content.generator import place_squad

    table = read_table(scenario)
    setup = from_file(scenario, table, rules)
    if squad is None:
        return setup
    placed = from_table(place_squad(table, squad.units), f"{scenario}, with {squad.name}", setup.title, rules)
    return replace(placed, briefing=setup.briefing)
