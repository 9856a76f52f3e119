"""One-line hints, for the first time that each rule bites. Each is filled in from a ruleset."""

from collections.abc import Collection, Iterable, Iterator

from game.analysis.risks import Risk
from game.analysis.tells import Tell
from game.explain import why
from game.explain.text import Line
from game.model import events as e
from game.model.scene import Scene

HINTS = {
    "roll": "Every test is a d100: at or under what it needs succeeds.",
    "cover": "Cover takes the hits on what it shields. Go round it.",
    "armour": "Armour rolls its die against every hit."
    "{% if damage.armour_gap %} {{ damage.armour_gap|low_rolls|capitalize }} stops nothing.{% endif %}",
    "critical": "A critical does full damage and ignores armour.",
    "recoil": "Recoil has passed control. A second without firing clears it.",
    "range": "Past a gun's range the chance drops a step at a time.",
    "walked": "Moving before a shot costs a step. So does a running target.",
    "rounds fired": "A burst tests the Nerve of all near its line, friends too.",
    "side half gone": "With {{ morale.shaken_percent|percent }} of a side gone, each loss may break the rest.",
    "darkness": "In the dark you roll twice and keep the worse.",
    "target unaware": "Against the unaware you roll twice and keep the better.",
    "target pinned": "Shots at the pinned have advantage. Pin, then flank.",
    "luck": "A spray makes no roll: those under it test Luck.",
    "torque": "A rotary gun tests STR each second, or dazes its gunner.",
    "drain": "Every spell drains POW, or CON above a safe force.",
    "hack": "The net runs on Software against a level, once a second.",
    "dodge": "A blow can be dodged or parried. A bullet cannot.",
    "watch": "A watcher fires at an enemy who moves or rises "
    "in {{ 'its arc' if shooting.watch_arc < 360 else 'sight' }}.",
    "aimed at": "That line is an aim. "
    "{{ 'Get down before any throw' if shooting.held_aim else 'Move, get down' }}, or hit or pin the aimer.",
    "held down": "An aim is held on that cover. A friend can smoke it or spoil it.",
    "held aim": "An aim fires at once if its target steps, gets up or throws.",
    "only a glimpse": "A throw from down behind cover gives the aim only a glimpse.",
    "outflanked": "Coming round cover within {{ morale.outflank }} m tests the Nerve of one behind it.",
    "cowed": "One who is pinned, and then outflanked, seldom keeps its Nerve.",
    "smokes": "Smoke blocks every line for {{ blasts.smoke_seconds }} s"
    "{{ ', and leaves the action' if blasts.quick_smoke }}.",
    "in an arc": "° is a watcher's arc. Moving or rising in it draws fire.",
    "grenade near": "A coming blast is marked on the ground. Get out of it.",
    "charged at": "Arrows show a charge that can land next turn.",
    "risk rises": "A ! after a risk means that it is about to rise.",
    "risk in doubt": "A ? after a risk means that it may be higher.",
    "break": "An enemy who breaks flees or surrenders.",
    "plans": "A plan carries a fighter through many seconds. Click one of the crew.",
    "called shot": "A single after aim is a called shot. Duck when aimed at.",
    "close fire": "Within {{ shooting.close_fire }} m, shots at one with no cover do more damage.",
    "direct hit": "A grenade does most in its own cell and those beside it.",
    "wear": "Bursts wear cover down: high to low, and low to rubble.",
    "stray": "Rounds that miss go on, and can hit whoever is behind.",
    "is put off": "A pin{{ ' or a wound' if shooting.wounds_spoil }} spoils what a fighter has set up.",
    "stun": "Stun strokes boxes. {{ wounds.stun_per_real|every|capitalize }} point is real damage.",
    "flinches": "A watcher's fire can drop you where you are. Smoke or pin it first.",
    "dives": "Pinned: no attack in the next turn. That is the time to move.",
    "jams": "{{ range(shooting.jam_roll, 101)|faces }} jams a gun. Clearing the jam takes one action.",
    "crawls": "A full leg or abdomen leaves a fighter crawling.",
    "smashes": "Flimsy cover only slows a hit, and then it is gone.",
    "skids": "A fast turn needs a Drive test. Brake first.",
    "burns": "A wreck burns, and soon explodes. Get out and away.",
    "is infected": "Infection bites each second. Jack out while Intellect is over 1.",
}

PLANS_FROM = 5
"""The second from which a newcomer is told of plans."""
_OF_ACTS = {
    "called shot": "aimed at",
    "aim": "aimed at",
    "held aim": "held down",
    "cook": "grenade near",
    "grenade": "grenade near",
    "charge": "charged at",
}
_SIGNS = ("risk rises", "break", "risk in doubt")


def of_risk(risk: Risk) -> str:
    """The name of the hint for the sign that follows a risk, if it has one."""
    return "" if risk.doubt is None else "risk rises" if risk.doubt.is_due else "risk in doubt"


def pressing(scene: Scene, found: Iterable[Tell], side: str, shown: Collection[str]) -> Iterator[str]:
    """The names of the hints for what is set up against a side, for the signs that are `shown`, and for plans."""
    for tell in found:
        if tell.act in _OF_ACTS and any(scene.side_of(who) == side for who in tell.victims):
            yield _OF_ACTS[tell.act]
        elif tell.act == "watch" and scene.hostile(side, tell.who):
            yield "in an arc"
    yield from (name for name in _SIGNS if name in shown)
    if scene.clock.second >= PLANS_FROM:
        yield "plans"


def _names(line: Line) -> Iterator[str]:
    for event in line.events:
        match event:
            case e.Rolled():
                yield from ("roll", event.test)
                if not why.hides(line, event):
                    yield from (*event.chance.terms, *event.chance.advantage, *event.chance.disadvantage)
            case e.Fired(on_watch=True):
                yield "watch"
            case e.Fired(on_aim=True):
                yield "held aim"
            case e.Shielded():
                yield "cover"
            case e.Damaged():
                bites = {"armour": event.armour, "critical": event.critical, "stun": event.stun}
                yield from (name for name, bit in bites.items() if bit)
                yield from event.bonus
            case e.Did():
                yield event.deed


def biting(line: Line) -> list[str]:
    """The names of the hints whose rules bite in a line."""
    return [name for name in dict.fromkeys(_names(line)) if name in HINTS]
