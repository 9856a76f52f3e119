"""The files under home/ are in format 1, as players have them. They must always open: never regenerate them."""

import shutil
from pathlib import Path

import pytest

from game.campaign import auto, store
from game.campaign.run import CampaignRun
from game.content import scenario, squads
from game.explain import export
from game.model.components import Identity, Kit
from game.record.reader import read
from game.session.fight import Fight
from game.ui.settings import Settings


@pytest.fixture(autouse=True)
def kept(home):
    shutil.copytree(Path(__file__).with_name("home"), home)


def test_the_fight_replays_as_it_was_fought(home):
    save = read(home / "saves/fight.jsonl").whole()
    events = list(export.as_json(save.header, save.steps))
    assert (len(save.steps), save.header.player_side, save.notes) == (59, "crew", {4: "A note."})
    assert sum(event["event"] == "roll" for event in events) == 19
    assert sum(event["amount"] for event in events if event["event"] == "damage") == 26
    assert next(export.as_text(save.header, save.steps)) == "Format one, seed 1"


def test_the_fight_carries_on_to_an_end(home):
    path = home / "saves/fight.jsonl"
    before = path.read_bytes()
    fight = Fight.resume(path)
    assert (fight.world.truth.clock.second, fight.actor, fight.view.at(0)) == (6, 0, (3, 5))
    while not fight.over:
        fight.play(fight.advice()) if fight.awaits_player else fight.step()
    fight.close()
    assert path.read_bytes().startswith(before)
    assert read(path).whole().steps == fight.steps


def test_the_campaign_opens_and_takes_its_next_job(home):
    path = home / "campaigns/campaign-1.json"
    run = CampaignRun.open(path)
    assert (run.campaign.jobs, run.campaign.day) == (2, 8)
    assert [member.name for member in run.campaign.crew] == ["Ember", "Dash", "Onyx", "Mako", "Dice"]
    auto.play_job(run)
    assert store.read(path).jobs == 3


def test_the_squad_goes_into_a_scenario(home):
    squad = squads.load_squad(home / "squads/night-shift.toml")
    assert (squad.name, len(squad.members), squad.members[0]["stats"]["STR"]) == ("Night Shift", 4, 16)
    first = squads.take_into(scenario.find_scenario("crossfire"), squad).recruits[0]
    assert first.part(Identity).name == "Flint"
    assert [weapon.name for weapon in first.part(Kit).weapons] == ["Surplus rifle", "Pistol"]


def test_the_settings_are_all_read():
    assert Settings.load() == Settings("hard", "day", "fast", "full", {"fire": ";"})
