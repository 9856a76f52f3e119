"""A briefing advises only what the rules allow."""

from game.content import scenario
from game.content.briefings import NEEDS, briefing_under
from game.model.ruleset import KEYS, STANDARD, flat, shipped
from tests.kit import crew, foe
from tests.kit import scenario as text_of

TABLETOP = shipped("tabletop")
ADVICE = "Get the case, and drag it out. If he falls, staunch him.\n\nThen run."


def test_only_advice_that_needs_a_missing_addition_is_left_out():
    assert all(KEYS[key].origin == "addition" and flat(STANDARD)[key] and not flat(TABLETOP)[key] for key in NEEDS)
    assert briefing_under(ADVICE, STANDARD) == ADVICE
    assert briefing_under(ADVICE, TABLETOP) == "Get the case.\n\nThen run."


def test_a_shipped_briefing_is_fitted_and_a_players_own_is_not(tmp_path):
    usual, plain = (scenario.load("crossfire", rules).briefing for rules in (None, TABLETOP))
    assert " aim" in usual and " aim" not in plain and plain.startswith(usual[:40])
    (path := tmp_path / "mine.toml").write_text(text_of(crew(), foe(), briefing=ADVICE), encoding="utf-8")
    assert scenario.load(path, TABLETOP).briefing == ADVICE
