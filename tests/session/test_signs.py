"""The signs that a lesson waits for."""

import pytest

from game.content.lessons import LessonSign
from game.model.chance import Chance
from game.model.events import Rolled
from game.model.orders import Fire
from game.session.signs import Exchange, seen
from tests.kit import Bout, crew, foe


@pytest.mark.parametrize(
    ("term", "found"), [("", True), ("Shooter\u2019s Recoil", True), ("shooter's-recoil", True), ("recoil", False)]
)
def test_a_term_is_matched_as_any_typed_name_is(term, found):
    roll = Rolled(0, "luck", Chance({"shooter's recoil": 10}), (5,), 5, success=True)
    sign = LessonSign("rolls", "luck", 0, term=term)
    assert seen([sign], Bout(crew(), foe()).scene, Exchange(0, Fire(1), [roll])) is found


@pytest.mark.parametrize(
    ("term", "found"), [("fire going wide", True), ("unpowered armour", True), ("easy lock", False), ("lock", True)]
)
def test_a_term_is_matched_by_the_words_that_the_log_has_for_it(term, found):
    chance = Chance({"shooter's recoil": 10, "lock": -15}, disadvantage=("unpowered armour",))
    sign, roll = LessonSign("rolls", "luck", 0, term=term), Rolled(0, "luck", chance, (5,), 5, success=True)
    assert seen([sign], Bout(crew(), foe()).scene, Exchange(0, Fire(1), [roll])) is found
