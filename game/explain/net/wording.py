"""The words for decking and rigging: how its orders are offered, and how the log tells and explains them."""

from collections.abc import Iterator

from game.analysis.threat import threats
from game.explain.chores import Chore, Offers, odds_of
from game.explain.wording import Gloss, Phrase, TestWording, Wording
from game.model import orders as o
from game.model import term_keys
from game.model.devices import KINDS
from game.model.events import Deed
from game.model.scene import View
from game.rules.gunfire import shooting
from game.rules.net import decking, rigging


def _panels(view: View, who: int) -> Iterator[Chore]:
    if view.mount(who):
        return
    for panel, part in sorted(view.panel.items()):
        if decking.check_tamper(view, who, o.Tamper(panel)) is None:
            chance = decking.tamper_chance(view, who, panel)
            terms = f"{view.rules.tasks.tamper_seconds} s, {odds_of(view.rules, chance)}"
            for verb, on in KINDS[part.kind].settings:
                deed = "Crack the safe" if part.safe else f"{verb} the {part.kind} from its panel"
                yield Chore(f"{deed}: {terms}", o.Tamper(panel, on), "panel", chance, rare=True)


def _jacking(view: View, who: int) -> Iterator[Chore]:
    """Into the net, or into a vehicle."""
    if who not in view.deck:
        return
    if who not in view.link and view.deck[who].form != "controller":
        exposed = threats(view, who, shooting.pose_of(view, who))
        cost = f", leaving the body in {view.identity[exposed[0].who].name}'s sights" if exposed else ""
        for node in sorted(view.node):
            if view.node[node].entry or view.side_of(node) == view.side:
                label = f"Jack in at {view.identity[node].name}{cost}"
                yield Chore(label, o.JackIn(node), "jack in", risky=bool(exposed))
        if decking.check_rest(view, who, None) is None:
            yield Chore(f"Rest: {view.rules.net.rest} Intellect, once a fight", o.Rest(), "jack in")
    for vehicle, chassis in sorted(
        view.chassis.items(), key=lambda pair: (view.side_of(pair[0]) == view.side, pair[0])
    ):
        if chassis.receiver and vehicle in view.place and view.hull[vehicle].hp and vehicle != view.vantage(who):
            name = view.identity[vehicle].name
            if view.side_of(vehicle) == view.side:
                yield Chore(f"Rig {name}", o.Rig(vehicle), "rig")
            elif view.perceives(vehicle):
                chance = rigging.hijack_chance(view, who, vehicle)
                label = f"Hijack {name}: {odds_of(view.rules, chance)}, unless its rigger resists"
                yield Chore(label, o.Hijack(vehicle), "hijack", chance, rare=True)
    if who in view.link:
        yield Chore(f"Let go of {view.identity[view.vantage(who)].name}", o.JackOut(), "unrig")


OFFERS: Offers = {"use": _panels, "jack": _jacking}

TESTS = {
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
    "hack": TestWording(
        "Software",
        Gloss("decking", "Work in the net is a Software test against the level of whatever is in the way."),
        against=True,
    ),
    "electronics": TestWording(
        "Electronics", Gloss("decking", "A device can be worked by hand at its panel, against its level.")
    ),
}

OCCASIONS = {
    ("nerve", term_keys.WOUNDED): TestWording(
        "Nerve to stay in", Gloss("decking", "A wound to the body forces a Nerve test to keep the link."), "stays in"
    ),
}

TERMS = {
    "wounded": "the reason for the test",
    "datajack": "a jack helps its user in the net, and helps attacks on it too",
    "traced": "the net's owners have traced this decker",
    "target's datajack": "a jack leaves its user open",
    "better deck": "the higher deck has the edge",
    "skeleton key": "a step for each tier of the program",
    "improvised": "a program written on the spot, with no slot",
    "on a controller": "a drone controller is poorly guarded",
    "ICE level": "ICE does its level in damage",
    "infection": "its level each second; no armour or ward helps",
    "spike": "the program's bite grows with its tier",
}

DEEDS: dict[Deed, Phrase] = {
    "jacks in": Phrase("jacks in at {target}"),
    "jacks out": Phrase("jacks out"),
    "loses the link": Phrase("loses the link: {detail}", tone="bad"),
    "rests": Phrase("rests, and wins back {detail} Intellect"),
    "hops": Phrase("hops to {target}"),
    "runs": Phrase("runs {detail}"),
    "improvises": Phrase("improvises {detail}"),
    "freezes": Phrase("is frozen", tone="accent"),
    "prowls": Phrase("follows the scent", tone="accent"),
    "is destroyed": Phrase("is destroyed", tone="good"),
    "leaves a trace": Phrase("leaves a trace: {detail}", minor=True),
    "trips a mark": Phrase("trips a mark of the trace: {detail}", tone="accent"),
    "turns the trace": Phrase("turns the trace back: {detail}", tone="good"),
    "is traced": Phrase("is traced: they know where the body is", tone="bad bold"),
    "is wiped": Phrase("wiped by {detail}, as the trace is full", tone="bad"),
    "is taken back": Phrase("taken back by {detail}, as the trace is full", tone="bad"),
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
}

NOTES = {
    "decking": {
        "jacks in, jacks out": "In the net a decker acts once a second, in DEX order. Its body is blind and helpless.",
        "loses the link": "A dead zone, a wound or running out of Intellect throws a mind back to its body.",
        "rests": "Once a fight, a second's rest offline wins back {{ net.rest }} Intellect.",
        "hops": "Moving to a linked node takes the turn. A barrier bars the way on.",
        "runs, improvises": "A program costs Intellect. A trained decker can improvise one, at a penalty.",
        "freezes": "Frozen ICE does nothing until it thaws.",
        "prowls": "A watchdog follows an intruder from node to node, and its bite helps to trace the decker.",
        "leaves a trace, trips a mark": "Attacks, tries at devices and watched nodes add to a decker's trace. The "
        "net's owners grow suspicious at its first mark, search at the second, and trace the decker at the third.",
        "turns the trace": "Once a fight, the Trace program lowers a decker's trace by its tier + 1.",
        "is traced": "The net's owners learn where the decker's body is, and sound the alarm.",
        "is wiped, is taken back": "When they trace a decker, the owners wipe their paydata, and take back every "
        "device that is not under Lockdown.",
        "blocks an infection": "Purge blocks one infection for each of its tiers, until the decker leaves the net.",
        "is cut off": "Cutting a breaker by hand destroys the ICE in its node.",
        "is destroyed": "ICE has twice its level in health, and is gone at 0.",
        "is infected, recovers": "An infection eats Intellect, then CON, then DEX, until one defence succeeds or "
        "Purge is run.",
        "is taken": "A device works for the side that holds it. Any side can take it, or take it back, with a decker "
        "in its node or by hand at its panel. A drone can also be hijacked.",
        "locks, is unlocked, come on, go out": "A device works for the side that holds it.",
        "is copied": "Data can take several successes to copy.",
        "sounds, falls silent": "An alarm wakes the guards, and calls any reinforcements while it sounds.",
        "tampering": "A device can be worked by hand at its panel, with Electronics. A safe takes Larceny.",
    },
    "rigging": {
        "rigs": "A rigger drives from afar, while its own body stands helpless.",
        "is held": "A rigger who passes its defence keeps the vehicle from whoever tried to take it.",
    },
}

WORDING = Wording(offers=OFFERS, tests=TESTS, occasions=OCCASIONS, terms=TERMS, deeds=DEEDS, notes=NOTES)
