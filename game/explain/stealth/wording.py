"""The words for going unnoticed: how its orders are offered, and how the log tells and explains them."""

from collections.abc import Iterator

from game.analysis import hush
from game.explain.chores import Chore, Offers
from game.explain.wording import AttackWording, Gloss, Phrase, TestWording, Wording
from game.model import orders as o
from game.model.events import Deed
from game.model.geometry import COMPASS, neighbours
from game.model.scene import View


def _peeks(view: View, who: int) -> Iterator[Chore]:
    if view.mount(who):
        return
    for compass, cell in zip(COMPASS, neighbours(view.at(who)), strict=True):
        if view.ground[cell].opens_to and hush.is_hushed(view):
            yield Chore(f"Peek past the {compass} door", o.Peek(cell), "peek", rare=True)


OFFERS: Offers = {"use": _peeks}

TESTS = {
    "spot": TestWording(
        "Spot",
        Gloss("sight", "An unaware guard tests Spot each turn against the plainest intruder in sight."),
        "sees them",
        "sees nothing",
    ),
}

TERMS = {
    "in its cone": "the intruder is where the guard is looking",
    "running steps": "a run is heard within {{ stealth.footsteps }} m, unless a wall is between",
    "nearness": "{{ stealth.per_metre }} for each metre inside {{ stealth.range }} m if seen, or "
    "{{ stealth.footsteps }} m if heard",
    "face to face": "no one is overlooked at arm's length",
    "guard's Spot": "{{ sight.stealth_divisor|share }} of the guard's Spot",
    "on edge": "the guard has been stirred, or its side is searching",
    "dragging a body": "it is hard to look harmless while dragging someone",
    "never nothing": "whatever is seen or heard counts for something",
    "in sight": "the intruder is in plain view",
    "stealth": "{{ sight.stealth_divisor|share }} of the intruder's Stealth",
    "beyond a distance": "the intruder is far off",
    "target's double belt": "the ammunition rattles",
    "target keeps low": "the intruder is down or in cover",
}

ATTACKS = {
    "smash": AttackWording(
        "fires one round", Gloss("stealth", "A lamp or camera within the gun's range cannot be missed.")
    ),
}

DEEDS: dict[Deed, Phrase] = {
    "wakes": Phrase("is alerted by {detail}", tone="accent"),
    "shouts": Phrase("shouts a warning", tone="accent"),
    "suspects": Phrase("is stirred by {detail}, and comes to look", tone="accent"),
    "calls a search": Phrase("calls a search, because of {detail}", tone="bad"),
    "settles": Phrase("finds nothing, and settles", tone="good"),
    "radios": Phrase("starts to radio in the alarm ({detail} s)", tone="bad"),
    "runs for the alarm": Phrase("runs for the alarm", tone="bad"),
    "raises the alarm": Phrase("raises the alarm", tone="bad bold"),
    "takes down": Phrase("takes down {target}, without a sound", tone="good"),
    "tosses a coin": Phrase("tosses a coin to {detail}"),
    "peeks": Phrase("peeks past a door{detail}"),
    "spies": Phrase("sees a bystander beyond it, {detail}", tone="accent"),
    "puts out": Phrase("puts out {detail}"),
    "uncovers": Phrase("spots what was hidden: {detail}", tone="good"),
}

NOTES = {
    "stealth": {
        "suspects": "At {{ stealth.wary }} suspicion, or at a faint sound, a guard turns, and then walks over to look.",
        "calls a search": "A body, or being stirred {{ stealth.doubts|times }}, sets the guards within a shout "
        "searching for {{ stealth.search_seconds }} s.",
        "settles": "A guard who finds nothing goes back to its post.",
        "radios, runs for the alarm, raises the alarm": "A woken guard runs to an alarm within {{ stealth.alarm_run }} "
        "m, or else takes {{ stealth.radio_seconds }} s to radio in. Put it out first, and the alarm is not raised.",
        "takes down": "A guard who has noticed nothing can be put out from behind or beside, with no roll or sound.",
        "tosses a coin": "The nearest guard within {{ stealth.lure }} m of a coin goes to look at it.",
        "spies": "A bystander has no cone. It takes fright at any intruder whom it sees nearby, and phones for help.",
        "peeks": "A peek shows who is beyond a shut door at that instant, and what they are about to do.",
        "puts out": "A lamp or camera is put out for good, by hand in silence or by a shot that cannot miss.",
        "uncovers": "A fighter finds what is hidden within a metre for each {{ stealth.spot_per_metre }} of its Spot, "
        "less a metre for each level of the hiding.",
    },
    "sight": {"wakes, shouts": "A guard wakes to a sight, a noise or an attack, and shouts as its next turn begins."},
}

WORDING = Wording(offers=OFFERS, tests=TESTS, terms=TERMS, attacks=ATTACKS, deeds=DEEDS, notes=NOTES)
