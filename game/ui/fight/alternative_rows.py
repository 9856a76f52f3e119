"""A fighter's alternatives side by side: each one's key, what it may gain, what it risks, and any other price."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len

from game.analysis import answers, attacks, flanking, held_aims, onward
from game.analysis.alternatives import Alternative, Kind
from game.analysis.remembered import recalled
from game.analysis.risks import RISKY, Doubt, Risk
from game.analysis.tells import Tell
from game.analysis.threat import Flanker, known_enemies
from game.analysis.ways import is_fleeing
from game.explain import hints
from game.explain.describe import known_as
from game.explain.text import Row, Span, percent, row
from game.model.geometry import Cell
from game.model.scene import View
from game.rules.core import fallen
from game.rules.gunfire import blasts, recoil
from game.session.plans.conduct import RUINOUS_RECOIL
from game.ui.toolkit import keys, layout

KEYS: dict[Kind, tuple[str, ...]] = {
    "stay down": ("end turn",),
    "duck": ("stance",),
    "smoke": ("grenade",),
    "screen": ("grenade",),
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
    "shift": ("go", "fire"),
    "job": ("go", "use"),
}
STOPPED = "a hit stops it in the blast"
WATCHES = "fires at those who move"


class Caption(NamedTuple):
    verb: str
    gain: str = ""
    note: str = ""
    """What its risk leaves unsaid."""
    named: bool = True
    """Whether the first of those to whom it is done follows the verb."""
    hint: str = ""
    """The name of the hint that explains its gain."""


def _names(view: View, those: Sequence[int]) -> str:
    """One by its name, and several by their number."""
    if len(those) == 1:
        return known_as(view, those[0])
    ours = all(each in view.identity and view.side_of(each) in view.team(view.side) for each in those)
    return f"{len(those)} {'friends' if ours else 'foes'}"


def _shortened(name: str, by: int) -> str:
    """A name made narrower. A number at its end is kept, since that is what tells two of a kind apart."""
    start, _, last = name.rpartition(" ")
    stem, number = (start, f" {last}") if last.isdigit() else (name, "")
    return layout.fit(stem, max(2, cell_len(stem) - by)) + number if by > 0 else name


def _stopping(tell: Tell) -> str:
    return "stop" if tell.act == "charge" else "spoil"


def _attack_words(view: View, who: int, one: Alternative) -> Caption:
    assert one.attack is not None
    option, odds = one.attack, percent(one.chance)
    way, out = "called shot" if option.called else option.name, f"{percent(option.forecast.out)} out"
    if one.kind == "fire":
        alone = f"{percent(option.forecast.out)} to put out"
        also = f"{out}, {percent(option.forecast.pinned)} pin" if option.rounds > 2 else alone
        if one.tell:
            also = f"{percent(answers.spoil_chance(view, one.tell, option))} to {_stopping(one.tell)} it"
        note = f"{way} may hit {_names(view, option.friends)}" if option.friends else f"{way}: {also}"
        return Caption("fire" if option.rounds else "attack", f"{odds} hurt", note)
    if one.kind == "aim":
        return Caption("aim", f"{odds} hurt", f"{out}, but it acts first" if one.tell else f"{out} in 1 s; it may duck")
    if one.kind == "hold aim":
        verb = "kept" if view.trigger[who].aim_at == option.target else "held"
        until = "gets up" if view.stance[option.target].down else "shows"
        return Caption("aim", f"{odds} hurt", f"{verb} until it {until}")
    verb = option.name.partition(" ")[0] if option.rounds > 2 else "fire" if option.rounds else "attack"
    if one.tell is None:
        return Caption(verb, f"{odds} pin", f"{way}: foe loses a turn")
    victims = [victim for victim in one.tell.victims if view.side_of(victim) == view.side]
    note = f"{way}; it may fail" if who in victims else f"{way}, to save {view.identity[victims[0]].name}"
    if option.friends:
        note = f"{way} may hit {_names(view, option.friends)}"
    return Caption(verb, f"{odds} {_stopping(one.tell)}", note)


def _throw_words(view: View, who: int, one: Alternative) -> Caption:
    assert one.throw is not None
    weapon, left = view.kit[who].weapons[one.throw.weapon], view.arms[who].loads[one.throw.weapon].rounds
    stock = "last one" if left == 1 else f"1 of {left}"
    drawn, cut = held_aims.drawn_by(recalled(view)[0], who, one.throw), f"{percent(one.chance)} works"
    if one.kind == "screen":
        price = f"blinds {_names(view, one.others[1:])}" if one.others[1:] else stock
        return Caption("smoke line", cut, f"hides {known_as(view, one.others[0])}; {price}", False)
    if one.kind == "smoke":
        blinds = f"blinds {_names(view, one.others) if one.others else 'both ways'}"
        note = f"{stock}; {blinds}" if not drawn else f"draws fire; {blinds if one.others else stock}"
        return Caption("duck, smoke" if one.ducks else "smoke", cut, note, False)
    at_once = blasts.goes_off_at_once(view, who, weapon, one.throw.at)
    timing = "it draws the shot" if drawn else "bursts at once" if at_once else "1 s to dodge it"
    return Caption(weapon.name.partition(" ")[0].lower(), f"{percent(one.chance)} lands", f"{stock}; {timing}")


def _leaving_words(view: View, one: Alternative, gait: str, acts: str) -> Caption:
    """A way out is called clear only if it is safer. The note names the source of any risk that is left."""
    if one.flaw == "still in it":
        return Caption(f"{gait} away", f"{percent(1 - one.chance)} out", "still in the blast", False)
    source = "a blast" if one.others and one.others[0] in view.fuse else one.others and _names(view, one.others)
    note = f"the risk is from {source}" if source and (one.flaw or one.risk.hurt >= RISKY) else ""
    if one.flaw:
        return Caption("get up" if one.kind == "rise" else f"{gait} out", one.flaw, note, False)
    return Caption(f"{gait} clear", acts * (one.kind == "leave"), note, False)


def after_walking(view: View, who: int, cell: Cell) -> str:
    return "no shot" if flanking.is_blind_at(view, who, cell) else "then act"


def _hiding(risk: Risk) -> str:
    if risk.hurt >= RISKY:
        return ""
    return f"for {risk.doubt.seconds} s" if risk.doubt and risk.doubt.why == "gap" else "hidden"


def _left_open(view: View, one: Alternative) -> str:
    """The note for keeping down out of one enemy's sight, when others can still hurt."""
    return f"hidden only from {known_as(view, one.tell.who)}" if one.tell and one.risk.hurt >= RISKY else ""


