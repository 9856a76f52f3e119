"""The Nerve of one whose cover is turned, and of a side whose fighters can only crawl."""

import pytest

from game.analysis.threat import Exposure
from game.explain.deciding import what_decided
from game.explain.text import plain
from game.model.events import Fell
from game.model.orders import Drop, Fire, Go, Watch
from game.ui.fight.preview import Preview
from tests.kit import Bout, crew, deeds, foe, rolls_for

YARD = " ".join(["." * 12] * 13 + ["....=......."])
RULES = {"morale": {"outflank": 12, "outflank_steps": 2, "bolt_margin": 30}}


def flank(rules=RULES, breakable=(), **bo):
    """Ada stands in front of Bo's cover."""
    ada = crew(at=(2, 12), stats={"DEX": 18}, weapon="Pistol")
    return Bout(ada, foe(at=(5, 13), **bo), map=YARD, rules=rules, breakable=breakable)


def causes(bout, *orders, **dice):
    return [list(roll.chance.terms)[-1] for roll in rolls_for(bout.do("Ada", *orders, **dice), "nerve")]


ROUND = Go(((3, 12), (4, 12), (5, 12)))


def test_a_move_round_cover_tests_nerve_once():
    assert causes(flank(), ROUND, Go(((6, 12),)), nerve=1) == ["outflanked"]


def test_a_failure_costs_the_turn():
    bout = flank()
    assert {"panics", "bolts"} & set(deeds(bout.do("Ada", ROUND, nerve=90)))
    assert "stunned" in deeds(bout.until(2))


@pytest.mark.parametrize(
    ("breakable", "roll", "overrun"), [(["foes"], 60, True), (["foes"], 59, False), ([], 60, False)]
)
def test_a_bad_failure_breaks_one_whose_side_can_break(breakable, roll, overrun):
    bout = flank(breakable=breakable, stats={"POW": 12})  # 60, less 30.
    events = bout.do("Ada", ROUND, nerve=roll)
    assert (Fell(bout["Bo"], "surrendered") in events) == overrun
    assert bool({"panics", "bolts"} & set(deeds(events))) != overrun


def test_one_who_was_pinned_takes_the_penalty_twice():
    gunner = crew("Gil", (0, 13), weapon="SMG", stats={"DEX": 19})
    bout = Bout(gunner, crew(at=(2, 11), stats={"DEX": 18}, weapon="Pistol"), foe(at=(5, 13)), map=YARD, rules=RULES)
    bout.do("Gil", Fire(bout["Bo"], "burst", 3), attack=95, nerve=95, wear=95)
    (roll,) = rolls_for(bout.do("Ada", Go(((3, 11), (4, 11), (5, 11))), nerve=1), "nerve")
    assert roll.chance.terms["outflanked"] == roll.chance.terms["cowed"] == -30


@pytest.mark.parametrize(
    ("steadfast", "words"), [((), "41% to break, 29% to panic"), (("foes",), "70% to panic")], ids=["bot", "player"]
)
def test_the_preview_gives_the_odds_of_each_fate(steadfast, words):
    bout = flank(stats={"POW": 12})
    view, ada = bout.view(), bout["Ada"]
    rows = Preview(view, ada, ROUND.path[-1], ROUND.path).rows(Exposure(view, ada), 60, steadfast)
    assert plain(rows[1]).startswith(f"Outflanks Bo: {words}. ")


def test_the_debrief_says_who_was_overrun():
    bout = flank(breakable=["foes"])
    bout.do("Ada", ROUND, nerve=95)
    assert what_decided(bout.fight.header, bout.fight.steps) == "Bo broke when outflanked by Ada."


@pytest.mark.parametrize(
    "bout",
    [lambda: flank({"base": "tabletop"}), lambda: flank(traits=["fearless"])],
    ids=["the tabletop", "the fearless"],
)
def test_some_never_test(bout):
    assert causes(bout(), ROUND) == []


@pytest.mark.parametrize(("metres", "tests"), [(3, 1), (2, 0)])
def test_the_move_must_end_near(metres, tests):
    bout = flank({"morale": {"outflank": metres}})
    assert len(causes(bout, Go(((3, 12), (4, 12), (5, 11), (5, 10))), nerve=1)) == tests


@pytest.mark.parametrize(("toward", "tests"), [((5, 10), 0), ((11, 13), 1)])
def test_a_watch_on_the_open_side_is_the_answer(toward, tests):
    bout = flank(weapon={"skill": "pistol"})
    bout.do("Bo", Watch(1, toward))
    assert causes(bout, ROUND, attack=95, nerve=1).count("outflanked") == tests


def test_cover_is_nothing_against_a_club_so_one_who_holds_that_outflanks_no_one():
    bout = Bout(crew(at=(2, 12), stats={"DEX": 18}, weapon="Baton"), foe(at=(5, 13)), map=YARD, rules=RULES)
    assert causes(bout, ROUND) == []


def test_a_crawl_startles_no_one():
    bout = Bout(crew(at=(2, 11), weapon="Pistol"), foe(at=(5, 13)), map=YARD, rules=RULES | {"movement": {"crawl": 4}})
    assert causes(bout, Drop(), Go(((3, 11), (4, 11), (5, 11)))) == []


def test_one_who_can_only_crawl_is_a_loss_to_its_side():
    gun = {"skill": "rifle", "damage": "d6", "range": 50}
    bout = Bout(crew(weapon=gun), foe(at=(30, 0)), foe("Cy", (30, 5)), breakable=["foes"])
    events = bout.do("Ada", Fire(1), attack=40, location="left leg", damage=4, nerve=1)
    assert "crawls" in deeds(events) and bout.scene.fighting(1)
    assert bout["Cy"] in [roll.who for roll in rolls_for(events, "nerve")]
