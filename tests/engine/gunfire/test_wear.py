"""What fire does beyond its target: worn cover, stray rounds and wide pins; and what each side is told of it."""

import pytest

from game.explain import export, why
from game.explain.narrator import story
from game.explain.text import plain
from game.model.events import Damaged
from game.model.orders import Aim, Drop, Fire, Lob, Prime, Spray, Wait, Watch
from game.record.reader import read
from tests.kit import Bout, crew, every, foe, only, rolls_for
from tests.worlds import FRAG

RULES = {
    "cover": {
        "light_wear": 3,
        "medium_wear": 5,
        "heavy_wear": 8,
        "blast_wear": 2,
        "stray_range": 10,
        "stray_steps": 2,
        "stray_per_round": 4,
    },
    "suppression": {"wide_burst": 10, "wide_radius": 3},
}
TABLETOP = {"base": "tabletop"}
GUN = {"skill": "rifle", "damage": "d6", "calibre": "light", "magazine": 60, "range": 50, "tags": ["auto"]}
MISS = {"attack": 90, "nerve": 1}


def lane(row, *others, rules=RULES, weapon=GUN, **ada):
    """Ada is at the west end of one row, and Bo ten metres on."""
    return Bout(crew(weapon=weapon, **ada), foe(), *others, map=row.ljust(30, "."), rules=rules)


def log(bout, side=None):
    return {plain(line.spans): line for line in story(bout.fight.header, bout.fight.steps, side)}


def told(bout, side):
    fight = bout.fight
    return str([*export.as_text(fight.header, fight.steps, side), *export.as_json(fight.header, fight.steps, side)])


@pytest.mark.parametrize(("calibre", "chance"), [("light", 30), ("medium", 50), ("heavy", 80)])
def test_each_round_of_a_burst_adds_to_the_chance_that_cover_gives_way(calibre, chance):
    bout = lane(".........%", weapon=GUN | {"calibre": calibre})
    (test,) = rolls_for(bout.do("Ada", Fire(1, "burst", 10), wear=chance + 1, **MISS), "wear")
    assert (test.chance.total, test.at, bout.scene.ground[9, 0].char) == (chance, (9, 0), "%")


@pytest.mark.parametrize("order", [Fire(1, "burst", 10), Spray((10, 0), 10)])
@pytest.mark.parametrize(("before", "after"), ["%=", "T=", "&o", "=,", "o,", "||"])
def test_cover_goes_down_a_stage(order, before, after):
    bout = lane("........." + before)
    bout.do("Ada", order, wear=30, luck=1, **MISS)
    assert bout.scene.ground[9, 0].char == after


@pytest.mark.parametrize(("rules", "order"), [(RULES, Fire(1, "double")), (TABLETOP, Fire(1, "burst", 10))])
def test_single_rounds_wear_nothing_nor_does_any_on_the_tabletop(rules, order):
    assert rolls_for(lane(".........%", rules=rules).do("Ada", order, **MISS), "wear") == []


@pytest.mark.parametrize(("rules", "after"), [(RULES, "%=...,="), (TABLETOP, "%%...==")])
def test_a_blast_lowers_the_cover_within_two_metres(rules, after):
    bout = Bout(crew(weapon=FRAG), foe(at=(20, 0)), map="......%%...==".ljust(21, "."), rules=rules)
    bout.do("Ada", Prime())
    bout.do("Ada", Lob(0, (9, 0)), throw=5)
    assert bout.scene.ground.rows[0][6:13] == after


@pytest.mark.parametrize("unit", [foe, crew])
def test_rounds_that_miss_go_on_to_the_first_in_their_way(unit):
    bout = lane("", unit("Cy", (14, 0)), foe("Di", (16, 0)))
    events = bout.do("Ada", Fire(1, "burst", 5), stray=95, **MISS)
    (test,) = rolls_for(events, "stray")
    assert (test.who, test.chance.terms["stray rounds"], only(events, Damaged).who) == (2, 30 - 5 * 4, 2)


def test_a_round_that_hits_goes_no_further():
    assert rolls_for(lane("", foe("Cy", (14, 0))).do("Ada", Fire(1), attack=40), "stray") == []


@pytest.mark.parametrize(
    ("rules", "between", "x", "reached"),
    [(RULES, ".", 20, True), (RULES, ".", 21, False), (RULES, "+", 14, True), (RULES, "#", 14, False),
     (TABLETOP, ".", 14, False)],
)  # fmt: skip
def test_strays_go_ten_metres_and_through_a_door_but_not_a_wall(rules, between, x, reached):
    bout = lane("." * 12 + between, foe("Cy", (x, 0)), rules=rules)
    assert bool(rolls_for(bout.do("Ada", Fire(1), **MISS), "stray")) == reached


def test_strays_pass_over_one_who_is_down():
    bout = lane("", foe("Cy", (14, 0)), foe("Di", (16, 0)))
    bout.do("Cy", Drop(), Wait())
    assert [test.who for test in rolls_for(bout.do("Ada", Fire(1), **MISS), "stray")] == [3]


