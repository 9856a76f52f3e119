"""The crew and those who would join it, each with a full sheet."""

from functools import partial

from game.campaign import days, deploy, growth, hiring, outfit, people, wealth
from game.campaign.dice import likelihood
from game.campaign.lore import lore
from game.campaign.state import Campaign, Member
from game.campaign.wares import describe, wares
from game.explain.text import Row, Span, count, row
from game.model.components import LOCATIONS
from game.model.ruleset import Ruleset
from game.rules.core.fighters import CATEGORIES
from game.ui.campaign import parts
from game.ui.campaign.levelling import Levelling
from game.ui.campaign.tab import Tab
from game.ui.fight import cards
from game.ui.toolkit import layout
from game.ui.toolkit.keys import Action

LIST_WIDTH, SKILL_INDENT = 20, 14
SHEET_ROWS = 21
"""Of a sheet with space between its parts, before its gear."""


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
            entry = Span(
                f"{skill.removesuffix(' contacts')} {figure} " + " " * (width > 60), "bold" if figure >= 55 else ""
            )
            if layout.width_of([*lines[-1], entry]) > width + 1:
                lines.append(row(" " * SKILL_INDENT))
            lines[-1].append(entry)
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
    purse = "a phone" if people.has_phone(member) else f"{wealth.dollars(member.cash)} in cash"
    if not roomy:
        return parts.fact("Carries", width, ", ".join([*member.gear, purse]))
    listed = (row(f"{ware.name:<26}", Span(describe(rules, ware), "dim")) for ware in people.carried(member))
    return [layout.heading("Carries", width, row(Span(purse, "dim"))), *(layout.clip(line, width) for line in listed)]


def _prospects(campaign: Campaign, member: Member, width: int) -> list[Row]:
    if member in campaign.crew:
        record = f"{count(member.jobs, 'job')}, {member.downed} downed"
        return [*parts.fact("By day", width, _pastime(campaign.rules, member)), *parts.fact("Record", width, record)]
    fee = hiring.fee(campaign, member)
    asked = f"{wealth.dollars(fee.price)}, {fee.odds}" + f": {fee.working}" * (not fee.sure)
    return parts.fact("Asks", width, Span(asked if fee.price else "nothing", "accent"))


def sheet(campaign: Campaign, member: Member, width: int, height: int) -> list[Row]:
    ready, needed = growth.can_level(member), growth.experience_for(member.level + 1)
    progress = (
        Span("▲ level up", "accent bold", "confirm")
        if ready
        else Span(f"experience {member.experience}/{needed}", "dim")
    )
    roomy, spells = height >= SHEET_ROWS + len(member.gear), people.spells(member)
    blocks = (
        [
            layout.heading(Span(f"{member.name}, {people.rank(member)}", "friend bold"), width, row(progress)),
            *layout.prose(member.history, width, "italic"),
            *layout.prose(lore().specialities[people.calling(member)].text, width, "dim"),
        ],
        [_stats(member), *_skills(campaign.rules, member, width)],
        [
            *_wounds(campaign, member, width),
            *(parts.fact("Spells", width, ", ".join(spells)) if spells else []),
            *_prospects(campaign, member, width),
        ],
        _gear(campaign.rules, member, width, roomy=roomy),
    )
    return [line for block in blocks for line in (*block, *[Row()] * roomy)]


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
                Span(member.name, "friend" if ours else ""), Span(" ▲" * growth.can_level(member), "accent bold")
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
        if member not in campaign.crew:
            return [hub.action("confirm", hiring.hiring(campaign, member), "hire")]
        level = growth.levelling(campaign, member).refusal
        leave = hiring.dismissing(campaign, member)
        return [
            Action("confirm", "Gain a level", lambda: hub.app.push_screen(Levelling(hub, member)), level, "level up"),
            Action("shop", f"Shop for {member.name}", partial(hub.shop_for, self.index), None, "shop", ("s",)),
            Action("gear", "Stow or take gear", partial(self._gear, member), None, "gear", ("g",)),
            Action("drill", "Choose what to drill", partial(self._drills, member), None, "drill", ("d",)),
            hub.action("bench", deploy.picking(campaign, member), "take/leave", "b"),
            Action("dismiss", leave.label, lambda: hub.choose("Are you sure?", [leave]), leave.refusal, "", ("X",)),
        ]

    def _gear(self, member: Member) -> None:
        about = partial(describe, self.campaign.rules)
        campaign = self.campaign
        takings = ((name, outfit.taking(campaign, member, name)) for name in dict.fromkeys(campaign.stash))
        errands = [
            errand._replace(label=f"Take {name} ({campaign.stash.count(name)} in the stash): {about(wares()[name])}")
            for name, errand in takings
            if errand.refusal is None
        ]
        errands += [outfit.stowing(campaign, member, name) for name in member.gear]
        self.hub.choose(f"{member.name}'s gear", errands)

    def _drills(self, member: Member) -> None:
        self.hub.choose(f"{member.name} drills", [growth.drilling(self.campaign, member, name) for name in CATEGORIES])
