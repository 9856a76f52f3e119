"""The crew and those who would join it, each with a full sheet."""

from functools import partial

from game.campaign import days, deploy, growth, hiring, outfit, people, talents, wealth
from game.campaign.dice import likelihood
from game.campaign.lore import lore
from game.campaign.state import Campaign, Member
from game.campaign.wares import bulk, describe, wares
from game.explain.text import Row, Span, count, row
from game.model.components import LOCATIONS
from game.model.ruleset import Ruleset
from game.rules.core.fighters import CATEGORIES
from game.rules.core.perks import QUIRKS
from game.ui.campaign import parts
from game.ui.campaign.levelling import Levelling
from game.ui.campaign.tab import Tab
from game.ui.fight import cards
from game.ui.toolkit import layout
from game.ui.toolkit.dialogs import Reader
from game.ui.toolkit.keys import Action

LIST_WIDTH, SKILL_INDENT = 20, 14
LATEST_DEEDS = 3


def _stats(member: Member) -> Row:
    now = people.stats_now(member)
    tones = {stat: "bad" if stat in member.drain else "good" * (now[stat] > member.stats[stat]) for stat in now}
    return [span for stat in now for span in (Span(f"{stat} ", "dim"), Span(f"{now[stat]:<3}", f"{tones[stat]} bold"))]


def _skills(rules: Ruleset, member: Member, width: int) -> list[Row]:
    rows = []
    for name, category in CATEGORIES.items():
        if name == "magic" and not people.spells(member):
            continue
        lines: list[Row] = [row(Span(f"{name} +{people.bonus(member, name)}".ljust(SKILL_INDENT), "dim"))]
        for skill in category.skills:
            figure = people.skill(rules, member, skill)
            entry = row(
                Span(f"{skill.removesuffix(' contacts')} {figure}", "bold" if figure >= 55 else ""),
                parts.quirk_bonus(rules, member, skill),
                " " + " " * (width > 60),
            )
            if layout.width_of([*lines[-1], *entry]) > width + 1:
                lines.append(row(" " * SKILL_INDENT))
            lines[-1] += entry
        rows += lines
    return rows


def _wounds(campaign: Campaign, member: Member, width: int) -> list[Row]:
    hurts = [
        f"{where} {track.marked}" for where, track in zip(LOCATIONS, member.body.parts, strict=True) if track.marked
    ]
    hurts += [f"{stat} drained {points}" for stat, points in member.drain.items()]
    healed = f" {', '.join(hurts)}; well in {count(days.days_to_heal(campaign, member), 'day')}" if hurts else ""
    return parts.fact("Health", width, *cards.boxes(member.body.total, 24), Span(healed, "bad"))


def _pastime(rules: Ruleset, member: Member) -> str:
    if member.project:
        return f"writing {member.project.program}, due on day {member.project.due}"
    terms = growth.drill_terms(member, member.drill)
    roll = f"{likelihood(rules, terms)}% for +1 every {growth.DRILL_DAYS} days" if terms else "no more to gain"
    return f"drills {member.drill}: {roll}"


def _gear(rules: Ruleset, member: Member, width: int, *, roomy: bool) -> list[Row]:
    load, limit = people.load(member), people.load_limit(member)
    purse = f", {wealth.dollars(member.cash)} in cash" * people.is_spook(member)
    weight = Span(f"load {load} of {limit}{purse}", "bad" if load > limit else "dim")
    if not roomy:
        return parts.fact("Carries", width, *(f"{name}, " for name in member.gear), weight)
    listed = (
        row(f"{ware.name:<27}", Span(f"{bulk(ware) or '':<3}{describe(rules, ware)}", "dim"))
        for ware in people.carried(member)
    )
    return [layout.heading("Carries", width, [weight]), *(layout.clip(line, width) for line in listed)]


def _character(rules: Ruleset, member: Member) -> list[tuple[Span, str]]:
    """Each perk, quirk and bond, with what it does."""
    found = [(Span(perk, "violet"), talents.describe(rules, perk)) for perk in member.perks]
    for quirk in people.quirks(member):
        name = f"scar: {quirk}" if quirk in member.scars else quirk
        found.append((Span(name, "good" if QUIRKS[quirk].points > 0 else "bad"), QUIRKS[quirk].text))
    bonded = f"+{rules.tests.step} to nerve when near, and to attacks if they fall"
    return (found + [(Span(f"bond: {name}", "friend"), bonded) for name in member.bonds]) * rules.roles.perks


def _character_rows(rules: Ruleset, member: Member, width: int, *, roomy: bool) -> list[Row]:
    listed = _character(rules, member)
    if not roomy:
        names = [piece for name, _ in listed for piece in (Span(", ", "dim"), name)][1:]
        return parts.fact("Traits", width, *names) if names else []
    lines = (row(name._replace(text=f"{name.text:<20} "), Span(text, "dim")) for name, text in listed)
    return [part for line in lines for part in layout.wrap(line, width, 21)]


def story_rows(rules: Ruleset, member: Member, width: int) -> list[Row]:
    blocks = (
        layout.prose(member.history, width, "italic"),
        _character_rows(rules, member, width, roomy=True),
        parts.deed_rows(member.deeds, width),
        _gear(rules, member, width, roomy=True),
    )
    return [line for block in blocks if block for line in (Row(), *block)][1:]


