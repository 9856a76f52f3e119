"""Chances, rolls and damage, worked out in words from their recorded terms."""

from game.model.chance import Chance, Terms
from game.model.events import Damaged, Rolled, Shielded
from game.model.ruleset import Ruleset
from game.model.ruleset.prose import faces

_AS_BONUS = {
    "leader lost": "side not yet shaken",
    "shooter's recoil": "fire going wide",
    "stray rounds": "not the target",
    "lock": "easy lock",
    "door": "weak door",
    "guided": "room to steer",
    "staunching": "only staunching",
    "never nothing": "raised to the least",
}
_AS_PENALTY = {
    "datajack": "exposed by datajack",
    "guided": "too close to steer",
    "shield": "target's shield",
    "Might": "less Might",
    "already down": "easily kept down",
    "a glimpse": "only a glimpse",
    "target ran": "target ran lately",
    "slashing": "edge on heavy armour",
    "crushing": "blunt on a soft target",
    "well aimed": "braced to ram",
}


LABELS = (*_AS_BONUS.values(), *_AS_PENALTY.values())
"""What the log may show in place of a term's name."""


def label(term: str, points: int) -> str:
    """A term's name, unless that would belie its sign. Saves hold the names, so they cannot change."""
    return (_AS_BONUS if points > 0 else _AS_PENALTY if points < 0 else {}).get(term, term)


def signed(term: str, points: int) -> str:
    return f"{label(term, points)} {points:+}"


def itemised(terms: Terms) -> list[str]:
    """The first term is the base, and the rest carry their signs."""
    return [
        f"{name} {points}" if index == 0 else signed(name, points) if points else name
        for index, (name, points) in enumerate(terms.items())
    ]


def edge_of(chance: Chance) -> str:
    reasons = ", ".join(chance.advantage + chance.disadvantage)
    if not reasons:
        return ""
    return {1: f"advantage: {reasons}", -1: f"disadvantage: {reasons}", 0: f"{reasons} cancel"}[chance.edge]


def chance_items(chance: Chance) -> list[str]:
    return [*itemised(chance.terms), *filter(None, [edge_of(chance)])]


def needed(rules: Ruleset, chance: Chance) -> int:
    """The highest roll that succeeds. Some always do and some never, whatever the terms come to."""
    return min(rules.tests.always_fails - 1, max(rules.tests.always_succeeds, chance.total))


def face(roll: int) -> str:
    """A d100 as it reads on the table."""
    return f"{roll % 100:02}"


def certainty(rules: Ruleset, *, success: bool) -> str:
    """Why a roll went against its chance."""
    tests = rules.tests
    if success:
        return f"{faces(range(1, tests.always_succeeds + 1))} always succeeds"
    return "00 always fails" if tests.always_fails == 100 else f"{face(tests.always_fails)} to 00 always fail"


def roll_sum(roll: Rolled) -> str:
    chance = roll.chance
    thrown = " and ".join(map(face, roll.rolls))
    if len(roll.rolls) > 1:
        thrown += f", keeps {face(roll.roll)}"
    edge = f" ({edge_of(chance)})" if edge_of(chance) else ""
    total = f" = {chance.total}" if sum(map(bool, chance.terms.values())) > 1 else ""
    return f"{', '.join(itemised(chance.terms))}{total}{edge}; rolls {thrown}"


def roll_working(rules: Ruleset, roll: Rolled) -> str:
    verdict = "critical" if roll.critical else "fumble" if roll.fumble else "success" if roll.success else "failure"
    if roll.success != (roll.roll <= roll.chance.total):
        verdict += f" ({certainty(rules, success=roll.success)})"
    return f"{roll_sum(roll)}: {verdict}"


def placed(hit: Damaged | Shielded) -> str:
    return f"d20 rolls {hit.location_roll}, {hit.location}" if hit.location_roll else hit.location


def damage_steps(rules: Ruleset, hit: Damaged) -> list[str]:
    dice = hit.rolled - sum(hit.bonus.values())
    steps = [f"{hit.die} does its highest, {dice}" if hit.critical else f"{hit.die} rolls {dice}"]
    steps = steps if hit.die.count else []
    steps += [signed(name, points) for name, points in hit.bonus.items()]
    if hit.armour_die:
        gap = "1" if rules.damage.armour_gap == 1 else f"{rules.damage.armour_gap} or less"
        steps.append(
            f"armour {hit.armour_die} " + (f"-{hit.armour}" if hit.armour else f"rolls {gap}, which counts as 0")
        )
    return steps + [signed(name, points) for name, points in hit.other.items()]


def damage_working(rules: Ruleset, hit: Damaged) -> str:
    unit = "stun" if hit.stun else "killed" if hit.location == "swarm" else "damage"
    return f"{placed(hit)}: {', '.join(damage_steps(rules, hit))} = {hit.amount} {unit}"
