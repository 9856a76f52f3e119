"""A shipped briefing, less the advice that the chosen rules make untrue. `assets/briefings.toml` lists that advice."""

from game.model.assets import asset
from game.model.ruleset import Ruleset, flat


def briefing_under(briefing: str, rules: Ruleset | None) -> str:
    if rules is None:
        return briefing
    values = flat(rules)
    for advice in asset("briefings.toml")["advice"]:
        if not all(values[key] for key in advice["needs"]):
            briefing = briefing.replace(advice["passage"], "")
    return "\n".join(" ".join(line.split()) for line in briefing.split("\n")).strip()
