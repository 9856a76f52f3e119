"""A fighter's deck or drone controller."""

import re
from typing import cast, get_args

from game.content.described import described
from game.content.entry import Entry
from game.model.net import Deck, Form, Program
from game.rules.net import decks


def read_deck(owner: Entry, value: object, number: int | None = None) -> Deck | None:
    """Programs are written with their tier after the name: "spike 2". With none, it is 1."""
    entry = described(owner, "deck", value, number, defined_by=("level",))
    if entry is None:
        return None
    entry.require("level")
    level, form = entry.number("level", 1, 10, 1), cast(Form, entry.word("form", get_args(Form), "deck"))
    programs = []
    for written in entry.listed("programs"):
        name, tier = re.findall(r"^(.*?) ?([0-9]*)$", entry.as_text("programs", written))[0]
        if name and (known := entry.as_word("programs", name, decks.PROGRAMS, "program")):
            programs.append(Program(known, int(tier or 1)))
            if not 1 <= programs[-1].tier <= decks.MOST_TIER:
                entry.complain("programs", f"{known} has tier {tier}; tiers run from 1 to {decks.MOST_TIER}")
    one_shots = entry.words("one-shots", decks.ONE_SHOTS, "one-shot program")
    deck = Deck(entry.text("name", f"Level {level} {form}"), level, form, tuple(programs), one_shots)
    for key, loaded, room in (
        ("programs", programs, decks.slots(deck)),
        ("one-shots", one_shots, decks.one_shot_slots(deck)),
    ):
        if len(loaded) > room:
            entry.complain(key, f"{deck.name} has slots for {room}, and {len(loaded)} are listed")
    entry.finish()
    return deck
