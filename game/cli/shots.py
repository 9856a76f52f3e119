"""What `odds` works out and prints."""

import re
from typing import NamedTuple

import click

from game.analysis import prospects
from game.cli.output import print_json
from game.content import catalogue, scenario, shipped
from game.content.entry import match, quoted, unknown
from game.explain import odds_charts
from game.explain.names import lowered
from game.explain.text import plain
from game.model.components import Body, Chassis, Identity
from game.model.errors import BadInput
from game.model.orders import Fire, Spray
from game.model.ruleset import Ruleset
from game.model.scene import Scene
from game.model.setup import Setup
from game.rules.core import odds
from game.rules.gunfire import shooting
from game.session.fight import Fight

WIDTH = 78
COVERS = {"none": ".", "low": "=", "high": "%"}


class ShotQuery(NamedTuple):
    source: str
    scene: Scene
    who: int
    target: int


def _opening(setup: Setup) -> Scene:
    """The truth as the first second begins."""
    fight = Fight.start(setup, 0, {})
    fight.step()
    return fight.world.truth


def from_scenario(name: str, shooter: str, target: str, rules: Ruleset | None = None) -> ShotQuery:
    setup = scenario.load(name, rules)
    scene = _opening(setup)
    recruits = enumerate(setup.recruits)
    units = {one.part(Identity).name: who for who, one in recruits if one.has(Body) or one.has(Chassis)}

    def unit(role: str, word: str) -> int:
        found = word if word in units else match(word, units)
        if found is None:
            raise BadInput(f"{name}: {role}: {unknown('unit', word, units)}")
        if units[found] not in scene.place:
            raise BadInput(f"{name}: {role}: {found} is not on the map at the start")
        if role == "SHOOTER" and units[found] not in scene.body:
            raise BadInput(f"{name}: {role}: {found} is a vehicle; name someone aboard it")
        return units[found]

    return ShotQuery(name, scene, unit("SHOOTER", shooter), unit("TARGET", target))


def from_flags(
    skill: int = 60,
    weapon: str = "Pistol",
    metres: int = 10,
    strength: int = 11,
    armour: str = "",
    cover: str = "none",
    rules: Ruleset | None = None,
) -> ShotQuery:
    """A shooter and an ordinary target, at the two ends of a bare lane."""
    for kind, name in [("weapon", weapon), *[("armour", armour)] * bool(armour)]:
        if catalogue.look_up(kind, name) is None:
            raise BadInput(f"odds: --{kind}: {unknown(kind, name, shipped.shelf(kind))}")
    if cover != "none" and metres < 3:
        raise BadInput("odds: --cover: cover needs a range of 3 m or more, as a shooter beside it ignores it")
    skills = dict.fromkeys(("pistol", "rifle", "heavy"), skill)
    shooter = {"name": "Shooter", "side": "near", "at": [0, 0], "stats": {"STR": strength}, "skills": skills}
    target = {"name": "Target", "side": "far", "at": [metres, 0]} | ({"armour": armour} if armour else {})
    table = {"map": "." * (metres - 1) + COVERS[cover] + ".", "unit": [shooter | {"weapon": weapon}, target]}
    return ShotQuery("odds", _opening(scenario.from_table(table, "odds", rules=rules)), 0, 1)


def _usual_rounds(shot: ShotQuery) -> int:
    """The burst on which the aim panel opens."""
    usual = shot.scene.rules.suppression.rounds_for_luck
    return min(usual, shooting.longest_burst(shot.scene, shot.who) or usual)


def _order(shot: ShotQuery, mode: str) -> Fire | Spray:
    words = mode.casefold().strip()
    if words in ("single", "double"):
        return Fire(shot.target, "single" if words == "single" else "double")
    found = re.fullmatch(r"(burst|spray)(?:[\s:=-]*([0-9]{1,4}))?", words)
    if found is None:
        raise BadInput(f"{shot.source}: --mode: {quoted(mode)} is not single, double, 'burst N' or 'spray N'")
    rounds = int(found[2]) if found[2] else _usual_rounds(shot)
    return Fire(shot.target, "burst", rounds) if found[1] == "burst" else Spray(shot.scene.at(shot.target), rounds)


def _listed(spread: odds.Spread) -> list[float]:
    last = max(number for number, chance in spread.items() if chance or not number)
    return [spread.get(number, 0.0) for number in range(last + 1)]


def _summary(prospect: prospects.Prospect) -> dict[str, object]:
    forecast = prospect.forecast
    needs = [chance.total for chance in prospect.chances]
    return {"chances": needs, "wound": forecast.wound, "out": forecast.out, "mean": prospect.mean_damage}


def _as_json(study: prospects.Study) -> dict[str, object]:
    forecast, spray = study.now.forecast, isinstance(study.order, Spray)
    tests = [{"chance": one.total, "terms": one.terms, "edge": one.edge} for one in study.now.chances]
    return {
        "shots": [] if spray else tests,
        **({"luck": tests[0]} if spray else {}),
        "hits": _listed(forecast.hits),
        "damage": _listed(forecast.damage),
        "wound": forecast.wound,
        "out": forecast.out,
        "pinned": forecast.pinned,
        "by_range": [{"metres": metres} | _summary(one) for metres, one in study.by_range.items()],
        "by_second": [{"second": second} | _summary(one) for second, one in enumerate(study.by_second, 1)],
    }


def report(shot: ShotQuery, mode: str | None, *, json: bool) -> None:
    source, scene, who, target = shot
    weapon, shooter, victim = scene.weapon(who), scene.identity[who].name, scene.identity[target].name
    if mode is None:
        whole = weapon is not None and shooting.check_gun(scene, who, 1) and weapon.burst
        mode = f"burst {whole}" if whole else "single"
    order = _order(shot, mode)
    if mode.casefold().strip() in ("burst", "spray"):
        mode = f"{mode.strip()} {order.rounds}"
    if isinstance(order, Fire):
        refusal = shooting.check_fire(scene, who, order)
    else:
        refusal = shooting.check_spray(scene, who, order) or shooting.check_target(scene, who, target)
    if refusal or weapon is None:
        raise BadInput(f"{source}: {shooter}: cannot fire '{mode}' at {victim}: {refusal}")
    study = prospects.study(scene, who, target, order)
    if json:
        print_json(_as_json(study))
        return
    title = f"{shooter} ({lowered(weapon.name)}, {weapon.damage}) at {victim}, {study.metres} m off: {mode}"
    rows = (plain(spans).rstrip() for spans in odds_charts.charts(study, WIDTH))
    click.echo("\n".join((title, *odds_charts.rolls_needed(study), *rows)))
