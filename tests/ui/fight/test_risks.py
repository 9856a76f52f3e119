"""The panel's risks do not promise safety, and its lines are the ones worth having."""

import re

import pytest

from game.analysis import held_aims
from game.analysis.alternatives import Alternative
from game.analysis.journey import Journey
from game.analysis.risks import Doubt, Risk, Risks
from game.analysis.tells import Tells
from game.analysis.threat import Exposure
from game.explain.text import percent, plain
from game.model import orders as o
from game.model.base import replace
from game.model.components import Seat
from game.model.events import Lost
from game.model.geometry import within
from game.rules.core import wounds
from game.rules.melee import panic
from game.ui.fight import cards
from game.ui.fight.alternative_rows import alternative_rows, wording
from game.ui.fight.exposure import exposure_rows
from game.ui.fight.preview import Preview
from game.ui.fight.turn import TurnPanel
from game.world.apply import apply
from tests.kit import Bout, crew, foe
from tests.ui.driver import on_screen, playing
from tests.ui.fight.test_alternatives import ADA, BO, QUICK, SMOKER, YARD, offers

FAR = BO | {"at": (20, 3)}
HALL = " ".join(["." * 30, "#" * 10 + "." * 6 + "#" * 14, *["." * 30] * 4])
"""The top row is in sight of the rest only through a gap."""


def risks(bout):
    bout.turn("Ada")
    return Risks(Exposure(bout.view(), 0))


def panel(bout):
    bout.turn("Ada")
    view = bout.view()
    return TurnPanel(Exposure(view, 0), Tells().of(view), ())


def lines(bout, room=12):
    return [plain(line) for line in panel(bout).rows(29, room)]


def test_a_long_move_risks_the_fire_of_its_later_seconds():
    bout = Bout(ADA | {"at": (0, 0)}, crew("Cy", (0, 5)), BO | {"at": (13, 5)}, map=HALL)
    found, move = risks(bout), Journey(bout.view(), 0, (29, 0))
    assert found.at(move.pose).hurt == found.at(move.pose._replace(at=(29, 0))).hurt == 0
    assert found.of_move(move).hurt > 0.05


def test_ground_that_no_one_sees_is_doubted():
    bout = Bout(ADA | {"at": (0, 2)}, foe(at=(3, 5), traits=["dummy"]), map=HALL)
    found = risks(bout)
    assert found.of_move(Journey(bout.view(), 0, (0, 0))) == Risk(0, Doubt("unseen ground"))
    assert found.of_move(Journey(bout.view(), 0, (20, 3))) == Risk(0)


def test_an_enemy_who_could_step_out_is_doubted():
    bout = Bout(ADA | {"at": (8, 0)}, crew("Cy", (0, 5)), BO | {"at": (12, 3)}, map=HALL)
    assert risks(bout).at() == Risk(0, Doubt("step", bout["Bo"]))


def test_a_distant_blade_is_not_doubted():
    assert risks(Bout(ADA, foe(at=(30, 3), weapon="Knife"))).at() == Risk(0)


def test_an_unseen_enemy_nearby_is_doubted_and_named():
    bout = Bout(ADA, FAR, map=YARD)
    bout.do("Ada", o.Drop())
    shown = lines(bout)
    assert any(line.startswith(". stay down") and line.endswith("│ 0%?") for line in shown)
    assert "? higher if Bo shows up" in shown


@pytest.mark.parametrize("grenades", [1, 2])
def test_a_blast_counts_through_cover_that_another_may_blow_away(grenades):
    throwers = [crew(name, (12, y), weapon="Frag grenade", stats={"DEX": 3}) for name, y in (("Cy", 2), ("Di", 4))]
    bout = Bout(ADA, *throwers, foe(at=(23, 0), traits=["dummy"]), map=YARD)
    bout.do("Ada", o.Drop())
    for name in [bout.scene.identity[who].name for who in bout.scene.clock.order if who in (1, 2)][:grenades]:
        bout.do(name, o.Lob(0, (5, 3)), throw=1)
    found = risks(bout).at()
    assert found == Risk(0, Doubt("blast")) if grenades == 1 else found.hurt > 0.25
    exposure = Exposure(bout.view(), 0)
    assert exposure.hurt(exposure.staying) == found.hurt


def test_gain_and_risk_never_run_together():
    bout = Bout(ADA, BO, map=YARD)
    certain = [one._replace(risk=Risk(1.0)) for one in offers(bout).values()]
    shown = [plain(line) for line in alternative_rows(bout.view(), 0, certain, 29, 0)]
    assert len(shown) == len(certain) and all(len(line) == 29 and line.endswith("│100%") for line in shown)


