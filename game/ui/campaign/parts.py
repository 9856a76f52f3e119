"""Pieces that the campaign's screens share."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from game.campaign import deploy, growth, people, talents
from game.campaign.state import Campaign, Happening, Member, Prisoner
from game.explain.text import Row, Span, row
from game.model.ruleset import Ruleset
from game.model.words import Skill
from game.ui.toolkit import layout

MOVES = {
    **dict.fromkeys(("up", "k"), (0, -1)),
    **dict.fromkeys(("down", "j"), (0, 1)),
    **dict.fromkeys(("left", "h"), (-1, 0)),
    **dict.fromkeys(("right", "l"), (1, 0)),
    "pageup": (0, -10),
    "pagedown": (0, 10),
}
"""Digits and the other roguelike letters are free for the campaign's own keys."""


def beside(left: Sequence[Row], right: Sequence[Row], width: int, height: int) -> list[Row]:
    """Two columns with a rule between, the left of this width."""
    pairs = zip_longest(left[:height], right[:height], range(height))
    return [[*layout.spread(one or [], [], width), Span(" │ ", "line"), *(other or [])] for one, other, _ in pairs]


def pills(labels: Iterable[str], chosen: int, action: str) -> Row:
    return [
        Span(f" {label} ", "ground bold on friend" if index == chosen else "dim", f"{action}:{index}")
        for index, label in enumerate(labels)
    ]


def fact(name: str, width: int, *pieces: str | Span, indent: int = 9) -> list[Row]:
    return layout.wrap(row(Span(name.ljust(indent), "dim"), *pieces), width, indent)


def note_rows(notes: Iterable[Happening], width: int) -> list[Row]:
    """A row for each note, with its working at the right. Working that does not fit goes underneath."""
    rows: list[Row] = []
    for text, tone, working in ((note.text, note.tone, note.working) for note in notes):
        if layout.width_of(row(text, working)) + 2 <= width:
            rows.append(layout.spread(row(Span(text, tone)), row(Span(working, "dim")), width))
        else:
            rows += layout.wrap(row(Span(text, tone)), width, 2)
            rows += layout.wrap(row("    ", Span(working, "dim")), width, 4) if working else []
    return rows


def not_saved(trouble: str) -> Row:
    return row(Span(f" NOT SAVED: {trouble} ", "ground bold on foe"))


def odds_tone(likelihood: int) -> str:
    return "good" if likelihood >= 70 else "accent" if likelihood >= 35 else "bad"


def quirk_bonus(rules: Ruleset, member: Member, skill: Skill) -> Span:
    """What follows a skill's figure, if quirks change it."""
    points = sum(people.quirk_terms(rules, member, skill).values())
    return Span(f"{points:+}" * bool(points), "good" if points > 0 else "bad")


def health(rules: Ruleset, member: Member, cells: int) -> Row:
    total = member.body.total
    tone = "foe" if not people.can_fight(rules, member) else "bad" if people.hurt(member) else "good"
    return layout.bar(total.boxes - total.marked, total.boxes, cells, tone)


def state_of(campaign: Campaign, member: Member) -> Span:
    if not people.can_fight(campaign.rules, member):
        return Span("laid up", "foe")
    if member not in deploy.squad_of(campaign):
        return Span("stays home" if member.benched else "reserve", "dim")
    return Span("drained" if member.drain else "hurt", "bad") if people.hurt(member) else Span("ready", "good")


def has_a_choice(campaign: Campaign, member: Member) -> bool:
    """Whether a perk or an episode waits on the player."""
    return member in campaign.crew and (talents.is_due(campaign.rules, member) or campaign.episode == member.id)


def needs_attention(campaign: Campaign, member: Member) -> bool:
    return growth.can_level(member) or has_a_choice(campaign, member)


def crew_row(campaign: Campaign, member: Member, width: int) -> Row:
    rank = f"{people.calling(member)} {member.level}"
    left = row(Span(layout.fit(member.name, 9), "friend"), Span(f"{rank:<10}", "dim"))
    left += row(
        Span("▲ " if needs_attention(campaign, member) else "  ", "accent bold"),
        *health(campaign.rules, member, 8),
        " ",
    )
    kit = ", ".join(ware.name for ware in (*people.guns(campaign.rules, member)[:1], *people.carried(member, "armour")))
    state = state_of(campaign, member)
    return layout.clip(row(*left, state._replace(text=f"{state.text:<11}"), Span(kit * (width > 56), "dim")), width)


def prisoner_row(campaign: Campaign, prisoner: Prisoner, width: int) -> Row:
    over = any(offer.kind == "last" for offer in campaign.offers)
    held = (
        f"held by {campaign.city.factions[prisoner.holder].name} until {'the end' if over else f'day {prisoner.due}'}"
    )
    return layout.clip(row(Span(layout.fit(prisoner.member.name, 9), "dim"), Span(held, "foe")), width)


def deed_rows(deeds: Iterable[str], width: int) -> list[Row]:
    return [line for deed in deeds for line in layout.wrap(row(Span("· ", "dim"), deed), width, 2)]
