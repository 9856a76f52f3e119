"""`check`: what a scenario, a lesson, a squad, a file of gear or a ruleset works out to."""

from pathlib import Path
from typing import Any

import click

from game.cli.output import print_json, print_table
from game.content import lessons
from game.content.entry import plain
from game.content.house_rules import rules_in
from game.content.own_gear import gear_in
from game.content.reading import read_table
from game.content.scenario import find_scenario, from_file
from game.content.shipped import KINDS
from game.content.squads import is_squad, lined_up, read_squad
from game.explain import house_rules
from game.explain.facts import setup_facts
from game.explain.listing import fighter_listing, listing
from game.explain.text import count
from game.model.errors import BadInput
from game.model.ruleset import Ruleset, flat
from game.model.setup import DIFFICULTIES, Setup, with_rules
from game.session import syllabus


def _check_gear(path: Path, *, json: bool) -> None:
    gear = gear_in(path)
    if gear.troubles:
        raise BadInput(*gear.troubles)
    entries = [listing(thing) for thing in gear.things]
    entries += [fighter_listing(name, parts) for name, parts in gear.fighters.items()]
    if json:
        print_json([entry.as_json for entry in entries])
    else:
        print_table(("Name", "Kind", "", ""), (entry[:4] for entry in entries))


def _check_lesson(lesson: lessons.Lesson, *, json: bool) -> None:
    goals = [task.goal for task in lesson.tasks]
    if json:
        print_json(setup_facts(lesson.setup) | {"lesson": {"teaches": lesson.teaches, "steps": goals}})
        return
    _check_setup(lesson.setup, json=False)
    click.echo()
    print_table(("Step", "Goal"), enumerate(goals, 1))


def _check_rules(rules: Ruleset, *, json: bool) -> None:
    if json:
        print_json(flat(rules))
    else:
        click.echo("\n".join(house_rules.announced(rules)) or "Rules: standard.")


def check(name: str, rules: Ruleset | None, *, json: bool) -> None:
    """A file with no map is a squad if it has a format and units, gear if it has catalogue entries, or a ruleset."""
    path = find_scenario(name)
    table = read_table(path)
    if not table:
        raise BadInput(f"{path}: top level: the file is empty, or has only comments")
    keys = set(map(plain, table))
    if not keys.isdisjoint(("lesson", "step")):
        lesson = syllabus.load(path)
        _check_lesson(lesson._replace(setup=with_rules(lesson.setup, rules)) if rules else lesson, json=json)
        return
    if keys.isdisjoint(("map", "unit")) and not keys.isdisjoint(KINDS):
        _check_gear(path, json=json)
        return
    if keys.isdisjoint(("map", "unit")) and "rules" in keys:
        _check_rules(rules_in(path), json=json)
        return
    if is_squad(table):
        table = lined_up(read_squad(table, str(path), path.stem))
    _check_setup(from_file(path, table, rules), json=json)


def _check_setup(setup: Setup, *, json: bool) -> None:
    facts = setup_facts(setup)
    if json:
        print_json(facts)
        return
    units, vehicles, nodes, width, height = (facts[key] for key in ("units", "vehicles", "nodes", "width", "height"))
    click.echo(
        f"{setup.title}: {width} x {height}, {count(len(units), 'unit')}, {setup.seconds} s{', dark' * setup.dark}"
    )
    for line in house_rules.announced(setup.rules):
        click.echo(line)
    for objective in setup.objectives:
        click.echo(f"Objective for {objective.side}: {objective.text}")
    for prize in setup.prizes:
        click.echo(f"To carry: {prize.name}, at {list(prize.at)}" + f", worth ${prize.value:,}" * bool(prize.value))
    for camp in setup.camps:
        click.echo(f"Side {camp.side}: " + ("neutral" if camp.neutral else f"allied with {', '.join(camp.allies)}"))
    for lockdown in setup.lockdowns:
        click.echo(f"Lockdown: {count(len(lockdown.doors), 'door')}, {lockdown.after} s after the alarm")
    present = {(unit["side"], unit["name"]) for unit in units}
    for unit in units:
        for name in (name for name in unit["bonds"] if (unit["side"], name) not in present):
            click.echo(f"{unit['name']}'s bond with '{name}' does nothing, as no one on that side has that name.")
    click.echo()
    print_table(("Name", "Side", "At", "Move", "HP", "Armour", "Weapons (die, skill)"), map(_row, units))
    for head, rows in (
        (("Vehicle", "Side", "At", "HP", "Size", "Armour", "Weapons"), list(map(_vehicle_row, vehicles))),
        (("Node", "Level", "Links", "ICE", "Devices"), list(map(_node_row, nodes))),
        (("Deck of", "Level", "Programs"), [_deck_row(unit) for unit in units if unit["deck"]]),
    ):
        if rows:
            click.echo()
            print_table(head, rows)


def _where(thing: dict[str, Any]) -> str:
    place = f"in {thing['aboard']}" if thing["aboard"] else str(list(thing["at"]))
    if len(levels := thing.get("difficulty", DIFFICULTIES)) < len(DIFFICULTIES):
        place += f" on {' and '.join(levels)}"
    return place + (f" at {thing['arrives']} s" if thing["arrives"] > 1 else "")


def _vehicle_row(vehicle: dict[str, Any]) -> list[object]:
    weapons = ", ".join(f"{gun['name']} ({gun['damage']})" for gun in vehicle["weapons"])
    figures = (vehicle[key] for key in ("hp", "size", "armour"))
    return [vehicle["name"], vehicle["side"] or "-", _where(vehicle), *figures, weapons or "-"]


def _node_row(node: dict[str, Any]) -> list[object]:
    ice, devices = (", ".join(f"{each['name']} ({each['level']})" for each in node[key]) for key in ("ice", "devices"))
    name = node["name"] + " (entry)" * node["entry"]
    return [name, node["level"], ", ".join(node["links"]) or "-", ice or "-", devices or "-"]


def _deck_row(unit: dict[str, Any]) -> list[object]:
    deck = unit["deck"]
    return [unit["name"], deck["level"], ", ".join([*deck["programs"], *deck["one_shots"]]) or "-"]


def _row(unit: dict[str, Any]) -> list[object]:
    weapons = ", ".join(f"{arm['name']} ({arm['damage']}, {unit['skills'][arm['skill']]})" for arm in unit["weapons"])
    at, hp = _where(unit), f"swarm of {unit['swarm']}" if unit["swarm"] else unit["hp"]
    return [unit["name"], unit["side"], at, f"{unit['move']:g}", hp, unit["armour"] or "-", weapons or "-"]
