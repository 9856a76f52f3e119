"""In the smallest window, the panel, the map and the log say what a newcomer needs, in whole words."""

import re

import pytest

from game.analysis import held_aims
from game.analysis.alternatives import Alternative
from game.analysis.journey import Journey
from game.analysis.risks import Doubt, Risk, Risks
from game.analysis.threat import Exposure
from game.explain.narrator import story
from game.explain.text import percent, plain
from game.model import orders as o
from game.rules.core import rolls
from game.ui.fight.alternative_rows import STOPPED, alternative_rows
from game.ui.fight.preview import Preview
from game.ui.fight.screen import FightScreen
from game.ui.fight.space.go import GoMode
from game.ui.fight.turn import _enter_lines, risk_column
from game.ui.toolkit import keys
from tests.kit import Bout, crew, foe
from tests.ui.driver import on_screen, playing
from tests.ui.fight.test_alternatives import offers
from tests.ui.fight.test_held_aims import ADA, YARD, enemy
from tests.ui.fight.test_risks import lines
from tests.ui.fight.test_throwing_under_an_aim import SURE
from tests.worlds import FRAG

RUNNER = crew(at=(8, 4), weapon="Pistol", stats={"DEX": 12})
THROWER = foe("Di", (20, 0), weapons=[FRAG], stats={"DEX": 3})
GUNMAN = foe(at=(30, 4), weapon="Pistol", stats={"DEX": 5})


def in_a_blast(order, **top):
    bout = Bout(RUNNER, GUNMAN, THROWER, **top)
    bout.do("Bo", order)
    bout.do("Di", o.Lob(0, (8, 4)), throw=1)
    return bout


@pytest.mark.parametrize(
    ("order", "stops", "warned"),
    [(o.Aim(0), True, True), (o.Watch(1, (8, 4)), True, True), (o.Wait(), True, False), (o.Aim(0), False, False)],
)
def test_a_run_from_a_blast_warns_of_a_hit_that_would_stop_it_there(order, stops, warned):
    bout = in_a_blast(order, rules={"shooting": {"wounds_spoil": stops}})
    way, view = offers(bout)["leave"], bout.view()
    move = Preview(view, 0, way.at)
    assert way.risk.hurt >= max([0, *move.aimers.values(), *move.watchers.values()]) - 1e-9
    assert lines(bout, room=0).count(f"  {STOPPED}") == warned
    assert (f"  {STOPPED}" in map(plain, move.rows(Exposure(view, 0), 29))) is warned


def test_the_risk_of_a_run_from_a_blast_counts_a_flinch_inside_it():
    bout = in_a_blast(o.Watch(1, (8, 4)))
    way, view = offers(bout)["leave"], bout.view()
    move, exposure = Journey(view, 0, way.at), Exposure(view, 0)
    (shot,), (blast,) = move.watch_shots.values(), exposure.blasts.values()
    flinches = 1 - rolls.likelihood(view.rules, shot.flinch) / 10_000
    bout.do("Ada", o.Go(move.path), attack=95, nerve=99)
    assert bout.at("Ada") == shot.at and bout.scene.stance[0].down
    caught = flinches * blast.on(bout.scene, 0).hurt
    assert caught > 0.2
    assert way.risk.hurt == pytest.approx(1 - (1 - shot.hurt) * (1 - caught) * (1 - exposure.hurt(move.pose)))


def test_each_sign_is_explained_however_little_room_there_is():
    view = Bout(RUNNER, GUNMAN).view()
    offered = [Alternative("duck", Risk(0, Doubt("gap", 1, 2))), Alternative("watch", Risk(0, Doubt("step", 1)))]
    shown = [plain(line) for line in alternative_rows(view, 0, offered, 29, 0)]
    assert shown[1::2] == ["! Bo can hit you in 2 s", "? higher if Bo moves"]


def test_enters_line_gives_even_a_low_risk():
    bout = Bout(RUNNER, GUNMAN | {"at": (14, 4), "traits": ["dummy"]})
    assert any(re.fullmatch(r"Enter .*│ +0%", line) for line in lines(bout))


