"""A fighter's alternatives side by side: each one's key, what it may gain, what it risks, and any other price."""

from collections.abc import Sequence
from typing import NamedTuple

from game.analysis import answers, held_aims
from game.analysis.alternatives import Alternative, Kind
from game.analysis.remembered import recalled
from game.analysis.tells import Tell
from game.explain.describe import known_as
from game.explain.text import Row, Span, percent, row
from game.model.scene import View
from game.rules.core import fallen
from game.rules.gunfire import blasts
from game.ui.toolkit import keys, layout

RISKY = 0.25
KEYS: dict[Kind, tuple[str, ...]] = {
    "stay down": ("end turn",),
    "duck": ("stance",),
    "smoke": ("grenade",),
    "leave": ("go",),
    "rise": ("stance",),
    "spoil": ("next",),
    "fire": ("fire",),
    "aim": ("aim",),
    "hold aim": ("aim",),
    "pin": ("next",),
    "spray": ("spray",),
    "flank": ("go", "fire"),
    "post": ("go", "fire"),
    "grenade": ("grenade",),
    "aid": ("use",),
    "reach": ("go", "use"),
    "cover": ("go", "next"),
    "watch": ("watch",),
    "look up": ("fire",),
}


class Caption(NamedTuple):
    verb: str
    gain: str = ""
    note: str = ""
    """What its risk leaves unsaid."""
    named: bool = True
    """Whether the first of those to whom it is done follows the verb."""


def _stopping(tell: Tell) -> str:
    return "stop" if tell.act == "charge" else "spoil"


def _attack_words(view: View, who: int, one: Alternative) -> Caption:
    assert one.attack is not None
    option, odds = one.attack, percent(one.chance)
    way, out = "called shot" if option.called else option.name, f"{percent(option.forecast.out)} out"
    if one.kind == "fire":
        also = f"{out}, {percent(option.forecast.pinned)} pin" if option.rounds > 2 else f"{out}, now"
        if one.tell:
            also = f"{percent(answers.spoil_chance(view, one.tell, option))} to {_stopping(one.tell)} it"
        return Caption("fire" if option.rounds else "attack", f"{odds} hurt", f"{way}: {also}")
    if one.kind == "aim":
        return Caption("aim", f"{odds} hurt", f"{out}, but it acts first" if one.tell else f"{out} in 1 s; it may duck")
    if one.kind == "hold aim":
        verb = "kept" if view.trigger[who].aim_at == option.target else "held"
        return Caption("aim", f"{odds} hurt", f"{verb} until it gets up")
    verb = option.name.partition(" ")[0] if option.rounds > 2 else "fire" if option.rounds else "attack"
    if one.tell is None:
        return Caption(verb, f"{odds} pin", f"{way}: it loses a turn")
    victims = [victim for victim in one.tell.victims if view.side_of(victim) == view.side]
    note = f"{way}; it may fail" if who in victims else f"{way}, to save {view.identity[victims[0]].name}"
    return Caption(verb, f"{odds} {_stopping(one.tell)}", note)


def _throw_words(view: View, who: int, one: Alternative) -> Caption:
    assert one.throw is not None
    weapon, left = view.kit[who].weapons[one.throw.weapon], view.arms[who].loads[one.throw.weapon].rounds
    stock = "last one" if left == 1 else f"1 of {left}"
    if one.kind == "smoke":
        return Caption("smoke", f"{percent(one.chance)} cut", f"{stock}; blinds both sides")
    at_once = blasts.goes_off_at_once(view, who, weapon, one.throw.at)
    timing = "bursts at once" if at_once else "1 s to dodge it"
    return Caption(weapon.name.partition(" ")[0].lower(), f"{percent(one.chance)} lands", f"{stock}; {timing}")


