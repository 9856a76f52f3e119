import pytest

from game.campaign import casualties, days, growth, hiring, outfit, people, settle
from game.campaign.growth import LevelChoices
from game.campaign.wares import wares
from game.model.chance import Chance
from game.model.components import Body, Sheet
from game.model.events import Changed, Fired, Rolled
from game.model.orders import Board, Cast, Discard, Fire, Hack, Hotwire, Hurl, Rig, Strike, Withdraw
from game.model.ruleset import STANDARD
from game.rules.core import fighters, pushing, wounds
from game.rules.net import decking
from tests.campaign.helpers import alone, do, entity, finish, happen, hire, start
from tests.kit import Bout, crew, foe


def test_level_0_has_two_of_the_six_stat_points_less_training_and_no_speciality(campaign, force):
    force(d6=2, d20=20)
    member = hire(campaign, "gunner")
    assert (sum(member.stats.values()), member.speciality, member.points) == (7 * 9 + 2, "", {})
    green = people.skill(STANDARD, member, "heavy") - people.bonus(member, "shooting")
    member.experience = 2
    do(growth.levelling(campaign, member, LevelChoices("gunner", ("STR", "DEX"), ("dodge", "spot"))))
    assert (sum(member.stats.values()), member.speciality) == (7 * 9 + 6, "gunner")
    assert people.skill(STANDARD, member, "heavy") - people.bonus(member, "shooting") > green


@pytest.mark.parametrize(("level", "edge", "pushes"), [(0, 0, False), (1, 1, True)])
def test_level_0_has_no_edge_and_cannot_push(campaign, level, edge, pushes):
    member = alone(campaign, "decker", level)
    fight = start(campaign)
    scene, who = fight.world.truth, entity(fight, member.name)
    assert decking.edge(scene, who) == edge
    assert (pushing.check_push(scene, who, Hack(who, push=True)) is None) == pushes


@pytest.mark.parametrize(
    ("bent", "level", "most"),
    [("gunner", 0, 1), ("gunner", 1, 2), ("caster", 0, 2), ("caster", 1, 3), ("decker", 0, 2), ("decker", 1, 3)],
)
def test_how_many_gadgets_are_carried(campaign, bent, level, most):
    member = hire(campaign, bent, level, gear=[])
    for _ in range(4):
        outfit.give(campaign, member, wares()["Thunderclap"])
    assert (len(member.gear), len(campaign.stash)) == (most, 4 - most)


def test_a_speciality_is_picked_at_level_1_and_then_kept(campaign):
    member = hire(campaign, "gunner")
    member.experience = 99
    assert (
        growth.levelling(campaign, member, growth.usual_choices(STANDARD, member, "spook")).refusal
        == "cannot become a spook"
    )
    do(growth.levelling(campaign, member, growth.usual_choices(STANDARD, member, "caster")))
    assert (member.speciality, people.spells(member)) == ("caster", ("bolt", "heal", "ward"))
    assert growth.specialities_for(member) == ["caster"]


@pytest.mark.parametrize(("stat", "roll", "after"), [(12, 11, 13), (12, 12, 12), (19, 18, 20), (20, 1, 20)])
def test_a_stat_rises_if_the_d20_comes_under_it(campaign, force, stat, roll, after):
    member = hire(campaign, level=1, SIZ=stat, CHA=stat, INT=stat)
    member.experience = 99
    force(d20=roll)
    do(growth.levelling(campaign, member, LevelChoices("gunner", ("SIZ", "CHA"), ("dodge",))))
    assert [member.stats[name] for name in ("SIZ", "CHA", "INT")] == [after, after, stat]
    assert growth.stat_likelihood(12) == 55


def test_two_skill_points_at_level_1_and_one_more_each_level(campaign):
    assert [sum(hire(campaign, level=level).points.values()) for level in range(5)] == [0, 2, 3, 4, 5]


def test_only_a_criminal_may_put_more_than_half_its_level_into_one_skill(campaign):
    member = hire(campaign)
    member.experience = 99
    both = ("larceny", "larceny")
    assert "only a criminal" in growth.levelling(campaign, member, LevelChoices("gunner", ("STR", "DEX"), both)).refusal
    do(growth.levelling(campaign, member, LevelChoices("criminal", ("STR", "DEX"), both)))
    assert member.points == {"larceny": 2}
    assert [growth.point_limit("gunner", level) for level in range(1, 6)] == [1, 1, 2, 2, 3]


