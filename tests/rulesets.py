"""Rulesets for tests: the ends of each range, and random ones."""

from random import Random

from game.model.chance import Die
from game.model.ruleset import KEYS, STANDARD, changed, flat
from game.model.ruleset.rule import LIST_LENGTH, MOST_SIDES

ROOM_FOR = {"movement.door": {"movement.climb": 8}}
"""For a rule that conflicts with another at every other value."""


def ends(key):
    """The least and the greatest value of a rule, as they are written."""
    rule = KEYS[key]
    if rule.kind is bool:
        return [False, True]
    if rule.kind is int:
        return [rule.low, rule.high]
    dice = [str(Die(rule.low, 2)), str(Die(rule.high, MOST_SIDES))]
    return dice if rule.kind is Die else [[die] * LIST_LENGTH for die in dice]


def accepted(values):
    try:
        changed("standard", values)
    except ValueError:
        return False
    return True


def variants(key):
    """Values to start from, and then each change to them that puts one rule at an end of its range."""
    start = ROOM_FOR.get(key, {})
    changes = ({**start, key: value} for value in ends(key) if value != flat(STANDARD)[key])
    return start, [values for values in changes if accepted(values)]


def random_values(seed):
    """An accepted ruleset with many values at an end of their range."""
    dice = Random(seed)
    share = dice.choice((0.2, 0.5, 1))

    def value(key):
        rule = KEYS[key]
        inside = rule.kind is int and dice.random() < 0.3
        return dice.randint(rule.low, rule.high) if inside else dice.choice(ends(key))

    while True:
        values = {key: value(key) for key in KEYS if dice.random() < share}
        if accepted(values):
            return values
