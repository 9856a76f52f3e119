"""What the menus hold. Each entry imports its screen when it is chosen, so that the first menu comes up quickly."""

from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path

from game.content import scenario
from game.model.ruleset import Ruleset
from game.record import folder
from game.ui import preferences, skirmish
from game.ui.fight.help import show_help
from game.ui.scenario_items import scenario_item, scenario_items, with_briefings
from game.ui.settings import Settings
from game.ui.toolkit.host import Host
from game.ui.toolkit.menu import Item, Menu
from game.ui.workshop.choosing import SquadChoice
from game.ui.workshop.rulesets import RulesChoice

_TABLE_RULES = "Its own rules are tabletop."


class _Chosen:
    """What each menu's dials are set to."""

    def __init__(self) -> None:
        self.squad, self.rules, self.table_rules = SquadChoice(), RulesChoice(), RulesChoice()
        self.skirmish = skirmish.Skirmish()


@lru_cache(maxsize=1)
def _chosen(_: Host) -> _Chosen:
    """The dials stay as they were left, for as long as the game runs."""
    return _Chosen()


def _play(menu: Menu, path: Path) -> None:
    menu.game.play(scenario.load(path))


def _scenarios(menu: Menu) -> None:
    squad, rules = _chosen(menu.game).squad, _chosen(menu.game).rules
    fights = scenario_items(lambda path: menu.game.play(squad.setup(path, rules.rules())))
    menu.enter(
        "scenarios",
        lambda menu: [
            *with_briefings(rules, fights),
            squad.dial(),
            rules.dial(),
            preferences.choice(menu, "difficulty"),
        ],
    )


def _referee(menu: Menu) -> None:
    def sit_down(path: Path) -> None:
        menu.game.referee(scenario.load(path, rules.rules()))

    rules, difficulty = _chosen(menu.game).table_rules, Settings.load().difficulty
    tables = [scenario_item(path, sit_down, difficulty=difficulty) for path in scenario.tables().values()]
    tables = [item._replace(note=f"{_TABLE_RULES}\n\n{item.note}") for item in tables]
    fights = scenario_items(sit_down, difficulty)
    menu.enter("the referee's table", lambda _: [rules.dial(), *tables, *with_briefings(rules, fights)], index=1)


def referee_menu(rules: Ruleset | None = None) -> Menu:
    """The scenarios, each of which opens at the referee's table. Esc leads to the first menu."""
    menu = Menu(first_menu)
    _chosen(menu.game).table_rules = RulesChoice(rules)
    _referee(menu)
    return menu


def _workshop(menu: Menu) -> None:
    from game.ui.workshop.entrance import workshop

    menu.enter("the workshop", workshop)


def _campaign(menu: Menu) -> None:
    from game.ui.campaign.entrance import open_campaign

    open_campaign(menu.game)


def _watch(menu: Menu) -> None:
    from game.ui.replay.browser import Browser

    menu.game.go_to(Browser())


def _settings(menu: Menu) -> None:
    menu.enter("settings", preferences.items)


def _skirmish(menu: Menu) -> None:
    menu.enter("quick skirmish", _chosen(menu.game).skirmish.items)


_ENTRIES: tuple[tuple[str, str, Callable[[Menu], object]], ...] = (
    ("More scenarios", "Raids, chases, net runs, brawls, hordes, and your own.", _scenarios),
    ("Quick skirmish", "A new site and a new enemy every time.", _skirmish),
    ("Campaign", "A crew, a city, and a dozen jobs. Death is for good.", _campaign),
    (
        "Learn the rules",
        "Lessons of two minutes, each on one rule, and a firing range.",
        lambda menu: menu.game.to_lessons(),
    ),
    (
        "Watch a fight",
        "Every fight is saved as it goes. Play one back, take it over, or open one that you were sent.",
        _watch,
    ),
    (
        "Referee's table",
        "Command every side, type in real dice, edit anyone, and undo.\n\n"
        "Its firing range shows recoil under the tabletop rules, in ten minutes.",
        _referee,
    ),
    ("Workshop", "Build a squad, design its gear, draw a map, or make house rules.", _workshop),
    (
        "Settings",
        "Difficulty, theme, animation, the log and the keys.\n\nRules are chosen in each list of fights.",
        _settings,
    ),
    ("How to play", "The keys, the map and the rulebook.", lambda menu: show_help(menu.game)),
    ("Quit", "", lambda menu: menu.app.exit()),
)


def first_menu(menu: Menu) -> list[Item]:
    items = [scenario_item(scenario.shipped()[scenario.FIRST_FIGHT], partial(_play, menu))]
    if latest := folder.latest_unfinished():
        resume = partial(menu.game.resume, latest.path)
        items.insert(0, Item(f"Continue {latest.header.setup.title}", "Carry on where you left off.", resume))
    return items + [Item(label, note, partial(run, menu)) for label, note, run in _ENTRIES]
