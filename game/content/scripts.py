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
from game.rules.gunfire import rotary
from game.rules.magic import spells
from game.rules.net import decks


class Verb(NamedTuple):
    takes: str
    """Its arguments: NAME is a unit, FOE is ICE or a decker, and WEAPON is one that the fighter carries, any of which
    comes last; X Y is a cell, which in brackets may be left out; anything else is a number."""
    cue: Callable[..., Cue]


def _order(takes: str, make: Callable[..., o.AnyOrder]) -> Verb:
    return Verb(takes, lambda *arguments: Cue(make(*arguments)))


def _program(name: str, purpose: decks.Purpose, tier: str = "") -> Verb:
    def make(*arguments: int) -> o.Run:
        return o.Run(name, None if purpose.aimed == "self" else arguments[-1], arguments[0] if tier else 0)

    return _order(tier + {"self": "", "foe": "FOE"}.get(purpose.aimed, "NAME"), make)


def _spell(name: str, spell: spells.Spell) -> Verb:
    if spell.aimed == "place":
        return _order("FORCE X Y", lambda force, at: o.Cast(name, force, at=at))
    return _order("FORCE NAME", lambda force, target: o.Cast(name, force, target))


VERBS = {
    "single": _order("NAME", o.Fire),
    "double": _order("NAME", lambda target: o.Fire(target, "double")),
    "burst": _order("ROUNDS NAME", lambda rounds, target: o.Fire(target, "burst", rounds)),
    "spray": _order("ROUNDS X Y", lambda rounds, at: o.Spray(at, rounds)),
    "aim": _order("NAME", o.Aim),
    "watch": _order("[X Y]", lambda at=None: o.Watch(1, at)),
    "watch double": _order("[X Y]", lambda at=None: o.Watch(2, at)),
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
    "staunch": _order("NAME", o.Staunch),
    "drag": _order("NAME", o.Drag),
    "release": _order("", o.Release),
    "grab": _order("X Y", o.Grab),
    "crack": _order("X Y", o.Handle),
    "plant": _order("X Y", o.Handle),
    "hold up": _order("", o.HoldUp),
    "lead": _order("NAME", o.Drag),
    "stim": _order("NAME", o.Stim),
    "hearten": _order("", o.Hearten),
    "point out": _order("NAME", o.PointOut),
    "second wind": _order("", o.SecondWind),
    "steady": _order("NAME", lambda target: o.Fire(target, "burst", rotary.ROUNDS, steady=True)),
    "lob": _order("X Y WEAPON", lambda at, weapon: o.Lob(weapon, at)),
    "prime": _order("[X Y]", o.Prime),
    "breach": _order("X Y", o.Breach),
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
    "jack in": _order("NAME", o.JackIn),
    "jack out": _order("", o.JackOut),
    "hop": _order("NAME", o.Hop),
    "hack": _order("FOE", o.Hack),
    "use": _order("NAME", o.Use),
    "use on": _order("NAME", lambda device: o.Use(device, on=True)),
    **{f"run {name}": _program(name, purpose) for name, purpose in (decks.PROGRAMS | decks.ONE_SHOTS).items()},
    **{f"improvise {name}": _program(name, purpose, "TIER ") for name, purpose in decks.PROGRAMS.items()},
    "rest": _order("", o.Rest),
    "tamper": _order("NAME", lambda device: o.Tamper(device + 1)),  # A panel is the entity after its device.
    "tamper on": _order("NAME", lambda device: o.Tamper(device + 1, on=True)),
    "rig": _order("NAME", o.Rig),
    "hijack": _order("NAME", o.Hijack),
    "strike": _order("NAME", o.Strike),
    "stun": _order("NAME", lambda target: o.Strike(target, stun=True)),
    "entangle": _order("NAME", lambda target: o.Strike(target, entangle=True)),
    "hurl": _order("SLOT NAME", lambda slot, target: o.Hurl(slot - 1, target)),
    "take": _order("SLOT NAME", lambda slot, source: o.Take(source, slot - 1)),
    "takedown": _order("NAME", o.Takedown),
    "lure": _order("X Y", o.Lure),
    "peek": _order("X Y", o.Peek),
    "put out": _order("X Y", o.Smash),
    "withdraw": _order("", o.Withdraw),
    "discard": _order("", o.Discard),
    **{f"cast {name}": _spell(name, spell) for name, spell in spells.SPELLS.items()},
    "go": Verb("X Y", lambda at: Cue(goal=at)),
}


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
    if not hard and isinstance(cue.order, o.Pushable):
        return Cue(replace(cue.order, push=True))
    cause = "only 'strike' and 'stun' can be pushed hard" if hard else "that order makes no test to push"
    entry.complain(place, f"{quoted(line)}: {cause}")
    return None


def _read_order(entry: Entry, place: str, line: str, words: list[str], lexicon: Lexicon) -> Cue | None:
    length = next((count for count in (3, 2) if len(words) >= count and plain(" ".join(words[:count])) in VERBS), 1)
    name = plain(" ".join(words[:length]))
    if name not in VERBS:
        entry.complain(place, unknown("order", " ".join(words[: 1 + (name in ("run", "improvise", "cast"))]), VERBS))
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
        entry.complain(place, f"{quoted(line)} should read '{f'{name} {verb.takes}'.strip()}'")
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
