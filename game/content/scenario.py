"""Finds a scenario, and reads it into a checked Setup."""

import os
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path

from game.content.access import check_access
from game.content.briefings import briefing_under
from game.content.entry import Entry, Problems, match, unknown
from game.content.ground import read_ground, read_lights, read_signs
from game.content.house_rules import read_rules
from game.content.net import NetReader, add_avatars, read_dead_zones
from game.content.objectives import JobReader, read_lockdowns
from game.content.own_gear import own_gear
from game.content.reading import parse_typed, read_table
from game.content.sides import read_camps
from game.content.skim import too_many_units
from game.content.stealth import read_hidden
from game.content.units import ReadUnit, Roster
from game.content.vehicles import read_vehicles
from game.model.base import replace
from game.model.errors import BadInput
from game.model.home import own_files
from game.model.ruleset import Ruleset
from game.model.ruleset.values import stored
from game.model.setup import DEFAULT_SECONDS, MOST_SECONDS, MOST_UNITS, Setup

FIRST_FIGHT = "crossfire"
FOLDER = "scenarios"


def shipped() -> dict[str, Path]:
    """The shipped scenarios by name, the first fight first."""
    paths = Path(str(files("game.maps"))).glob("*.toml")
    return {path.stem: path for path in sorted(paths, key=lambda path: (path.stem != FIRST_FIGHT, path.stem))}


def tables() -> dict[str, Path]:
    """Small scenes for a referee to show the rules on. They are no fights to be won."""
    return {path.stem: path for path in sorted(Path(str(files("game.maps")), "tables").glob("*.toml"))}


def own() -> dict[str, Path]:
    """The player's scenarios by name."""
    return {path.stem: path for path in own_files(FOLDER)}


def find_scenario(name: str) -> Path:
    """A scenario by its path, its shipped name, or its name among the player's."""
    scenarios = shipped()
    scenarios |= {stem: path for stem, path in own().items() if stem not in scenarios}
    if os.path.isfile(name):  # noqa: PTH113 - Path.is_file raises on a long name
        return Path(name)
    if found := match(name, scenarios):
        return scenarios[found]
    if found := match(name, tables()):
        return tables()[found]
    if Path(name).suffix or len(Path(name).parts) != 1:
        return Path(name)
    raise BadInput(f"{name}: no such file, and an {unknown('scenario', name, scenarios)}")


def load(name: str | Path, rules: Ruleset | None = None) -> Setup:
    """`rules` take the place of the scenario's own."""
    path = name if isinstance(name, Path) else find_scenario(name)
    return from_file(path, read_table(path), rules)


def from_file(path: Path, table: Mapping[str, object], rules: Ruleset | None = None) -> Setup:
    """`table` is what the file was read as. A shipped briefing loses any advice that `rules` make untrue."""
    setup = from_table(table, str(path), path.stem, rules)
    if rules and path in shipped().values():
        return replace(setup, briefing=briefing_under(setup.briefing, rules))
    return setup


def from_text(text: str, source: str = "scenario", title: str = "Untitled", rules: Ruleset | None = None) -> Setup:
    return from_table(parse_typed(text, source), source, title, rules)


def from_table(
    table: Mapping[str, object], source: str = "scenario", title: str = "Untitled", rules: Ruleset | None = None
) -> Setup:
    return read_setup(table, Problems(source), title, rules)


def read_setup(
    table: Mapping[str, object], problems: Problems, title: str = "Untitled", rules: Ruleset | None = None
) -> Setup:
    """If it raises `BadInput`, the `problems` say where each mistake is."""
    top = Entry(problems, "", dict(table), own_gear())
    ground, count = read_ground(top), len(top.listed("unit"))
    if not 0 < count <= MOST_UNITS:
        top.complain("unit", too_many_units(count) or "there is no [[unit]]")
    if ground is None or count > MOST_UNITS:
        raise BadInput(*problems.found)
    stated = read_rules(top)
    rules = rules or stated
    roster = Roster(ground)
    for entry in top.entries("unit"):
        roster.read_unit(entry)
    roster.check_sides()
    roster.check_difficulties()
    camps = read_camps(top, list(roster.sides.values()))
    read_vehicles(top, roster, rules)
    add_avatars(roster)
    lights = read_lights(top, ground)
    NetReader(top, roster, lights).read()
    job = JobReader(top, roster, camps)
    for entry in top.entries("hidden"):
        identity, parts = read_hidden(entry, ground)
        roster.add_unnamed(ReadUnit(entry, identity, None, parts))
    setup = Setup(
        title=top.text("title", "".join(filter(str.isprintable, title)), 60),
        ground=ground,
        recruits=roster.recruits(),
        briefing=top.text("briefing", "", 4000, lines=True),
        seconds=top.number("seconds", 1, MOST_SECONDS, DEFAULT_SECONDS),
        objectives=job.objectives,
        dark=top.flag("dark"),
        lights=lights,
        dead_zones=read_dead_zones(top, roster),
        signs=read_signs(top, ground),
        stored_rules=stored(rules),
        camps=camps,
        prizes=tuple(job.prizes),
        lockdowns=read_lockdowns(top, ground),
    )
    top.finish()
    problems.raise_any()
    check_access(setup, job)
    problems.raise_any()
    return setup