def watch_price(view: View, who: int, shots: int) -> str:
    """What recoil would take off the last shot of a watch's first two doubles, if that is ruinous."""
    weapon, rules = view.weapon(who), view.rules
    if weapon is None or shots < 2:
        return ""
    doubles = min(2, rules.shooting.watch_targets)
    before = view.trigger[who].recoil + (doubles - 1) * sum(recoil.kicks(rules, weapon, "double"))
    worst = recoil.penalties(rules, before, recoil.control(view, who, weapon), weapon, "double")[-1]
    return f"recoil: {'4th' if doubles > 1 else '2nd'} shot at {worst}" if worst <= RUINOUS_RECOIL else ""


def wording(view: View, who: int, one: Alternative) -> Caption:
    odds, acts = percent(one.chance), after_walking(view, who, one.at) if one.at and one.walks else "no action"
    gait = "crawl" if view.stance[who].down else "walk" if one.walks else "run"
    if one.attack:
        return _attack_words(view, who, one)
    if one.throw:
        return _throw_words(view, who, one)
    match one.kind:
        case "duck" if one.tell:
            held = one.tell.act in ("aim", "called shot") and view.rules.shooting.held_aim
            return Caption("get down", _hiding(one.risk), _left_open(view, one) or "its aim will hold you down" * held)
        case "duck":
            return Caption("get down", _hiding(one.risk) * (not one.risk.hurt))
        case "stay down":
            return Caption("stay down", _hiding(one.risk) * bool(one.tell or not one.risk.hurt), _left_open(view, one))
        case "look up":
            aimed_at = held_aims.drawn(recalled(view)[0], who, rising=True)
            note = "it gets up into the aim" if aimed_at else "then fire, aim or move"
            sees = "sees" if view.sighted.issuperset(one.others) else "may see"
            return Caption("get up", f"{sees} {_names(view, one.others)}" if one.others else "no line", note, False)
        case "rise" | "leave":
            return _leaving_words(view, one, "get up to run" if one.kind == "rise" else gait, acts)
        case "cover":
            return Caption("to cover", acts)
        case "spray":
            return Caption("spray", f"{odds} pin", "the foe loses a turn")
        case "flank":
            way = "flanks it, if still there" if _flanks_a_marker(view, one) else f"a flanking {gait}, {acts}"
            fate, hint = ("break", "break") if one.breaks else ("panic", "")
            return Caption("flank", f"{odds} {fate}", way, hint=hint)
        case "post":
            return Caption("step", f"{odds} hurt", f"then fire at {known_as(view, one.others[0])}", named=False)
        case "shift" if one.others:
            line = (
                "flanks" if flanking.bare(view, known_enemies(view)[one.others[0]], one.at or view.at(who)) else "faces"
            )
            return Caption(
                "take position", f"{one.seconds} s", f"a move only; {line} {_names(view, one.others)}", False
            )
        case "shift":
            return Caption("nearer cover", f"{one.seconds} s")
        case "job":
            return Caption("to the way out" if onward.exit_of(view) else "to the job", f"{one.seconds} s")
        case "aid" | "reach":
            way = f"; a {gait} away" * (one.kind == "reach")
            return Caption("aid", f"{odds} saves", f"dies in {fallen.seconds_left(view, one.others[0])} s{way}")
        case _:
            note = watch_price(view, who, attacks.best_watch(view, who).shots) or WATCHES
            return Caption("watch", f"{len(one.others)} in arc" * bool(one.others), note, False)