def test_a_spray_at_a_door_hits_one_who_stands_behind_it():
    events = lane(".........+").do("Ada", Spray((9, 0), 10), stray=95, nerve=1)
    assert [hit.who for hit in every(events, Damaged)] == [1]


@pytest.mark.parametrize(("rules", "rounds", "tested"), [(RULES, 10, [1, 2]), (RULES, 9, [1]), (TABLETOP, 10, [1])])
def test_a_long_burst_frightens_all_within_three_metres_of_its_mark(rules, rounds, tested):
    bout = Bout(crew(weapon=GUN), foe(), foe("Cy", (10, 3)), foe("Di", (10, 4)), rules=rules)
    assert [test.who for test in rolls_for(bout.do("Ada", Fire(1, "burst", rounds), **MISS), "nerve")] == tested


@pytest.mark.parametrize("rules", [RULES, TABLETOP])
def test_what_recoil_takes_from_a_burst_it_adds_to_nerve(rules):
    events = lane("", rules=rules, weapon=GUN | {"calibre": "heavy"}).do("Ada", Fire(1, "burst", 5), **MISS)
    (shot,), (nerve,) = rolls_for(events, "attack"), rolls_for(events, "nerve")
    assert nerve.chance.terms.get("shooter's recoil", 0) == -shot.chance.terms["recoil"] * (rules is RULES)


def test_the_short_log_tells_what_cover_became_but_not_that_it_held():
    bout = lane(".........%", stats={"STR": 18})
    bout.do("Ada", Fire(1, "burst", 10), wear=31, **MISS)
    bout.do("Ada", Fire(1, "burst", 10), wear=30, **MISS)
    lines = log(bout, "crew")
    assert lines["Ada chews the high cover beside Bo: needs 30, rolls 31, it holds"].minor
    assert not lines["Ada chews the high cover beside Bo: needs 30, rolls 30, now low cover"].minor


def test_a_side_is_not_told_of_cover_that_wears_out_of_its_sight():
    onlooker = foe("Cy", (0, 2), side="others")
    bout = Bout(crew(weapon=GUN), foe(), onlooker, map=".........%. .########## ...........", rules=RULES)
    bout.do("Ada", Fire(1, "burst", 10), wear=1, **MISS)
    assert "Ada bursts" in told(bout, "others")
    assert not any(word in told(bout, "others") for word in ("chews", "wear"))


def test_an_unseen_shooters_rounds_are_not_worked_out_for_those_who_see_the_cover_go():
    bout = Bout(crew(weapon=GUN), foe(), map=".........%.", dark=True, rules=RULES | {"sight": {"dark": 3}})
    bout.do("Bo", Drop(), Wait())
    bout.do("Ada", Spray((9, 0), 10), wear=1, nerve=1)
    assert "Someone chews the high cover" in told(bout, "foes") and "rounds into it" not in told(bout, "foes")


def test_a_side_is_not_told_of_a_stray_that_hits_someone_hidden():
    bout = lane("............+o", foe("Secret", (14, 0)))
    events = bout.do("Ada", Fire(1), stray=95, location="left leg", damage=3, **MISS)
    assert only(events, Damaged).who == 2
    assert not any(word in told(bout, "crew") for word in ("Secret", "stray", "omeone", "smashes", "leg"))


def test_the_log_gives_a_watchs_bearing_and_a_grenades_mark():
    bout = Bout(crew(weapons=[GUN, FRAG]), foe(), rules=RULES)
    for order in (Watch(1, (9, 0)), Watch(1, (0, 7)), Prime((8, 1)), Prime((0, 6))):
        bout.do("Ada", order)
    short = [text for text, line in log(bout, "foes").items() if text.startswith("Ada") and not line.minor]
    assert short == [
        "Ada watches to the east",
        "Ada watches to the south",
        "Ada holds a live grenade, meant for Bo",
        "Ada holds a live grenade, meant for a spot 6 m to the south",
    ]


def test_why_explains_where_a_called_shot_landed():
    bout = lane("")
    bout.do("Ada", Aim(1))
    bout.do("Ada", Fire(1), attack=40)
    line = next(line for text, line in log(bout).items() if "fires at" in text)
    notes = {entry.label: entry.note for entry in why.worked(bout.scene.rules, line)[-1].entries}
    assert "only on the chest" in notes["no d20"] and "aimed single" in notes["called shot"]


@pytest.mark.parametrize("cell", ['"toward":[7,0]', '"at":[9,0]'])
def test_a_save_holds_a_watchs_direction_and_the_worn_cell_and_both_must_be_on_the_map(tmp_path, cell):
    path = tmp_path / "fight.jsonl"
    bout = Bout(crew(weapon=GUN), foe(), map=".........%.", rules=RULES, path=path)
    bout.do("Ada", Watch(1, (7, 0)))
    bout.do("Ada", Fire(1, "burst", 10), wear=95, **MISS)
    bout.fight.close()
    assert read(path).whole().steps == bout.fight.steps
    path.write_text(path.read_text().replace(cell, cell.replace(",0]", ",99]")))
    assert "99] is off the map" in read(path).damage
