"""The `campaign` command."""

import click

from game.cli.options import chosen_rules, read_seed, rules_option
from game.model.ruleset import STANDARD, Ruleset


@click.command()
@click.option("--seed", type=read_seed, metavar="N", help="The same seed gives the same city and crew.")
@click.option("--auto", is_flag=True, help="Let bots play a whole campaign, saving nothing.")
@click.option("--json", "json", is_flag=True, help="With --auto, print JSON.")
@rules_option
def campaign(seed: int | None, auto: bool, rules: str | None, json: bool) -> None:
    """Carry on the campaign, or start one."""
    if json and not auto:
        raise click.UsageError("--json goes with --auto")
    ruleset = chosen_rules(rules)
    if auto:
        _play_automatically(seed, ruleset or STANDARD, json=json)
        return
    from game.cli import screens

    screens.need_terminal("campaign --auto")

    from game.ui.campaign.entrance import first_page

    screens.show(lambda: first_page(seed, ruleset))


def _play_automatically(seed: int | None, rules: Ruleset, *, json: bool) -> None:
    from game.campaign import auto, people, settle
    from game.cli.output import print_json, print_table

    played = auto.play(settle.fresh_seed() if seed is None else seed, rules)
    jobs = [
        {"day": chapter.day, "title": chapter.title, "outcome": chapter.outcome, "squad": chapter.squad}
        | {"mission": chapter.mission, "reason": chapter.reason}
        for chapter in played.chronicle
    ]
    dead = [grave.name for grave in played.dead]
    if json:
        crew = [
            {"name": one.name, "level": one.level, "speciality": people.calling(one)}
            | {"perks": one.perks, "scars": one.scars, "quirks": one.quirks, "bonds": one.bonds, "gear": one.gear}
            for one in played.crew
        ]
        perks = [*(perk for one in played.crew for perk in one.perks), *(p for one in played.dead for p in one.perks)]
        scars = [*(scar for one in played.crew for scar in one.scars), *(s for one in played.dead for s in one.scars)]
        summary = {"seed": played.seed, "jobs": played.jobs, "ending": played.ending, "days": played.day}
        print_json(summary | {"crew": crew, "dead": dead, "perks": perks, "scars": scars, "chronicle": jobs})
        return
    rows = ((one.day, one.title, one.outcome, ", ".join(one.squad)) for one in played.chronicle)
    print_table(("Day", "Job", "Outcome", "Squad"), rows)
    click.echo(f"\nSeed {played.seed}: {played.ending} after {played.jobs} jobs. Dead: {', '.join(dead) or 'no one'}.")
