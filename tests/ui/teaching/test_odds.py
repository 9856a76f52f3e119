import json
import subprocess
import sys

import icepool
import pytest
from click.testing import CliRunner

from game.analysis import prospects
from game.cli.teaching import odds
from game.explain import odds_charts
from game.model.errors import BadInput
from game.model.orders import Fire, Strike
from game.ui.teaching.odds import show_odds
from tests.kit import Bout, crew, foe, rolls_for, scenario
from tests.ui.driver import on_screen, playing


def run(*words):
    return CliRunner().invoke(odds, list(map(str, words)), catch_exceptions=False)


def listed(die):
    return pytest.approx([float(die.probability(number)) for number in range(die.max_outcome() + 1)])


def test_a_double_from_the_flags_agrees_with_icepool():
    flags = ("--skill", 62, "--weapon", "service pistol", "--armour", "kevlar vest", "--cover", "high")
    result = json.loads(run(*flags, "--mode", "double", "--json").output)
    assert [(shot["chance"], shot["terms"].get("recoil")) for shot in result["shots"]] == [(62, None), (58, -4)]
    exposed = icepool.d20 > 15
    hit = exposed * (icepool.d10 - icepool.d3.map({1: 0})).clip(0, None)

    def shot(roll, chance, critical):
        return 0 if roll > chance else exposed * 10 if roll <= critical else hit

    second = icepool.d100.map(lambda roll: shot(roll, 58, 3))
    assert result["damage"] == listed(icepool.d100.map(lambda roll: 0 if roll == 100 else shot(roll, 62, 4) + second))
    assert result["hits"] == listed(
        icepool.d100.map(lambda roll: 0 if roll == 100 else (icepool.d100 <= 58) + int(roll <= 62))
    )


def test_a_spray_in_a_scenario_is_a_test_of_luck(tmp_path):
    path = tmp_path / "lane.toml"
    path.write_text(scenario(crew("[/", weapon="SMG"), foe("李雷")), encoding="utf-8")
    result = json.loads(run(path, "[/", "李雷", "--mode", "spray 10", "--json").output)
    assert result["shots"] == []
    assert result["damage"] == listed((icepool.d100 > result["luck"]["chance"]) * icepool.d10)
    assert run(path, "[/", "李雷").output.startswith("[/ (SMG, d10) at 李雷, 10 m off: single\nNeeds 60")


@pytest.mark.parametrize(
    ("weapon", "order"),
    [("Heavy revolver", Fire(1, "double")), ("SMG", Fire(1, "burst", 10)), ("Microgun", Fire(1, "burst", 50, True))],
)
def test_the_seconds_charted_are_those_that_the_engine_rolls(weapon, order):
    bout = Bout(crew(weapon={"type": weapon, "magazine": 500}), foe(traits="dummy"))
    charted = prospects.study(bout.view(), 0, 1, order).by_second
    for second in charted:
        assert [
            roll.chance for roll in rolls_for(bout.do("Ada", order, attack=95, torque=1), "attack")
        ] == second.chances
    assert charted[0].chances != charted[-1].chances


def test_the_ranges_charted_are_those_of_a_target_standing_there():
    def study(metres):
        bout = Bout(
            crew(weapon="Shotgun"), foe(at=(metres, 0), armour="Army kit"), rules={"shooting": {"close_fire": 10}}
        )
        return prospects.study(bout.view(), 0, 1, Fire(1))

    charted = study(10).by_range
    assert list(charted) == [3, 10, 12, 24, 36, 48, 60]
    assert charted == {metres: study(metres).now for metres in charted}


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("--weapon", "smgg"), "--weapon: unknown weapon 'smgg'; did you mean 'SMG'"),
        (("--weapon", "knife"), "cannot fire 'single' at Target"),
        (("--skill", 50, "--mode", "burst 5"), "cannot fire 'burst 5' at Target"),
        (("--skill", 50, "--mode", "lots"), "--mode: 'lots' is not single"),
        (("--range", 2, "--cover", "low"), "--cover: cover needs a range of 3 m"),
        (("crossfire", "Vespr", "Sable"), "crossfire: SHOOTER: unknown unit 'Vespr'; did you mean 'Vesper'"),
    ],
)
def test_bad_input_is_named(words, cause):
    with pytest.raises(BadInput, match=cause):
        run(*words)


def test_the_commands_with_no_screen_do_not_load_textual():
    code = (
        "import sys; from game.cli.teaching import learn, odds\n"
        "odds(['--skill', '50'], standalone_mode=False); learn(['--list'], standalone_mode=False)\n"
        "sys.exit('textual' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-X", "utf8", "-c", code], capture_output=True, encoding="utf-8")
    assert (done.returncode, "Pin and flank" in done.stdout) == (0, True)


@on_screen
async def test_the_odds_open_over_a_fight_for_a_shot_and_for_a_charge():
    async with playing(crew(weapon="Pistol", stats={"DEX": 15}), foe()) as player:
        show_odds(player.app, player.fight.view, 0, 1, Fire(1))
        await player.pilot.pause()
        assert "Needs 60: skill 60" in player.text
        assert "second 1" in player.text
        await player.press("pagedown")
        assert "to 30 m" in player.text
    async with playing(crew(weapon="Knife", stats={"DEX": 15}), foe(at=(6, 0))) as player:
        show_odds(player.app, player.fight.view, 0, 1, Strike(1))
        await player.pilot.pause()
        assert "charge -15" in player.text


def test_the_chart_gives_the_recoil_behind_each_second():
    def chart(mode):
        return " ".join(run("--skill", 66, "--weapon", "SMG", "--mode", mode).output.split())

    assert "Recoil over control 16 comes off the chance" in chart("double") and "10→15→20 0,-4 66,62" in chart("double")
    assert "10→20 -4 " in chart("burst 3") and "10→20 +4 " in chart("spray 10")
    assert "has no effect" in chart("single") and "→" not in chart("single")


def test_every_bar_of_a_spread_is_as_long_as_its_chance():
    study = prospects.study(Bout(crew(weapon="SMG"), foe(armour="Army kit")).view(), 0, 1, Fire(1, "double"))
    hits = [spans for spans in odds_charts.charts(study, 74) if len(spans) > 2 and spans[1].text.strip().isdigit()][:3]
    for spans, (_, chance) in zip(hits, sorted(study.now.forecast.hits.items()), strict=True):
        bar = spans[2].text
        assert len(bar.rstrip()) == pytest.approx(chance * len(bar), abs=1) and bar.strip()
