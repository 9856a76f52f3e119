"""The `odds`, `learn` and `drill` commands."""

from typing import Any

import click

from game.cli.guessing import no_save
from game.cli.options import as_json, chosen_rules, rules_option
from game.model.errors import BadInput
from game.model.setup import MOST_CELLS_A_SIDE


@click.command()
@click.argument("scenario", required=False, callback=no_save)
@click.argument("shooter", required=False)
@click.argument("target", required=False)
@click.option("--mode", help="single, double, 'burst N' or 'spray N'.  [default: single, if the gun has one]")
@click.option("--skill", type=click.IntRange(0, 200), help="The shooter's skill.  [default: 60]")
@click.option("--weapon", help="A gun from the catalogue.  [default: Pistol]")
@click.option(
    "--range", "metres", type=click.IntRange(1, MOST_CELLS_A_SIDE - 1), help="The distance in metres.  [default: 10]"
)
@click.option("--strength", type=click.IntRange(1, 30), help="The shooter's STR.  [default: 11]")
@click.option("--armour", "--armor", "armour", help="The target's armour, from the catalogue.")
@click.option("--cover", type=click.Choice(["none", "low", "high"]), help="The target's cover.")
@rules_option
@as_json
def odds(
    scenario: str | None,
    shooter: str | None,
    target: str | None,
    mode: str | None,
    rules: str | None,
    json: bool,
    **flags: Any,
) -> None:
    """Give the exact odds of a second's fire.

    Name a scenario and two of its units, or describe a shot with the options from --skill to --cover.
    """
    given = {name: value for name, value in flags.items() if value is not None}
    if scenario is None and not given:
        raise click.UsageError("give SCENARIO SHOOTER TARGET, or flags such as --skill 62 --weapon smg --range 20")
    if scenario is not None and given:
        raise click.UsageError("the flags that describe a shot stand in for a scenario; give one or the other")
    if scenario is not None and target is None:
        raise click.UsageError("after SCENARIO, name its SHOOTER and its TARGET")
    from game.cli import shots

    if scenario is not None and shooter is not None and target is not None:
        shots.report(shots.from_scenario(scenario, shooter, target, chosen_rules(rules)), mode, json=json)
    else:
        shots.report(shots.from_flags(**given, rules=chosen_rules(rules)), mode, json=json)


@click.command()
@click.argument("lesson", required=False)
@click.option("--list", "listing", is_flag=True, help="List the lessons, or check the one named, with no screen.")
def learn(lesson: str | None, listing: bool) -> None:
    """Play short lessons in the rules. LESSON is a name, a number, a topic of the rulebook or a file."""
    from game.cli import output, screens
    from game.session import syllabus

    chosen = None if lesson is None else syllabus.find(lesson)
    if listing:
        done, (found, problems) = syllabus.learnt(), ([chosen], []) if chosen else syllabus.gather()
        rows = ((one.name, one.setup.title, one.teaches, "done" * (one.name in done)) for one in found)
        output.print_table(("Lesson", "Title", "Teaches", ""), rows)
        for problem in problems:
            click.echo(problem, err=True)
        return
    screens.need_terminal("learn --list")

    from game.ui.teaching.lesson_screen import LessonScreen
    from game.ui.teaching.school import School

    screens.show(lambda: LessonScreen(chosen) if chosen else School())


@click.command()
@click.argument("name", metavar="[DRILL]", required=False)
@rules_option
def drill(name: str | None, rules: str | None) -> None:
    """Practise the rules' sums. DRILL is a drill's name, or a topic of the rulebook."""
    from game.campaign.drills import DRILLS
    from game.cli import screens
    from game.content.entry import match, unknown

    places = {word: index for index, one in reversed(list(enumerate(DRILLS))) for word in (one.topic, one.title)}
    places |= {one.name: index for index, one in enumerate(DRILLS)}
    found = DRILLS[0].name if name is None else match(name, places)
    if found is None:
        raise BadInput(f"drill: {unknown('drill', name or '', [one.name for one in DRILLS])}")
    ruleset = chosen_rules(rules)
    screens.need_terminal("rules")

    from game.ui.teaching.drilling import DrillScreen

    screens.show(lambda: DrillScreen(places[found], ruleset))