def _key(one: Alternative, offered: Sequence[Alternative], *, has_shot: bool) -> str:
    """The keys for a line. With no shot, the fire key holds an aim. Each further place takes one more press."""
    names = ("fire",) if one.kind == "hold aim" and not has_shot else KEYS[one.kind]
    if len(names) > 1:
        places = list(dict.fromkeys(each.at for each in offered if KEYS[each.kind] == names))
        names += names[-1:] * places.index(one.at)
    return " ".join(map(keys.shown, names))


def _endangers(one: Alternative) -> bool:
    """Whether it is an attack with a friend in its line."""
    return one.kind in ("fire", "spoil") and one.attack is not None and bool(one.attack.friends)


def _at_the_fleeing(view: View, offered: Sequence[Alternative]) -> dict[int, int]:
    """For each enemy who flees, the index of the first line that attacks it."""
    shots = [(index, one) for index, one in enumerate(offered) if one.attack or one.kind in ("post", "spray")]
    named = ((one.others[0], index) for index, one in reversed(shots) if one.others and not _endangers(one))
    return {enemy: index for enemy, index in named if is_fleeing(view, enemy)}


def _says_it_all(one: Alternative, who: int) -> bool:
    """Whether its line can do without its note: it has no other price, no one to save, and no greater chance to pin."""
    saves = one.tell is not None and who not in one.tell.victims
    pins = one.kind == "fire" and one.attack is not None and one.attack.forecast.pinned > one.chance
    return one.kind in ("fire", "pin", "spray", "spoil", "watch") and not (saves or pins or _endangers(one))


def risk_figure(risk: Risk) -> Span:
    tone = "bad" if risk.hurt >= RISKY or (risk.doubt and risk.doubt.is_due) else "accent" if risk.doubt else "good"
    return Span(percent(risk.hurt) + risk.sign, tone, hint=hints.of_risk(risk))


def risk_column(risk: Risk) -> Row:
    figure = risk_figure(risk)
    return row(Span("│", "dim"), figure._replace(text=f"{figure.text:>4}"))


def doubt_rows(view: View, doubt: Doubt | None, width: int) -> list[Row]:
    if doubt is None:
        return []
    name = view.identity[doubt.who].name if doubt.who is not None and doubt.who in view.identity else "someone"
    words = {
        "blast": "higher if a blast gets in",
        "drift": "higher if the throw shifts",
        "gap": f"{name} can hit you in {doubt.seconds} s",
        "smoke": "higher soon: smoke clears",
        "gunner": f"{name}'s skill is a guess",
        "marker": f"higher if {name} shows up",
        "unseen ground": "higher if foes lurk there",
        "step": f"higher if {name} moves",
    }
    if doubt.is_due:
        return _under(row(Span(f"! {words[doubt.why]}", "bad")), width)
    return _under(row(Span("? ", "accent"), Span(words[doubt.why], "dim")), width)


