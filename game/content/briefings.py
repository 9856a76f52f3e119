"""A shipped briefing, less the advice that needs an addition which the chosen rules lack."""

import re

from game.model.ruleset import Ruleset, flat

NEEDS = {
    "shooting.held_aim": r"aimed at|an aim\b",
    "shooting.called_shot": r"plain shots|from the hip|called shot|the others aim",
    "shooting.wounds_spoil": r"wound spins",
    "cover.heavy_wear": r"eats cover",
    "fallen.bleeding": r"staunch",
    "fallen.drag_percent": r"\bdrag\b|hide what you drop",
    "stealth.cones": r"\bcones?\b|walk behind",
    "roles.shield_steps": r"cannot face you both",
    "roles.leader_shakes": r"the rest may run",
    "net.trace_mark": r"\btraced?\b",
}
"""For each addition, the words by which a sentence is known to count on it."""


def _kept_part(sentence: str, lacking: str) -> str:
    """The clauses that come before the first in which the pattern `lacking` is found."""
    found = re.search(lacking, sentence, re.IGNORECASE)
    head = found and re.match(r"(.+)(?:: |; |, and |, so )", sentence[: found.start()])
    return f"{head[1]}." if head else "" if found else sentence


def briefing_under(briefing: str, rules: Ruleset | None) -> str:
    values = flat(rules) if rules else {}
    lacking = "|".join(words for key, words in NEEDS.items() if not values.get(key, True))
    if not lacking:
        return briefing
    paragraphs = (
        (_kept_part(part, lacking) for part in re.split(r"(?<=[.!?]) ", text)) for text in briefing.split("\n")
    )
    return "\n".join(" ".join(filter(None, parts)) for parts in paragraphs).strip()
