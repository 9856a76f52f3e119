from game.campaign import auto, deploy, talents
from game.campaign.state import Grave
from game.ui.campaign.hub import Hub
from game.ui.campaign.report import JobReport, Memorial
from game.ui.replay.screen import ReplayScreen
from tests.ui.campaign.test_campaign_screens import begun, campaigning, saved
from tests.ui.driver import on_screen


@on_screen
async def test_a_death_then_the_report_whose_lines_open_the_replay_then_an_episode():
    run = begun()
    campaign, offer = run.campaign, run.campaign.offers[0]
    run.do(deploy.setting_out(campaign, offer, deploy.usual_way(campaign, offer)))
    fight = run.fight()
    auto.play_out(fight, stubborn=True)
    run.settle(fight)
    moment = campaign.chronicle[0].moments[0]
    campaign.dead = [Grave("Zed", "Sold hats.", "level 1 gunner", "Killed on day 1.", 1, moment)]
    campaign.chronicle[0].notes.append(type(campaign.chronicle[0].notes[0])("Zed drills magic.", minor=True))
    campaign.episode = campaign.crew[0].id
    run.save()
    async with campaigning(size=(120, 40)) as player:
        assert isinstance(player.screen, Memorial) and "Z E D" in player.text
        await player.press("enter")
        assert isinstance(player.screen, JobReport) and "Zed drills" not in player.text
        await player.click_on(moment.text[:20])
        assert isinstance(player.screen, ReplayScreen)
        stops, at = player.screen.reel.stops, player.screen.position
        assert stops[at - 1].steps <= moment.step < stops[at].steps
        await player.press("q", "b")
        assert "Zed drills" in player.text
        await player.press("enter")
        assert f"{campaign.crew[0].name}'s past" in player.text
        await player.press("2", "enter", "enter")
        assert isinstance(player.screen, Hub)
        assert saved().episode is None and saved().crew[0].faced


@on_screen
async def test_a_perk_can_be_put_off_and_then_chosen_by_mouse():
    run = begun()
    member = run.campaign.crew[0]
    member.perks = []
    run.save()
    third = talents.offered(run.campaign, member)[2]
    async with campaigning() as player:
        await player.press("2", "enter", "escape")
        await player.click_on("a choice")
        await player.pilot.pause()
        for _ in range(2):
            await player.click_on(f"3 {third.capitalize()}")
        assert saved().crew[0].perks == [third] and isinstance(player.screen, Hub)
