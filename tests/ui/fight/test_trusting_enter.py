"""Enter is not clever, but it throws nothing away, undoes nothing, and is always named."""

import pytest

from game.analysis import attacks
from game.analysis.default_action import WORTH_HIDING, Choices, default_action
from game.analysis.journey import Journey
from game.analysis.risks import Risks
from game.analysis.suggestion import LastMove, suggest
from game.analysis.threat import Exposure
from game.model import orders as o
from game.model.geometry import within
from tests.kit import Bout, crew, foe
from tests.ui.driver import on_screen, playing
from tests.ui.fight.test_no_shot import ADA, ALLEY, GUN, STREET, bo
from tests.worlds import FRAG

FIELD = " ".join(["." * 30] * 13)


def test_no_blade_is_thrown_away_because_a_friend_bars_the_shot():
    ours = crew(at=(2, 2), weapons=["Assault rifle", "Knife"], skills={"rifle": 80, "throw": 1})
    bout = Bout(ours, crew("Cy", (12, 2)), foe(at=(10, 2), armour="Army kit"))
    bout.turn("Ada")
    options = attacks.options(bout.view(), 0, bout["Bo"])
    assert [each.name for each in options if not each.friends] == ["throw"]
    assert attacks.favourite(bout.view(), options).rounds
    aside = default_action(bout.view(), 0)
    assert aside.verb == "steps out on"
    bout.do("Ada", aside.order)
    assert default_action(bout.view(), 0).attack.rounds


def test_one_with_no_shot_does_not_stand_and_watch_in_a_dire_place():
    gunmen = (bo(at=(25, y)) | {"name": f"Bo {y}", "skills": {"rifle": 95}} for y in range(3))
    bout = Bout(ADA | {"at": (3, 2)}, *gunmen, map=STREET.replace("\n..=", "\n..#"))
    for y in range(3):
        bout.do(f"Bo {y}", o.Drop())
    bout.turn("Ada")
    found = default_action(bout.view(), 0)
    assert found.verb == "takes cover" and Risks(Exposure(bout.view(), 0)).at().hurt >= 0.75


@on_screen
async def test_enter_alone_does_a_job_that_it_reaches_in_the_middle_of_a_turn():
    job = [{"kind": "sabotage", "at": [4, ALLEY], "seconds": 3}]
    async with playing(ADA | {"at": (1, ALLEY)}, bo("down", at=(25, 0)), map=STREET, objective=job) as player:
        await player.press("l", "l", "l")
        assert "Enter ends the turn" in player.text
        await player.press("enter")
        assert "Enter plants the charge" in player.text


@pytest.mark.parametrize("guns", range(1, 6))
def test_a_safe_place_is_left_only_at_less_than_even_odds_of_a_wound(guns):
    ground = " ".join(["." * 14, *["..#" + "." * 11] * 3, "." * 14])
    gunmen = (foe(f"Bo {n}", (8 + n, 0), weapon=GUN, skills={"rifle": 70}) for n in range(guns))
    view = Bout(crew(at=(1, 2), weapon=GUN), crew("Cy", (8, 4)), *gunmen, map=ground).view()
    path = suggest(view, 0).path
    assert path or guns > 1
    assert not path or Risks(Exposure(view, 0)).of_move(Journey(view, 0, path[-1], path)).hurt < 0.5


def test_a_duck_is_not_undone_into_a_watch():
    bout = Bout(ADA, bo() | {"skills": {"rifle": 16}}, crew("Cy", (20, 3)), map=STREET)
    bout.do("Bo", o.Watch(2, (1, 1)))
    bout.do("Ada", o.Drop())
    choices = Choices(bout.view(), 0)
    choices.ducked = True
    exposure = Exposure(bout.view(), 0)
    assert exposure.hurt(exposure.staying._replace(down=False)) < WORTH_HIDING
    assert choices.default.verb == "stays down"


@pytest.mark.parametrize(("goal", "verb"), [((12, ALLEY), "carries on"), ((3, ALLEY), "watches")])
def test_a_move_is_not_turned_back(goal, verb):
    bout = Bout(ADA | {"at": (3, ALLEY)}, crew("Cy", (0, 0)), bo(at=(12, 3)), map=STREET)
    bout.turn("Ada")
    assert (1, 4) in suggest(bout.view(), 0).path
    found = suggest(bout.view(), 0, LastMove((1, 4), goal))
    assert (found.verb, found.path[-1:]) == (verb, (goal,) * (verb == "carries on"))


@on_screen
async def test_enter_does_not_take_back_the_players_steps():
    async with playing(ADA | {"at": (1, 3)}, crew("Cy", (0, 0)), bo("wait", at=(12, 3)), map=STREET) as player:
        await player.press("j", "j", "l", "l")
        assert player.scene.at(0) == (3, ALLEY)
        await player.press(".", ".")
        assert player.actor == "Ada"
        assert "Enter watches" in player.text


@pytest.mark.parametrize("cell", [(1, ALLEY), (0, 0)])
@on_screen
async def test_enter_is_named_wherever_the_pointer_rests(cell):
    async with playing(ADA, crew("Cy", (0, 0)), bo("down"), map=STREET) as player:
        await player.hover(cell)
        assert "WITH NO CLICK" in player.text and "Enter keeps watching" in player.text


@on_screen
async def test_a_step_that_was_taken_back_leaves_enter_as_it_was():
    async with playing(ADA | {"at": (3, ALLEY)}, crew("Cy", (0, 0)), bo("wait", at=(12, 3)), map=STREET) as player:
        await player.press("escape")
        offered = player.screen.mode.turn.default
        player.screen.give(o.Go(offered.path[:1]))
        await player.settle()
        await player.press("z")
        assert player.scene.at(0) == (3, ALLEY) and player.screen.mode.turn.default == offered


def under_a_cooked_grenade():
    bout = Bout(crew(at=(10, 6), weapon="SMG"), foe(at=(24, 6), weapons=[FRAG], skills={"throw": 90}), map=FIELD)
    bout.do("Bo", o.Prime((10, 6)))
    bout.turn("Ada")
    return bout


def test_it_leaves_a_cooked_grenade_for_where_the_throw_could_not_follow():
    view = under_a_cooked_grenade().view()
    escape, exposure = default_action(view, 0), Exposure(view, 0)
    reach = exposure.blasts[1].weapon.radius + view.rules.blasts.cook_drift
    assert escape.verb == "gets clear of the blast" and not within(escape.path[-1], (10, 6), reach)


def test_the_risk_just_outside_a_cooked_grenade_is_doubted():
    view = under_a_cooked_grenade().view()
    risks = Risks(Exposure(view, 0))
    edge = 10 - risks.exposure.blasts[1].weapon.radius
    doubts = [risks.at(risks.exposure.standing_at((edge - metres, 6))).doubt for metres in (2, 3)]
    assert [doubt is not None and doubt.why == "drift" for doubt in doubts] == [True, False]


def test_each_kind_of_blade_that_could_be_thrown_is_named():
    star = {"name": "Steel star", "skill": "throw", "damage": "d4", "tags": ["thrown"]}
    bout = Bout(crew(weapons=["Knife", star]), foe(at=(4, 0)))
    bout.turn("Ada")
    assert {"throw knife", "throw star"} <= {each.name for each in attacks.options(bout.view(), 0, 1)}