@pytest.mark.parametrize(("mark", "way"), [((8, 4), "rise"), ((11, 4), "leave")])
def test_getting_up_to_run_from_a_blast_has_the_risk_of_the_run(mark, way):
    bout = Bout(RUNNER, THROWER)
    bout.do("Ada", o.Drop(), o.Wait())
    bout.do("Di", o.Lob(0, mark), throw=1)
    assert way in offers(bout)
    assert re.search(r"Enter gets up to run\s+clear +│ *0%", "\n".join(lines(bout)))


@pytest.mark.parametrize("friends", [0, 1])
def test_the_last_of_the_crew_is_not_told_to_ask_a_friend(friends):
    bout = Bout(ADA, enemy("aim Ada"), *[crew("Cy", (0, 0))] * friends, map=YARD)
    bout.do("Ada", o.Drop())
    assert lines(bout).count("A friend can smoke or pin it.") == friends


def test_enters_words_wrap_and_keep_their_risk_beside_them():
    named = keys.button("confirm", "steps out on fleeing Carpenter")
    first, second = map(plain, _enter_lines(named, risk_column(Risk(0.6)), 29))
    assert first.strip() == "Enter steps out on" and re.fullmatch(r"  fleeing Carpenter +│ 60%", second)


def test_a_line_keeps_its_name_and_a_note_its_number():
    friends = (crew(name, (0, y)) for y, name in enumerate(("Cy", "Ed", "Flo")))
    bout = Bout(SURE | {"weapons": [FRAG, "Smoke grenade"]}, enemy("aim Ada") | {"name": "Knuckles"}, *friends)
    bout.turn("Ada")
    frag = Alternative("grenade", Risk(0.5), 0.72, [1], throw=o.Lob(0, (16, 1)))
    smoke = Alternative("smoke", Risk(0.5), 0.5, [2, 3, 4], throw=o.Lob(1, (4, 1)))
    shown = "\n".join(map(plain, alternative_rows(bout.view(), 0, [frag, smoke], 29, 2)))
    assert "…" not in shown and re.search(r"o \w+ Knuckles +72%│ 50%", shown) and "draws fire; blinds 3" in shown


@pytest.mark.parametrize("key", ["5", "h", "u", "k", "f", "escape"])
@on_screen
async def test_any_key_closes_the_briefing_and_gives_no_order(key):
    async with playing(RUNNER, GUNMAN, size=(120, 40), briefing="Shoot it.") as player:
        steps = len(player.fight.steps)
        await player.press("i")
        assert "Time limit" in player.text
        await player.press(key)
        assert isinstance(player.screen, FightScreen) and len(player.fight.steps) == steps


@on_screen
async def test_a_long_briefing_still_scrolls():
    async with playing(RUNNER, GUNMAN, briefing="Shoot it. " * 190) as player:
        await player.press("i", "down")
        assert player.screen.top == 1


@pytest.mark.parametrize(("dark", "whose"), [(False, "Di's"), (True, "An enemy's")])
def test_a_live_grenade_is_named_for_its_thrower_only_if_that_was_seen(dark, whose):
    ground = " ".join(["." * 11 + "=" + "." * 12] * 9)
    bout = Bout(RUNNER, THROWER | {"at": (12, 4)}, map=ground)
    bout.do("Di", *[o.Drop()] * dark, o.Wait())
    bout.until(4)
    bout.do("Di", o.Lob(0, (7, 4)), throw=1)
    told = [plain(line.spans) for line in story(bout.fight.header, bout.fight.steps, "crew")]
    assert any(re.fullmatch(f"{whose} live .* lies near Ada", text) for text in told), told


@on_screen
async def test_getting_up_after_a_duck_and_throw_is_part_of_that_order():
    far = enemy("aim Ada") | {"skills": {"pistol": 5}}
    async with playing(SURE | {"skills": {"throw": 150}}, far, map=YARD) as player:
        await player.press("o")
        assert "up if safe" in player.text
        await player.press("o")
        given = [type(step.decision.order) for step in player.fight.steps if step.decision]
        assert given[1:] == [o.Drop, o.Lob, o.Rise] and "Unasked" not in player.text


