"""The tests that a referee can call for."""

from game.model import term_keys
from game.model.chance import Chance
from game.model.components import STATS
from game.model.rulings import Challenge
from game.model.scene import Scene
from game.rules.core import fighters

SUBJECTS: tuple[str, ...] = ("Nerve", "Luck", *STATS, *fighters.SKILLS)
_BY_RULING = ("circumstances" + term_keys.CALLED,)


def _plain(scene: Scene, who: int, subject: str) -> Chance:
    for stat in STATS:
        if stat == subject:
            return fighters.stat_chance(scene, who, stat)
    for skill in fighters.SKILLS:
        if skill == subject:
            return fighters.dodge_chance(scene, who) if skill == "dodge" else fighters.skill_chance(scene, who, skill)
    return (fighters.nerve if subject == "Nerve" else fighters.luck)(scene, who)


def chance(scene: Scene, test: Challenge) -> Chance:
    """The fighter's usual chance in a test of this kind, with the referee's own terms added."""
    plain = _plain(scene, test.who, test.of)
    terms = plain.terms | {name + term_keys.CALLED: points for name, points in test.modifiers.items()}
    return Chance(
        terms, plain.advantage + _BY_RULING * (test.edge > 0), plain.disadvantage + _BY_RULING * (test.edge < 0)
    )
