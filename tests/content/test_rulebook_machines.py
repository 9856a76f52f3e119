"""The rulebook's figures for vehicles and the campaign, held to the game's own data."""

import pytest

from game.campaign import basement, city, deploy, growth, hiring, market, offers, prisoners, wealth
from game.campaign.wares import COMMON_PRICES, LIGHT_CRATE, PROGRAM_PRICES, things, wares
from game.content.shipped import shelf
from game.model.components import Machine
from tests.content.test_rulebook import PAGES, table
from tests.kit import Bout, crew


def test_might_speed_and_seats():
    pool = [thing.chassis for thing in things().values() if isinstance(thing, Machine)]
    assert table("vehicles", "Model") == {
        chassis.model: [str(figure) for figure in (chassis.might, chassis.speed, chassis.top, chassis.seats)]
        for chassis in pool
    }


@pytest.mark.parametrize(
    ("word", "model"),
    [
        ("tank", "Battle tank"),
        ("carrier", "Personnel carrier"),
        ("truck", "Armed utility truck"),
        ("transport", "Transport helicopter"),
        ("attack", "Attack helicopter"),
    ],
)
def test_every_gun_of_a_vehicle_is_listed_as_it_is(word, model):
    options = [gun["name"] for gun in shelf("vehicle")[model].get("offers", ()) if "salvo" not in gun["tags"]]
    guns = Bout(crew(), vehicle={"type": model, "at": (5, 2), "options": options}).scene.kit[1].weapons
    rows = [
        f"| {word}{'*' * (gun.name in options)} | {gun.name}{f' ({gun.magazine})' * ('guided' in gun.tags)} "
        f"| {gun.damage}+{gun.rating} | {gun.range} | {', '.join(sorted(set(gun.tags) - {'mounted', 'slow'}))} |"
        for gun in guns
        if "salvo" not in gun.tags
    ]
    printed = [line for line in PAGES["vehicles"].splitlines() if line.startswith(f"| {word}")]
    assert printed == [row.replace("|  |", "| |") for row in rows]


def test_the_colours():
    printed = {name: (way.split(",")[0], relation) for name, (way, relation) in table("campaign", "Colour").items()}
    assert printed == {name: (way or "none", relation or "none") for name, way, relation in city.COLOURS}


@pytest.mark.parametrize(
    "words",
    [
        f"Each job adds {deploy.PRESSURE_A_JOB}",
        f"skill for each {offers.PRESSURE_PER_SKILL}",
        f"At {offers.BREAKING_POINT}, from",
        f"{basement.PER_SITE} more strength for each",
        f"{basement.PER_BLOW} less strength for each",
        f"held for {prisoners.DAYS} days",
        f"strength is {deploy.RIVAL_PERCENT}% more",
        f"takes {market.PER_STANDING}% off",
        f"puts {market.PER_WAR}% on weapons",
        f"between {market.CHEAPEST}% and {market.DEAREST}%",
        f"takes {deploy.DAYS_IN_TOWN} days. One out of town takes {deploy.DAYS_AWAY}, or {deploy.DAYS_BY_CAR} with",
        f"asks ${hiring.FEE}, doubled",
        f"Level 1 takes {growth.FIRST_LEVEL} experience, and each level after it {growth.EACH_LEVEL} more",
        f"rises by 1, up to {growth.HIGHEST_STAT}",
        f"needed a roll of {wealth.BIG_PURCHASE} or more. It takes 1 off",
        f"**windfall** from a job adds {wealth.WINDFALL}",
        f"**advance** on a job adds {offers.ADVANCE}",
        f"{100 - offers.CASED}% less opposition",
        "for ${:,} to ${:,}".format(*COMMON_PRICES),
        f"datajack first, on day {wares()['Datajack'].day}",
        "costs ${:,}, ${:,}, ${:,}, ${:,}, ${:,} or ${:,} by tier".format(*PROGRAM_PRICES),
        f"always ${LIGHT_CRATE} for a light gun",
    ],
)
def test_a_figure_of_the_campaign(words):
    assert words in " ".join(PAGES["campaign"].split())
