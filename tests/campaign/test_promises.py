"""Each figure that the campaign promises or reports is the one that applies, or comes with its reason."""

import re
from copy import deepcopy

import pytest

from game.campaign import contacts, deploy, growth, operations, people, prospects, settle
from game.campaign.growth import LevelChoices
from game.campaign.lore import lore
from game.model.components import Out
from game.model.events import Changed
from game.model.ruleset import STANDARD, shipped
from game.rules.core import fighters
from game.ui.campaign.crew import sheet
from game.ui.campaign.dossier import offer_rows
from tests.campaign.helpers import alone, do, entity, finish, happen, hire, start


def words(rows):
    return " ".join(" ".join("".join(span.text for span in line) for line in rows).split())


def told(notes, opening):
    return next(note for note in notes if note.text.startswith(opening))


def added(text):
    return sum(map(int, re.findall(r" ([+-]\d+)", text)))


def figures(member):
    return people.stats_now(member) | {skill: people.skill(STANDARD, member, skill) for skill in fighters.SKILLS}


def test_the_first_level_tells_its_stat_points_and_its_training(campaign, force):
    member = hire(campaign, "criminal", DEX=13, CHA=12)
    force(d20=[15, 3])
    growth.gain_level(campaign, member, LevelChoices("criminal", ("DEX", "CHA"), ("pistol", "pistol")))
    assert told(campaign.notes, "  DEX").text == "  DEX 13 → 15: level 1 +2."
    assert told(campaign.notes, "  CHA").text == "  CHA 12 → 15: the test +1, level 1 +2."
    assert "2 skill points +30, training +5" in told(campaign.notes, "  pistol").text


@pytest.mark.parametrize("bent", lore().specialities)
@pytest.mark.parametrize("level", [0, 1])
def test_a_level_ends_as_forecast_and_its_report_adds_up_to_the_sheet(campaign, bent, level):
    recruit = hire(campaign, bent, level, DEX=17)
    recruit.training["pistol"] = 50
    for speciality in growth.specialities_for(recruit):
        member, before, campaign.notes = deepcopy(recruit), figures(recruit), []
        choices = growth.usual_choices(STANDARD, member, speciality)
        forecasts = [figures(one) for one in growth.outcomes(member, choices)]
        growth.gain_level(campaign, member, choices)
        after, said = figures(member), set()
        assert after in forecasts
        for note in campaign.notes:
            if found := re.match(r"  ([\w ]+) (\d+) → (\d+):(.*)", note.text):
                name, old, new = found[1], int(found[2]), int(found[3])
                assert (before[name], after[name], added(found[4])) == (old, new, new - old)
                said.add(name)
        for name in (name for name in after if name not in said and after[name] != before[name]):
            category = fighters.SKILLS[name]
            old, new = people.bonus(recruit, category), people.bonus(member, category)
            assert f"{category} +{old} → +{new}" in campaign.notes[-1].text
            assert after[name] - before[name] == new - old


def test_a_quirk_is_on_the_sheet_as_it_is_in_the_roll(campaign):
    member = alone(campaign, "decker", 1)
    member.quirks, member.scars = ["net legend", "killer"], ["bad eye"]
    shown, fight = words(sheet(campaign, member, 57, 18)), start(campaign)
    for skill, points in (("software", 10), ("pistol", -5)):
        figure = people.skill(STANDARD, member, skill)
        assert f"{skill} {figure}{points:+}" in shown
        terms = fighters.skill_chance(fight.world.truth, entity(fight, member.name), skill).terms
        assert sum(terms.values()) == figure + points


def test_rules_without_quirks_put_none_on_the_sheet():
    campaign = settle.begin(5, shipped("tabletop"))
    member = hire(campaign, "decker", 1)
    member.quirks = ["net legend"]
    assert f"software {people.skill(campaign.rules, member, 'software')} " in words(sheet(campaign, member, 57, 18))


