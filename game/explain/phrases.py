"""The fixed sentences of the log."""

from typing import NamedTuple

from game.model.components import Fate
from game.model.events import Deed, Ended


class Phrase(NamedTuple):
    text: str
    """Follows the actor's name. It may hold {target}, {detail} and {gear}, which is the detail in mid-sentence."""
    minor: bool = False
    tone: str = ""


DEEDS: dict[Deed, Phrase] = {
    "arrives": Phrase("joins the fight", tone="accent"),
    "drops": Phrase("gets down", minor=True),
    "rises": Phrase("gets up", minor=True),
    "dives": Phrase("dives, pinned", tone="accent"),
    "aims": Phrase("aims at {target} ({detail} s)"),
    "watches": Phrase("watches"),
    "reloading": Phrase("starts to reload", minor=True),
    "reloads": Phrase("reloads"),
    "jams": Phrase("has a jam in the {gear}", tone="accent"),
    "unjams": Phrase("clears the jam"),
    "readies": Phrase("takes up the {gear}"),
    "opens": Phrase("opens a door", minor=True),
    "shuts": Phrase("shuts a door", minor=True),
    "picking": Phrase("sets to work on a lock ({detail} s)"),
    "unlocks": Phrase("has the lock open"),
    "forces": Phrase("breaks the door open"),
    "aiding": Phrase("starts first aid on {target} ({detail} s)"),
    "revives": Phrase("comes round", tone="good"),
    "bumps": Phrase("finds the way blocked"),
    "wakes": Phrase("is alerted by {detail}", tone="accent"),
    "shouts": Phrase("shouts a warning", tone="accent"),
    "breaks": Phrase("breaks and runs", tone="accent"),
    "stunned": Phrase("is stunned, and loses the turn"),
    "crawls": Phrase("falls, and can only crawl", tone="bad"),
    "one-handed": Phrase("loses the use of an arm", tone="bad"),
    "smashes": Phrase("breaks the cover in front of {target}"),
}

FATES: dict[Fate, str] = {"out": "is out", "dead": "is dead", "surrendered": "surrenders", "fled": "has fled"}

FIRING = {
    "single": "fires at",
    "double": "fires twice at",
    "burst": "bursts {rounds} at",
    "spray": "sprays {rounds} rounds",
}


class Trial(NamedTuple):
    """How a kind of test is told."""

    name: str
    passed: str = "passes"
    failed: str = "fails"


TRIALS = {
    "nerve": Trial("Nerve", "holds"),
    "luck": Trial("Luck", "is missed", "is hit"),
    "spot": Trial("Spot", "sees them", "sees nothing"),
    "first aid": Trial("First aid"),
    "larceny": Trial("Larceny"),
    "force": Trial("STR", "it gives", "it holds"),
}

_REASONS = {
    "objective": "the objective is met",
    "objective failed": "the other side's objective is lost",
    "last side standing": "no one else is standing",
    "broken": "the other side has broken",
    "time": "time ran out",
    "no one left": "no one is left standing",
}


def ending(ended: Ended) -> str:
    reason = _REASONS.get(ended.reason, ended.reason)
    return f"The fight goes to {ended.winner}: {reason}." if ended.winner else f"No one wins: {reason}."
