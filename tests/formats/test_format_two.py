"""The files under two/ are as release 0.2.0 wrote them. They must always open: never regenerate them."""

import shutil
from pathlib import Path

import pytest

from game.campaign import auto, store
from game.campaign.run import CampaignRun
from game.content import house_rules, scenario, squads
from game.explain import export
from game.model import orders as o
from game.model import rulings as r
from game.model.ruleset import differences, shipped
from game.record.reader import read
from game.session.fight import Fight
from game.session.plans import keeping
from game.session.plans import steps as s
from game.session.plans.planner import Planner
from game.session.refereeing import RefereedFight
from game.ui.settings import Settings

VESPER, BRICK = 0, 1


@pytest.fixture(autouse=True)
def kept(home):
    shutil.copytree(Path(__file__).with_name("two"), home)


def test_the_job_replays_with_its_house_rules_and_its_sneaking(home):
    save = read(home / "saves/job.jsonl").whole()
    rules, events = save.header.setup.rules, list(export.as_json(save.header, save.steps))
    assert (save.header.format, len(save.steps), rules.recoil.light, rules.tests.criticals) == (2, 41, 10, False)
    assert [(event["target"], event["suspicion"]) for event in events if event["event"] == "notice"][-1] == (
        "Brick",
        100,
    )
    assert [event["level"] for event in events if event["event"] == "alert"] == ["suspicious", "searching"]
    assert [prize.name for prize in save.header.setup.prizes] == ["ledger", "jade mask"]


def test_the_job_carries_on_with_its_plans_to_an_end(home):
    path = home / "saves/job.jsonl"
    before = path.read_bytes()
    fight, planner = Fight.resume(path), Planner()
    keeping.recall(fight, planner)
    assert planner.steps(VESPER) == (s.GoTo((5, 3), "walk"), s.AwaitCode("B"), s.Perform(o.Drop()), s.FireAtWill(25))
    assert planner.steps(BRICK) == (s.GoTo((4, 1)), s.KeepWatch((7, 2), 3))
    while not fight.over:
        fight.play(fight.advice()) if fight.awaits_player else fight.step()
    fight.close()
    assert path.read_bytes().startswith(before)
    assert read(path).whole().steps == fight.steps


def test_the_table_keeps_its_rulings_but_for_the_undone_one_and_carries_on(home):
    path = home / "saves/table.jsonl"
    table = RefereedFight(Fight.resume(path))
    made = [type(step.ruling) for step in table.steps if step.ruling]
    assert made == [r.Remodel, r.Amend, r.Challenge, r.Challenge, r.Forewarn, r.Revise, r.Entrust]
    scene = table.world.truth
    assert (scene.rules.recoil.light, scene.ground[3, 3].name, table.asked_side) == (12, "low cover", "crew")
    assert [(each.name, each.points) for each in scene.modifiers[VESPER].each] == [("rain", -10)]
    table.take_step(None, r.Conclude("house"))
    table.close()
    assert read(path).whole().world.ended.winner == "house"


def test_the_ruleset_is_found_by_its_name():
    rules = house_rules.load_rules("Thursday")
    assert set(differences(shipped("tabletop"), rules)) == {"tests.criticals", "recoil.light", "tasks.aid_die"}
    assert (rules.tests.criticals, rules.recoil.light, str(rules.tasks.aid_die)) == (True, 10, "d6")


def test_the_squad_takes_its_perks_and_typed_figures_into_a_fight(home):
    squad = squads.load_squad(home / "squads/night-shift.toml")
    assert [member.get("typed") for member in squad.members] == [True, None]
    fight = Fight.start(squads.take_into(scenario.find_scenario("crossfire"), squad), 0, {})
    fight.step()
    scene = fight.world.truth
    assert (scene.identity[0].name, scene.sheet[0].skills["rifle"]) == ("Oak", 72)
    assert scene.knows(0, "run and gun")


def test_the_settings_keep_their_stops():
    settings = Settings.load()
    assert (settings.trouble, settings.difficulty) == (None, "easy")
    assert settings.stops_for == ["enemy", "threat", "noticed"]


def test_the_campaign_opens_in_the_middle_of_its_sixth_job_and_settles_it(home):
    path = home / "campaigns/campaign-1.json"
    run = CampaignRun.open(path)
    campaign = run.campaign
    assert (campaign.jobs, campaign.day, campaign.favours, campaign.rules.recoil.light) == (5, 19, [4], 6)
    assert (campaign.crew[0].name, campaign.crew[0].perks) == ("Jinx", ["long shot", "second wind", "steady voice"])
    assert [(one.name, one.fate) for one in campaign.nemesis.lieutenants if one.escapes] == [("The Auditor", "taken")]
    fight = run.fight()
    assert (fight.notice, len(fight.steps)) == (None, 7)
    auto.play_out(fight)
    run.settle(fight)
    assert store.read(path).chronicle[5].title == "Special Delivery"