def _under(line: Row, width: int) -> list[Row]:
    """A line that stands under another, and is wrapped only if it must be."""
    return [line] if layout.width_of(line) <= width else layout.wrap(line, width, 2)


def _note_rows(note: str, width: int) -> list[Row]:
    """A note that is too long first loses a last word that it can do without."""
    note = note if len(note) + 2 <= width else note.removesuffix(" friends").removesuffix(" it")
    return _under(row(Span(f"  {note}", "bad" if note == STOPPED else "dim")), width)


def stopped_rows(risk: Risk, width: int) -> list[Row]:
    return _note_rows(STOPPED, width) if risk.stops_in_blast else []


def flanker_rows(view: View, flanker: Flanker | None, width: int) -> list[Row]:
    if flanker is None:
        return []
    name, odds = Span(view.identity[flanker.who].name, "foe"), Span(f"{percent(flanker.panic)} panic", "bad")
    words = " can flank you" if layout.width_of(row(name, " can flank you ", odds)) <= width else " can flank"
    return [layout.clickable(layout.spread(row(name, words), row(odds), width), f"unit:{flanker.who}")]


def _flanks_a_marker(view: View, one: Alternative) -> bool:
    return one.kind == "flank" and one.others[0] not in view.sighted


def alternative_rows(
    view: View, who: int, offered: Sequence[Alternative], width: int, notes: int, *, risks: bool = True
) -> list[Row]:
    """A line for each alternative, and under them up to `notes` lines that give details and doubts.

    Some notes are given even beyond that limit: smoke's price, a watch's recoil, a friend's danger, a target's flight,
    a flank of a mere marker, a run that may be stopped in a blast, and one doubt for each sign. The other doubts come
    next, each under its first line.
    """
    words = [wording(view, who, one) for one in offered]
    fleeing = _at_the_fleeing(view, offered)
    for enemy, index in fleeing.items():
        words[index] = words[index]._replace(note=f"{known_as(view, enemy)} is fleeing")
    stopped = [index for index, one in enumerate(offered) if one.risk.stops_in_blast]
    for index in stopped:
        words[index] = words[index]._replace(note=STOPPED)
    has_shot = any(one.kind in ("fire", "spoil", "look up") for one in offered)
    noted = [index for index, each in enumerate(words) if each.note]
    doubts = {one.risk.doubt.why: index for index, one in reversed([*enumerate(offered)]) if risks and one.risk.doubt}
    prices = [index for index in noted if offered[index].kind in ("smoke", "screen") or _endangers(offered[index])]
    prices += (index for index in noted if offered[index].kind == "watch" and words[index].note != WATCHES)
    prices += (index for index in noted if _flanks_a_marker(view, offered[index]))
    prices += [*fleeing.values(), *stopped]
    urgent = sorted(doubts.values(), key=lambda index: (offered[index].risk.sign != "!", index))
    one_a_sign = {offered[index].risk.sign: index for index in reversed(urgent)}.values()
    doubted = {*one_a_sign, *urgent[: max(0, notes - len(prices))]}
    notes = max(len(prices), notes - len(doubted))
    if len(noted) > notes:
        noted = prices + [index for index in noted if not (index in prices or _says_it_all(offered[index], who))]
    rows = list[Row]()
    for index, (one, said) in enumerate(zip(offered, words, strict=True)):
        left = row(Span(_key(one, offered, has_shot=has_shot), "accent bold"), f" {said.verb}" * bool(said.verb))
        if one.others and said.named:
            tone = "friend" if one.kind in ("aid", "reach") else "foe"
            left.append(Span(f" {_names(view, one.others)}", tone))
        right = row(Span(said.gain, hint=said.hint), *risk_column(one.risk) * risks)
        if one.kind in ("fire", "spoil", "pin", "flank") and layout.width_of(left + right) >= width:
            del left[1]  # The gain's unit says as much as the verb, and the name matters more.
            left[-1] = left[-1]._replace(text=_shortened(left[-1].text, layout.width_of(left + right) + 1 - width))
        elif layout.width_of(left + right) >= width and "% " in said.gain:
            right[0] = Span(said.gain.partition(" ")[0])
        lines = [layout.spread(left, right, width)]
        lines += _note_rows(said.note, width) if index in noted[:notes] else []
        lines += doubt_rows(view, one.risk.doubt, width) if index in doubted else []
        rows += (layout.clickable(line, f"alternative:{index}") for line in lines)
    return rows
