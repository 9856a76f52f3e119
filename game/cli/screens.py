"""The commands that open a screen."""

import gc
import os
import sys
from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING

import click

from game.cli import loading, streams
from game.cli.guessing import meant_as_save
from game.model.errors import BadInput
from game.model.ruleset import Ruleset
from game.record import folder, reader

if TYPE_CHECKING:
    from game.ui.toolkit.page import Page

SOON_NEEDED = (
    "game.ai.bots",
    "game.engine.resolve",
    "game.engine.unbidden",
    "game.ui.fight.vehicles.drive",
    "game.ui.fight.net.decking",
    "jinja2",
    "portalocker",
)
"""The first frame can do without these, but a turn cannot."""


def need_terminal(instead: str) -> None:
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        raise BadInput(f"hairtrigger: this needs a terminal. Without one, try `hairtrigger {instead}`.")
    # Read as Textual is imported. At its default of 100 ms, Esc and a quick next key are taken for one Alt chord.
    os.environ.setdefault("ESCDELAY", "25")


def _get_ready() -> None:
    """This runs while the player is taking in the first frame."""
    for name in SOON_NEEDED:
        import_module(name)
    gc.collect(1)
    # A frame makes thousands of objects and frees most, so the young are searched less often than by default. The
    # middle-aged are searched sooner, before they are so many that the pause would show.
    gc.set_threshold(5000, 2, 60)
    gc.enable()


def show(first: "Callable[[], Page] | None") -> None:
    with loading.for_good():
        from game.ui.app import Hairtrigger

    gc.disable()
    streams.draw_on_stdout()
    app = Hairtrigger(first, once_open=_get_ready)
    app.run()
    for loss in app.lost:
        click.echo(loss, err=True)
    if app.fault:
        raise app.fault
    sys.exit(app.return_code or 0)


def menu() -> None:
    need_terminal("--help")
    show(None)


def play(what: str, seed: int | None, difficulty: str | None, rules: Ruleset | None) -> None:
    with loading.for_good():
        from game.content import scenario
        from game.session.fight import Fight
        from game.ui.launch import new_fight, page_for

    path = folder.find_save(what)
    if what not in scenario.shipped() and meant_as_save(path):
        if seed is not None or difficulty:
            raise BadInput(f"{path}: a saved fight keeps its own seed and enemy; leave out --seed and --difficulty")
        if rules:
            raise BadInput(f"{path}: a saved fight keeps its own rules; leave out --rules, or start its scenario again")
        fight = Fight.resume(path)
    else:
        fight = new_fight(scenario.load(what, rules), seed, difficulty)
    need_terminal("simulate")

    show(lambda: page_for(fight))


def replay(name: str, side: str | None = None, second: int = 1) -> None:
    from game.cli.saves import side_named

    path = folder.find_save(name)
    save = reader.Save(path) if sys.stdout.isatty() else reader.read(path).whole()
    side = side_named(save, side)
    need_terminal("replay SAVE --text")

    from game.ui.replay.screen import ReplayScreen

    show(lambda: ReplayScreen(save.header, save, side=side).opened_at(second))


def follow(name: str, side: str | None = None) -> None:
    from game.cli.saves import side_named
    from game.session.following import Follower

    follower = Follower(folder.find_save(name))
    side = side_named(follower.save if sys.stdout.isatty() else follower.save.whole(), side)
    need_terminal("replay SAVE --text")

    from game.ui.replay.live import LiveScreen

    show(lambda: LiveScreen(follower, side))