@pytest.mark.parametrize(("y", "seen"), [(17, True), (2, False)])
@on_screen
async def test_a_threatened_friend_is_on_the_map_or_named_at_its_edge(y, seen):
    units = RUNNER | {"at": (2, 30)}, crew("Cy", (2, y), stats={"DEX": 3}), foe("Di", (9, 31), script=["wait"])
    aimer = enemy("aim Cy") | {"at": (60, y)}
    async with playing(*units, aimer, map=" ".join(["." * 70] * 50)) as player:
        assert player.actor == "Ada" and ((2, y) in player.screen.map.window) is seen
        assert seen or "! Cy 28 m" in player.text


@on_screen
async def test_a_move_that_begins_with_getting_up_counts_the_watches_that_this_sets_off():
    watcher = enemy("wait", "watch") | {"at": (12, 1)}
    async with playing(ADA, watcher, crew("Cy", (0, 0), script=["wait"] * 3), map=YARD) as player:
        player.screen.planner.spares_prompts = False
        await player.press("d", ".")
        assert player.scene.trigger[1].watch and player.scene.stance[0].down
        mode = GoMode(player.screen)
        mode.next_post()
        mode.point_at((1, 1))
        (shot,) = mode.preview.watch_shots.values()
        assert shot.at == (2, 1)
        assert any(percent(Risks(mode.exposure).of_move(mode.preview).hurt) in plain(line) for line in mode.panel(29))


@on_screen
async def test_the_chart_shows_every_second_of_fire_kept_up_without_scrolling():
    async with playing(RUNNER | {"weapon": "SMG"}, GUNMAN) as player:
        await player.press("f", "%")
        assert (
            len(re.findall(r"second \d", player.text))
            == len([line for line in player.screen.rows(76) if re.match(r".second \d", plain(line))])
            > 2
        )


def test_a_long_name_gives_way_to_the_unit_and_keeps_its_number():
    bout = Bout(crew(weapon="SMG"), foe("Night shift 12", (6, 0)))
    pin = offers(bout)["fire"]._replace(kind="pin", chance=0.32, risk=Risk(0.54))
    assert plain(alternative_rows(bout.view(), 0, [pin], 29, 0)[0]) == "Tab Night s… 12 32% stop│ 54%"


def test_keeping_down_is_not_called_hidden_while_another_can_hit():
    bout = Bout(ADA, enemy("aim Ada"), foe("Di", (0, 0), weapon="SMG"), map=YARD)
    bout.do("Bo", o.Aim(0))
    duck = offers(bout)["duck"]
    line, note = map(plain, alternative_rows(bout.view(), 0, [duck], 29, 1)[:2])
    assert duck.risk.hurt > 0.25 and "hidden" not in line and note == "  hidden only from Bo"


@on_screen
async def test_a_threatened_fighter_keeps_its_hit_points_in_sight():
    async with playing(ADA, enemy("aim Ada"), map=YARD, size=(80, 24)) as player:
        await player.press("escape")
        most = player.scene.body[0].total.boxes
        assert "Bo's called shot" in player.text and re.search(rf"Ada +─+ HP {most}/{most}", player.text)


@pytest.mark.parametrize(("answer", "down"), [("N", False), ("Y", True)])
@on_screen
async def test_getting_down_in_a_blast_asks_first(answer, down):
    async with playing(
        RUNNER, THROWER | {"stats": {"DEX": 18}, "skills": {"throw": 200}, "script": [f"lob 8 4 {FRAG['name']}"]}
    ) as player:
        await player.press("escape", "d")
        assert "Get down in the blast?" in player.text
        await player.press(answer)
        assert "Get down in the blast?" not in player.text and player.scene.stance[0].down is down


def test_one_who_is_down_under_an_aim_and_a_grenade_is_offered_the_run_with_the_shot_counted():
    bout = Bout(RUNNER, GUNMAN, THROWER)
    bout.do("Ada", o.Drop())
    bout.do("Bo", o.Aim(0))
    bout.do("Di", o.Lob(0, (8, 4)), throw=1)
    run = offers(bout)["rise"]
    (shot,) = held_aims.drawn(bout.view(), 0, rising=True).values()
    assert shot <= run.risk.hurt < Risks(Exposure(bout.view(), 0)).at().hurt and run.risk.stops_in_blast
