"""A squad member's sheet: what its table works out to."""

from game.content.catalogue import fighter
from game.content.squads import Member, Squad
from game.explain.text import Row, Span, metres, row
from game.model.components import Body, Kit, Sheet
from game.model.net import Deck
from game.model.ruleset import STANDARD
from game.model.setup import Recruit
from game.rules.core.fighters import damage_modifier
from game.rules.space.movement import move_of
from game.ui.toolkit import layout

BEST_SKILLS = 6


def worked_out(member: Member) -> Recruit:
    return Recruit(fighter(Squad("", [member]).units[0]))


def _figure(label: str, value: object, width: int) -> Row:
    return layout.spread(row(Span(label, "dim")), row(Span(str(value), "bold")), width)


def sheet_rows(member: Member, width: int) -> list[Row]:
    recruit = worked_out(member)
    sheet, kit, half = recruit.part(Sheet), recruit.part(Kit), (width - 2) // 2
    figures = [
        _figure(label, value, half)
        for label, value in (
            ("Hit points", recruit.part(Body).total.boxes),
            ("Move", metres(move_of(STANDARD, sheet, kit.armour))),
            ("Nerve, Luck", sheet.stats["POW"] * 5),
            ("Melee damage", f"{damage_modifier(sheet.stats['STR']):+}"),
        )
    ]
    rows = [layout.heading(Span(member["name"], "friend bold"), width)]
    rows += [row(*left, "  ", *right) for left, right in zip(figures[::2], figures[1::2], strict=True)]
    rows += [[], layout.heading("Best skills", width)]
    for skill, figure in sorted(sheet.skills.items(), key=lambda pair: -pair[1])[:BEST_SKILLS]:
        bar = layout.bar(figure, 100, min(20, width - 24), "friend")
        rows.append(layout.spread(row(skill), row(*bar, Span(f"{figure:>4}", "bold")), width))
    rows += [[], layout.heading("Kit", width)]
    for weapon in kit.weapons:
        chance = Span(f"{sheet.skills[weapon.skill]:>4}%", "dim")
        rows.append(layout.spread(row(weapon.name), row(Span(str(weapon.damage), "accent"), chance), width))
    if kit.armour:
        rows.append(layout.spread(row(kit.armour.name), row(Span(str(kit.armour.die), "good"), " " * 5), width))
    deck = [recruit.part(Deck).name] if recruit.has(Deck) else []
    return rows + layout.listed((*deck, *kit.items, *sheet.traits, *sheet.perks, *sheet.spells), width, "violet")
