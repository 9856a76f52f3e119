"""Decks and programs: what they hold, what they cost, and what each program is for."""

from typing import Literal, NamedTuple

from game.model.components import Kit, Sheet
from game.model.geometry import ceil_div
from game.model.net import Avatar, Deck
from game.model.ruleset import Ruleset

HIGHEST_SOLD = 6
MOST_TIER = 6
PANIC = "panic button"
_FORM_BONUS = {"desktop": 1, "mainframe": 2}


Aimed = Literal["self", "foe", "device", "node", "fighter"]


class Purpose(NamedTuple):
    text: str
    aimed: Aimed = "self"
    """What it is run on: ICE or a decker in the node, a device there, a known node, or an enemy on the map."""
    tested: bool = False
    """Whether it needs a Software test even from a slot."""
    loud: int = 0
    """It adds as much to the trace as this many attacks."""


PROGRAMS = {
    "scan": Purpose("shows the net and its ICE out to tier + 1 hops"),
    "ward": Purpose(
        "armour in the net of {% if net.tiers_per_ward > 1 %}{{ net.tiers_per_ward|share }}, rounded up, of {% endif %}"
        "its tier, until you leave"
    ),
    "spike": Purpose("an attack that does {{ net.spike_per_tier }} more for each tier", "foe", tested=True, loud=1),
    "freeze": Purpose("ICE does nothing for tier + 1 seconds; a decker loses a turn", "foe", tested=True),
    "ghost": Purpose("for tier + 1 seconds ICE overlooks you, and you hop past barriers and leave no trace by hopping"),
    "skeleton key": Purpose("uses a device at +{{ step }} for each tier", "device", tested=True),
    "lockdown": Purpose(
        "a device that you hold stays yours if you are traced, and counts tier levels higher to others", "device"
    ),
    "purge": Purpose("ends your infection, and blocks the next one for each tier until you leave"),
    "trace": Purpose(
        "places every enemy within {{ net.metres_per_tier }} m a tier, and once a fight lowers your trace by tier + 1"
    ),
    "glitch": Purpose(
        "jams the gun of an enemy in your side's sight, within {{ net.metres_per_tier }} m a tier",
        "fighter",
        tested=True,
    ),
    "static": Purpose(
        "dazes an enemy in sight, within {{ net.metres_per_tier }} m a tier, for tier + 1 seconds, "
        "and spoils its aim or watch",
        "fighter",
        tested=True,
    ),
}
ONE_SHOTS = {
    "back door": Purpose("jumps to any node that you have found", "node"),
    "firewall bomb": Purpose("{{ net.bomb }} to all hostile ICE and deckers in the node", loud=2),
    PANIC: Purpose("jacks you out and ends any infection; it goes off by itself to save you from a dumping"),
}


def purpose(program: str) -> Purpose:
    return ONE_SHOTS.get(program) or PROGRAMS[program]


def counts_as(deck: Deck) -> int:
    """A desktop counts one level more, and a mainframe two."""
    return deck.level + _FORM_BONUS.get(deck.form, 0)


def avatar_for(who: int, deck: Deck, sheet: Sheet, kit: Kit) -> Avatar:
    return Avatar(who, sheet.stats["INT"], sheet.stats["INT"], counts_as(deck), "datajack" in kit.items)


def slots(deck: Deck) -> int:
    return 0 if deck.form == "controller" else counts_as(deck)


def one_shot_slots(deck: Deck) -> int:
    return ceil_div(slots(deck), 3)


def rigging_level(rules: Ruleset, deck: Deck) -> int:
    return counts_as(deck) + rules.net.controller_levels * (deck.form == "controller")


def price(level: int) -> int | None:
    """The most that a deck costs, in dollars; None for a prototype, which is never sold."""
    return int(20 * 10 ** (level - 1)) if level <= HIGHEST_SOLD else None
