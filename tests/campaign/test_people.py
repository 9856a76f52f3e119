"""Perks, scars, implants, quirks and bonds, and the report from which they come."""

import pytest

from game.campaign import deploy, episodes, growth, hiring, market, outfit, people, store, story, talents
from game.campaign.lore import histories, lore
from game.campaign.settle import begin
from game.campaign.wares import wares
from game.model import orders as o
from game.model.chance import Die
from game.model.components import Out, Sheet
from game.model.events import Changed, Damaged, Did, Fell, Fired
from game.model.ruleset import shipped
from game.rules.core import wounds
from game.rules.core.perks import PERKS
from tests.campaign.helpers import alone, do, entity, finish, happen, hire, start
from tests.kit import Bout, crew, east, foe


def sheet_of(campaign, member):
    fight = start(campaign)
    return fight.header.setup.recruits[entity(fight, member.name)].part(Sheet)


def shoot(fight, by, who, location, points):
    scene = fight.world.truth
    body, _ = wounds.wound(scene.rules, scene.body[who], location, points)
    events = [Fired(by, "SMG", "single", 1, scene.at(who), who), Changed(who, (body,))]
    events.append(Damaged(who, by, location, 1, Die(1, 10), points, 0, points))
    fate = wounds.fate(scene.rules, body)
    happen(fight, *events, *([Changed(who, (Out(fate),)), Fell(who, fate)] if fate else []))


def begun(campaign):
    fight = start(campaign)
    return fight, fight.world.truth.enemies(fight.header.setup.sides[0])[0]


def test_each_level_offers_three_perks_and_the_one_taken_goes_into_the_fight(campaign):
    member = alone(campaign, "gunner")
    assert (talents.learning(campaign, member).refusal, people.quirks(member)) == ("none is due", ["green"])
    member.experience = 2
    do(growth.levelling(campaign, member))
    offered = talents.offered(campaign, member)
    assert len(set(offered)) == 3 and offered == talents.offered(campaign, member)
    assert talents.learning(campaign, member, "overclock").refusal == "that is not on offer"
    do(talents.learning(campaign, member, offered[2]))
    sheet = sheet_of(campaign, member)
    assert (sheet.perks, sheet.quirks, talents.is_due(campaign.rules, member)) == ((offered[2],), (), False)


def test_every_perk_is_offered_to_someone():
    assert {perk for one in lore().specialities.values() for perk in one.perks} | {*lore().common_perks} == set(PERKS)


def test_the_suggested_perk_follows_the_gun(campaign):
    sniper, sprayer = (hire(campaign, gear=[gun], STR=10) for gun in ("Hunting rifle", "SMG"))
    best = [
        max(("deadeye", "iron grip"), key=lambda p: talents.suitability(campaign.rules, one, p))
        for one in (sniper, sprayer)
    ]
    assert best == ["deadeye", "iron grip"]


def test_the_tabletop_rules_have_no_perks():
    assert [member.perks for member in begin(5, shipped("tabletop")).crew] == [[]] * 4


@pytest.mark.parametrize(("roll", "scars"), [(94, ["limp"]), (6, [])])
def test_a_maimed_leg_may_leave_a_limp(campaign, force, roll, scars):
    member = alone(campaign, level=1, CON=12, SIZ=12)
    fight, enemy = begun(campaign)
    shoot(fight, enemy, entity(fight, member.name), "left leg", 4)
    force(d100=roll)
    finish(campaign, fight)
    assert member.scars == scars == people.quirks(member)


def test_an_implant_cures_a_scar_at_a_price_and_the_body_takes_only_so_many(campaign):
    member, leg = alone(campaign, level=1, CON=9), wares()["Piston leg"]
    campaign.day, campaign.purse.takings = 20, 10**9
    assert market.buying(campaign, member, leg).refusal == "no seller has one just now"
    member.scars = ["limp", "bad eye"]
    do(market.buying(campaign, member, leg))
    assert sheet_of(campaign, member).quirks == ("bad eye", "muscle-bound")
    assert "no more implants" in outfit.cannot_take(campaign, member, wares()["Camera eye"])


