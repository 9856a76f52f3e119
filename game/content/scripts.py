"""A unit's script: lines of words into orders."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from game.content.entry import Entry, match, plain, quoted, unknown
from game.content.ground import on_map
from game.content.shipped import NICKNAMES
from game.model import orders as o
from game.model.base import replace
from game.model.setup import Cue
from game.model.terrain import Ground
from game.rules.core import pushing
from game.rules.core.orders import VERBS as CORE
from game.rules.gunfire.orders import VERBS as GUNFIRE
from game.rules.jobs.orders import VERBS as JOBS
from game.rules.magic.orders import VERBS as MAGIC
from game.rules.melee.orders import VERBS as MELEE
from game.rules.net.orders import VERBS as NET
from game.rules.space.orders import VERBS as SPACE
from game.rules.stealth.orders import VERBS as STEALTH
from game.rules.vehicles.orders import VERBS as VEHICLES

VERBS = CORE | GUNFIRE | JOBS | MAGIC | MELEE | NET | SPACE | STEALTH | VEHICLES


class Lexicon(NamedTuple):
    """What the words of one unit's script can name."""

    ground: Ground
    units: Mapping[str, int]
    weapons: Mapping[str, int]
    in_the_net: Callable[[int], int]


def read_script(entry: Entry, lexicon: Lexicon) -> tuple[Cue, ...] | None:
    if "script" not in entry:
        return None
    written = (line for line in entry.listed("script") if not isinstance(line, str) or line.strip())
    lines = (entry.as_text("script", line, 200) for line in written)
    cues = (_read_line(entry, f"script line {number}", line, lexicon) for number, line in enumerate(lines, 1) if line)
    return tuple(cue for cue in cues if cue)


def _read_line(entry: Entry, place: str, line: str, lexicon: Lexicon) -> Cue | None:
    """`push` can go before any order that makes a test, and `push hard` before a blow."""
    first, *rest = line.split()
    if plain(first) != "push" or not rest:
        return _read_order(entry, place, line, [first, *rest], lexicon)
    hard = len(rest) > 1 and plain(rest[0]) == "hard" and plain(" ".join(rest[:2])) not in VERBS
    cue = _read_order(entry, place, line, rest[hard:], lexicon)
    if cue is None:
        return None
    if hard and isinstance(cue.order, o.Strike) and not cue.order.entangle:
        return Cue(replace(cue.order, push=True, hard=True))
    if not hard and cue.order is not None and pushing.can_push(cue.order):
        return Cue(pushing.pushed(cue.order))
    cause = "only 'strike' and 'stun' can be pushed hard" if hard else "that order makes no test to push"
    entry.complain(place, f"{quoted(line)}: {cause}")
    return None


def _form(name: str) -> str:
    return quoted(f"{name} {VERBS[name].takes}".strip())


def _unknown_order(words: list[str]) -> str:
    first = plain(words[0])
    if meant := [_form(name) for name, verb in VERBS.items() if first in verb.guesses]:
        choices = " or ".join(filter(None, (", ".join(meant[:-1]), meant[-1])))
        return f"unknown order {quoted(words[0])}; did you mean {choices}?"
    return unknown("order", " ".join(words[: 1 + (first in ("run", "improvise", "cast"))]), VERBS)


def _read_order(entry: Entry, place: str, line: str, words: list[str], lexicon: Lexicon) -> Cue | None:
    length = next((count for count in (3, 2) if len(words) >= count and plain(" ".join(words[:count])) in VERBS), 1)
    name = plain(" ".join(words[:length]))
    if name not in VERBS:
        entry.complain(place, _unknown_order(words))
        return None
    verb, rest = VERBS[name], words[length:]
    arguments: list[Any] = []
    try:
        for kind in verb.takes.replace("[X Y]", "CELL" if rest else "").replace("X Y", "CELL").split():
            if kind in ("NAME", "FOE", "WEAPON"):
                arguments.append(_named(entry, place, kind, rest, lexicon))
                rest = []
            elif kind == "CELL":
                cell = (int(rest.pop(0).rstrip(",")), int(rest.pop(0)))
                arguments.append(on_map(entry, place, cell, lexicon.ground))
            else:
                arguments.append(int(rest.pop(0)[:9]))
        if rest:
            raise IndexError
    except (IndexError, ValueError):
        entry.complain(place, f"{quoted(line)} should read {_form(name)}")
        return None
    return None if None in arguments else verb.cue(*arguments)


def _named(entry: Entry, place: str, kind: str, words: list[str], lexicon: Lexicon) -> int | None:
    if not words:
        raise IndexError
    choices, what = (lexicon.weapons, "weapon") if kind == "WEAPON" else (lexicon.units, "target")
    text = " ".join(words)
    found = text if text in choices else match(text, choices)
    if found is None and kind == "WEAPON" and plain(text) in NICKNAMES:
        found = match(NICKNAMES[plain(text)], choices)
    if found is None:
        entry.complain(place, unknown(what, text, choices))
        return None
    return lexicon.in_the_net(choices[found]) if kind == "FOE" else choices[found]
