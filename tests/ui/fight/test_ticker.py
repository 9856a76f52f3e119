"""The log under the map owns up to the news that it has no room for."""

import re

import pytest

from game.explain.narrator import story
from game.explain.text import Line, plain, row
from game.model.orders import Fire
from game.ui.fight.ticker import ticker_rows
from game.ui.teaching.why import LogBook
from tests.kit import PLAIN_HITS, Bout, crew, foe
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
    assert shown(["a", "b" * 30, "c"], 0, [row("hint")]) == ["0:01 " + "b" * 30, "0:01 c ↑ 1 more L log", "hint"]
    assert shown(["a", "b" * 30, "c" * 30], 0, [row("hint")]) == ["↑ 2 more L log", "0:01 " + "c" * 30, "hint"]


def test_no_line_is_shown_without_its_start():
    assert shown([f"{'a' * 33} end", "b", "c"], 0) == ["↑ 1 more L log", "0:01 b", "0:01 c"]
    assert shown(["word " * 40], 0)[0].startswith("0:01 word")


@on_screen
async def test_a_fall_stays_in_sight_with_who_did_it_and_how():
    killer = foe("Kit", (4, 0), weapon={"skill": "pistol", "damage": "9d10"}, skills={"pistol": 150})
    killer |= {"script": ["single Cy"], "stats": {"DEX": 17}}
    others = [foe(f"Bo {y}", (60, y), weapon="Pistol", script=["single Ada"]) for y in range(7)]
    ada = crew(at=(0, 8), stats={"DEX": 18, "CON": 30, "SIZ": 30})
    async with playing(ada, crew("Cy"), killer, *others) as player:
        await player.press(".")
        assert re.search(r"Cy is (out|dead): Kit's shot, .*\d+ to \w+", player.text) and "more  L log" in player.text


@on_screen
async def test_the_debrief_shows_the_winning_shot_in_the_smallest_window():
    ada = crew(weapon={"skill": "pistol", "damage": "9d10"}, skills={"pistol": 150}, stats={"DEX": 18})
    async with playing(ada, *(crew(f"Cy {y}", (0, y)) for y in range(1, 9)), foe(at=(4, 0))) as player:
        await player.press("f", "f")
        await player.pilot.pause()
        assert "HOW IT ENDED" in player.text and "Cy 8" in player.text and ": Ada's " in player.text
        await player.click_on("Ada fires")
        assert "THE ROLL TO HIT" in player.text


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


@pytest.mark.parametrize("foot", range(4))
@pytest.mark.parametrize(("damage", "told"), [(2, r"Bo fires.*Cy.* 2 to "), (20, r"Cy is (out|dead)")])
def test_harm_to_the_crew_outlasts_later_misses_and_a_long_stop(damage, told, foot):
    others = [foe(f"Ed {y}", (20, y), weapon="Pistol") for y in range(4)]
    gunman = foe(weapon={"skill": "pistol", "damage": "d20"})
    bout = Bout(crew(), crew("Cy", (0, 5)), gunman, *others, rules=PLAIN_HITS)
    bout.do("Bo", Fire(bout["Cy"]), attack=20, damage=damage)
    for y in range(4):
        bout.do(f"Ed {y}", Fire(bout["Ada"]), attack=90)
    lines = story(bout.fight.header, bout.fight.steps)
    rows = [plain(spans) for spans in ticker_rows(lines, 0, "usual", [row("STOP " * 15)] * foot, (80, 3))]
    assert re.search(told, " ".join(rows)) and len(rows) == 3 and ("STOP" in rows[-1]) == bool(foot)


def test_a_line_with_no_room_loses_its_dice_before_its_result():
    bout = Bout(crew(weapon="SMG"), foe(traits=["dummy"]), rules=PLAIN_HITS)
    bout.do("Ada", Fire(1, "double"), attack=95)
    shot = [line for line in story(bout.fight.header, bout.fight.steps) if line.kicks]
    assert [plain(spans) for spans in ticker_rows(shot, None, "brief", [], (50, 1))] == [
        "0:01 Ada fires twice at Bo: miss; miss"
    ]
    assert "needs" in "".join(map(plain, ticker_rows(shot, None, "brief", [], (50, 4))))


def test_the_line_that_a_hint_is_about_stays_above_it():
    lines = [Line(1, row(text)) for text in "abcde"]
    rows = ticker_rows(lines, None, "brief", [row("hint")], (40, 3), about=1)
    assert list(map(plain, rows)) == ["0:01 b", "0:01 e", "hint"]


def test_with_nothing_unread_old_headlines_do_not_push_out_the_newest_shot():
    gun = {"skill": "pistol", "damage": "2d20"}
    others = (foe(name, (10, y), script=["wait"] * 3) for y, name in enumerate(("Bo", "Di")))
    bout = Bout(crew(weapon=gun, stats={"DEX": 18}), crew("Cy", (0, 3), weapon=gun), *others, rules=PLAIN_HITS)
    bout.do("Ada", Fire(2), attack=40, damage=20)
    bout.do("Cy", Fire(3), attack=90)
    rows = ticker_rows(story(bout.fight.header, bout.fight.steps), None, "brief", [], (80, 1))
    assert "Cy fires at Di" in plain(rows[0])


@on_screen
async def test_the_news_leads_with_what_came_of_the_order():
    gun = {"weapon": {"skill": "pistol", "damage": "d2"}, "skills": {"pistol": 95}, "script": ["single Ada"]}
    foes = [foe(f"Bo {y}", (12, y), **gun) for y in range(5)]
    ada = crew(weapon="Pistol", skills={"pistol": 1}, stats={"DEX": 18, "CON": 30, "SIZ": 30})
    async with playing(ada, *foes, rules=PLAIN_HITS) as player:
        player.screen.give(Fire(1))
        await player.settle()
        assert "NEWS Ada missed · Ada hit for" in player.text