def _prospects(campaign: Campaign, member: Member, width: int) -> list[Row]:
    if member in campaign.crew:
        record = f"{count(member.jobs, 'job')}, {member.downed} downed"
        return [*parts.fact("By day", width, _pastime(campaign.rules, member)), *parts.fact("Record", width, record)]
    fee = hiring.fee(campaign, member)
    asked = f"{wealth.dollars(fee.price)}, {fee.odds}" + f": {fee.working}" * (not fee.sure)
    return parts.fact("Asks", width, Span(asked if fee.price else "nothing", "accent"))


def sheet(campaign: Campaign, member: Member, width: int, height: int) -> list[Row]:
    """The fullest form of a member's sheet that fits, followed by as many of the latest deeds as fit."""
    forms = (_sheet(campaign, member, width, room) for room in (2, 1))
    rows = next((form for form in forms if len(form) <= height), None) or _sheet(campaign, member, width, 0)
    for number in range(LATEST_DEEDS, 0, -1):
        if len(rows) + len(deeds := parts.deed_rows(member.deeds[-number:], width)) <= height:
            return rows + deeds
    return rows


def _sheet(campaign: Campaign, member: Member, width: int, room: int) -> list[Row]:
    """With a `room` of 1 the member's perks are explained, and with 2 the gear is too."""
    progress = Span(f"experience {member.experience}/{growth.experience_for(member.level + 1)}", "dim")
    if parts.needs_attention(campaign, member):
        progress = Span(
            "▲ a choice" if parts.has_a_choice(campaign, member) else "▲ level up", "accent bold", "confirm"
        )
    roomy, spells = room > 1, people.spells(member)
    blocks = (
        [
            layout.heading(Span(f"{member.name}, {people.rank(member)}", "friend bold"), width, row(progress)),
            *layout.prose(member.history, width, "italic"),
            *layout.prose(lore().specialities[people.calling(member)].text, width, "dim")
            * (room > 0 or member not in campaign.crew),
        ],
        _character_rows(campaign.rules, member, width, roomy=room > 0),
        [_stats(member), *_skills(campaign.rules, member, width)],
        [
            *_wounds(campaign, member, width),
            *(parts.fact("Spells", width, ", ".join(spells)) if spells else []),
            *_prospects(campaign, member, width),
        ],
        _gear(campaign.rules, member, width, roomy=roomy),
    )
    return [line for block in blocks if block for line in (*block, *[Row()] * roomy)]


class CrewTab(Tab):
    TITLE = "Crew"

    def everyone(self) -> list[Member]:
        return [*self.campaign.crew, *self.campaign.candidates]

    def length(self) -> int:
        return len(self.everyone())

    def rows(self, width: int, height: int) -> list[Row]:
        campaign, narrow = self.campaign, max(LIST_WIDTH, width // 4)
        left = [layout.heading("Crew", narrow, row(Span(f"{len(campaign.crew)} of {hiring.MOST_CREW}", "dim")))]
        for index, member in enumerate(self.everyone()):
            ours = member in campaign.crew
            if index == len(campaign.crew):
                left.append(layout.heading("For hire", narrow))
            name = row(
                Span(member.name, "friend" if ours else ""),
                Span(" ▲" * parts.needs_attention(campaign, member), "accent bold"),
            )
            lines = [layout.spread(name, row(Span(f"{people.calling(member)} {member.level}", "dim")), narrow - 1)]
            lines += [
                layout.spread(parts.health(campaign.rules, member, 8), [parts.state_of(campaign, member)], narrow - 1)
            ] * ours
            chosen = index == self.index
            left += [layout.choice(line, narrow, f"row:{index}", chosen=chosen and line is lines[0]) for line in lines]
        return parts.beside(
            left, sheet(campaign, self.everyone()[self.index], width - narrow - 3, height), narrow, height
        )

    def actions(self) -> list[Action]:
        hub, campaign, member = self.hub, self.campaign, self.everyone()[self.index]
        story = Action("briefing", f"{member.name}'s perks and deeds", partial(self._story, member), None, "story")
        if member not in campaign.crew:
            return [hub.action("confirm", hiring.hiring(campaign, member), "hire"), story]
        level = growth.levelling(campaign, member).refusal
        leave = hiring.dismissing(campaign, member)
        return [
            Action("confirm", "Make the choice that waits", partial(hub.ask, member), brief="choose")
            if parts.has_a_choice(campaign, member)
            else Action(
                "confirm", "Gain a level", lambda: hub.app.push_screen(Levelling(hub, member)), level, "level up"
            ),
            story,
            Action("shop", f"Shop for {member.name}", partial(hub.shop_for, self.index), None, "shop", ("s",)),
            Action("gear", "Stow or take gear", partial(self._gear, member), None, "gear", ("g",)),
            hub.action("bench", deploy.picking(campaign, member), "take/leave", "b"),
            Action("dismiss", leave.label, lambda: hub.choose("Are you sure?", [leave]), leave.refusal, "", ("X",)),
        ]

    def _story(self, member: Member) -> None:
        self.hub.app.push_screen(Reader(member.name, partial(story_rows, self.campaign.rules, member)))

    def _gear(self, member: Member) -> None:
        about = partial(describe, self.campaign.rules)
        campaign = self.campaign
        takings = ((name, outfit.taking(campaign, member, name)) for name in dict.fromkeys(campaign.stash))
        errands = [
            errand._replace(label=f"Take {name} ({campaign.stash.count(name)} in the stash): {about(wares()[name])}")
            for name, errand in takings
            if errand.refusal is None
        ]
        for ware in people.carried(member):
            errands.append(outfit.stowing(campaign, member, ware.name)._replace(odds=f"load {bulk(ware)}"))
        self.hub.choose(f"{member.name}'s gear: load {people.load(member)} of {people.load_limit(member)}", errands)
