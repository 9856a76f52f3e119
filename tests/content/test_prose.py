"""The rulebook and all other prose follow the ruleset in force."""

import re

import pytest

from game.content import lessons, rulebook
from game.explain import glossary, hints, subjects, why
from game.explain.narrator import story
from game.model.orders import Fire
from game.model.ruleset import KEYS, STANDARD, changed, shipped
from game.model.ruleset.prose import filled
from game.rules.core import fighters, gear
from game.rules.magic.spells import SPELLS
from game.rules.net import decks
from game.session import syllabus
from tests.kit import Bout, crew, foe
from tests.rulesets import random_values, variants

TABLETOP = shipped("tabletop")
GLOSSES = (subjects.NOTES, glossary.POOLS, glossary.EVENTS, glossary.FATES)
PROSE = [
    *(text for texts in (subjects.TERMS, hints.HINTS, fighters.TRAITS) for text in texts.values()),
    *(text for texts in (gear.WEAPON_TAGS, gear.ARMOUR_TAGS, gear.ITEMS) for text in texts.values()),
    *(thing.text for things in (*GLOSSES, SPELLS, decks.PROGRAMS, decks.ONE_SHOTS) for thing in things.values()),
    *(test.note.text for test in (subjects.TESTS | subjects.OCCASIONS | subjects.ATTACKS).values()),
]


def book(rules):
    return " ".join(" ".join(page.text for page in rulebook.pages(rules)).split())


@pytest.mark.parametrize("seed", range(5))
def test_every_text_is_filled_in_under_any_ruleset(seed):
    rules = changed("standard", random_values(seed))
    for text in (*(page.text for page in rulebook.pages(rules)), *(filled(text, rules) for text in PROSE)):
        assert not re.search(r"[{}]|^%", text, re.MULTILINE), text


def test_a_statement_leaves_the_blank_line_after_it():
    assert filled("a\n% if step\nb\n% endif\n\nc\n", STANDARD) == "a\nb\n\nc\n"


def test_the_book_shows_every_rule():
    def shown(key, base):
        start, changes = variants(key)
        usual = book(changed(base, start))
        return any(book(changed(base, values)) != usual for values in changes)

    assert [key for key in KEYS if not (shown(key, "standard") or shown(key, "tabletop"))] == []


def test_every_page_begins_by_saying_whose_its_rules_are():
    assert [page.name for page in rulebook.pages() if not re.match(r"(#.*\n\n)+\*(Core|Ours)\.\* ", page.text)] == []


def test_tabletop_has_no_additions_and_gives_the_core_figure_for_the_third_burst():
    assert "(addition)" in book(STANDARD)
    assert not re.search(
        r"\(addition\)|critical|called shot|close fire|stray|direct hit|wears", book(TABLETOP), re.IGNORECASE
    )
    assert "third of those bursts needs 53, whatever its length" in book(TABLETOP)


def test_the_lesson_on_recoil_is_played_by_the_core_rules():
    (path,) = (path for path in lessons.shipped() if path.stem == "recoil")
    assert syllabus.load(path).setup.rules == TABLETOP


def test_the_log_and_why_tell_a_house_rule():
    rules = {"tests.always_succeeds": 50, "damage.armour_gap": 2}
    bout = Bout(crew(weapon="Pistol", skills={"pistol": 10}), foe(armour="Kevlar vest"), rules=rules)
    bout.do("Ada", Fire(bout["Bo"]), attack=40, armour=2)
    lines = story(bout.fight.header, bout.fight.steps)
    working = " ".join(text for line in lines for text in line.working)
    notes = [row.note for line in lines for part in why.worked(bout.scene.rules, line) for row in part.entries]
    assert "(01-50 always succeeds)" in working and "rolls 2 or less, which counts as 0" in working
    assert "it rolled a 2 or less, which counts as 0" in notes
