"""A line of the log, worked step by step from its recorded events.

It takes no name, place or weapon from them, and keeps back the terms of an attacker who was out of sight, so it tells
a side nothing that the side could not know.
"""

from typing import NamedTuple

from game.explain import glossary, subjects, terms, testing
from game.explain.gunfire.kicks import Kicks
from game.explain.text import Line, count
from game.explain.wording import Gloss
from game.model import events as e
from game.model import term_keys
from game.model.chance import Terms
from game.model.components import LOCATIONS
from game.model.ruleset import Ruleset, prose
from game.rules.core import rolls, wounds


class SumRow(NamedTuple):
    """One row of a sum."""

    figure: str
    label: str
    note: str = ""
    total: bool = False


class Part(NamedTuple):
    """One step of the working."""

    title: str
    topic: str
    text: str = ""
    entries: tuple[SumRow, ...] = ()
    roll: e.Rolled | None = None
    """To be drawn against its chance."""


def hides(line: Line, roll: e.Rolled) -> bool:
    return roll.test in ("attack", "wear") and line.unseen


def known_working(line: Line) -> list[str]:
    """The line's working, less the terms of an unseen attacker."""
    hidden = [place for place, roll in line.sums if hides(line, roll)]
    return [text for place, text in enumerate(line.working) if place not in hidden]


def _sum(rules: Ruleset, items: Terms) -> list[SumRow]:
    return [
        SumRow(f"{points:+}" if points else "", terms.label(name, points), glossary.meaning(rules, name))
        for name, points in items.items()
    ]


def _control(kicks: Kicks) -> str:
    parts = [f"STR {points}" if name == "STR" else f"{points} for {name}" for name, points in kicks.control.items()]
    return " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))


def _recoil(entry: SumRow, kicks: Kicks | None, items: Terms) -> SumRow:
    """The term for recoil with its own sum. Any other is left as it is."""
    if entry.label != term_keys.RECOIL or not kicks:
        return entry
    return entry._replace(note=f"{kicks.held - items[term_keys.RECOIL]} built up, less {_control(kicks)}")


def _kicks(kicks: Kicks, shot: e.Fired) -> Part:
    entries = [
        SumRow(str(kicks.held), "control", _control(kicks)),
        SumRow(str(kicks.before), "recoil before", "a whole turn without firing clears it"),
    ]
    names = ("the first shot", "the second shot") if shot.mode == "double" else (f"the {shot.mode}",)
    for name, added, level in zip(names, kicks.added, kicks.levels[1:], strict=False):
        over = level - kicks.held
        verdict = f"{over} over control" if over > 0 else "within control, so no penalty"
        note = f"makes {level}: {verdict}" if added else "a lone shot adds none, and suffers none (ours)"
        entries.append(SumRow(f"+{added}", name, note, True))
    return Part("The recoil", "recoil", "", tuple(entries))


def _span(low: int, high: int) -> str:
    return terms.face(low) if low == high else f"{terms.face(low)}-{terms.face(high)}"


def _verdict(rules: Ruleset, roll: e.Rolled) -> str:
    chance = roll.chance.total
    if roll.success != (roll.roll <= chance):
        return terms.certainty(rules, success=roll.success)
    if roll.critical:
        share = prose.share(rules.tests.critical_divisor)
        best = max(face for face in range(1, 101) if face == 1 or rolls.is_critical(rules, face, chance))
        return f"a critical: {_span(1, best)}, {share} of the chance"
    if roll.fumble:
        worst = min((face for face in range(1, 101) if rolls.is_fumble(rules, face, chance)), default=roll.roll)
        return f"a fumble: {_span(worst, 100)} at this chance"
    return f"at or under {chance}: a success" if roll.success else f"over {chance} by {roll.roll - chance}: a failure"