@pytest.mark.parametrize(
    ("training", "roll", "after"), [(10, 30, 42 + 0), (10, 31, 42 + 4), (78, 88, 110), (78, 89, 112), (80, 100, 112)]
)
def test_an_experience_roll_adds_the_bonus_and_can_reach_100_plus_it(campaign, force, training, roll, after):
    member = hire(campaign, STR=12, DEX=12)
    member.training["dodge"] = training
    force(d100=roll, d6=4)
    growth.experience_roll(campaign, member, "dodge")
    assert people.skill(STANDARD, member, "dodge") == after


@pytest.mark.parametrize(("trained", "rolls", "after"), [(0, [99, 99, 5], 1), (0, [1, 1, 5], 0), (12, [99, 99, 1], 12)])
def test_experience_raises_a_category_bonus_a_point_at_a_time_up_to_the_sum(campaign, force, trained, rolls, after):
    member = hire(campaign, STR=12, DEX=12)
    member.training["athletics"] = trained
    force(d100=list(rolls))
    growth.learn(campaign, member, ["dodge", "throw"])
    assert member.training["athletics"] == after


def test_only_skills_that_succeeded_get_a_roll(campaign, force):
    member = alone(campaign, gear=["Shotgun", "Pistol"])
    fight = start(campaign)
    who, chance = entity(fight, member.name), Chance({"skill": 50})
    happen(fight, Fired(who, "Pistol", "single", 1, (0, 0)), Rolled(who, "attack", chance, (5,), 5, True))
    happen(fight, Fired(who, "Shotgun", "single", 1, (0, 0)), Rolled(who, "attack", chance, (90,), 90, False))
    force(d100=100, d6=3)
    finish(campaign, fight)
    assert (member.training["pistol"], member.training.get("rifle")) == (3, None)


def test_drill_raises_a_category_a_point_at_a_time_up_to_the_sum_of_its_stats(campaign, force):
    member = alone(campaign, DEX=12, POW=3)
    force(d100=1)
    bonuses = []
    for _ in range(4):
        do(days.waiting(campaign, 6))
        bonuses.append(people.bonus(member, "shooting"))
    assert bonuses == [13, 14, 15, 15]


def test_wounds_stun_and_drain_come_home_and_go_out_again(campaign):
    member = alone(campaign, "caster", 1, CON=16, SIZ=16, POW=15)
    campaign.offers[0].site = 0
    fight = start(campaign)
    scene, who = fight.world.truth, entity(fight, member.name)
    body = wounds.wound(STANDARD, wounds.wound(STANDARD, scene.body[who], "chest", 5)[0], "head", 3, stun=True)[0]
    happen(fight, Changed(who, (body, fighters.lowered(scene.sheet[who], "POW", 7))))
    finish(campaign, fight)
    assert (campaign.day, member.body.part("chest").real, member.body.total.stun) == (4, 2, 0)
    again = start(campaign)
    recruit = again.header.setup.recruits[entity(again, member.name)]
    assert (recruit.part(Body).total.real, recruit.part(Sheet).stats["POW"]) == (2, 11)
    assert days.days_to_heal(campaign, member) == 4


def test_a_medic_doubles_healing(campaign):
    member = alone(campaign, CON=16, SIZ=16)
    member.body = wounds.wound(STANDARD, member.body, "chest", 6)[0]
    do(days.waiting(campaign))
    hire(campaign, "medic", 1)
    do(days.waiting(campaign))
    assert member.body.total.real == 3


def test_the_dead_stay_dead_and_are_remembered(campaign):
    member, title = campaign.crew[0], campaign.offers[0].title
    finish(campaign, fates=[(member, "dead")])
    assert member not in campaign.crew
    assert [(grave.name, grave.history) for grave in campaign.dead] == [(member.name, member.history)]
    assert campaign.dead[0].epitaph.startswith(f"Killed on day 1, in {title}.")
    assert "Concealed vest" in campaign.stash


@pytest.mark.parametrize(("roll", "home"), [(65, True), (66, False)])
def test_withdrawing_saves_those_who_left_and_the_fallen_test_luck(campaign, force, roll, home):
    runner, fallen = alone(campaign), hire(campaign, POW=10)
    takings = campaign.purse.takings
    force(d100=roll)
    finish(campaign, won=False, fates=[(runner, "fled"), (fallen, "out")])
    assert (runner in campaign.crew, fallen in campaign.crew) == (True, home)
    assert (campaign.chronicle[0].outcome, campaign.purse.takings) == ("withdrew", takings)


