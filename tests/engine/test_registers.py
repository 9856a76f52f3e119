"""Whatever is named in one layer has its counterpart in the next."""

from collections import Counter
from importlib import import_module
from pathlib import Path
from typing import get_args

import pytest

from game.content.rulebook import pages
from game.content.scripts import VERBS
from game.engine.net import devices
from game.engine.net.programs import Running
from game.engine.resolve import SYSTEMS
from game.explain.subjects import DEEDS, SUBJECTS
from game.model import orders
from game.model.devices import KINDS
from game.model.events import Deed
from game.rules.check import RULES
from game.rules.net import decks
from game.rules.ordering import Cost, OrderRule

MANUAL = (Path(__file__).parents[2] / "docs" / "scenarios.md").read_text(encoding="utf-8")


def test_every_order_can_be_saved_checked_and_carried_out():
    assert set(orders.Order.__subclasses__()) == set(get_args(orders.AnyOrder)) == set(RULES) == set(SYSTEMS)


def test_an_order_is_checked_and_carried_out_by_the_subject_that_defines_it():
    homes = {kind.__module__ for kind in RULES}
    assert len(homes) == len(SUBJECTS)
    for home in homes:
        rules, engine = (import_module(home.replace("model", layer)) for layer in ("rules", "engine"))
        assert set(rules.RULES) == set(engine.SYSTEMS) == {kind for kind in RULES if kind.__module__ == home}


def test_no_two_subjects_claim_one_word_of_a_script():
    tables = [import_module(home.replace("model", "rules")).VERBS for home in {kind.__module__ for kind in RULES}]
    assert sorted(word for table in tables for word in table) == sorted(VERBS)


def test_a_guess_at_a_word_of_a_script_is_not_one_itself():
    guesses = {guess for verb in VERBS.values() for guess in verb.guesses}
    assert guesses and guesses.isdisjoint(word.split()[0] for word in VERBS)


def test_an_order_with_a_length_takes_whole_turns():
    timed = [rule for rule in RULES.values() if rule.seconds is not OrderRule._field_defaults["seconds"]]
    assert {rule.cost for rule in timed} == {Cost.TURN}


@pytest.mark.parametrize("table", ["tests", "occasions", "terms", "attacks", "deeds"])
def test_no_two_subjects_word_the_same_thing(table):
    counts = Counter(key for subject in SUBJECTS for key in getattr(subject, table))
    assert counts and [key for key, count in counts.items() if count > 1] == []


def test_every_deed_has_its_words():
    assert set(get_args(Deed)) == set(DEEDS)


def test_every_program_has_its_effect():
    assert [name for name in decks.PROGRAMS | decks.ONE_SHOTS if not hasattr(Running, name.replace(" ", "_"))] == []


def test_every_switch_has_its_effect():
    assert {name for name, kind in KINDS.items() if kind.switch} == set(devices.SWITCHES)


def test_every_device_has_a_letter_of_its_own():
    letters = {kind.letter.lower() for kind in KINDS.values()}
    assert len(letters) == len(KINDS) and {len(letter) for letter in letters} == {1}


def test_every_device_has_its_row_in_the_rulebook_and_the_manual():
    decking = next(page.text for page in pages() if page.name == "decking")
    for text in (decking.partition("| Device |")[2], MANUAL.partition("| Kind | Its own keys |")[2]):
        rows = text.partition("\n\n")[0].splitlines()[2:]
        assert {name.strip(" `").lower() for row in rows for name in row.split("|")[1].split(",")} == set(KINDS)
