import errno
import json
import os
import shutil
from functools import cache
from pathlib import Path
from unittest.mock import Mock

import portalocker
import pytest
from click.testing import CliRunner

from game.campaign import auto, days, deploy, market, offers, store
from game.campaign import run as runs
from game.campaign.run import CampaignRun, save_path
from game.campaign.wares import wares
from game.cli.campaigning import campaign as command
from game.model.errors import BadInput
from game.model.orders import Decision, Drop
from game.record import folder, library, reader
from game.session.fight import Fight


class Killed(BaseException):
    pass


def set_out(seed=5):
    """A run on its way to a short fight."""
    run = CampaignRun.start(seed)
    offer = run.campaign.offers[0]
    offer.strength, offer.mission = 15, "hold out"
    run.do(deploy.setting_out(run.campaign, offer, deploy.usual_way(run.campaign, offer)))
    return run


def reopened(run):
    return CampaignRun.open(run.keeper.path)


def carry_on(run):
    if run.campaign.underway:
        fight = run.fight()
        auto.play_out(fight, stubborn=True)
        run.settle(fight)
    return run.campaign


def gist(campaign):
    """All but the names of its fights' files, which hold the time."""
    state = json.loads(store.encode(campaign))["campaign"]
    return state | {"chronicle": [chapter | {"save": ""} for chapter in state["chronicle"]]}


@cache
def unbroken():
    return gist(carry_on(set_out()))


def test_every_step_is_saved_and_reloading_never_rolls_again():
    run = CampaignRun.start(5)
    run.campaign.stock.append("SMG")
    run.save()
    twin = CampaignRun(reopened(run).campaign)
    for each in (run, twin):
        each.do(market.buying(each.campaign, each.campaign.crew[0], wares()["SMG"]))
        each.do(days.waiting(each.campaign, 9))
    assert run.campaign.tried == ["SMG"]
    assert run.campaign == twin.campaign == reopened(run).campaign


@pytest.mark.parametrize("writes", [0, 1, 4, 5, -2, -1])
def test_a_kill_at_any_write_loses_nothing_and_pays_nothing_twice(monkeypatch, writes):
    """The writes are the campaign and its spare copy, as the fight begins, after each order, and as it is settled."""
    expected, run, replace, done = unbroken(), set_out(), Path.replace, []

    def dying(path, target):
        if len(done) == writes or (run.campaign.jobs and len(done) % 2 == writes + 2):
            raise Killed
        done.append(replace(path, target))

    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(Path, "replace", dying)
        carry_on(run)
    after = carry_on(reopened(run))
    assert after.jobs == 1
    assert gist(after) == expected


def test_a_fight_left_in_the_middle_and_finished_elsewhere_settles_the_same():
    expected, run = unbroken(), set_out()
    fight = run.fight()
    for _ in range(10):
        fight.run()
        fight.play(fight.advice())
    fight.close()
    assert runs.owner_of(fight.writer.path).campaign == run.campaign
    elsewhere = Fight.resume(fight.writer.path)
    auto.play_out(elsewhere, stubborn=True)
    elsewhere.close()
    after = carry_on(reopened(run))
    assert gist(after) == expected
    assert save_path(after.chronicle[0].save) == fight.writer.path
    assert runs.owner_of(fight.writer.path) is None


@pytest.mark.parametrize("spoil", [lambda text: b"", lambda text: text + b"nonsense\n"])
def test_a_damaged_fight_is_named_and_left_and_the_job_goes_on(spoil):
    run = set_out()
    fight = run.fight()
    fight.run()
    fight.close()
    path = fight.writer.path
    path.write_bytes(damaged := spoil(path.read_bytes()))
    again = reopened(run).fight()
    again.run()
    again.close()
    assert str(path) in again.notice
    assert (path.read_bytes(), again.steps) == (damaged, fight.steps)
    assert reopened(run).campaign.underway.save == again.writer.path.name != path.name


@pytest.mark.parametrize(
    "spoil",
    [lambda text: text[:500], lambda text: text.replace(b'"day":2', b'"day":3'), lambda text: b"", lambda text: b"[]"],
)
def test_a_damaged_campaign_is_named_and_left_and_its_last_good_state_opens(spoil):
    run = CampaignRun.start(5)
    run.do(days.waiting(run.campaign))
    path = run.keeper.path
    path.write_bytes(damaged := spoil(path.read_bytes()))
    with pytest.raises(BadInput, match=r"campaign-1\.json: this campaign is damaged"):
        CampaignRun.open(path)
    recovered = CampaignRun.recover(path)
    assert recovered.campaign == run.campaign
    recovered.do(days.waiting(recovered.campaign))
    assert (path.read_bytes(), store.saved()[0].name) == (damaged, "campaign-2.json")


