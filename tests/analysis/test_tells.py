"""What is shown as set up is what the side perceives, and its odds are those that the attack then has."""

import pytest

from game.analysis import answers, attacks
from game.analysis.journey import Journey
from game.analysis.tells import Tells, against, tells
from game.analysis.threat import Exposure
from game.model.events import Fired
from game.model.orders import Aim, Drop, Fire, Go, Lob, Prime, Wait, Watch
from game.rules.core import odds, rolls
from game.rules.gunfire import blasts
from game.rules.gunfire.shooting import Pose
from game.rules.space.cover import shelter_of
from tests.kit import Bout, crew, every, foe

YARD = """
    ....................
    ...=................
    ....................
    ..............######
    ..............#.....
"""
GRENADIER = {"weapons": ["Pistol", "Frag grenade"]}


def duel(**keys):
    return Bout(
        crew(at=(2, 1), weapon="Carbine", stats={"DEX": 14}),
        foe(at=(14, 1), **(keys or {"weapon": "Pistol"})),
        map=YARD,
    )


def test_a_called_shot_has_the_odds_that_it_was_shown_with():
    bout = duel()
    bout.do("Bo", Aim(0))
    bout.turn("Ada")
    (tell,) = against(tells(bout.view()), 0)
    exposure = Exposure(bout.view(), 0)
    figure = exposure.hurt(exposure.staying)
    bout.turn("Bo")
    then = odds.forecast(bout.scene, 1, 0, Fire(0))
    assert (tell.act, tell.cells[-1]) == ("called shot", (2, 1))
    assert (*tell.victims[0], figure) == pytest.approx((then.wound, then.out, then.wound))
    assert then.out > 0


@pytest.mark.parametrize("order", [Watch(1, (2, 1)), Prime((17, 4)), Prime()])
def test_nothing_is_told_of_one_who_is_out_of_sight(order):
    bout = Bout(crew(at=(2, 1)), foe(at=(19, 4), **GRENADIER), map=YARD)
    bout.do("Bo", order)
    assert [tell.who for tell in tells(bout.scene)] == [1]
    assert tells(bout.view()) == []


def test_a_watch_that_is_lost_to_sight_is_remembered_until_it_would_have_lapsed():
    bout, kept = duel(), Tells()
    bout.do("Bo", Watch(1, (2, 1)))
    assert [tell.act for tell in kept.of(bout.view())] == ["watch"]
    bout.do("Ada", Drop())
    assert bout.scene.trigger[1].watch
    assert [(tell.act, tell.remembered) for tell in kept.of(bout.view())] == [("watch", True)]
    bout.until(bout.scene.clock.second + 2)
    assert kept.of(bout.view()) == []


@pytest.mark.parametrize("toward", [(2, 1), (9, 4), (19, 1), (10, 4)])
def test_a_step_draws_fire_just_where_the_arc_and_the_preview_say(toward):
    bout = duel()
    bout.do("Bo", Watch(1, toward))
    bout.turn("Ada")
    (tell,), watchers = tells(bout.view()), Journey(bout.view(), 0, (2, 2)).watchers
    fired = bool(every(bout.do("Ada", Go(((2, 2),)), attack=95), Fired))
    assert ((2, 2) in tell.cells, 1 in watchers) == (fired, fired)


@pytest.mark.parametrize("weapon", ["Pistol", "Carbine", "Shotgun"])
@pytest.mark.parametrize("path", [((2, 2),), ((1, 1),), ((2, 2), (3, 2), (4, 2), (5, 2), (6, 2))])
def test_a_cells_figure_is_the_hurt_that_the_enemys_aim_panel_then_shows(weapon, path):
    bout = duel(weapon=weapon)
    exposure = Exposure(bout.view(), 0)
    for x in range(12):
        exposure.hurt(exposure.standing_at((x, 0)))
    figure = exposure.hurt(exposure.standing_at(path[-1]))
    bout.do("Ada", Go(path))
    bout.turn("Bo")
    rounds = bout.scene.rules.shooting.aimed_burst
    shots = [each for each in attacks.options(bout.view("foes"), 1, 0, rounds) if isinstance(each.order, Fire)]
    assert figure == pytest.approx(max(each.forecast.wound for each in shots))
    assert figure > 0