def test_getting_down_is_offered_however_many_other_lines_there_are():
    gunmen = [FAR | {"name": name, "at": (16, y), "weapon": "Assault rifle"} for name, y in (("Di", 2), ("Ed", 4))]
    found = offers(Bout(ADA, BO | {"armour": "Army kit"}, *gunmen, map=YARD))
    assert len(found) == 5 and found["duck"].risk.hurt == 0


@pytest.mark.parametrize(("weapon", "worth_it"), [("Knife", True), ("Assault rifle", False)])
def test_a_step_to_a_poor_shot_under_heavy_fire_is_not_offered(weapon, worth_it):
    gunmen = [BO | {"name": f"Bo {x}", "at": (x, 4), "weapon": weapon} for x in range(22, 28)]
    ada = crew(at=(6, 0), weapon="Pistol", stats={"DEX": 16}, skills={"pistol": 30})
    found = offers(Bout(ada, crew("Cy", (0, 5)), *gunmen, map=HALL))
    assert ("post" in found) is worth_it


def test_one_with_no_shot_has_another_move_than_enters():
    ground = " ".join(
        ["." * 30, "..#" + "." * 27, "..#.....=" + "." * 21, "..#" + "." * 27, "." * 30, "....=" + "." * 25]
    )
    turn = panel(Bout(ADA | {"at": (1, 2)}, crew("Cy", (0, 5)), BO | {"at": (28, 2)}, map=ground))
    shift = turn.alternatives.first("shift")
    assert shift.at in {(7, 1), (7, 2), (7, 3), (3, 4), (3, 5)} and shift.at != turn.suggestion.path[-1]


@on_screen
async def test_the_job_is_offered_beside_a_shot_and_two_keys_lead_there():
    job = [{"kind": "reach", "side": "crew", "area": [20, 6, 21, 6], "text": "Get there"}]
    async with playing(ADA, foe(at=(12, 0), traits=["dummy"]), map=YARD, objective=job) as player:
        assert "f fire Bo" in player.text and re.search(r"g e to the job +3 s│", player.text)
        await player.press("g", "e")
        assert player.screen.mode.cursor == (20, 6) and "Risk of the whole way" in player.text


def test_smoke_keeps_its_price_when_there_is_no_room_for_notes():
    bout = Bout(SMOKER, FAR | QUICK | {"script": ["aim Ada"]}, crew("Cy", (1, 3)), map=YARD)
    assert any(re.search(r"draws fire; blinds Cy", line) for line in lines(bout, room=3))


@on_screen
async def test_first_aid_is_asked_about_while_an_enemy_is_known():
    async with playing(ADA, FAR | QUICK | {"script": ["wait"] * 9}, map=YARD) as player:
        player.fight.view.body[0] = scratched(player.fight.view)
        player.screen.command()
        scene = player.scene
        await player.press("e")
        assert "First aid on Ada" in player.text and 0 not in scene.task


def scratched(view):
    return wounds.wound(view.rules, view.body[0], "chest", 1)[0]


def test_a_few_spare_rounds_are_called_rounds():
    bout = Bout(crew(weapon="Pistol"), foe())
    view = bout.view()
    view.arms[0] = replace(view.arms[0], loads=(replace(view.load(0), spare=4),))
    assert plain(cards.gun(view, 0, 29)[0]).endswith("+4 rds")


def test_the_preview_of_a_flank_has_the_panels_risk_and_that_if_the_enemy_keeps_its_nerve():
    bout = Bout(ADA, BO, map=YARD)
    flank, view = offers(bout)["flank"], bout.view()
    rows = Preview(view, 0, flank.at).rows(Exposure(view, 0), 29)
    text = " ".join(" ".join(map(plain, rows)).split())
    assert f"Risk, as it may panic {percent(flank.risk.hurt)}" in text and "IF IT HOLDS" in text


@pytest.mark.parametrize("far", [True, False])
@on_screen
async def test_a_throw_that_opens_on_empty_ground_says_why(far):
    async with playing(ADA, BO | {"at": (60 if far else 12, 3)}) as player:
        await player.press("o")
        assert "to land on the spot" in player.text and ("Cannot reach Bo" in player.text) == far


@on_screen
async def test_a_throw_that_would_catch_a_friend_asks_first():
    async with playing(ADA, crew("Cy", (11, 4), script=[]), BO | {"at": (12, 3)}) as player:

        def thrown():
            return any(step.decision and isinstance(step.decision.order, o.Lob) for step in player.fight.steps)

        await player.press("o", "o")
        assert "That would catch Cy" in player.text and not thrown()
        await player.press("o")
        assert thrown()