def test_a_newer_format_is_refused_by_name():
    path = CampaignRun.start(5).keeper.path
    path.write_text('{"format": 99}')
    with pytest.raises(BadInput, match="saved in format 99 by a newer Hairtrigger"):
        CampaignRun.open(path)


def test_a_second_copy_of_the_game_does_not_write_over_the_first():
    first = CampaignRun.start(5)
    second = reopened(first)
    first.do(days.waiting(first.campaign, 2))
    second.do(days.waiting(second.campaign))
    assert "something else has changed" in second.keeper.trouble
    assert reopened(first).campaign.day == 3


def test_a_folder_that_cannot_be_written_is_reported_and_play_goes_on(home):
    home.write_text("a file in the way")
    run = CampaignRun.start(5)
    run.do(days.waiting(run.campaign))
    assert (run.campaign.day, run.keeper.trouble) == (2, "Not a directory")


def test_the_command_plays_to_an_ending_and_saves_nothing(monkeypatch, home):
    monkeypatch.setattr(offers, "MOST_JOBS", 2)
    result = CliRunner().invoke(command, ["--auto", "--json", "--seed", "1"], catch_exceptions=False)
    played = json.loads(result.output)
    assert (played["jobs"], played["chronicle"][-1]["title"]) == (2, "The Basement")
    assert played["ending"] in ("victory", "defeat", "wiped out")
    assert not home.exists()


def test_a_broken_link_among_the_campaigns_hides_none_of_the_others():
    first = CampaignRun.start(5).keeper.path
    first.with_name("campaign-2.json").symlink_to("nowhere")
    assert [run.keeper.path for run in runs.unfinished()] == [first]
    assert CampaignRun.start(6).keeper.trouble is None


def left_in_the_middle(run):
    fight = run.fight()
    for _ in range(3):
        fight.run()
        fight.play(fight.advice())
    fight.close()
    return fight


def test_a_renamed_fight_is_still_its_jobs_and_goes_on_from_where_it_stood():
    run = set_out()
    fight = left_in_the_middle(run)
    renamed = library.rename(fight.writer.path, "Close call")
    Fight.take_over(fight.header, fight.steps[:2], "crew", folder.new_save("fork"), renamed).close()
    assert runs.owner_of(renamed).campaign == run.campaign
    again = reopened(run).fight()
    again.close()
    assert (again.writer.path, again.steps, again.notice) == (renamed, fight.steps, None)
    assert reopened(run).campaign.underway.save == renamed.name


def test_the_chronicle_finds_a_renamed_fight():
    campaign = carry_on(set_out())
    renamed = library.rename(save_path(campaign.chronicle[0].save), "Our first")
    assert runs.replay_of(campaign, campaign.chronicle[0]) == renamed


def test_a_deleted_fight_goes_on_with_a_notice_and_takes_no_other_campaigns():
    carry_on(set_out())
    run = set_out()
    fight = left_in_the_middle(run)
    library.delete(path := fight.writer.path)
    again = reopened(run).fight()
    again.close()
    assert again.steps == fight.steps == reader.read(again.writer.path).whole().steps
    assert again.notice == f"{path}: No such file or directory. The job goes on from where it stood."


def cut_back(fight, path):
    path.write_bytes(b"".join(path.read_bytes().splitlines(keepends=True)[:3]))


def spoil_early(fight, path):
    header, first, _, *rest = path.read_bytes().splitlines(keepends=True)
    path.write_bytes(b"".join((header, first, b"nonsense\n", *rest)))


def swap_for_a_take_over(fight, path):
    fork = Fight.take_over(fight.header, fight.steps[:1], "crew", folder.new_save("fork"), path)
    auto.play_out(fork, stubborn=True)
    fork.close()
    fork.writer.path.replace(path)


def swap_for_other_orders(fight, path):
    other = Fight.start(fight.header.setup, fight.header.seed, fight.header.commanders, folder.new_save("other"))
    while len(other.steps) <= len(fight.steps):
        other.play(Decision(Drop())) if other.awaits_player else other.step()
    other.close()
    other.writer.path.replace(path)


def swap_for_another_fight(fight, path):
    left_in_the_middle(set_out(6)).writer.path.replace(path)


def keep_only_an_early_copy(fight, path):
    cut_back(fight, path)
    library.rename(path, "Before it went wrong")


