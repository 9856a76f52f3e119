"""The campaign under mid-job/ is in format 1, in the middle of its fourth job. Never regenerate it."""

import json
import shutil
from pathlib import Path

import pytest

from game.campaign import auto, basement, deploy, lieutenants, migration, store, talents
from game.campaign.run import CampaignRun, save_path
from game.record.reader import read


@pytest.fixture
def path(home):
    shutil.copytree(Path(__file__).with_name("mid-job"), home)
    return home / "campaigns/campaign-1.json"


def holds(new, old):
    """Whether all that the old file said is still said."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    return len(new) == len(old) and all(map(holds, new, old)) if isinstance(old, list) else new == old


def test_it_opens_whole_and_is_saved_in_format_two(path):
    old = json.loads(path.read_bytes())
    run = CampaignRun.open(path)
    run.save()
    new, campaign = json.loads(path.read_bytes()), run.campaign
    assert (old["format"], new["format"]) == (1, 2)
    assert holds(new["campaign"], old["campaign"])
    assert store.read(path) == campaign and campaign.stock
    assert [chapter.mission for chapter in campaign.chronicle] == ["chase", "hunt", "hunt"]
    assert {note.minor for note in campaign.chronicle[1].notes} == {True, False}
    assert len(lieutenants.at_large(campaign)) == lieutenants.AT_FIRST
    assert all(talents.is_due(campaign.rules, member) for member in campaign.crew)


def test_its_job_goes_on_from_where_it_stood_and_is_paid_once(path):
    run = CampaignRun.open(path)
    job, takings = run.campaign.underway, run.campaign.purse.takings
    before = read(save_path(job.save)).steps
    fight = run.fight()
    assert (list(fight.steps), fight.notice) == (list(before), None) and len(before) == 12
    auto.play_out(fight)
    fight.close()
    for _ in range(2):  # As if killed before the pay was saved, and again after.
        run = CampaignRun.open(path)
        if run.campaign.underway:
            run.settle(run.fight())
    chapter = run.campaign.chronicle[-1]
    assert (run.campaign.jobs, chapter.mission, bool(chapter.moments)) == (4, "hunt", True)
    assert run.campaign.purse.takings == takings + job.offer.pay * (chapter.outcome == "won")
    auto.prepare(run)
    assert [len(member.perks) for member in run.campaign.crew] == [member.level for member in run.campaign.crew]


def test_a_last_job_that_was_waiting_becomes_the_heist_and_an_ally_owes_a_favour(path):
    campaign = store.read(path)
    last, campaign.underway = basement.offer(campaign), None
    last.mission, last.strength, campaign.offers = "assault", 350, [last]
    campaign.city.factions[campaign.city.nemesis - 1].standing = 3
    migration.from_format_1(campaign)
    setup = deploy.build(campaign, last, "streets", campaign.crew)
    assert [goal.kind for goal in setup.objectives] == ["sabotage", "fetch", "extract"]
    assert last.strength == basement.strength(campaign) and "allies" in setup.sides


def test_with_its_fight_gone_the_job_starts_again_and_says_so(path):
    run = CampaignRun.open(path)
    save_path(run.campaign.underway.save).unlink()
    fight = run.fight()
    assert not fight.steps and "starts again" in fight.notice
    fight.close()


@pytest.mark.parametrize(("folder", "right", "wrong"), [("mid-job", 1, 2), ("two", 2, 1)])
def test_a_wrong_format_number_neither_skips_the_conversion_nor_repeats_it(tmp_path, folder, right, wrong):
    kept, edited = Path(__file__).with_name(folder) / "campaigns/campaign-1.json", tmp_path / "edited.json"
    edited.write_bytes(kept.read_bytes().replace(b'{"format":%d' % right, b'{"format":%d' % wrong, 1))
    assert json.loads(edited.read_bytes())["format"] == wrong
    assert store.read(edited) == store.read(kept)
