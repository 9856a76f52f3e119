"""The screen for a campaign that cannot be opened."""

import pytest

from game.campaign import store
from game.campaign.run import CampaignRun
from game.ui.campaign.entrance import first_page
from tests.ui.driver import on_screen
from tests.ui.referee.test_table import opened


@pytest.mark.parametrize(("spare_gone", "shown"), [(False, "The campaign ─"), (True, "That cannot be done")])
@on_screen
async def test_the_last_good_state_opens_or_is_said_to_have_gone(spare_gone, shown):
    run = CampaignRun.start(1)
    run.campaign.day += 1
    run.save()
    run.keeper.path.write_text("{")
    async with opened(first_page) as player:
        assert "Its last good state is" in player.text
        if spare_gone:  # As when another copy of the game has recovered it first.
            store.drop_spare(run.keeper.path)
        await player.press("enter")
        await player.pilot.pause()
        assert shown in player.text and player.app.fault is None