@pytest.mark.parametrize(
    "meddle",
    [
        cut_back,
        spoil_early,
        swap_for_a_take_over,
        swap_for_other_orders,
        swap_for_another_fight,
        keep_only_an_early_copy,
    ],
)
def test_nothing_done_to_a_jobs_save_takes_back_what_happened(meddle):
    run = set_out()
    fight = left_in_the_middle(run)
    meddle(fight, fight.writer.path)
    again = reopened(run).fight("rookie")
    again.close()
    assert (again.header, again.steps) == (fight.header, fight.steps)
    assert "goes on from where it stood" in again.notice


def test_the_losses_of_a_fight_that_was_killed_and_deleted_stay_lost():
    run = set_out()
    run.campaign.underway.offer.strength = 400
    fight = run.fight()
    auto.play_out(fight, stubborn=True)
    fight.writer.close()
    fight.writer.path.unlink()
    after = carry_on(reopened(run))
    assert after.dead or after.prisoners
    assert reader.read(save_path(after.chronicle[0].save)).steps == fight.steps


def test_each_order_is_in_the_campaigns_file_as_soon_as_it_is_final():
    run = set_out()
    fight = run.fight()
    fight.run()
    fight.play(fight.advice())
    assert reopened(run).campaign.underway.decisions == [step.decision for step in fight.steps]
    fight.close()


def test_a_job_saved_with_no_record_of_its_own_goes_on_from_its_save():
    run = set_out()
    fight, job = left_in_the_middle(run), run.campaign.underway
    job.bot, job.decisions, job.check = "", [], 0
    run.save()
    again = reopened(run).fight()
    again.close()
    assert (again.steps, again.notice) == (fight.steps, None)


def test_a_new_campaign_leaves_the_spare_of_a_deleted_one_which_is_recovered_once():
    first = CampaignRun.start(5)
    path = first.keeper.path
    path.unlink()
    assert CampaignRun.start(6).keeper.path != path
    assert runs.recoverable() == [(path, first.campaign)]
    assert CampaignRun.recover(path).campaign == first.campaign
    assert runs.recoverable() == []


def test_a_stale_copy_does_nothing_and_starts_no_job(home):
    first = CampaignRun.start(5)
    second = reopened(first)
    first.do(days.waiting(first.campaign))
    notes = second.do(deploy.setting_out(second.campaign, second.campaign.offers[0], "streets"))
    assert (second.campaign.underway, [note.text for note in notes]) == (None, [runs.STALE])
    second.campaign.underway = set_out().campaign.underway
    with pytest.raises(BadInput, match="Something else has changed"):
        second.fight()
    assert folder.own_saves() == []


def test_failed_writes_leave_no_files_and_the_next_takes_no_other_campaigns_place(monkeypatch, home):
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", Mock(side_effect=OSError(errno.ENOSPC, "No space left on device")))
        first = CampaignRun.start(5)
    assert (first.trouble, list((home / "campaigns").iterdir())) == ("No space left on device", [])
    second = CampaignRun.start(6)
    first.save_again()
    assert (reopened(first).campaign.seed, reopened(second).campaign.seed) == (5, 6)


def test_a_job_is_saved_and_carried_on_where_there_are_no_locks(monkeypatch):
    monkeypatch.setattr(portalocker, "lock", Mock(side_effect=portalocker.LockException("No locks available")))
    run = set_out()
    fight = left_in_the_middle(run)
    again = reopened(run).fight()
    again.close()
    assert (again.steps, again.notice, folder.own_saves()) == (fight.steps, None, [fight.writer.path])


def test_a_copy_of_a_jobs_fight_kept_elsewhere_is_no_campaigns(tmp_path):
    path = left_in_the_middle(set_out()).writer.path
    assert runs.owner_of(Path(shutil.copy(path, tmp_path))) is None


def test_carrying_on_a_job_makes_its_campaign_the_last_played():
    run = set_out()
    left_in_the_middle(run)
    for date, each in enumerate((run, CampaignRun.start(6))):
        os.utime(each.keeper.path, (date, date))
    left_in_the_middle(reopened(run))
    assert store.saved()[0] == run.keeper.path


def test_a_campaign_that_an_editor_has_indented_opens_the_same_unless_a_value_differs():
    run = CampaignRun.start(5)
    path, clean = run.keeper.path, store.encode(run.campaign).decode()
    text = json.dumps(json.loads(clean), indent=2, ensure_ascii=False)
    path.write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert store.read(path) == run.campaign
    path.write_text(text.replace('"seed": 5', '"seed": 6'), encoding="utf-8")
    with pytest.raises(BadInput, match="checksum"):
        store.read(path)