@on_screen
async def test_a_throw_at_no_one_opens_clear_of_friends():
    async with playing(ADA, BO | {"at": (60, 3)}) as player:
        await player.press("o")
        furthest = player.screen.mode.cursor
    async with playing(ADA, crew("Cy", furthest, script=[]), BO | {"at": (60, 3)}) as player:
        await player.press("o")
        assert not within(player.screen.mode.cursor, furthest, 3)


def exposed(bout, **pose):
    exposure = risks(bout).exposure
    return " ".join(map(plain, exposure_rows(exposure, exposure.staying._replace(**pose), 29)))


def test_an_enemy_who_could_outflank_is_named_with_the_chance_that_the_test_will_have():
    bout = Bout(ADA, BO | {"at": (6, 3)}, map=YARD)
    way, view = ((5, 2), (4, 1), (3, 0), (2, 0)), bout.view()
    test = panic.startled_by(view, 1, (6, 3), way[-1])[0]
    assert re.search(rf"Bo can flank you +{100 - test.total}% panic", exposed(bout))
    assert "can flank" not in exposed(bout, at=(2, 0))


@pytest.mark.parametrize("enemy", [{"at": (23, 3)}, {"at": (6, 3), "weapon": "Knife"}])
def test_one_who_is_too_far_to_get_round_or_has_no_gun_draws_no_warning(enemy):
    assert "can flank" not in exposed(Bout(ADA, BO | enemy, map=YARD))


def test_a_flank_says_which_way_the_cover_faces():
    bout = Bout(ADA, BO, map=YARD)
    flank, view = offers(bout)["flank"], bout.view()
    rows = Preview(view, 0, flank.at).rows(Exposure(view, 0), 29)
    assert "Its cover faces west" in " ".join(" ".join(map(plain, rows)).split())


def test_a_gap_that_is_coming_does_not_read_as_a_mere_doubt():
    bout = Bout(ADA, FAR | QUICK | {"script": ["aim Ada"]}, map=YARD)
    shown = lines(bout, room=3)
    assert any(re.fullmatch(r"d get down +for 1 s│ 0%!", line) for line in shown)
    assert "! Bo can hit you in 1 s" in shown


@pytest.mark.parametrize(("at", "words"), [((0, 0), "no shot"), ((0, 3), "then act")])
def test_a_walk_says_whether_it_leaves_a_shot(at, words):
    bout = Bout(ADA | {"at": (0, 2)}, FAR, map=HALL)
    assert wording(bout.view(), 0, Alternative("cover", Risk(0), at=at, walks=True)).gain == words


def test_a_walk_back_into_line_with_a_marker_may_leave_a_shot():
    bout = Bout(ADA | {"at": (12, 0)}, BO | {"at": (12, 5)}, map=HALL)
    bout.do("Ada", o.Go(tuple((x, 0) for x in range(11, 5, -1))))
    assert 1 in bout.view().contacts
    assert wording(bout.view(), 0, Alternative("cover", Risk(0), at=(12, 0), walks=True)).gain == "then act"


@on_screen
async def test_the_warning_of_a_flank_has_its_line_on_a_short_screen_under_an_aim():
    async with playing(ADA, BO | QUICK | {"at": (6, 3), "script": ["aim Ada"]}, map=YARD, size=(80, 24)) as player:
        assert re.search(r"Bo can flank you +\d+% panic", player.text)


def test_breaking_an_aimer_does_not_take_back_the_shot_that_the_step_drew():
    bout = Bout(ADA, BO | QUICK, map=YARD)
    bout.do("Bo", o.Aim(0))
    bout.turn("Ada")
    journey = Journey(bout.view(), 0, (3, 0))
    assert risks(bout).of_move(journey, {bout["Bo"]: 1}).hurt == pytest.approx(journey.aimers[bout["Bo"]])
    assert risks(bout).of_move(journey).hurt > journey.aimers[bout["Bo"]] > 0


def test_an_aim_at_a_rider_whose_vehicle_is_lost_is_still_drawn():
    bout = Bout(ADA, FAR, map=YARD)
    bout.do("Ada", o.Aim(bout["Bo"]))
    view, rider = bout.view(), bout["Bo"]
    view.seat[rider] = Seat(99, 0)
    apply(bout.fight.world, Lost(view.side, rider))
    assert held_aims.drawn_shot(held_aims.risen(view, rider), 0, rider).wound > 0
