"""Whatever is named in one layer has its counterpart in the next."""

from typing import get_args

from game.engine import devices
from game.engine.programs import Running
from game.engine.resolve import SYSTEMS
from game.explain.phrases import DEEDS
from game.model import orders
from game.model.events import Deed
from game.model.net import DeviceKind
from game.rules import decking, decks
from game.rules.check import RULES
from game.ui.chores import SETTINGS
from game.ui.netmap import DEVICE_LETTERS


def test_every_order_can_be_saved_checked_and_carried_out():
    assert set(orders.Order.__subclasses__()) == set(get_args(orders.AnyOrder)) == set(RULES) == set(SYSTEMS)


def test_every_deed_has_its_words():
    assert set(get_args(Deed)) == set(DEEDS)


def test_every_program_has_its_effect():
    assert [name for name in decks.PROGRAMS | decks.ONE_SHOTS if not hasattr(Running, name.replace(" ", "_"))] == []


def test_every_device_has_its_letter_and_if_it_is_switched_its_switch_and_verbs():
    assert set(get_args(DeviceKind)) == set(DEVICE_LETTERS)
    assert set(decking.SWITCHED) == set(devices.SWITCHES) <= set(SETTINGS)
