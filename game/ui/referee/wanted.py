"""Telling which die the table is waiting for, to the referee or on the players' screen."""

from game.explain import terms
from game.explain.knowledge import knows
from game.explain.subjects import TESTS
from game.explain.text import Row, Span, row
from game.model.chance import Chance, WantedDie
from game.model.ruleset import Ruleset
from game.model.rulings import FREE_TEST, SECRET_TEST
from game.model.scene import Scene
from game.ui.map.marks import side_tone
from game.ui.toolkit import layout

PURPOSES = {
    "attack": "to hit",
    FREE_TEST: "for the referee's test",
    SECRET_TEST: "in secret",
    "location": "for where the hit lands",
    "damage": "for damage",
    "armour": "for the victim's armour",
    "cover": "for what flimsy cover stops",
    "scatter": "for which way it scatters (1 is north, then clockwise)",
    "bounce": "for how far it scatters",
    "fuse": "for how long it burns",
    "collision": "for the collision's damage",
    "drain die": "for drain",
    "rest": "for Intellect won back",
    "healing": "for boxes cleared",
}
MOST_TERM_ROWS = 6


def _occasion(scene: Scene, wanted: WantedDie, home: str) -> Row:
    def name(who: int, unseen: str) -> Span:
        if not knows(scene, who):
            return Span(unseen, "foe bold")
        return Span(scene.identity[who].name, f"{side_tone(scene, who, home)} bold")

    trial = TESTS.get(wanted.purpose)
    purpose = PURPOSES.get(wanted.purpose, f"for {trial.name if trial else wanted.purpose}")
    spans = row(name(wanted.who, "Someone"), f" rolls {purpose}")
    if wanted.target is None:
        return spans
    return row(*spans, " " if wanted.purpose == "attack" else " against ", name(wanted.target, "someone"))


def _needs(rules: Ruleset, chance: Chance, width: int) -> Row:
    highest = Span(f"{terms.needed(rules, chance)} or under", "accent bold")
    return layout.spread(row(Span("needs", "bold")), [highest], width)


def _chance_rows(rules: Ruleset, chance: Chance, width: int) -> list[Row]:
    rows = [
        layout.spread(row(Span(terms.label(name, points), "dim")), row(f"{points:+}" if index else str(points)), width)
        for index, (name, points) in enumerate(chance.terms.items())
    ]
    if len(rows) > MOST_TERM_ROWS:
        rows = layout.listed(terms.itemised(chance.terms), width, "dim")
    edge = terms.edge_of(chance)
    return [*rows, _needs(rules, chance, width), *(layout.prose(edge, width, "accent") if edge else [])]


def wanted_rows(scene: Scene, wanted: WantedDie, home: str, width: int) -> list[Row]:
    """Describe the die that is wanted.

    If the roller is out of sight, its name and its terms are withheld, as they are in the log.
    """
    which = row(Span(f"{wanted.number} of {wanted.die.count}", "accent")) if wanted.die.count > 1 else None
    rows = [
        layout.heading(Span(f" Roll a d{wanted.die.sides} ", "ground bold on accent"), width, which),
        *layout.wrap(_occasion(scene, wanted, home), width),
    ]
    if wanted.chance is None:
        return rows
    if knows(scene, wanted.who):
        return rows + _chance_rows(scene.rules, wanted.chance, width)
    return [*rows, _needs(scene.rules, wanted.chance, width)]
