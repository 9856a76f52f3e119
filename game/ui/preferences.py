"""The menus that change the settings."""

from functools import partial

from game.session.plans.lookout import Cause
from game.ui.fight.help import purpose_of
from game.ui.toolkit import bindings, keys
from game.ui.toolkit.menu import Item, Menu, dial
from game.ui.toolkit.prompt import Prompt

_NOTES = {
    "difficulty": "Easy, normal and hard enemies are rookies, veterans and the elite, and a fight may bring more of "
    "them. None sees more than you would, or rolls better.",
    "theme": "Night and day; one that tells the sides apart by blue and orange; and plain, which draws in ASCII.",
    "animation": "How long tracers and moves take. Any key skips them, and is then obeyed. Enter only skips.",
    "log": "Brief gives a line for each event, and full adds the working of every roll. Usual adds the last roll's, "
    "where there is room.",
}
_STOPS: dict[Cause, tuple[str, str]] = {
    "enemy": ("A new enemy", "One not seen before, or long lost and now somewhere else. Not one who bobs up."),
    "threat": ("A threat", "An aim, a spinning gun, a grenade or a charge at one of the crew, or a watch on its way."),
    "wound": ("A wound", "One of the crew is hurt or falls, or its vehicle is half gone."),
    "noticed": ("Being noticed", "An enemy who had noticed nothing has, or the enemy's alert has risen."),
    "end": ("A plan's end", "Otherwise the fighter stays where it is, and fires at will."),
}


def choice(menu: Menu, name: str) -> Item:
    return dial(
        name.capitalize(), _NOTES[name], getattr(menu.game.settings, name), partial(menu.game.change_setting, name)
    )


def _rebind(menu: Menu, action: str) -> None:
    settings = menu.game.settings

    def keep(key: str) -> None:
        settings.keys[action] = key
        menu.game.keep_settings()

    free = f"Free: {' '.join(bindings.free_keys(action, settings.keys))}"

    def check(key: str) -> str | None:
        reason = bindings.clash(action, key, settings.keys)
        return reason and f"{reason}\n{free}"

    hint = f"Type one character.\n{free}"
    menu.app.push_screen(Prompt(f"A key for {action}", "", keep, hint=hint, most=1, check=check))


def _reset(menu: Menu) -> None:
    menu.game.settings.keys.clear()
    menu.game.keep_settings()


def _keys(menu: Menu) -> list[Item]:
    moves = (
        Item(
            action.capitalize(),
            f"{purpose_of(action)}\n\nChoose it to give it another key. On a screen that has its own use for "
            "that key, it goes back to its usual one.",
            partial(_rebind, menu, action),
            keys.shown(action),
        )
        for action in bindings.MOVABLE
    )
    return [*moves, Item("Put them all back", "", partial(_reset, menu))]


def _toggle_stop(menu: Menu, cause: Cause, _: int) -> None:
    settings = menu.game.settings
    settings.stops[cause] = cause not in settings.stops_for
    menu.game.keep_settings()


def _stops(menu: Menu) -> list[Item]:
    chosen = menu.game.settings.stops_for
    return [
        dial(label, note, "stops" if cause in chosen else "runs on", partial(_toggle_stop, menu, cause))
        for cause, (label, note) in _STOPS.items()
    ]


def items(menu: Menu) -> list[Item]:
    return [
        *(choice(menu, name) for name in _NOTES),
        Item("The clock", "What stops a running clock, and halts a plan.", partial(menu.enter, "clock", _stops)),
        Item("Keys", "Move any order to another key.", partial(menu.enter, "keys", _keys)),
    ]
