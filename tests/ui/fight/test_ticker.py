"""The log under the map owns up to the news that it has no room for."""

import pytest

from game.explain.text import Line, plain, row
from game.ui.fight.ticker import ticker_rows
from game.ui.teaching.why import LogBook
from tests.kit import crew, foe
from tests.ui.driver import on_screen, playing


def shown(texts, unread, foot=()):
    lines = [Line(1, row(text), minor=text == "minor") for text in texts]
    return [" ".join(plain(spans).split()) for spans in ticker_rows(lines, unread, "brief", list(foot), (40, 3))]


@pytest.mark.parametrize(
    ("unread", "top"), [(None, "0:01 c"), (3, "0:01 c"), (1, "0:01 c ↑ 1 more L log"), (0, "0:01 c ↑ 2 more L log")]
)
def test_only_news_that_is_out_of_sight_is_counted(unread, top):
    assert shown(["a", "b", "minor", "c", "d", "e"], unread) == [top, "0:01 d", "0:01 e"]


def test_a_line_that_gives_its_row_to_the_count_is_counted():
    assert shown(["a", "b" * 30, "c"], 0, [row("hint")]) == ["↑ 2 more L log", "0:01 c", "hint"]


def test_a_line_that_has_lost_its_start_is_counted():
    assert shown([f"{'a' * 33} end", "b", "c"], 0)[0] == "end ↑ 1 more L log"


@on_screen
async def test_a_busy_second_leads_to_the_whole_log_and_is_then_read():
    foes = [foe(f"Bo {y}", (60, y), weapon="Pistol", script=["single Ada"]) for y in range(7)]
    async with playing(crew(stats={"DEX": 18, "CON": 30, "SIZ": 30}), *foes) as player:
        assert "L log" not in player.text
        await player.press(".")
        await player.click_on("more  L log")
        assert isinstance(player.screen, LogBook)
        await player.press("escape")
        assert "L log" not in player.text
