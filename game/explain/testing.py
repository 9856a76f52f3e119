"""Each kind of percentile test: how the log tells it, and what Why? says of it."""

from typing import NamedTuple

from game.explain.glossary import Gloss
from game.model import term_keys
from game.model.events import Rolled
from game.model.rulings import FREE_TEST, SECRET_TEST


class TestWording(NamedTuple):
    name: str
    note: Gloss
    passed: str = "passes"
    failed: str = "fails"
    against: bool = False
    """Whether the line names what the test was against."""


TRIALS = {
    "attack": TestWording(
        "Attack", Gloss("shooting", "An attack starts from skill. Cover and armour come in after the roll.")
    ),
    FREE_TEST: TestWording("Free test", Gloss("tests", "The referee called for it, and says what follows from it.")),
    SECRET_TEST: TestWording("Secret test", Gloss("tests", "The referee called for it, and no side learns of it.")),
    "nerve": TestWording(
        "Nerve",
        Gloss("suppression", "Everyone on or beside the line of a burst or spray tests Nerve, or dives, pinned."),
        "holds",
    ),
    "luck": TestWording(
        "Luck",
        Gloss("suppression", "A spray is not aimed. Each one exposed to it tests Luck, and a failure is one hit."),
        "is missed",
        "is hit",
    ),
    "stray": TestWording(
        "Luck against strays",
        Gloss("cover", "Rounds that miss go on down their line, and through doors. The first in their way tests Luck."),
        "is missed",
        "is hit",
    ),
    "wear": TestWording(
        "Fire on the cover",
        Gloss("cover", "Each round of a burst may bring cover down: high to low, and low to rubble."),
        "it gives way",
        "it holds",
    ),
    "spot": TestWording(
        "Spot",
        Gloss("sight", "An unaware guard tests Spot each turn against the plainest intruder in sight."),
        "sees them",
        "sees nothing",
    ),
    "first aid": TestWording(
        "First aid",
        Gloss("wounds", "After the work is done, a success clears {{ tasks.aid_die }} boxes from the worst wound."),
    ),
    "larceny": TestWording(
        "Larceny", Gloss("second", "Picking a lock or cracking a safe takes whole turns, and then one roll.")
    ),
    "force": TestWording(
        "STR", Gloss("second", "Forcing a door is one action, a test of STR, and loud."), "it gives", "it holds"
    ),
    "throw": TestWording(
        "Throw",
        Gloss("heavy", "A grenade lands on the spot with a success, and scatters with a failure."),
        "on the spot",
        "it bounces wide",
    ),
    "torque": TestWording(
        "STR against the gun",
        Gloss("heavy", "A rotary gun has no recoil. After each second of fire the gunner tests STR or is dazed."),
        "holds it",
        "dazed for a second",
    ),
    "drive": TestWording(
        "Drive", Gloss("vehicles", "A driver tests to turn at speed, to hold the road after a hit, and to ram.")
    ),
    "dodge": TestWording("Dodge", Gloss("melee", "A blow or a vehicle can be dodged. A bullet cannot."), "dodges"),
    "hot-wire": TestWording(
        "Hot-wire", Gloss("vehicles", "Starting a vehicle without its keys is a test against its level.")
    ),
    "resist": TestWording(
        "Defence",
        Gloss(
            "decking",
            "A decker defends with undamaged INT x {{ tests.stat_multiple }}. "
            "Against black ICE a hit forces another test.",
        ),
        "holds",
        against=True,
    ),
    "parry": TestWording(
        "Parry", Gloss("melee", "A blow that would land can still be turned aside with a weapon."), "parries"
    ),
    "hack": TestWording(
        "Software",
        Gloss("decking", "Work in the net is a Software test against the level of whatever is in the way."),
        against=True,
    ),
    "electronics": TestWording(
        "Electronics", Gloss("decking", "A device can be worked by hand at its panel, against its level.")
    ),
    "cast": TestWording(
        "Sorcery",
        Gloss("magic", "A spell takes effect on a Sorcery test. Drain follows either way."),
        "it takes",
        "it fizzles",
    ),
    "drain": TestWording(
        "POW against drain",
        Gloss(
            "magic",
            "Every spell drains its caster. A POW test leaves {{ magic.save_divisor|share }} of that"
            "{{ ', and a critical one spares it all' if tests.criticals }}.",
        ),
        "lessened",
        "in full",
    ),
}

OCCASIONS = {
    ("nerve", term_keys.SIDE_HALF_GONE): TestWording(
        "Nerve",
        Gloss(
            "morale",
            "With {{ morale.shaken_percent|percent }} of its side gone, a fighter tests Nerve at each loss, or breaks.",
        ),
        "holds",
    ),
    ("nerve", term_keys.WOUNDED): TestWording(
        "Nerve to stay in", Gloss("decking", "A wound to the body forces a Nerve test to keep the link."), "stays in"
    ),
    ("nerve", term_keys.RUSHED): TestWording(
        "Nerve when rushed",
        Gloss("morale", "One who is rushed with a gun that is empty, jammed or being reloaded tests Nerve, or panics."),
        "holds",
    ),
    ("nerve", term_keys.OUTFLANKED): TestWording(
        "Nerve when outflanked",
        Gloss("morale", "One who finds that an enemy has come round its cover, and close, tests Nerve, or panics."),
        "holds",
    ),
    ("first aid", term_keys.STAUNCHING): TestWording(
        "First aid to staunch", Gloss("wounds", "One action, and a success stops the bleeding. It can be tried again.")
    ),
    ("nerve", term_keys.FEAR): TestWording(
        "Nerve against fear", Gloss("magic", "Those caught by a fear spell test Nerve or dive."), "holds"
    ),
    ("drive", term_keys.RAMMING): TestWording(
        "Drive to ram", TRIALS["drive"].note, "takes only half", "takes it in full"
    ),
    ("drive", term_keys.HOLDING_THE_ROAD): TestWording("Drive to hold the road", TRIALS["drive"].note, "holds it"),
    ("drive", term_keys.TURNING_AT_SPEED): TestWording("Drive to turn at speed", TRIALS["drive"].note, "makes it"),
    ("resist", term_keys.BLAST): TestWording(
        "CON against the shock",
        Gloss("heavy", "A stunning shock forces a CON test. Failure loses a turn, and dazes."),
        "shakes it off",
    ),
}
"""Tests that one of their terms tells apart from others of the kind."""
INFECTION = TestWording("Defence against the infection", TRIALS["resist"].note, "holds")
HIJACK = TestWording("Defence against a hijack", TRIALS["resist"].note, "holds")
_ANY_TEST = Gloss("tests", "Roll d100: at or under the chance succeeds.")


def occasion(roll: Rolled) -> TestWording | None:
    return next((OCCASIONS[roll.test, term] for term in roll.chance.terms if (roll.test, term) in OCCASIONS), None)


def trial_of(roll: Rolled) -> TestWording:
    """An old save may hold a kind that this version does not know."""
    return occasion(roll) or TRIALS.get(roll.test) or TestWording(roll.test.capitalize(), _ANY_TEST)