def test_practice_is_reported_in_the_figures_of_the_sheet(campaign, force):
    ware = next(ware for ware in lore().ware if ware.skills and ware.slot != "gadget")
    member, skill = hire(campaign, gear=[ware.name]), next(iter(ware.skills))
    before = people.skill(STANDARD, member, skill)
    force(d100=100, d6=4)
    growth.experience_roll(campaign, member, skill)
    assert campaign.notes[-1].text == f"{member.name}: {skill} {before} → {people.skill(STANDARD, member, skill)}."


@pytest.mark.parametrize("day", [1, 2])
@pytest.mark.parametrize("pressure", [0, 40, 146])
@pytest.mark.parametrize("foiling", [False, True])
def test_a_won_job_adds_the_pressure_that_its_plan_gave(campaign, day, pressure, foiling):
    campaign.day, campaign.pressure = day, pressure
    lapsing = operations.launch(campaign, next(one for one in lore().operation if one.suffered.pressure), 1)
    foiled = operations.launch(campaign, next(one for one in lore().operation if one.foiled.pressure))
    offer = foiled if foiling else campaign.offers[-1]
    plan = prospects.pressure_if_won(campaign, offer, deploy.ways(campaign, offer)[0], deploy.squad_of(campaign))
    finish(campaign, start(campaign, offer))
    report = told(campaign.chronicle[-1].notes, "Pressure")
    assert lapsing not in campaign.offers
    assert report.text == f"Pressure: {pressure} → {campaign.pressure}."
    assert sum(plan.values()) == added(report.working) == campaign.pressure - pressure


def test_a_failure_and_a_bloodbath_are_foretold_and_named(campaign):
    offer = next(one for one in campaign.offers if one.target != campaign.city.nemesis)
    patron, target = (campaign.city.factions[at].name for at in (offer.patron, offer.target))
    shown = words(offer_rows(campaign, offer, 76))
    assert f"{target} -1 (-2 if you kill 3)" in shown and f"{patron} +1 (-1 if you fail)" in shown
    fight = start(campaign, offer)
    guards = fight.world.truth.squads[fight.header.setup.sides[1]]
    happen(fight, *(Changed(who, (Out("dead"),)) for who in list(guards)[:3]))
    finish(campaign, fight, won=False)
    notes = campaign.chronicle[-1].notes
    assert told(notes, f"Standing with {target}: 0 → -1").working == "3 of its people killed -1"
    assert told(notes, f"Standing with {patron}: 0 → -1").working == "its job failed -1"
    assert "failure +2" in told(notes, "Pressure").working


def test_nothing_is_promised_past_a_limit(campaign, force):
    offer, campaign.pressure = campaign.offers[0], 3
    patron = campaign.city.factions[offer.patron]
    patron.standing = 5
    assert f"{patron.name} +0" in words(offer_rows(campaign, offer, 76))
    force(d100=1)
    do(trail := contacts.laying_a_trail(campaign))
    assert "3 less pressure" in trail.label and any("pressure -3" in note.text for note in campaign.notes)


def test_a_cramped_offer_keeps_its_twist_and_fills_its_rows():
    campaign = settle.begin(917795)
    offer = next(one for one in campaign.offers if deploy.brief_for(campaign, one).chosen_twist != "none")
    least, most = (len(offer_rows(campaign, offer, 30, height)) for height in (0, 99))
    for height in range(least, most):
        rows = offer_rows(campaign, offer, 30, height)
        assert f"twist: {deploy.brief_for(campaign, offer).chosen_twist}" in words(rows) and len(rows) <= height
    assert len(offer_rows(campaign, offer, 30, least + 2)) > least


def test_a_quirk_counts_between_fights_too(campaign, force):
    alone(campaign, "criminal").quirks.append("well connected")
    force(d100=99)
    do(contacts.laying_a_trail(campaign))
    assert "well connected +15" in str(campaign.notes[-1].working)
