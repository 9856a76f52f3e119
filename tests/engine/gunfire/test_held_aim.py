"""An aim that is held on cover, the shot that a step draws."""

import pytest

from game.explain import why
from game.explain.narrator import story
from game.model.base import replace
from game.model.events import Damaged, Fired
from game.model.orders import Aim, Drop, Fire, Go, Lob, Rise, Wait, Watch
from game.model.refusal import Refusal
from game.record.reader import read
from game.rules.space import sight
from game.session.plans.lookout import Lookout
from tests.kit import Bout, crew, deeds, east, every, foe, only
from tests.worlds import FRAG, SMOKE

GUN = {"skill": "rifle", "damage": "d6", "calibre": "light", "magazine": 60, "range": 50, "tags": ["auto"]}
ARMED = {"weapons": [GUN, SMOKE, FRAG], "stats": {"CON": 30, "SIZ": 30}}
WALL = " ".join(["." * 19 + "=" + "." * 10] * 9)


def duel(*others, **top):
    """Bo stands behind a low wall."""
    return Bout(crew(at=(0, 4), **ARMED), foe(at=(20, 4), **ARMED), *others, map=WALL, **top)


def held_down(*others, **top):
    bout = duel(*others, **top)
    bout.do("Bo", Drop(), Wait())
    assert bout["Ada"] not in bout.view("foes").sighted
    bout.do("Ada", Aim(1))
    return bout


@pytest.mark.parametrize(("roll", "x"), [(40, 20), (90, 22)])
def test_a_step_draws_the_called_shot_before_it_is_taken(roll, x):
    bout = duel()
    bout.do("Ada", Aim(1))
    events = bout.do("Bo", east((20, 4), 2), attack=roll)
    assert (only(events, Fired).on_aim, only(events, Fired).at, bout.at("Bo")) == (True, (20, 4), (x, 4))
    assert [list(hit.bonus) for hit in every(events, Damaged)] == [["called shot"]] * (roll == 40)
    assert (bout.scene.trigger[0].aim, bout.refusal("Ada", Fire(1))) == (0, None)


@pytest.mark.parametrize("order", [Drop(), Wait(), Watch()])
def test_nothing_else_draws_it(order):
    bout = duel()
    bout.do("Ada", Aim(1))
    assert every(bout.do("Bo", order), Fired) == []


def test_the_tabletop_has_no_held_aim():
    bout = duel(rules={"base": "tabletop"})
    bout.do("Ada", Aim(1))
    assert every(bout.do("Bo", east((20, 4), 1), Go(((20, 4),)), Drop(), Wait()), Fired) == []
    assert bout.refusal("Ada", Aim(1)) is Refusal.NO_TARGET


def test_getting_up_draws_it_and_is_saved_told_and_explained(tmp_path):
    bout = held_down(path=tmp_path / "fight.jsonl")
    assert "is stopped" in deeds(bout.do("Bo", Rise(), attack=40))
    bout.fight.close()
    save = read(tmp_path / "fight.jsonl").whole()
    assert save.world == bout.fight.world
    (line,) = (line for line in story(save.header, save.steps) if every(line.events, Fired))
    assert "".join(span.text for span in line.spans).startswith("Ada, holding an aim, fires at Bo")
    assert "steps, gets up or throws" in str(why.worked(bout.scene.rules, line))


def test_a_crawl_along_the_cover_draws_nothing():
    assert every(held_down().do("Bo", Go(((20, 5),))), Fired) == []


@pytest.mark.parametrize("ending", [Wait(), Watch(), Go(((0, 5),)), Aim(2), Fire(2)], ids=repr)
def test_an_aimer_is_shown_to_one_whom_it_holds_down_until_the_aim_ends(ending):
    bout = held_down(foe("Cy", (5, 0), side="others", traits=["dummy"], stats={"CON": 30, "SIZ": 30}))
    assert bout["Ada"] in bout.view("foes").sighted
    assert not sight.sees(bout.scene, bout["Bo"], bout["Ada"])
    bout.do("Ada", ending, attack=95)
    assert bout["Ada"] not in bout.view("foes").sighted


