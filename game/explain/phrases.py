"""The fixed sentences of the log."""

from typing import NamedTuple

from game.model.components import Fate
from game.model.events import Alerted, Deed, Ended
from game.model.words import AlertLevel


class Phrase(NamedTuple):
    text: str
    """Follows the actor's name. It may hold {target}, {detail} and {gear}, which is the detail in mid-sentence."""
    minor: bool = False
    tone: str = ""
    hurts: bool = False
    """Whether the damage that follows belongs on the same line."""


DEEDS: dict[Deed, Phrase] = {
    "arrives": Phrase("joins the fight", tone="accent"),
    "drops": Phrase("gets down", minor=True),
    "rises": Phrase("gets up", minor=True),
    "dives": Phrase("dives, pinned", tone="accent"),
    "aims": Phrase("aims at {target} ({detail} s)"),
    "watches": Phrase("watches"),
    "reloading": Phrase("starts to reload", minor=True),
    "reloads": Phrase("reloads"),
    "jams": Phrase("has a jam", tone="accent"),
    "unjams": Phrase("clears the jam"),
    "readies": Phrase("takes up the {gear}"),
    "opens": Phrase("opens a door", minor=True),
    "shuts": Phrase("shuts a door", minor=True),
    "picking": Phrase("sets to work on a lock ({detail} s)"),
    "unlocks": Phrase("has the lock open"),
    "forces": Phrase("breaks the door open"),
    "aiding": Phrase("starts first aid on {target} ({detail} s)"),
    "bleeds": Phrase("is bleeding, with {detail} s to live", tone="bad"),
    "bleeds out": Phrase("has lost too much blood", tone="bad"),
    "staunches": Phrase("stops the bleeding of {target}", tone="good"),
    "takes hold": Phrase("takes hold of {target}"),
    "lets go": Phrase("lets go of {target}"),
    "loads": Phrase("pulls {target} aboard"),
    "carries off": Phrase("carries {target} to safety", tone="good"),
    "stims": Phrase("gives {target} a stim, which drains {detail} DEX and POW", tone="good"),
    "panics": Phrase("freezes in panic before {target}", tone="accent"),
    "bolts": Phrase("panics, and bolts from {target}", tone="accent"),
    "revives": Phrase("comes round", tone="good"),
    "bumps": Phrase("finds the way blocked"),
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
    "breaks": Phrase("breaks and runs", tone="accent"),
    "stunned": Phrase("is stunned, and loses the turn"),
    "crawls": Phrase("falls, and can only crawl", tone="bad"),
    "one-handed": Phrase("loses the use of an arm", tone="bad"),
    "smashes": Phrase("breaks the cover in front of {target}"),
    "is put off": Phrase("is put off, and loses the {detail}", tone="accent"),
    "is stopped": Phrase("is stopped short by the wound"),
    "heartens": Phrase("steadies {target} with a word", tone="good"),
    "points out": Phrase("points out {target}", tone="accent"),
    "finds a second wind": Phrase("finds a second wind", tone="good"),
    "acts again": Phrase("acts again: {detail}", tone="accent"),
    "sets a charge": Phrase("sets a {gear}", tone="accent"),
    "calls the flank": Phrase("sends {target} round the flank", tone="accent"),
    "is missed": Phrase("was their leader: the rest are shaken", tone="accent"),
    "primes": Phrase("holds a live grenade", tone="accent"),
    "smokes": Phrase("pours out smoke"),
    "reels": Phrase("reels, stunned and dazed", tone="accent"),
    "boards": Phrase("gets into {target}, {detail}"),
    "shifts": Phrase("changes seats in {target}, now {detail}"),
    "alights": Phrase("gets out of {target}"),
    "bails": Phrase("bails out of {target}", tone="accent", hurts=True),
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
    "launches": Phrase("launches {target}"),
    "stows": Phrase("brings {target} aboard"),
    "scans": Phrase("scans the ground"),
    "jacks in": Phrase("jacks in at {target}"),
    "jacks out": Phrase("jacks out"),
    "loses the link": Phrase("loses the link: {detail}", tone="bad"),
    "rests": Phrase("rests, and wins back {detail} Intellect"),
    "hops": Phrase("hops to {target}"),
    "runs": Phrase("runs {detail}"),
    "improvises": Phrase("improvises {detail}"),
    "freezes": Phrase("is frozen", tone="accent"),
    "is dazed": Phrase("is dazed", tone="accent"),
    "prowls": Phrase("follows the scent", tone="accent"),
    "is destroyed": Phrase("is destroyed", tone="good"),
    "leaves a trace": Phrase("leaves a trace: {detail}", minor=True),
    "trips a mark": Phrase("trips a mark of the trace: {detail}", tone="accent"),
    "turns the trace": Phrase("turns the trace back: {detail}", tone="good"),
    "is traced": Phrase("is traced: they know where the body is", tone="bad bold"),
    "is wiped": Phrase("wiped by {detail}", tone="bad"),
    "is taken back": Phrase("taken back by {detail}", tone="bad"),
    "blocks an infection": Phrase("blocks an infection with Purge", tone="good"),
    "is cut off": Phrase("loses its power, and is gone", tone="good"),
    "is infected": Phrase("is infected, at level {detail}", tone="bad bold"),
    "recovers": Phrase("shakes off the infection", tone="good"),
    "is taken": Phrase("now held by {detail}", tone="accent"),
    "is held": Phrase("is kept by its rigger"),
    "is copied": Phrase("is being copied: {detail}", tone="good"),
    "locks": Phrase("locks", tone="accent"),
    "is unlocked": Phrase("unlocks", tone="accent"),
    "come on": Phrase("come on", tone="accent"),
    "go out": Phrase("go out", tone="accent"),
    "sounds": Phrase("sounds", tone="bad bold"),
    "falls silent": Phrase("falls silent", tone="good"),
    "tampering": Phrase("sets to work on {target} ({detail} s)"),
    "rigs": Phrase("takes the controls of {target}"),
    "is entangled": Phrase("is entangled, and will lose the turn", tone="accent"),
    "is scorched": Phrase("is caught in the flames", tone="bad", hurts=True),
    "is thrown about": Phrase("is thrown about in the crash", hurts=True),
    "fumbles": Phrase("is struck by their own {gear}", tone="bad", hurts=True),
    "resets": Phrase("resets the {gear}"),
    "must reset": Phrase("must reset the {gear}", tone="accent"),
    "is cut": Phrase("has a hand cut open", tone="bad"),
    "catches": Phrase("catches the {gear} as it comes back", tone="good"),
    "picks up": Phrase("picks up the {gear}"),
    "discards": Phrase("drops the {gear}"),
    "is warded": Phrase("is warded: {detail} off each hit", tone="good"),
    "pushes": Phrase("pushes, and takes {detail} stun", tone="accent"),
    "loses power": Phrase("loses power to their armour ({detail} s)", tone="bad"),
    "finds": Phrase("finds {detail}", tone="accent"),
    "cracking": Phrase("sets to work on a strongbox ({detail} s)"),
    "planting": Phrase("starts to plant a charge ({detail} s)"),
    "plants": Phrase("has planted the charge, which goes off in {detail} s", tone="accent"),
    "holds up": Phrase('says, "Down, and not a sound"', tone="accent"),
    "takes fright": Phrase("takes fright, and will phone for help in {detail} s", tone="accent"),
    "phones": Phrase("phones for help", tone="bad"),
    "leads": Phrase("takes {target} by the arm", tone="good"),
    "is veiled": Phrase("fades from sight", tone="good"),
}