def test_a_cooked_grenade_counts_every_bounce():
    bout = duel(**GRENADIER)
    bout.do("Bo", Prime((2, 2)))
    bout.turn("Ada")
    (tell,) = tells(bout.view())
    bout.turn("Bo")
    scene, grenade = bout.scene, bout.scene.kit[1].weapons[1]

    def hurt(at):
        blow = blasts.grenade_blow(scene.rules, grenade, direct=blasts.is_direct(scene, at, 0))
        caught = 0 in blasts.caught(scene, at, grenade.radius)
        return caught * odds.outcome(scene, 0, {(blow,): 1.0}, shelter_of(scene, 0, at)).wound

    true = rolls.likelihood(scene.rules, blasts.lob_chance(scene, 1, Lob(1, (2, 2)))) / 10_000
    throws = list(odds.totals(scene.rules.blasts.scatter).elements())
    misses = [hurt(blasts.scattered(scene, (2, 2), way, metres)) for way in range(8) for metres in throws]
    assert tell.victims[0].hurt == pytest.approx(true * hurt((2, 2)) + (1 - true) * sum(misses) / len(misses))


def test_the_way_out_of_a_live_grenade_is_out_of_its_blast():
    bout = duel(**GRENADIER)
    bout.do("Bo", Lob(1, (2, 2)), throw=5)
    bout.turn("Ada")
    (tell,) = against(tells(bout.view()), 0)
    way = answers.way_out(Exposure(bout.view(), 0), [tell])
    assert tell.act == "grenade"
    assert way.at not in tell.cells


def test_a_friends_cooked_grenade_is_a_danger_too():
    bout = Bout(crew(at=(8, 1)), crew("Cy", (2, 2), **GRENADIER), foe(at=(19, 4)), map=YARD)
    bout.do("Cy", Prime((9, 1)))
    bout.turn("Ada")
    (tell,), exposure = against(tells(bout.view()), 0), Exposure(bout.view(), 0)
    assert exposure.hurt(exposure.staying) == pytest.approx(tell.victims[0].hurt)
    assert not answers.hides_by_dropping(exposure, tell)


def test_a_spinning_gun_points_at_whom_it_last_fired_on():
    bout = duel(weapon="Minigun", stats={"STR": 18})
    bout.do("Bo", Fire(0, "burst", bout.scene.weapon(1).burst), attack=95, nerve=1, torque=1, wear=100)
    bout.turn("Ada")
    (tell,) = against(tells(bout.view()), 0)
    bout.turn("Bo")
    then = odds.forecast(bout.scene, 1, 0, Fire(0, "burst", bout.scene.weapon(1).burst))
    assert (tell.act, tell.victims[0].hurt) == ("spin", pytest.approx(then.wound))


def test_a_charge_is_told_only_within_its_reach():
    near, far = (Bout(crew(), foe(at=(x, 0), weapon="Knife")) for x in (5, 40))
    (tell,) = against(tells(near.view()), 0)
    assert (tell.act, tell.cells[-1]) == ("charge", (0, 0))
    assert tell.victims[0].hurt == pytest.approx(Exposure(near.view(), 0).hurt(Pose((0, 0))))
    assert against(tells(far.view()), 0) == []


def test_a_rusher_shows_its_line_before_it_can_strike():
    bout = Bout(crew(weapon="Pistol"), foe(at=(9, 0), weapon="Knife", traits=["rusher"]))
    assert [(tell.act, tell.at, tell.victims) for tell in tells(bout.view())] == [("charge", (0, 0), {})]


@pytest.mark.parametrize(("at", "hides"), [((2, 1), True), ((8, 1), False)])
def test_getting_down_is_an_answer_only_behind_cover(at, hides):
    bout = Bout(crew(at=at), foe(at=(14, 1), weapon="Pistol"), map=YARD)
    bout.do("Bo", Aim(0))
    bout.turn("Ada")
    assert answers.hides_by_dropping(Exposure(bout.view(), 0), against(tells(bout.view()), 0)[0]) is hides


def test_aiming_first_gives_the_odds_that_it_promised():
    bout = duel()
    bout.do("Ada", Fire(1, "burst", 10), attack=95, nerve=1, wear=100)
    bout.do("Bo", Wait())
    bout.turn("Ada")
    promised = attacks.after_aiming(bout.view(), 0, 1)[1].forecast
    bout.do("Ada", Aim(1))
    bout.turn("Ada")
    assert promised == odds.forecast(bout.view(), 0, 1, Fire(1))


def test_the_best_watch_faces_where_most_of_the_enemy_are():
    pair = [foe("Bo", (50, 3)), foe("Cy", (50, 5))]
    bout = Bout(crew(at=(35, 4), weapon="Pistol"), *pair, foe("Di", (22, 4)))
    assert attacks.best_watch(bout.view(), 0).toward[0] == 50
