"""A unit's script: lines of words into orders."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from game.content.entry import Entry, match, plain, quoted, unknown
from game.content.ground import on_map
from game.model import orders as o
from game.model.setup import Cue
from game.model.terrain import Ground
from game.rules import rotary


class Verb(NamedTuple):
    takes: str
    """Its arguments: NAME is a unit and WEAPON one that the fighter carries, either of which comes last; X Y is a
    cell; anything else is a number."""
    cue: Callable[..., Cue]


def _order(takes: str, make: Callable[..., o.AnyOrder]) -> Verb:
    return Verb(takes, lambda *arguments: Cue(make(*arguments)))


VERBS = {
    "single": _order("NAME", o.Fire),
    "double": _order("NAME", lambda target: o.Fire(target, "double")),
    "burst": _order("ROUNDS NAME", lambda rounds, target: o.Fire(target, "burst", rounds)),
    "spray": _order("ROUNDS X Y", lambda rounds, at: o.Spray(at, rounds)),
    "aim": _order("NAME", o.Aim),
    "watch": _order("", o.Watch),
    "watch double": _order("", lambda: o.Watch(2)),
    "reload": _order("", o.Reload),
    "unjam": _order("", o.Unjam),
    "ready": _order("WEAPON", o.Ready),
    "down": _order("", o.Drop),
    "up": _order("", o.Rise),
    "wait": _order("", o.Wait),
    "door": _order("X Y", o.Door),
    "pick": _order("X Y", o.Pick),
    "force": _order("X Y", o.Force),
    "aid": _order("NAME", o.Aid),
    "steady": _order("NAME", lambda target: o.Fire(target, "burst", rotary.ROUNDS, steady=True)),
    "lob": _order("X Y WEAPON", lambda at, weapon: o.Lob(weapon, at)),
    "prime": _order("", o.Prime),
    "drive": _order("SPEED", o.Drive),
    "left": _order("SPEED", lambda speed: o.Drive(speed, -1)),
    "right": _order("SPEED", lambda speed: o.Drive(speed, 1)),
    "hard left": _order("SPEED", lambda speed: o.Drive(speed, -2)),
    "hard right": _order("SPEED", lambda speed: o.Drive(speed, 2)),
    "lift": _order("", o.Lift),
    "board": _order("SEAT NAME", lambda seat, vehicle: o.Board(vehicle, seat - 1)),
    "alight": _order("X Y", o.Alight),
    "hotwire": _order("", o.Hotwire),
    "man": _order("GUN", lambda gun: o.Man(gun - 1 if gun else None)),
    "launch": _order("", o.Launch),
    "stow": _order("NAME", o.Stow),
    "scan": _order("X Y", o.Scan),
    "go": Verb("X Y", lambda at: Cue(goal=at)),
}


class Lexicon(NamedTuple):
    """What the words of one unit's script can name."""

    ground: Ground
    units: Mapping[str, int]
    weapons: Mapping[str, int]


def read_script(entry: Entry, lexicon: Lexicon) -> tuple[Cue, ...] | None:
    if "script" not in entry:
        return None
    written = (line for line in entry.listed("script") if not isinstance(line, str) or line.strip())
    lines = (entry.as_text("script", line, 200) for line in written)
    cues = (_read_line(entry, f"script line {number}", line, lexicon) for number, line in enumerate(lines, 1) if line)
    return tuple(cue for cue in cues if cue)


def _read_line(entry: Entry, place: str, line: str, lexicon: Lexicon) -> Cue | None:
    words = line.split()
    length = 2 if plain(" ".join(words[:2])) in VERBS and len(words) > 1 else 1
    name = plain(" ".join(words[:length]))
    if name not in VERBS:
        entry.complain(place, unknown("order", words[0], VERBS))
        return None
    verb, rest = VERBS[name], words[length:]
    arguments: list[Any] = []
    try:
        for kind in verb.takes.replace("X Y", "CELL").split():
            if kind in ("NAME", "WEAPON"):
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
        entry.complain(place, f"{quoted(line)} should read '{f'{name} {verb.takes}'.strip()}'")
        return None
    return None if None in arguments else verb.cue(*arguments)


def _named(entry: Entry, place: str, kind: str, words: list[str], lexicon: Lexicon) -> int | None:
    if not words:
        raise IndexError
    choices, what = (lexicon.units, "target") if kind == "NAME" else (lexicon.weapons, "weapon")
    text = " ".join(words)
    found = text if text in choices else match(text, choices)
    if found is None:
        entry.complain(place, unknown(what, text, choices))
        return None
    return choices[found]
