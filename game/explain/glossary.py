"""What a term of a roll means, and the notes on pools, fates and events that all the subjects share."""

import re
from typing import get_args

from game.explain.subjects import TERMS
from game.explain.terms import LABELS
from game.explain.wording import Gloss
from game.model import term_keys
from game.model.ruleset import Ruleset
from game.model.ruleset.prose import filled, times
from game.model.words import Stat


def term_names() -> list[str]:
    """Every term that the rules can put in the log. One that holds a number is given with a 1."""
    named = [term.replace("a distance", "1 m") for term in TERMS]
    return [*named, *LABELS, "level 1", *(f"{stat} x 1" for stat in (*get_args(Stat), "Might"))]


def meaning(rules: Ruleset, term: str) -> str:
    """What a term means. It is empty for a term that this version does not know, which an old save may hold."""
    if term.endswith((term_keys.RULED, term_keys.CALLED)):
        return "the referee ruled so"
    if re.fullmatch(r"level \d+", term):
        return f"level {rules.tests.even_level} is even; each level above or below is a step of {rules.tests.step}"
    if found := re.fullmatch(r".+ x (\d{1,3})", term):
        return f"a test of a stat starts at {times(int(found[1]))} it"
    return filled(TERMS.get(re.sub(r"^(within|beyond) \d+ m$", r"\1 a distance", term), ""), rules)


POOLS = {
    "hull": Gloss("vehicles", "A machine has no locations, only hit points. At 0 it is wrecked."),
    "swarm": Gloss("heavy", "A swarm loses members, not boxes."),
    "health": Gloss("decking", "ICE has twice its level in health, and is destroyed at 0."),
    "Intellect": Gloss("decking", "Intellect is both hit points and fuel in the net. At 0 the decker is dumped."),
    "POW": Gloss("magic", "Drain from a safe force comes off POW. At 0 the caster is out."),
    "CON": Gloss("magic", "Drain from more than a safe force comes off CON. At 0 the caster is dead."),
}
"""What damage can come off, other than a part of the body."""


FATES = {
    "captive": Gloss("jobs", "A hostage waits where it is held, until someone takes it by the arm."),
    "out": Gloss(
        "wounds",
        "Out comes with a full head or chest, no arm to use, or {{ wounds.last_boxes }} boxes left of the total.",
    ),
    "dead": Gloss(
        "wounds",
        "Death comes when real damage fills the total, "
        "or the head, chest or abdomen {{ wounds.fatal_multiple|times }} over.",
    ),
    "surrendered": Gloss("morale", "One who fails Nerve gives up if it has no way to run."),
    "fled": Gloss("morale", "A fighter leaves the map by withdrawing, or if broken by starting a turn out of sight."),
}


EVENTS = {
    "carried": Gloss("jobs", "A prize is picked up in passing, and dropped by whoever falls. All know where it lies."),
    "drawn": Gloss(
        "shooting",
        "An aim is fired at once, as a single, when its target steps, gets up or throws. The aimer keeps its turn.",
    ),
    "glitch": Gloss("decking", "Glitch jams the gun of an enemy whom the decker's side sees. One action clears it."),
    "sealed": Gloss("jobs", "A lockdown locks each of its doors that is clear, unless a decker holds it."),
    "hurried": Gloss("jobs", "With no enemy standing, a hold-out skips to just before the next wave."),
    "alerted": Gloss("jobs", "A side is calm, suspicious, searching or at the alarm, which calls its response."),
    "noticed": Gloss(
        "stealth",
        "No die is thrown. Only the worst glimpse of a second counts. At {{ stealth.wary }} a guard comes to look, and "
        "at 100 it knows.",
    ),
    "moved": Gloss(
        "second",
        "In a second a fighter runs up to its Move, or walks {{ movement.walk_divisor|share }} of that and then acts.",
    ),
    "sighted": Gloss(
        "sight", "Sight needs a straight line past walls, shut doors and smoke. A side shares all it sees."
    ),
    "heard": Gloss("sight", "A noise carries through walls, and tells only roughly where it came from."),
    "called": Gloss("sight", "Those within earshot hear what a squad calls out. A call changes no roll."),
    "blasted": Gloss(
        "heavy", "A blast attacks all within its radius. Walls stop it, and cover counts from its centre."
    ),
    "healed": Gloss("wounds", "Healing clears boxes where they matter most, strokes before crosses."),
    "balked": Gloss("second", "An impossible order from a script or a bot wastes the turn."),
    "ruled": Gloss("tests", "The referee changed this by hand. A ruling is recorded, and replays like the rest."),
    "progressed": Gloss("objectives", "A side meets its objectives in order, and wins with the last."),
    "ended": Gloss("objectives", "A fight ends by an objective, by a side being out or broken, or at its time limit."),
}
"""The note for each kind of event, keyed by its tag."""
