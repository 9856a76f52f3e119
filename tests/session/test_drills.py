"""The drills' sums, and what is said of a wrong answer."""

from random import Random

import pytest

from game.campaign.drills import DRILLS
from game.content import rulebook
from game.model.ruleset import STANDARD
from game.session import taught
from game.session.drills import amounts, chances
from game.session.drills.problem import Drill, Sum, WorkedFigure, diagnosis
from game.session.drills.sitting import SUBJECT, Sitting
from tests.kit import crew, foe, setup_of

HOUSE = {
    "base": "tabletop",
    "tests": {"step": 10, "stat_multiple": 4},
    "recoil": {"light": 7, "medium": 13, "heavy": 30},
}
SHOT = Sum((), "?", 45, (WorkedFigure("skill", 60), WorkedFigure("range", -30), WorkedFigure("aim", 15)))


def sitting_at(problem):
    return Sitting(Drill("one", "One", "tests", lambda *_: problem), STANDARD, Random(0))


@pytest.mark.parametrize("drill", DRILLS, ids=lambda drill: drill.name)
def test_the_sums_differ_and_their_terms_come_to_the_rules_answer(drill):
    problems = [
        drill.pose(rules, Random(seed))
        for rules in (STANDARD, setup_of(crew(), foe(), rules=HOUSE).rules)
        for seed in range(8)
    ]
    assert len({problem.facts for problem in problems}) > 4 and drill.topic in rulebook.ORDER
    for problem in problems:
        terms = [figure.value for figure in problem.working if figure.added]
        assert not terms or problem.answer in (sum(terms), max(0, sum(terms)))
        assert diagnosis(problem, problem.answer) is None


class Scripted(Random):
    def __init__(self, *values):
        super().__init__()
        self.values = list(values)

    def choice(self, *_):
        return self.values.pop(0)

    randint = choice


def test_the_rulebooks_third_burst_needs_53_and_each_common_mistake_is_named():
    problem = chances.kick(STANDARD, Scripted("SMG", 16, 62, 3))
    assert problem.answer == 53 and "third burst" in problem.question
    assert diagnosis(problem, 48).words == "You left two hands out of her control."
    assert diagnosis(problem, 32).words == "You left out her control, which is 21."
    house = setup_of(crew(), foe(), rules=HOUSE).rules
    assert chances.kick(house, Scripted("SMG", 16, 62, 3)).answer == 62 + 21 - 3 * 14


@pytest.mark.parametrize(
    ("given", "words"), [(75, "You left out range"), (30, "You left out aim"), (105, "You gave range the wrong sign")]
)
def test_an_answer_that_one_mistake_explains_is_told_so_at_once(given, words):
    sitting = sitting_at(SHOT)
    sitting.answer(given)
    assert sitting.verdict.startswith(words) and sitting.asked is None


def test_an_answer_that_two_mistakes_would_explain_is_gone_through_term_by_term():
    sitting = sitting_at(SHOT)
    for number in (15, 60, -30):
        sitting.answer(number)
    assert (sitting.asked.label, sitting.verdict) == ("aim", "")
    sitting.answer(-15)
    assert sitting.verdict == "You missed: aim."


def test_only_three_right_in_a_row_count_as_learnt():
    sitting = sitting_at(SHOT)
    for number in (45, 45, 75, 45, 45, 45):
        assert not taught.recall(SUBJECT)
        sitting.answer(number)
        sitting.renew()
    assert taught.recall(SUBJECT) == {"one"}


@pytest.mark.parametrize("pose", [amounts.bullet, amounts.on_a_hull])
def test_armour_and_vehicles_have_no_capital_in_mid_sentence(pose):
    named = {pose(STANDARD, Random(seed)).facts[1].split()[1] for seed in range(12)} - {"Kevlar"}
    assert len(named) > 2 and all(map(str.islower, named))
