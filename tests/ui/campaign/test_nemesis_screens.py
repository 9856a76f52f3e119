import pytest

from game.campaign import board, operations, prisoners, turf
from game.campaign.lore import lore
from game.ui.campaign.report import Memorial
from tests.ui.campaign.test_campaign_screens import begun, campaigning, saved
from tests.ui.driver import on_screen


@pytest.mark.parametrize("size", [(80, 24), (160, 48)])
@on_screen
async def test_an_operation_shows_its_stakes_and_a_click_leads_to_it_from_the_nemesis_tab(size):
    run = begun()
    offer = operations.launch(run.campaign, lore().operation[0])
    run.save()
    async with campaigning(size=size) as player:
        await player.press("down", "6")
        await player.click_on(offer.title)
        assert all(words in player.text for words in (f"A!{offer.title}", offer.lieutenant, "Foil it", "Or else"))


@on_screen
async def test_a_lead_is_asked_for_by_mouse_from_the_board_of_a_big_window():
    lieutenant = begun().campaign.nemesis.lieutenants[3]
    async with campaigning(size=(160, 48)) as player:
        await player.click_on(lieutenant.name)
        await player.click_on("ask for a lead")
        assert lieutenant.name in saved().notes[0].text and saved().callers


@on_screen
async def test_a_favour_is_called_in_and_taken_back():
    run = begun()
    turf.owe(run.campaign, patron := run.campaign.offers[0].patron)
    run.save()
    async with campaigning() as player:
        await player.press("enter", "F")
        assert "Backup" in player.text and saved().offers[0].backup == patron
        await player.press("escape", "F")
    assert (saved().offers[0].backup, saved().favours) == (None, [patron])


@on_screen
async def test_a_prisoner_whose_time_runs_out_is_mourned():
    run = begun()
    campaign, member = run.campaign, run.campaign.crew[0]
    prisoners.take(campaign, member, campaign.city.nemesis, None)
    campaign.prisoners[0].due, campaign.prisoners[0].job = campaign.day, 0
    board.refresh(campaign)
    run.save()
    async with campaigning() as player:
        assert f"held by {campaign.enemy.name}" in player.text
        await player.press("w")
        assert isinstance(player.screen, Memorial)
    assert [grave.name for grave in saved().dead] == [member.name]
