"""The one scrolling list."""

from textual import events

from game.explain.text import plain, row
from game.ui.toolkit import layout
from game.ui.toolkit.dialogs import Chooser
from game.ui.toolkit.keys import Action
from game.ui.toolkit.scrolling import ScrollList
from tests.ui.driver import on_screen, playing


def test_the_choice_is_in_sight_and_an_arrow_shows_each_way_that_there_is_more():
    for length in range(1, 12):
        for room in range(2, 9):
            listed = ScrollList(lambda length=length: length)
            for by in (*[1] * length, -3, -99, 5):
                listed.move(by)
                rows = listed.rows(lambda index, width: row(str(index).ljust(width)), 10, room)
                shown = [int(plain(line)[:3]) for line in rows]
                assert listed.index in shown and len(rows) == min(room, length)
                assert {layout.width_of(line) for line in rows} == {10}
                assert plain(rows[0]).endswith("↑") == (shown[0] > 0)
                assert plain(rows[-1]).endswith("↓") == (shown[-1] < length - 1)


@on_screen
async def test_a_list_moves_by_keys_wheel_and_bar_and_a_click_chooses():
    chosen = []
    async with playing() as player:
        player.app.push_screen(Chooser("Many", [Action(str(n), f"Row {n}.", print) for n in range(60)], chosen.append))
        await player.pilot.pause()
        await player.press("down")
        player.app.post_message(events.MouseScrollDown(None, 9, 9, 0, 0, 0, False, False, False))
        await player.pilot.pause()
        assert "▸ Row 2." in player.text and "Row 0." in player.text
        await player.click_on("↓")
        assert "▸ Row 22." in player.text
        await player.press("end")
        await player.click_on("Row 50.")
    assert [action.name for action in chosen] == ["50"]
