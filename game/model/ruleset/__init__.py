"""The rules as a value. A rule reads its numbers from `scene.rules`."""

from game.model.ruleset.rule import Rule
from game.model.ruleset.sections import Ruleset
from game.model.ruleset.values import KEYS, NAMES, STANDARD, changed, differences, flat, shipped

__all__ = ["KEYS", "NAMES", "STANDARD", "Rule", "Ruleset", "changed", "differences", "flat", "shipped"]