def test_an_aimer_who_is_wounded_by_a_stranger_is_lost_from_sight():
    bout = held_down(foe("Cy", (5, 0), side="others", weapon=GUN))
    assert "is put off" in deeds(bout.do("Cy", Fire(0), attack=40))
    assert bout["Ada"] not in bout.view("foes").sighted


def test_an_aim_at_a_marker_tells_nothing_of_whether_anyone_is_still_there():
    def known(*crawl):
        bout = duel()
        bout.do("Bo", Drop(), *crawl, Wait())
        bout.do("Ada", Aim(1))
        view = bout.view()
        return view.trigger, view.contacts, view.sighted, view.place, view.stance

    assert known() == known(Go(((20, 5),)))


def test_no_aim_is_held_on_a_marker_in_the_open_or_on_a_bystander_or_a_noise():
    bout = Bout(crew(**ARMED), foe(), dark=True, rules={"sight": {"dark": 10}})
    bout.do("Bo", east((10, 0), 1), Wait())
    assert 1 in bout.view().contacts and bout.refusal("Ada", Aim(1)) is Refusal.NO_TARGET
    bout = duel(foe("Di", (20, 8), side="staff"), side=[{"name": "staff", "neutral": True}])
    for name in ("Bo", "Di"):
        bout.do(name, Drop(), Wait())
    bout.turn("Ada")
    view = bout.view()
    view.contacts[2], view.contacts[9] = (replace(view.contacts[1], at=(20, 8)),) * 2
    assert [bout.refusal("Ada", Aim(who)) is None for who in (1, 2, 9)] == [True, False, False]


def test_smoke_costs_a_metre_and_lets_the_thrower_get_up_and_go():
    bout = held_down()
    bout.do("Bo", Lob(1, (17, 4)), throw=5)
    assert (bout.fight.actor, bout.scene.stance[1].spent) == (1, 100)
    assert bout["Ada"] not in bout.view("foes").sighted
    assert every(bout.do("Bo", Rise(), east((20, 4), 2)), Fired) == []
    bout.until(bout.scene.clock.second + bout.scene.rules.blasts.smoke_seconds + 1)
    assert bout.scene.cloud == {}


@pytest.mark.parametrize(("rules", "grenade"), [({}, 2), ({"base": "tabletop"}, 1)])
def test_any_other_throw_ends_the_turn(rules, grenade):
    bout = duel(rules=rules)
    bout.do("Ada", Lob(grenade, (9, 4)), throw=5)
    assert bout.fight.actor != 0


def test_a_shot_on_watch_can_be_close_fire():
    bout = Bout(crew(**ARMED), foe(at=(6, 0), **ARMED))
    bout.do("Ada", Watch())
    assert list(only(bout.do("Bo", east((6, 0), 1), attack=40), Damaged).bonus) == ["close fire"]


@pytest.mark.parametrize(("rules", "found"), [({}, True), ({"shooting": {"gap_seconds": 0}}, False)])
def test_a_second_second_of_aim_finds_a_gap(rules, found):
    bout = held_down(rules=rules)
    assert bout.refusal("Ada", Fire(1)) is not None
    bout.do("Ada", Aim(1))
    assert (bout["Bo"] in bout.view("crew").sighted, bout.refusal("Ada", Fire(1)) is None) == (found, found)
    assert not sight.sees(bout.scene, bout["Bo"], bout["Ada"])


def test_the_shot_through_a_gap_is_called_and_seen_to_land_and_then_the_gap_is_lost():
    bout = held_down()
    bout.do("Ada", Aim(1))
    hit = only(bout.do("Ada", Fire(1), attack=40, damage=2), Damaged)
    assert list(hit.bonus) == ["called shot"]
    assert bout.view("crew").body[1] == bout.scene.body[1] and bout.scene.body[1].total.marked
    assert bout["Bo"] not in bout.view("crew").sighted


def test_the_clock_stops_when_an_aim_finds_a_gap():
    bout = held_down()
    lookout = Lookout(bout.view("foes"))
    assert lookout.news(bout.view("foes")) == []
    bout.do("Ada", Aim(1))
    assert [news.text for news in lookout.news(bout.view("foes"))] == ["Ada has found a gap in the cover of Bo"]
