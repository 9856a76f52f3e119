"""A briefing advises only what the rules allow."""

import pytest
from click.testing import CliRunner

from game.cli.main import cli
from game.content import scenario, squads
from game.content.blurb import blurb
from game.content.briefings import briefing_under
from game.model.assets import asset
from game.model.ruleset import KEYS, STANDARD, changed, flat, shipped
from tests.kit import crew, foe
from tests.kit import scenario as text_of

TABLETOP = shipped("tabletop")
ADVICE = asset("briefings.toml")["advice"]


@pytest.fixture(scope="module")
def briefings():
    return {name: blurb(path).briefing for name, path in scenario.shipped().items()}


@pytest.mark.parametrize("advice", ADVICE, ids=lambda advice: advice["passage"][:30])
def test_a_passage_stands_in_one_briefing_and_needs_an_addition(advice, briefings):
    assert sum(text.count(advice["passage"]) for text in briefings.values()) == 1, "mend assets/briefings.toml"
    assert all(KEYS[key].origin == "addition" and flat(STANDARD)[key] for key in advice["needs"])
    assert not any(advice["passage"] in briefing_under(text, TABLETOP) for text in briefings.values())


def test_only_advice_that_needs_a_missing_addition_is_left_out(briefings):
    assert all(briefing_under(text, STANDARD) == text for text in briefings.values())
    no_dragging = changed("standard", {"fallen.drag_percent": 0})
    assert "lamp burns. Walk behind them. If the alarm" in briefing_under(briefings["night-raid"], no_dragging)
    assert "You see in the dark. If the alarm" in briefing_under(briefings["night-raid"], TABLETOP)
    assert briefing_under(briefings["crossfire"], TABLETOP).endswith("they will not talk.")


def test_a_shipped_briefing_is_fitted_however_it_is_opened():
    path, squad = scenario.find_scenario("crossfire"), squads.Squad("Mine", [{"name": "Ada"}])
    setups = scenario.load(path, TABLETOP), *(squads.take_into(path, one, TABLETOP) for one in (None, squad))
    sheets = CliRunner().invoke(cli, ["sheets", "crossfire", "--rules", "tabletop"]).output
    for text in (*(setup.briefing for setup in setups), sheets):
        assert "they will not talk" in text and "When you are aimed at" not in text


def test_a_players_own_briefing_is_left_as_it_is(tmp_path):
    passage = ADVICE[0]["passage"]
    (path := tmp_path / "mine.toml").write_text(text_of(crew(), foe(), briefing=passage), encoding="utf-8")
    assert scenario.load(path, TABLETOP).briefing == passage
