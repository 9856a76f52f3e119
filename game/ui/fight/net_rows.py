"""The name of each of a decker's moves, and the note that is shown while it is chosen."""

from game.explain.chores import odds_of
from game.model import orders as o
from game.model.ruleset.prose import filled
from game.model.scene import View
from game.rules.net import decking
from game.ui.map.netmap import contents

_ICE = {
    "barrier": "It keeps you from this node's devices, and from going on.",
    "watchdog": "It sounds the alarm, and follows.",
    "black": "Its hit can infect you.",
}


def _device_note(view: View, who: int) -> str:
    device = view.device[who]
    return filled(device.nature.note, view.rules) + f" {device.done} of {device.work} copied." * (device.work > 1)


def _attack_note(view: View, who: int, order: o.Hack | o.Run) -> str:
    """The damage, what the foe has left, and what it can do back."""
    foe, bonus = order.target, sum(decking.attack_bonus(view, who, order).values())
    assert foe is not None
    does = f"Does {view.rules.net.attack}{f'+{bonus}' * bool(bonus)}"
    if (ice := view.ice.get(foe)) is None:
        return (
            f"{does} to a decker with {view.avatar[foe].intellect} Intellect and a level {view.avatar[foe].deck} deck."
        )
    held = odds_of(view.rules, decking.defence_chance(view, who, ice.level))
    fights = "" if ice.kind == "barrier" else f" It hits for {ice.level}, {held} to resist."
    return f"{does}; it has {ice.health} left.{fights} {_ICE[ice.kind]}"


def _setting(view: View, device: int, *, on: bool) -> str:
    verb = next(verb for verb, setting in view.device[device].nature.settings if setting == on)
    return f"{verb} {view.identity[device].name}"


def label(view: View, who: int, order: o.AnyOrder) -> str:
    match order:
        case o.Hack():
            return f"Attack {view.identity[order.target].name}"
        case o.Use():
            return _setting(view, order.device, on=order.on)
        case o.Hop():
            return f"Hop to {view.identity[order.node].name}"
        case o.Run(program="skeleton key", target=int(device)):
            return f"Key: {_setting(view, device, on=order.on)}"
        case o.Run():
            name = f"{order.program.capitalize()} {decking.tier_of(view, who, order) or ''}".strip()
            return name if order.target is None else f"{name}: {view.identity[order.target].name}"
    return "Jack out"


def note(view: View, who: int, order: o.AnyOrder) -> str:
    match order:
        case o.Hack() | o.Run(program="spike"):
            return _attack_note(view, who, order)
        case o.Use():
            return _device_note(view, order.device)
        case o.Hop():
            return f"A level {view.node[order.node].level} node: {contents(view, order.node) or 'nothing known in it'}."
        case o.Run():
            text = filled(decking.purpose(order).text, view.rules)
            return f"{text[0].upper()}{text[1:]}."
    avatar = decking.avatar_of(view, who)
    cured = "It ends the infection." if avatar.intellect > 1 else "With 1 Intellect, the infection goes with you."
    return f"Back to the body. {cured if avatar.infection else ''}"