def test_a_rescue_is_told_and_makes_a_bond_and_a_death_then_haunts(campaign):
    one, other = campaign.crew[:2]
    fight, enemy = begun(campaign)
    saver, saved = entity(fight, one.name), entity(fight, other.name)
    shoot(fight, enemy, saved, "chest", other.body.part("chest").boxes)
    happen(fight, Did(saver, "staunches", saved))
    killer = fight.world.truth.identity[enemy].name
    finish(campaign, fight)
    assert [told.text for told in campaign.chronicle[0].moments[:2]] == [
        f"{other.name} went down, hit in the chest by {killer}'s SMG.",
        f"{one.name} stopped {other.name}'s bleeding.",
    ]
    assert (one.bonds, other.bonds, one.quirks) == ([other.name], [one.name], ["lifesaver"])
    other.body = wounds.fresh_body(other.stats["CON"], other.stats["SIZ"])
    fight, enemy = begun(campaign)
    shoot(fight, enemy, entity(fight, other.name), "head", 30)
    finish(campaign, fight)
    (grave,) = campaign.dead
    assert (grave.job, grave.mourners, one.bonds, one.quirks[-1]) == (2, [one.name], [], "haunted")
    assert "was killed, hit in the head" in grave.fall.text and "went down" in grave.deeds[0]


@pytest.mark.parametrize(
    ("text", "told"),
    [("1 of 2: Reach the lift", "reach the lift"), ("Reach the door marked: Staff", "reach the door marked: Staff")],
)
def test_a_stage_is_told_whole_but_for_its_number(text, told):
    goals = [{"side": "crew", "kind": "reach", "area": [x, 0, x, 1], "text": text} for x in (1, 9)]
    bout = Bout(crew(), foe(at=(20, 0)), objective=goals)
    bout.do("Ada", east((0, 0), 1))
    assert [moment.text for moment in story.read(bout.fight).moments] == [f"Ada got it done: {told}."]


def test_a_hunt_is_told_by_the_name_of_its_quarry():
    goal = {"side": "crew", "kind": "defeat", "who": ["Bo"], "text": "Take down Bo, last seen in the lab"}
    bout = Bout(crew(weapon="Hunting rifle"), foe(), objective=[goal])
    bout.do("Ada", o.Fire(bout["Bo"]), attack=1, location="head")
    assert "Ada finished the job: take down Bo." in [moment.text for moment in story.read(bout.fight).moments]


def test_one_who_does_the_job_gut_shot_from_the_floor_is_told_of():
    goal = {"side": "crew", "kind": "reach", "area": [1, 0, 1, 1], "text": "Reach the lift"}
    bout = Bout(crew(), foe(at=(20, 0), weapon="Hunting rifle"), objective=[goal])
    bout.do("Bo", o.Fire(bout["Ada"]), attack=30, location="abdomen", damage=4)
    bout.do("Ada", east((0, 0), 1))
    told = story.read(bout.fight)
    (moment,) = told.moments
    assert moment.text == "Ada, on the floor and badly hit in the abdomen, finished the job: reach the lift."
    assert (moment.step, told.showings["Ada"].defiant) == (len(bout.fight.steps) - 1, True)


def test_every_answer_to_every_history_can_be_given_and_saved(campaign, force, tmp_path):
    fresh = store.encode(campaign)
    for history in histories():
        assert any(not answer.days for answer in history.answers)
        for answer in history.answers:
            for roll in (6, 94)[: 1 + bool(answer.test)]:
                (path := tmp_path / "campaign.json").write_bytes(fresh)
                campaign = store.read(path)
                member = campaign.crew[0]
                member.history, campaign.episode = history.line, member.id
                force(d100=roll)
                upshot = answer.failure if roll == 94 else answer
                assert episodes.stakes(campaign, member, upshot) != "nothing"
                result = episodes.worded(campaign, member, upshot.result)
                do(episodes.answering(campaign, member, answer))
                assert member.deeds == [result] and episodes.pending(campaign) is None
                assert not upshot.gear or upshot.gear in (*member.gear, *campaign.stash, campaign.vehicle)
                assert episodes.answering(campaign, member, answer).refusal == "that is settled"


def test_a_history_comes_up_once_and_goes_with_whoever_leaves(campaign, force):
    force(d3=2)
    first, second = campaign.crew[:2]
    first.jobs = second.jobs = 2
    first.faced = True
    episodes.stir(campaign)
    assert episodes.pending(campaign)[0] is second
    do(hiring.dismissing(campaign, second))
    episodes.stir(campaign)
    assert episodes.pending(campaign) is None and deploy.squad_of(campaign)
