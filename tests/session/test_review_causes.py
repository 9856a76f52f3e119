"""A turning point is put down to an event that went the way of its swing."""

import pytest

from game.model.orders import Aim, Fire, Go, Lob
from game.session.reel import Reel
from game.session.review import telling
from game.session.review.findings import TurningPoint, WinChance
from game.session.review.incidents import incidents
from game.session.review.reviewer import Reviewer
from tests.engine.core.test_outflanking import ROUND, RULES, YARD
from tests.kit import PLAIN_HITS, Bout, crew, foe

GUN = {"skill": "pistol", "damage": "d20"}
RISE, FALL = 1, -1


def reviewer_of(bout):
    bout.until(99)
    return Reviewer(Reel(bout.fight.header, bout.fight.steps), 1, 1)


def steps_of(bout, name, *orders, **dice):
    bout.turn(name)
    start = len(bout.fight.steps)
    bout.do(name, *orders, **dice)
    return range(start, len(bout.fight.steps))


def told(bout, way, turn, second=1):
    """The cause and what happened, had the playouts traced a swing of the crew's to the dice of these steps."""
    before, after = (WinChance([side] * 20) for side in ("foes", "crew")[::way])
    point = TurningPoint(second, "crew", turn.start, turn.stop, before, before, after, "dice")
    return telling._traced(reviewer_of(bout), point, way)[:2]


def pair(**top):
    units = crew(weapon=GUN, stats={"DEX": 18}), foe(weapon=GUN), foe("Cy", (10, 5), side="foes")
    return Bout(*units, **{"seconds": 2, "rules": PLAIN_HITS} | top)


@pytest.mark.parametrize(
    ("way", "dice", "expected"),
    [
        (RISE, {"attack": 40, "damage": 2}, "Ada hits Bo (2 damage)."),
        (FALL, {"attack": 40, "damage": 2}, "Ada fails to put Bo out (2 damage)."),
        (FALL, {"attack": 90}, "Ada misses Bo (needs 60, rolls 90)."),
        (RISE, {"attack": 40, "damage": 20}, "Bo is dead (Ada's shot, 20 to chest)."),
        (FALL, {"attack": 40, "damage": 20}, telling.NO_EVENT),
    ],
)
def test_a_shot_is_told_by_what_it_did_for_the_way_of_the_swing(way, dice, expected):
    bout = pair()
    assert told(bout, way, steps_of(bout, "Ada", Fire(bout["Bo"]), nerve=1, **dice))[1] == expected


def test_a_slight_event_of_another_turn_is_not_given_as_the_cause():
    bout = pair()
    turn = steps_of(bout, "Ada", Go(((1, 0),)))
    bout.do("Bo", Fire(bout["Ada"]), attack=40, damage=1, nerve=1)
    assert told(bout, FALL, turn) == ("the luck of the dice", telling.NO_EVENT)


def test_a_second_of_slight_events_is_told_by_all_that_went_its_way():
    bout = pair()
    bout.do("Ada", Fire(bout["Bo"]), attack=90)
    bout.do("Bo", Aim(bout["Ada"]))
    reviewer, even = reviewer_of(bout), WinChance(["crew", "foes"])
    point = TurningPoint(1, "crew", *reviewer.moments[:2], even, even, even, "unclear")
    brief, deed, *_ = telling._spread(reviewer, point, FALL)
    assert brief == "Ada misses Bo, among other things"
    assert deed == "Ada misses Bo (needs 60, rolls 90). Bo aims at Ada."
    assert "misses" not in telling._spread(reviewer, point, RISE)[1]


def test_a_grenade_that_lands_by_a_fighter_counts_against_its_side():
    bout = Bout(crew(stats={"DEX": 18}), foe(weapons=["Frag grenade"]), seconds=3)
    turn = steps_of(bout, "Bo", Lob(0, (1, 0)), throw=20)
    assert told(bout, FALL, turn)[0] == "Bo's frag grenade lands by Ada"


def test_a_rise_after_a_good_enemy_throw_is_put_down_to_the_weak_blast():
    bout = Bout(crew(stats={"DEX": 18}), foe(weapons=["Frag grenade"]), seconds=3)
    bout.do("Bo", Lob(0, (2, 0)), throw=20, damage=1)
    start = len(bout.fight.steps)
    bout.until(3, damage=1, nerve=1)
    brief, deed = told(bout, RISE, range(start, len(bout.fight.steps)), second=2)
    assert brief == "Bo's frag grenade puts no one out" and "Throw" not in deed


def test_a_collapse_is_put_down_to_the_outflanking_and_not_to_a_friendly_hit():
    ours = crew("Ada", (5, 13)), crew("Di", (0, 0), weapon=GUN, stats={"DEX": 18})
    theirs = foe("Bo", (2, 12), weapon="Pistol", stats={"DEX": 14}), foe("Cy", (2, 0))
    bout = Bout(*ours, *theirs, map=YARD, rules=RULES | PLAIN_HITS, seconds=2, breakable=["crew"])
    turn = steps_of(bout, "Di", Fire(bout["Cy"]), attack=40, damage=1, nerve=1)
    bout.do("Bo", ROUND, nerve=[97, 1])
    brief, deed = told(bout, FALL, turn)
    assert brief == "Ada surrenders, outflanked by Bo"
    assert deed.startswith("Di fails to put Cy out") and deed.endswith("rolls 97).")


def test_an_allys_fall_counts_against_a_side_and_a_neutrals_for_no_one():
    units = foe(weapon=GUN, stats={"DEX": 18}), foe("Cy", (10, 5), side="militia"), foe("Di", (15, 0), side="town")
    sides = [{"name": "militia", "allies": ["crew"]}, {"name": "town", "neutral": True}]
    bout = Bout(crew(), *units, side=sides, seconds=3)
    for name in ("Cy", "Di"):
        bout.do("Bo", Fire(bout[name]), attack=20, damage=20, nerve=1)
    reel = reviewer_of(bout).reel
    ways = {one.brief: one.way(reel.world.truth, "crew") for one in incidents(reel, 0, len(reel.steps))}
    assert (ways["Cy is dead"], ways["Di is dead"], ways["time runs out"]) == (-1, 0, -1)


def test_a_cause_holds_those_whom_it_names():
    bout = pair()
    turn = steps_of(bout, "Ada", Fire(bout["Bo"]), attack=90)
    before, after = (WinChance([side] * 20) for side in ("crew", "foes"))
    point = TurningPoint(1, "crew", turn.start, turn.stop, before, before, after, "dice")
    cause = telling._traced(reviewer_of(bout), point, FALL)
    assert (cause.brief, cause.cast) == ("Ada misses Bo", (bout["Ada"], bout["Bo"]))


def test_an_aim_is_told_with_whole_names():
    bout = Bout(crew("Ada (lead)", weapon=GUN), foe("Bo (east)", weapon=GUN), seconds=2)
    turn = steps_of(bout, "Bo (east)", Aim(0))
    assert told(bout, FALL, turn)[0] == "Bo (east) aims at Ada (lead)"
