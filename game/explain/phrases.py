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
    "primes": Phrase("holds a live grenade", tone="accent"),
    "smokes": Phrase("pours out smoke"),
    "reels": Phrase("reels, stunned and dazed", tone="accent"),
    "boards": Phrase("gets into {target}, {detail}"),
    "shifts": Phrase("changes seats in {target}, and is {detail}"),
    "alights": Phrase("gets out of {target}"),
    "bails": Phrase("bails out of {target}", tone="accent"),
    "hot-wiring": Phrase("starts to hot-wire {target} ({detail} s)"),
    "hot-wires": Phrase("has {target} running", tone="good"),
    "mans": Phrase("takes the {gear}", minor=True),
    "unmans": Phrase("leaves the vehicle's weapon", minor=True),
    "skids": Phrase("skids straight on", tone="accent"),
    "crashes": Phrase("crashes at {detail} m/s", tone="bad"),
    "rams": Phrase("rams {target}, closing at {detail} m/s", tone="bad"),
    "ploughs": Phrase("ploughs through {detail}", minor=True),
    "runs down": Phrase("runs down {target}", tone="bad"),
    "sidesteps": Phrase("gets out of the way of {target}"),
    "burns": Phrase("is wrecked, and on fire", tone="bad bold"),
    "is wrecked": Phrase("is wrecked", tone="bad bold"),
    "falls": Phrase("falls out of the sky", tone="bad bold"),
    "takes off": Phrase("takes off"),
    "lands": Phrase("lands"),
    "submerges": Phrase("dives"),
    "surfaces": Phrase("surfaces"),
    "launches": Phrase("puts out {target}"),
    "stows": Phrase("brings {target} aboard"),
    "scans": Phrase("scans the ground"),
}

FATES: dict[Fate, str] = {"out": "is out", "dead": "is dead", "surrendered": "surrenders", "fled": "has fled"}

FIRING = {
    "single": "fires at",
    "double": "fires twice at",
    "burst": "bursts {rounds} at",
    "spray": "sprays {rounds} rounds",
    "lob": "throws a {weapon}",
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
    "throw": Trial("Throw", "on the spot", "it bounces wide"),
    "torque": Trial("STR against the gun", "holds it", "dazed for a second"),
    "drive": Trial("Drive"),
    "dodge": Trial("Dodge"),
    "hot-wire": Trial("Hot-wire"),
    "resist": Trial("Resist"),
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
