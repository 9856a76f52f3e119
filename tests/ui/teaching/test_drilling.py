"""The drills' screen, by keys and by mouse."""

from game.ui.teaching.drilling import DrillScreen
from game.ui.teaching.school import School
from tests.ui.driver import on_screen
from tests.ui.referee.test_table import opened


@on_screen
async def test_the_lessons_lead_to_the_drills_where_a_sum_is_answered_by_key_or_mouse():
    async with opened(School) as player:
        await player.click_on("Drills")
        await player.pilot.pause()
        assert isinstance(player.screen, DrillScreen)
        await player.click_on("Recoil")
        await player.press(*str(player.screen.sitting.problem.answer), "enter")
        assert "Right." in player.text and "recoil built up" in player.text
        await player.press("enter", "-", "enter", *"999")
        await player.click_on("OK")
        assert "Not 999" in player.text and "figure for recoil built up" in player.text
        await player.press("U")
        assert "rules: tabletop" in player.text and player.screen.sitting.rules.base == "tabletop"
        await player.press("escape", "d")
        await player.pilot.pause()
        assert isinstance(player.screen, DrillScreen)
