"""What the menus hold. Each entry imports its screen when it is chosen, so that the first menu comes up quickly."""

from functools import partial
from pathlib import Path

from game.content import scenario
from game.content.blurb import blurb
from game.model.errors import BadInput
from game.record import folder
from game.ui import preferences, skirmish
from game.ui.menu import Item, Menu


def _scenario(menu: Menu, path: Path, suffix: str = "") -> Item:
    try:
        title, briefing = blurb(path)
    except BadInput as error:
        title, briefing = path.stem, str(error)
    return Item(title + suffix, briefing, lambda: menu.game.play(scenario.load(path)))


def _scenarios(menu: Menu) -> list[Item]:
    own = sorted((folder.home() / "scenarios").glob("*.toml"))
    return [
        *(_scenario(menu, path) for path in scenario.shipped().values()),
        *(_scenario(menu, path, " (yours)") for path in own),
        preferences.choice(menu, "difficulty"),
    ]


def _watch(menu: Menu) -> None:
    from game.ui.theatre.browser import Browser

    menu.game.go_to(Browser())


def _campaign(menu: Menu) -> None:
    from game.ui.campaign.entrance import open_campaign

    open_campaign(menu.game)


def _learn(menu: Menu) -> None:
    from game.ui.teaching.lesson_screen import School

    menu.game.go_to(School())


def first_menu(menu: Menu) -> list[Item]:
    latest = folder.latest_unfinished()
    resume = (
        [
            Item(
                f"Continue {latest.header.setup.title}",
                "Carry on where you left off.",
                partial(menu.game.resume, latest.path),
            )
        ]
        if latest
        else []
    )
    return [
        *resume,
        _scenario(menu, scenario.shipped()[scenario.FIRST_FIGHT]),
        Item(
            "More scenarios",
            "Raids, chases, net runs, brawls and hordes; and any of your own.",
            partial(menu.enter, "scenarios", _scenarios),
        ),
        Item(
            "Quick skirmish",
            "A new site and a new enemy every time.",
            partial(menu.enter, "quick skirmish", skirmish.Skirmish().items),
        ),
        Item(
            "Watch a fight", "Every fight is saved as it goes. Play one back, or take it over.", partial(_watch, menu)
        ),
        Item(
            "Settings",
            "Difficulty, theme, animation, the log and the keys.",
            partial(menu.enter, "settings", preferences.items),
        ),
        Item("How to play", "The keys, the map and the rulebook.", lambda: menu.click("help")),
        Item("Quit", "", menu.app.exit),
    ]