def wording(view: View, who: int, one: Alternative) -> Caption:
    odds, acts = percent(one.chance), "then act" if one.walks else "no action"
    gait = "crawl" if view.stance[who].down else "walk" if one.walks else "run"
    if one.attack:
        return _attack_words(view, who, one)
    if one.throw:
        return _throw_words(view, who, one)
    match one.kind:
        case "duck" if one.tell:
            held = one.tell.act in ("aim", "called shot") and view.rules.shooting.held_aim
            return Caption("get down", "hidden", "its aim will hold you down" * held)
        case "duck":
            return Caption("get down", "hidden" * (not one.risk))
        case "stay down":
            return Caption("stay down", "hidden" * bool(one.tell or not one.risk))
        case "look up":
            aimed_at = held_aims.drawn(recalled(view)[0], who, rising=True)
            note = "it gets up into the aim" if aimed_at else "then fire, aim or move"
            return Caption("get up", f"faces {len(one.others)}" if one.others else "no line", note, False)
        case "rise":
            return Caption("get up to run clear")
        case "leave":
            return Caption(f"{gait} clear", acts)
        case "cover":
            return Caption("to cover", acts)
        case "spray":
            return Caption("spray", f"{odds} pin", "it loses a turn")
        case "flank":
            way = f"a {gait}, {acts}" if one.others[0] in view.sighted else f"a {gait}, if still there"
            return Caption("flank", f"{odds} {'break' if one.breaks else 'panic'}", way)
        case "post":
            return Caption("step", f"{odds} hurt", f"then fire at {known_as(view, one.others[0])}", named=False)
        case "aid" | "reach":
            way = f"; a {gait} away" * (one.kind == "reach")
            return Caption("aid", f"{odds} saves", f"dies in {fallen.seconds_left(view, one.others[0])} s{way}")
        case _:
            return Caption("watch", f"faces {len(one.others)}" * bool(one.others), "fires at the first to move", False)


def _key(one: Alternative, *, has_shot: bool) -> str:
    """With nothing to fire at, the key for that holds an aim."""
    return " ".join(map(keys.shown, ("fire",) if one.kind == "hold aim" and not has_shot else KEYS[one.kind]))


def _says_it_all(one: Alternative, who: int) -> bool:
    """Whether its line can do without its note: it has no other price, no one to save, and no greater chance to pin."""
    saves = one.tell is not None and who not in one.tell.victims
    pins = one.kind == "fire" and one.attack is not None and one.attack.forecast.pinned > one.chance
    return one.kind in ("fire", "pin", "spray", "spoil", "watch") and not (saves or pins)


def risk_figure(risk: float) -> Span:
    return Span(f"{percent(risk):>4}", "bad" if risk >= RISKY else "good")


def alternative_rows(
    view: View, who: int, offered: Sequence[Alternative], width: int, notes: int, *, risks: bool = True
) -> list[Row]:
    """A line for each. Under it goes any other price, and a detail too if there is room for so many `notes`."""
    words = [wording(view, who, one) for one in offered]
    has_shot = any(one.kind in ("fire", "spoil", "look up") for one in offered)
    noted = [index for index, each in enumerate(words) if each.note]
    if len(noted) > notes:
        noted = [index for index in noted if not _says_it_all(offered[index], who)]
    rows = list[Row]()
    for index, (one, said) in enumerate(zip(offered, words, strict=True)):
        left = row(Span(_key(one, has_shot=has_shot), "accent bold"), f" {said.verb}" * bool(said.verb))
        if one.others and said.named:
            more = f"+{len(one.others) - 1}" * (len(one.others) > 1)
            tone = "friend" if one.kind in ("aid", "reach") else "foe"
            left.append(Span(f" {known_as(view, one.others[0])}{more}", tone))
        right = row(said.gain, *[risk_figure(one.risk)] * risks)
        if one.kind in ("spoil", "pin", "flank") and layout.width_of(left + right) >= width:
            del left[1]  # The gain says as much as the verb, and the name matters more.
        lines = [layout.spread(left, right, width)]
        if index in noted[: max(0, notes)]:
            lines.append(layout.clip(row(Span(f"  {said.note}", "dim")), width))
        rows += (layout.clickable(line, f"alternative:{index}") for line in lines)
    return rows