def test_a_crew_can_walk_away_from_a_job_at_once(campaign):
    campaign.offers[0].mission = "assault"
    fight = start(campaign)
    fight.run()
    while not fight.over:
        fight.give(Withdraw())
        fight.run()
    settle.settle(campaign, fight)
    assert (campaign.chronicle[0].outcome, len(campaign.crew), campaign.dead) == ("withdrew", 4, [])


def test_with_everyone_dead_the_campaign_is_over(campaign):
    finish(campaign, won=False, fates=[(member, "dead") for member in campaign.crew])
    assert campaign.ending == "wiped out"


def test_a_level_0_recruit_joins_for_nothing_until_the_crew_is_full(campaign):
    green, seasoned = campaign.candidates
    hire(campaign)
    assert (green.level, hiring.hiring(campaign, green).odds) == (0, "free")
    do(hiring.hiring(campaign, green))
    assert campaign.crew[-1] is green
    assert hiring.hiring(campaign, seasoned).refusal == "a crew is 6 at most"


@pytest.mark.parametrize(
    ("weapon", "orders", "skill"),
    [
        ("Pistol", [Strike(1)], "melee"),
        ("Surplus rifle", [Strike(1)], "melee"),
        ("Knife", [Hurl(0, 1)], "throw"),
        ("Pistol", [Fire(1), Discard()], "pistol"),
        ("Pistol", [Cast("bolt", 1, 1)], "sorcery"),
    ],
)
def test_an_attack_exercises_the_skill_that_was_rolled(weapon, orders, skill):
    bout = Bout(crew(weapon=weapon, spells=["bolt"]), foe(at=(1, 0)))
    for order in orders:
        bout.do("Ada", order, attack=1, dodge=1, location="left leg")
    assert casualties.skills_used(bout.fight, 0) == [skill]


def test_a_parry_exercises_melee():
    bout = Bout(crew(weapon="Baton", skills={"melee": 70}), foe(at=(1, 0)))
    bout.do("Bo", Strike(0), attack=5, parry=5)
    assert casualties.skills_used(bout.fight, 0) == ["melee"]


def test_a_drones_gun_exercises_its_own_skill():
    bout = Bout(crew(deck={"level": 3}), foe(), vehicle={"type": "gun drone", "side": "crew", "at": (3, 3)})
    bout.do("Ada", Rig(2))
    bout.do("Ada", Fire(1), attack=10)
    assert casualties.skills_used(bout.fight, 0) == ["rifle"]


@pytest.mark.parametrize("skill", ["electronics", "larceny"])
def test_hot_wiring_exercises_whichever_skill_did_it(skill):
    bout = Bout(crew(skills={skill: 80}), foe(), vehicle={"type": "sedan", "at": (1, 0)})
    bout.do("Ada", Board(2, 0))
    for _ in range(3):
        bout.do("Ada", Hotwire())
    assert casualties.skills_used(bout.fight, 0) == [skill]


def test_skill_points_stop_at_100_and_the_bonus_too(campaign):
    member = alone(campaign, "criminal", 1)
    member.points["pistol"] = 8
    assert people.skill(STANDARD, member, "pistol") == 100 + people.bonus(member, "shooting")


@pytest.mark.parametrize(
    ("stats", "skills", "refusal"),
    [
        (("DEX", "DEX"), ("dodge", "spot"), "choose two stats to test"),
        (("DEX", "STR", "CON"), ("dodge", "spot"), "choose two stats to test"),
        (("DEX", "STR"), ("dodge",), "place both skill points"),
        (("DEX", "STR"), ("dodge", "spot", "drive"), "place both skill points"),
    ],
)
def test_a_level_takes_exactly_its_two_stats_and_its_points(campaign, stats, skills, refusal):
    member = hire(campaign)
    member.experience = 2
    assert growth.levelling(campaign, member, LevelChoices("gunner", stats, skills)).refusal == refusal


def test_drill_follows_the_speciality_and_moves_on_when_there_is_no_more_to_gain(campaign):
    member = hire(campaign, "gunner")
    growth.gain_level(campaign, member, growth.usual_choices(STANDARD, member, "decker"))
    assert member.drill == "tech"
    member.training["tech"] = 100
    growth.drill(campaign, member)
    assert member.drill == "shooting"
