"""What is dangerous looks it, and what has happened to the crew is told."""

import pytest

from game.analysis import throws
from game.analysis.alternatives import Alternative
from game.analysis.risks import Risk
from game.analysis.tells import Tells
from game.analysis.threat import Exposure
from game.explain.deciding import what_decided
from game.explain.headlines import Rank
from game.explain.narrator import story
from game.explain.tally import tally
from game.explain.text import Headline, Line, plain, row
from game.model import orders as o
from game.model.base import replace
from game.model.geometry import METRE
from game.rules.space import movement
from game.ui.fight.alarm import cooked_rows
from game.ui.fight.alternative_rows import alternative_rows
from game.ui.fight.ticker import ticker_rows
from game.ui.fight.turn import TurnPanel
from tests.kit import Bout, befall, crew, foe
from tests.session.plans.test_asking_only_to_decide import ADA, BO
from tests.session.plans.test_discretion import MARKSMAN
from tests.session.plans.test_foregone_turns import DOWN_BEHIND, WALL
from tests.session.plans.test_no_surprises import under_a_grenade
from tests.ui.driver import on_screen, playing

FRAIL = {"stats": {"CON": 3, "SIZ": 3, "DEX": 3}}
BOMBER = crew(at=(0, 2), weapons=["Carbine", "Frag grenade"], stats={"DEX": 16})


@pytest.mark.parametrize("carries", [False, True])
def test_a_charge_is_counted_with_the_part_of_a_step_that_is_carried_over(carries):
    bout = Bout(ADA, BO | {"weapon": "Katana"})
    run = movement.full_move(bout.scene, 1)
    carry = METRE - run % METRE
    befall(bout, lambda table: table.amend(1, replace(bout.scene.stance[1], carry=carry * carries)))
    exposure, beyond = Exposure(bout.view(), 0), (20 - run // METRE - 2, 2)
    assert [threat.kind for threat in exposure.at(exposure.standing_at(beyond))] == ["charge"] * carries


def test_a_grenade_by_the_crew_is_told_and_keeps_its_row():
    bout = under_a_grenade()
    lines = story(bout.fight.header, bout.fight.steps, "crew")
    lines += [Line(lines[-1].second, row("Someone misses")) for _ in range(9)]
    shown = [plain(spans) for spans in ticker_rows(lines, 0, "brief", [], (70, 3))]
    assert sum("Bo's live frag grenade lies near Ada" in text for text in shown) == 1


@on_screen
async def test_a_click_on_cover_is_shown_before_it_is_climbed():
    async with playing(ADA | {"at": (0, 1)}, BO | {"at": (20, 1)}, map=WALL) as player:
        await player.press("escape")
        await player.hover((1, 1))
        await player.click((1, 1))
        assert player.scene.at(0) == (0, 1)
        assert "That is on top of the low cover" in player.text
        await player.click((1, 1))
        assert player.scene.at(0) == (1, 1)


@on_screen
async def test_getting_up_into_an_aim_asks_first():
    async with playing(DOWN_BEHIND, foe(at=(12, 1), **MARKSMAN, script=["aim Ada"] * 2), map=WALL) as player:
        await player.press("escape", "d", ".", "d")
        assert "Get up into the aim of Bo?" in player.text
        await player.press("N")
        assert player.scene.stance[0].down


def panel(bout):
    bout.turn("Ada")
    return [
        plain(line).strip() for line in TurnPanel(Exposure(bout.view(), 0), Tells().of(bout.view()), ()).rows(29, 20)
    ]


def test_a_deadly_move_on_enter_has_a_bar_of_its_own():
    guns = [foe(f"Bo {y}", (12, y), **MARKSMAN) for y in range(3)]
    assert any(line.endswith("% to be hurt by going") for line in panel(Bout(crew(weapon="Katana"), *guns)))


def test_two_places_under_one_key_show_different_keys():
    bout = Bout(ADA, BO)
    offered = [Alternative("post", Risk(0), 0.5, [1], (1, 2)), Alternative("shift", Risk(0), at=(5, 5))]
    first, second = map(plain, alternative_rows(bout.view(), 0, offered, 40, 0))
    assert (first[:8], second[:12]) == ("g f step", "g f f nearer")


@pytest.mark.parametrize(("mark", "thrown_at"), [((10, 1), (10, 1)), ((3, 8), (10, 2))])
def test_a_cooked_grenade_is_pointed_out_and_offered_where_it_catches_someone(mark, thrown_at):
    bout = Bout(BOMBER, BO | {"at": (10, 2)})
    assert cooked_rows(bout.view(), 0, 29) == []
    bout.do("Ada", o.Prime(mark))
    bout.turn("Ada")
    assert throws.best_throw(bout.view(), 0, 0).order.at == thrown_at
    assert plain(*cooked_rows(bout.view(), 0, 29)).strip() == "o Throw the cooked grenade"


def test_a_grenade_adds_to_damage_and_not_to_hits():
    bout = Bout(BOMBER, BO | {"at": (10, 2)})
    bout.do("Ada", o.Lob(1, (10, 2)), throw=5)
    bout.until(3, damage=4)
    did = tally(bout.fight)[0]
    assert (did.rounds, did.hits, did.damage > 0) == (0, 0, True)


def test_the_debrief_does_not_blame_a_swordsman_for_having_no_cover():
    bout = Bout(crew(weapon="Assault rifle"), foe(weapon="Katana", **FRAIL))
    bout.do("Ada", o.Fire(1), attack=20, damage=8)
    assert "Bo fell to the fire of Ada, with no gun to answer it." in what_decided(bout.fight.header, bout.fight.steps)


def test_enter_says_that_its_move_ends_on_top_of_cover():
    bout = Bout(crew(weapon="Katana"), BO | {"at": (20, 0)}, map="." + "=" * 8 + "." * 12)
    assert "Ends on top of the low cover" in panel(bout)


def test_a_line_of_peril_comes_before_the_fall_of_an_enemy():
    peril, fall = (Headline(rank, rank, "", None, row("news")) for rank in (Rank.PERIL, Rank.THEIR_FALL))
    lines = [Line(1, row("Ada panics"), headlines=(peril,)), Line(1, row("Bo is out"), headlines=(fall,))]
    assert plain(*ticker_rows(lines, None, "brief", [], (40, 1))) == "0:01 Ada panics"


@pytest.mark.parametrize(
    ("weapon", "words"), [("Assault rifle", "No clear shot. Try a spray: s"), ("Pistol", "No target worth a shot")]
)
def test_one_with_no_clear_shot_at_a_crowd_is_pointed_to_a_spray(weapon, words):
    bout = Bout(crew(weapon=weapon), BO, foe("Ed", (20, 3)))
    bout.turn("Ada")
    turn = TurnPanel(Exposure(bout.view(), 0), [], ())
    turn.best = None
    assert words in map(plain, turn.rows(29, 20))


@pytest.mark.parametrize(("guarded", "down"), [(600, True), (0, False)])
@on_screen
async def test_a_plain_y_is_a_yes_only_after_a_pause(guarded, down):
    async with playing(DOWN_BEHIND, foe(at=(12, 1), **MARKSMAN, script=["aim Ada"] * 2), map=WALL) as player:
        await player.press("escape", "d", ".", "d")
        player.screen.guard.arm(guarded)
        await player.press("y")
        assert ("Get up into the aim" in player.text) is down
