"""An Esc that arrives together with the next key."""

import pytest
from textual import events
from textual._xterm_parser import XTermParser

from game.ui.app import Hairtrigger
from game.ui.toolkit import keys
from game.ui.toolkit.dialogs import Chooser
from tests.kit import crew, foe
from tests.ui.driver import on_screen, playing


@pytest.mark.parametrize(
    ("sent", "read"),
    [
        ("\x1b ", ["escape", "space"]),
        ("\x1b\r", ["escape", "enter"]),
        ("\x1bg", ["escape", "g"]),
        ("\x1b.", ["escape", "."]),
        ("\x1bM", ["escape", "M"]),
        ("\x1b[A", ["up"]),
        ("\x1bOP", ["f1"]),
    ],
)
def test_it_is_not_lost_and_other_keys_codes_are_read_as_ever(sent, read):
    Hairtrigger()
    assert [keys.pressed(event) for event in XTermParser().feed(sent)] == read


@on_screen
async def test_the_key_after_an_esc_that_closes_a_box_goes_to_the_screen_under_it():
    async with playing(crew(), foe(traits=["dummy"])) as player:
        await player.press("i")
        player.app.post_message(events.Key("escape", None))
        player.app.post_message(events.Key("space", " "))
        await player.settle()
        await player.settle()
        assert isinstance(player.screen, Chooser)
