"""A campaign is played under the rules that it began with."""

from game.campaign import auto, contacts, people
from game.campaign.dice import likelihood
from game.campaign.run import CampaignRun
from game.model.ruleset import STANDARD, changed

RULES = changed("tabletop", {"tests.step": 30, "wounds.last_boxes": 0})


def test_its_file_keeps_the_rules_and_its_jobs_have_them():
    run = CampaignRun.open(CampaignRun.start(5, RULES).keeper.path)
    auto.prepare(run)
    fight = run.fight()
    fight.close()
    assert run.campaign.rules == fight.world.truth.rules == RULES


def test_its_own_tests_follow_them():
    campaign = CampaignRun.start(5, RULES).campaign
    member = contacts.caller(campaign, contacts.CRIMINAL)
    skill = people.skill(RULES, member, "criminal contacts")
    assert contacts.asking_for_seller(campaign, contacts.CRIMINAL).odds == f"{min(100, skill + 60)}%"
    assert (likelihood(STANDARD, {"skill": 120}), likelihood(RULES, {"skill": 120})) == (95, 100)
    before = people.skill(RULES, member, "larceny")
    member.points["larceny"] = member.points.get("larceny", 0) + 1
    assert people.skill(RULES, member, "larceny") == before + 30
