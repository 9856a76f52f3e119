"""An ending names only the first of some allies, and whoever plays another of them has won too."""

import json

import pytest
from click.testing import CliRunner

from game.cli.main import cli
from game.explain.deciding import what_decided
from game.model.log import PLAYER
from game.model.orders import Fire
from game.record import folder
from game.session.fight import Fight
from game.session.reel import Reel
from game.session.review import telling
from game.session.review.reviewer import Reviewer
from game.ui.fight.debrief import Debrief
from game.ui.replay.browser import Browser
from game.ui.replay.comparison import Comparison
from tests.kit import Bout, crew, foe
from tests.ui.driver import on_screen
from tests.ui.referee.test_table import opened


def taken_over(side):
    """The crew, whose ally is the militia, has shot its only enemy."""
    units = crew(weapon="Pistol"), foe(), foe("Cy", (2, 5), side="militia")
    bout = Bout(*units, side=[{"name": "militia", "allies": ["crew"]}])
    bout.do("Ada", Fire(bout["Bo"]), attack=20, damage=8)
    assert bout.ended[0] == "crew"
    fight = Fight.take_over(bout.fight.header, bout.fight.steps, side, folder.new_save("Allies"), None)
    fight.close()
    assert fight.header.commanders[side] == PLAYER
    return fight


@pytest.mark.parametrize(("side", "outcome"), [("crew", "victory"), ("militia", "victory"), ("foes", "defeat")])
@on_screen
async def test_the_list_of_saves_and_the_debrief_give_the_players_outcome(side, outcome):
    fight = taken_over(side)
    async with opened(Browser) as player:
        assert outcome in next(line for line in player.lines if "▸" in line)
        await player.app.push_screen(Debrief(fight))
        await player.pilot.pause()
        assert ("defeat" in player.text.lower()) == (outcome == "defeat")


def test_what_decided_an_allys_win_is_told_of_the_losers():
    fight = taken_over("militia")
    assert what_decided(fight.header, fight.steps).startswith("Bo had no cover from Ada")


def test_allies_share_one_chance_in_a_review():
    fight = taken_over("militia")
    assert telling.contenders(Reviewer(Reel(fight.header, fight.steps))) == ["crew", "foes"]


def test_the_reviews_json_gives_an_alliances_wins_to_each_of_its_sides():
    path = taken_over("militia").writer.path
    found = json.loads(CliRunner().invoke(cli, ["review", str(path), "--runs=4", "--jobs=1", "--json"]).stdout)
    for chance in found["chances"]:
        wins, intervals = chance["wins"], chance["intervals"]
        assert wins["militia"] == wins["crew"] and intervals["militia"] == intervals["crew"]
        assert wins["militia"] + wins["foes"] + chance["draws"] == chance["runs"]
    assert found["chances"][-1]["wins"] == {"crew": 4, "foes": 0, "militia": 4}


@on_screen
async def test_a_comparison_does_not_colour_an_ally_as_an_enemy():
    fight = taken_over("militia")
    async with opened(Browser) as player:
        await player.app.push_screen(box := Comparison(fight, fight, "it"))
        tones = {span.text: span.tone for line in box.rows(90) for span in line}
        assert (tones[" Cy"], tones[" Ada"], tones[" Bo"]) == ("friend", "good", "foe")
