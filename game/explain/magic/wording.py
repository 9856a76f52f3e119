"""The words for magic: how the log tells and explains it."""

from game.explain.wording import AttackWording, Gloss, Phrase, TestWording, Wording
from game.model import term_keys
from game.model.events import Deed

_SPELL = Gloss("magic", "The caster picks the force. The spell takes effect first, and then comes the drain.")

TESTS = {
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
    ("nerve", term_keys.FEAR): TestWording(
        "Nerve against fear", Gloss("magic", "Those caught by a fear spell test Nerve or dive."), "holds"
    ),
}

TERMS = {
    "fear": "a step for each point of force",
    "at a place": "a place is easier to hit than a person",
    "willing target": "a friend does not resist",
    "ward": "a ward comes off every hit",
    "saved": "the save leaves {{ magic.save_divisor|share }} of the drain"
    "{{ ', and a critical one spares it' if tests.criticals }}",
}

ATTACKS = {
    "cast": AttackWording("casts {weapon} at force {rounds}", _SPELL),
    "cast on": AttackWording("casts {weapon} at force {rounds} on", _SPELL),
}

DEEDS: dict[Deed, Phrase] = {
    "is warded": Phrase("is warded: {detail} off each hit", tone="good"),
    "is veiled": Phrase("fades from sight", tone="good"),
}

NOTES = {
    "magic": {
        "is warded": "A ward takes points off every hit while it lasts.",
        "is veiled": "A veil hides a fighter from all but the nearest, until it attacks.",
    },
}

WORDING = Wording(tests=TESTS, occasions=OCCASIONS, terms=TERMS, attacks=ATTACKS, deeds=DEEDS, notes=NOTES)
