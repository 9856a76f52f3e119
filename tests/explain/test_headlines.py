"""What mattered since the player's last order can be read in the smallest window."""

import re

import pytest

from game.explain import headlines
from game.explain.narrator import story
from game.explain.text import Line, plain, row
from game.model.orders import Aim, Fire, Strike
from game.ui.fight.ticker import ticker_rows
from tests.kit import PLAIN_HITS, Bout, crew, foe

GUN = {"skill": "pistol", "damage": "d20"}
TOUGH = {"stats": {"CON": 30, "SIZ": 30}}


def lines_of(bout):
    return story(bout.fight.header, bout.fight.steps, "crew")


def digest(bout):
    lines = lines_of(bout)
    return [plain(words) for _, words in headlines.digest(headlines.standing(lines, range(1, len(lines))))]


def busy_second():
    foes = [foe(name, (10, y), weapon=GUN) for y, name in enumerate(("Bo", "Ed", "Flo", "Gus", "Hal"))]
    bout = Bout(crew(weapon=GUN, **TOUGH), crew("Cy", (0, 8), **TOUGH), *foes, rules=PLAIN_HITS)
    bout.do("Ada", Fire(bout["Hal"]), attack=20, damage=20)
    bout.do("Bo", Fire(bout["Cy"]), attack=20, damage=2)
    bout.do("Ed", Fire(bout["Cy"]), attack=20, damage=3)
    bout.do("Flo", Aim(bout["Ada"]))
    bout.do("Gus", Aim(bout["Ada"]))
    return bout


def test_the_gravest_comes_first_wounds_add_up_and_like_is_told_with_like():
    assert digest(busy_second()) == ["Cy hit for 5", "Hal dead", "Flo, Gus aiming at Ada"]


def test_an_aim_that_was_fired_or_whose_holder_fell_is_no_longer_news():
    bout = busy_second()
    bout.do("Ada", Fire(bout["Gus"]), attack=20, damage=20)
    bout.do("Flo", Fire(bout["Ada"]), attack=90)
    assert digest(bout) == ["Cy hit for 5", "Hal, Gus dead"]


def test_a_shot_by_the_crew_is_news_whatever_comes_of_it():
    bout = Bout(crew(weapon=GUN), crew("Cy", (0, 1), weapon=GUN), foe(armour="Army kit"), rules=PLAIN_HITS)
    bout.do("Ada", Fire(bout["Bo"]), attack=90)
    bout.do("Cy", Fire(bout["Bo"]), attack=20, damage=1, armour=4)
    assert digest(bout) == ["Bo unharmed", "Ada missed"]
    bout.do("Ada", Fire(bout["Bo"]), attack=20, damage=6, armour=4)
    assert digest(bout) == ["Bo hit for 2"]


@pytest.mark.parametrize("foot", range(6))
def test_all_of_it_is_on_the_screen_however_much_else_is_said(foot):
    lines = lines_of(busy_second())
    lines += [Line(lines[-1].second, row("Someone misses")) for _ in range(9)]
    rows = [plain(spans) for spans in ticker_rows(lines, 1, "usual", [row("STOP " * 15)] * foot, (78, 4))]
    assert any(text.startswith("NEWS Cy hit for 5 · Hal dead · Flo, Gus aiming at Ada") for text in rows)
    assert len(rows) == 4 and max(map(len, rows)) <= 78 and "more  L log" in " ".join(rows)


def test_lines_that_all_fit_are_not_summed_up():
    assert "NEWS" not in " ".join(map(plain, ticker_rows(lines_of(busy_second()), 1, "brief", [], (118, 9))))


def test_headlines_that_do_not_fit_leave_the_way_to_the_log():
    (only,) = ticker_rows(lines_of(busy_second()), 1, "brief", [], (40, 1))
    assert plain(only).split() == ["NEWS", "Cy", "hit", "for", "5", "↑", "6", "more", "L", "log"]


def test_a_wave_joins_the_fight_in_one_line():
    wave = [foe(f"Rat {y}", (12, y), arrives=2) for y in range(1, 7)]
    bout = Bout(crew(), foe(), *wave, foe("Late", (14, 0), arrives=3))
    bout.until(4)
    told = [plain(line.spans) for line in lines_of(bout) if "the fight" in plain(line.spans)]
    assert told == ["Rat 1, Rat 2 and 4 more join the fight", "Late joins the fight"]


def news_after_the_first_order(bout, ordered_to, size=(78, 1)):
    lines = lines_of(bout)
    lines += [Line(lines[-1].second, row("Someone misses")) for _ in range(9)]
    return " ".join(map(plain, ticker_rows(lines, 1, "brief", [], size, ordered_to=ordered_to)))


def test_a_parried_blow_leads_the_news_unless_it_would_hide_something_graver():
    bout = Bout(crew(weapon="Knife", **TOUGH), foe(at=(1, 0), weapon="Knife"), foe("Ed", weapon=GUN), rules=PLAIN_HITS)
    bout.do("Ada", Strike(bout["Bo"]), attack=20, parry=10, dodge=10)
    ordered_to = len(lines_of(bout))
    bout.do("Ed", Fire(bout["Ada"]), attack=20, damage=2)
    assert re.search(r"NEWS Bo (parried|dodged) · Ada hit for 2", news_after_the_first_order(bout, ordered_to))
    assert "NEWS Ada" in news_after_the_first_order(bout, ordered_to, (28, 1))


def test_an_order_with_no_headline_is_told_by_its_roll():
    lines = [Line(1, row("Ada picks the lock"), ["a sum"]), *(Line(1, row("Someone misses")) for _ in range(9))]
    assert "Ada picks the lock" in " ".join(map(plain, ticker_rows(lines, 0, "brief", [], (78, 2), ordered_to=1)))
