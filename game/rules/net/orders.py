"""The orders for decking and rigging: when each may be given, and how a script writes it."""

from game.model import orders as o
from game.rules.net import decking, decks, rigging
from game.rules.ordering import HANDS, NET, Cost, OrderRule, OrderRules, Verb, verb


def _program(name: str, purpose: decks.Purpose, tier: str = "") -> Verb:
    def make(*arguments: int) -> o.Run:
        return o.Run(name, None if purpose.aimed == "self" else arguments[-1], arguments[0] if tier else 0)

    return verb(tier + {"self": "", "foe": "FOE"}.get(purpose.aimed, "NAME"), make)


RULES: OrderRules = {
    o.JackIn: OrderRule(Cost.ACTION, decking.check_jack_in),
    o.JackOut: OrderRule(Cost.ACTION, lambda *_: None, mind=("net", "rig")),
    o.Hop: OrderRule(Cost.ACTION, decking.check_hop, mind=NET),
    o.Hack: OrderRule(Cost.ACTION, decking.check_hack, mind=NET),
    o.Run: OrderRule(Cost.ACTION, decking.check_run, mind=NET),
    o.Use: OrderRule(Cost.ACTION, decking.check_use, mind=NET),
    o.Rest: OrderRule(Cost.TURN, decking.check_rest),
    o.Tamper: OrderRule(
        Cost.TURN, decking.check_tamper, afoot=True, seconds=lambda scene, *_: scene.rules.tasks.tamper_seconds
    ),
    o.Rig: OrderRule(Cost.ACTION, rigging.check_rig, mind=HANDS),
    o.Hijack: OrderRule(Cost.ACTION, rigging.check_hijack, mind=HANDS),
}

VERBS = {
    "jack in": verb("NAME", o.JackIn),
    "jack out": verb("", o.JackOut),
    "hop": verb("NAME", o.Hop),
    "hack": verb("FOE", o.Hack),
    "use": verb("NAME", o.Use),
    "use on": verb("NAME", lambda device: o.Use(device, on=True)),
    **{f"run {name}": _program(name, purpose) for name, purpose in (decks.PROGRAMS | decks.ONE_SHOTS).items()},
    **{f"improvise {name}": _program(name, purpose, "TIER ") for name, purpose in decks.PROGRAMS.items()},
    "rest": verb("", o.Rest),
    "tamper": verb("NAME", lambda device: o.Tamper(device + 1)),  # A panel is the entity after its device.
    "tamper on": verb("NAME", lambda device: o.Tamper(device + 1, on=True)),
    "rig": verb("NAME", o.Rig),
    "hijack": verb("NAME", o.Hijack),
}