FATES: dict[Fate, str] = {
    "out": "is out",
    "dead": "is dead",
    "surrendered": "surrenders",
    "fled": "has fled",
    "captive": "is held captive",
}

FIRING = {
    "single": "fires at",
    "double": "fires twice at",
    "burst": "bursts {rounds} at",
    "spray": "sprays {rounds} rounds",
    "lob": "throws a {weapon}",
    "smash": "fires one round",
    "hurl": "throws the {weapon} at",
    "strike": "({weapon}) strikes at",
    "charge": "({weapon}) charges",
    "stun": "({weapon}) tries to stun",
    "entangle": "({weapon}) tries to entangle",
    "cast": "casts {weapon} at force {rounds}",
    "cast on": "casts {weapon} at force {rounds} on",
}

CALLS = {
    "flank": "Going round!",
    "pin": "Keep their heads down!",
    "advance": "Moving up!",
    "grenade": "Frag out!",
    "smoke": "Popping smoke!",
    "fall back": "Falling back!",
    "aid": "Hold on, I'm coming!",
    "search": "Find them!",
    "ambush": "Let them come.",
}

_REASONS = {
    "objective": "its objective is met",
    "objective failed": "it has stopped the other side",
    "last side standing": "no one else is standing",
    "broken": "the other side has broken",
    "time": "time ran out",
    "ruling": "the referee has ruled so",
    "no one left": "no one is left standing",
}


def ending(ended: Ended) -> str:
    unopposed = ended.reason == "objective failed" and not ended.winner
    reason = "the job is lost" if unopposed else _REASONS.get(ended.reason, ended.reason)
    loot = f" The loot comes to ${ended.loot:,}." * bool(ended.loot)
    return f"Victory to {ended.winner}: {reason}.{loot}" if ended.winner else f"No one wins: {reason}."


ALERTS: dict[AlertLevel, tuple[str, str]] = {
    "calm": ("Calm", "good"),
    "suspicious": ("Suspicious", "accent"),
    "searching": ("Searching", "accent bold"),
    "alarm": ("ALARM", "bad bold"),
}
"""The name and the tone of each alert level."""


def alert(event: Alerted) -> tuple[str, str]:
    """The log's line for a change of alert level, and its tone."""
    name, tone = ALERTS[event.level]
    return f"Alert level of {event.side}: {name}" + f" ({event.cause})" * bool(event.cause), tone