def _roll(rules: Ruleset, line: Line, roll: e.Rolled, shot: e.Fired | None) -> Part:
    chance, note = roll.chance, testing.trial_of(roll).note.under(rules)
    if hides(line, roll):
        entries = [SumRow(str(chance.total), "the chance", "the attacker is unseen, so its terms are unknown", True)]
    else:
        base, *others = _sum(rules, chance.terms) or [SumRow("0", "no terms")]
        others = [_recoil(entry, line.kicks, chance.terms) for entry in others]
        entries = [base._replace(figure=base.figure.lstrip("+") or "0"), *others]
        entries += [SumRow(f"= {chance.total}", "the chance", total=True)] * bool(others)
        for edge, reasons in (("advantage", chance.advantage), ("disadvantage", chance.disadvantage)):
            entries += [SumRow("", edge, f"{reason}: {glossary.meaning(rules, reason)}") for reason in reasons]
        if chance.advantage and chance.disadvantage:
            entries.append(SumRow("", "they cancel", "so there is one roll"))
    if len(roll.rolls) > 1:
        kept = "lower" if chance.edge > 0 else "higher"
        entries.append(SumRow(",".join(map(terms.face, roll.rolls)), "two d100", f"the {kept} is kept"))
    entries.append(SumRow(terms.face(roll.roll), "the d100", _verdict(rules, roll), True))
    if roll.test != "attack":
        return Part(f"The {roll.test} test", note.topic, note.text, tuple(entries), roll)
    if shot and shot.mode == "burst" and roll.success:
        margin, each = max(0, chance.total - roll.roll), rules.shooting.points_per_hit
        hits = min(shot.rounds, 1 + margin // each)
        reason = f"one, and one more for each full {each} in the {margin} to spare, up to the rounds"
        entries.append(SumRow(str(hits), "hit" if hits == 1 else "hits", reason, True))
    topic = "recoil" if term_keys.RECOIL in chance.terms and not hides(line, roll) else "tests"
    return Part("The roll to hit", topic, "" if shot else note.text, tuple(entries), roll)


def _where(hit: e.Shielded | e.Damaged) -> list[SumRow]:
    faces = [face for face in range(1, 21) if wounds.location_of(face) == hit.location]
    if not faces:
        return []
    if not hit.location_roll:
        return [SumRow("", "no d20", f"this hit can land only on the {hit.location}")]
    among = f"{faces[0]}-{faces[-1]}" if faces[1:] else str(faces[0])
    return [SumRow(str(hit.location_roll), "the d20", f"{among} is the {hit.location}")]


def _shielded(hit: e.Shielded) -> Part:
    reason = "low cover shields legs and abdomen; high cover the chest too"
    return Part("The cover takes a hit", "cover", "", (*_where(hit), SumRow("0", "damage", reason, True)))


def _damage(rules: Ruleset, hit: e.Damaged) -> Part:
    entries, dice = _where(hit), hit.rolled - sum(hit.bonus.values())
    if hit.die.count:
        reason = "a critical does its highest, and ignores worn armour" if hit.critical else "thrown for damage"
        entries.append(SumRow(str(dice), f"the {hit.die}", reason))
    entries += _sum(rules, hit.bonus)
    if hit.armour_die:
        gap = f"it rolled {prose.low_rolls(rules.damage.armour_gap)}, which counts as 0"
        reason = "rolled for every hit, wherever it lands" if hit.armour else gap
        entries.append(SumRow(f"-{hit.armour}", f"armour {hit.armour_die}", reason))
    entries += _sum(rules, hit.other)
    if hit.location in LOCATIONS:
        real = prose.every(rules.wounds.stun_per_real)
        marks = f"strokes /, and {real} point of stun is real" if hit.stun else "crosses X"
        marked = f"{marks}; on the {hit.location} and on the total" if hit.amount else "nothing gets through"
        entries.append(SumRow(f"= {hit.amount}", "stun" if hit.stun else "damage", marked, True))
        return Part(f"A hit to the {hit.location}", "wounds", "", tuple(entries))
    pool = glossary.POOLS.get(hit.location, Gloss("wounds", ""))
    note = (subjects.NOTES["is infected"] if "infection" in hit.bonus else pool).under(rules)
    entries.append(
        SumRow(f"= {hit.amount}", "killed" if hit.location == "swarm" else f"off {hit.location}", total=True)
    )
    return Part("The damage", note.topic, note.text, tuple(entries))


def _glimpse(rules: Ruleset, event: e.Noticed) -> Part:
    entries, note = _sum(rules, event.terms), glossary.EVENTS["noticed"].under(rules)
    if event.counted:
        entries.append(SumRow(f"-{event.counted}", "already counted", "it had a lesser glimpse in this same second"))
    rise = sum(event.terms.values()) - event.counted
    entries.append(SumRow(f"= {rise}", "more suspicion", f"which makes {event.suspicion} of 100", True))
    return Part("The guard's suspicion", note.topic, note.text, tuple(entries))


def _rule(event: e.Event) -> Gloss | None:
    match event:
        case e.Fired(on_watch=True):
            return subjects.NOTES["watches"]
        case e.Fired(on_aim=True):
            return glossary.EVENTS["drawn"]
        case e.Fired():
            attack = subjects.ATTACKS.get(event.mode)
            return attack.note if attack else None
        case e.Turn():
            return Gloss("recoil", "A whole turn without firing clears all recoil, as the next turn begins.")
        case e.Did():
            return subjects.NOTES.get(event.deed)
        case e.Fell():
            return glossary.FATES[event.fate]
    return glossary.EVENTS.get(type(event).__name__.lower())


def worked(rules: Ruleset, line: Line) -> list[Part]:
    parts: list[Part] = []
    shot = next((event for event in line.events if isinstance(event, e.Fired)), None)
    for event in line.events:
        if isinstance(event, e.Rolled):
            parts.append(_roll(rules, line, event, shot))
        elif isinstance(event, e.Noticed):
            parts.append(_glimpse(rules, event))
        elif isinstance(event, e.Shielded):
            parts.append(_shielded(event))
        elif isinstance(event, e.Damaged):
            parts.append(_damage(rules, event))
        elif note := glossary.EVENTS.get(line.rule) or _rule(event):
            topic, text = note.under(rules)
            parts += [Part("The rule", topic, text)] * all(part.text != text for part in parts)
        if shot and event is shot and line.kicks:
            parts.append(_kicks(line.kicks, shot))
    return parts or [Part("The rule", "tests", f"No rule is recorded for {count(len(line.events), 'event')} here.")]
