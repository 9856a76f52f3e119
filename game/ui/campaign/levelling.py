"""Gaining a level by hand: a speciality, two stats to test, and where the skill points go."""

from typing import cast

from game.campaign import growth, people
from game.campaign.lore import lore
from game.campaign.state import Member
from game.explain.text import Row, Span, count, row
from game.model.words import Skill, Stat
from game.rules.core.fighters import SKILLS
from game.ui.campaign import parts
from game.ui.campaign.tab import TabHost
from game.ui.toolkit import layout
from game.ui.toolkit.dialogs import Dialog
from game.ui.toolkit.keys import Action
from game.ui.toolkit.page import About

SPECIALITY, STAT, SKILL = "Speciality", "Test", "Skill point"


class Levelling(Dialog):
    """A row for each choice, set to the usual one. Left and right change it."""

    def __init__(self, hub: TabHost, member: Member) -> None:
        super().__init__(f"{member.name} reaches level {member.level + 1}")
        self.hub, self.member = hub, member
        self.kinds = [SPECIALITY, *[STAT] * growth.TESTED_STATS, *[SKILL] * growth.points_due(member)]
        self.index = int(len(growth.specialities_for(member)) == 1)
        self._suggest("")

    def _suggest(self, speciality: str) -> None:
        usual = growth.usual_choices(self.hub.run.campaign.rules, self.member, speciality)
        self.values = [usual.speciality, *usual.stats, *usual.skills]

    def _others(self, index: int) -> list[str]:
        return [value for at, value in enumerate(self.values) if at != index and self.kinds[at] == self.kinds[index]]

    def _options(self, index: int) -> list[str]:
        if self.kinds[index] == SPECIALITY:
            return growth.specialities_for(self.member)
        if self.kinds[index] == STAT:
            return [stat for stat in self.member.stats if stat not in self._others(index)]
        return [skill for skill in SKILLS if growth.has_room(self.member, self.values[0], self._others(index), skill)]

    def _change(self, by: int) -> None:
        options = self._options(self.index)
        self.values[self.index] = options[(options.index(self.values[self.index]) + by) % len(options)]
        if self.index == 0 and len(options) > 1:
            self._suggest(self.values[0])

    def _choices(self) -> growth.LevelChoices:
        speciality, *rest = self.values
        stats, skills = cast(list[Stat], rest[: growth.TESTED_STATS]), cast(list[Skill], rest[growth.TESTED_STATS :])
        return growth.LevelChoices(speciality, tuple(stats), tuple(skills))

    def _effect(self, kind: str, value: str) -> str:
        if kind == STAT:
            now = self.member.stats[cast(Stat, value)]
            odds = growth.stat_likelihood(now)
            return f"+1 if a d20 comes under {now}: {odds}%" if odds else f"cannot rise from {now}"
        if kind == SKILL:
            rules, skill = self.hub.run.campaign.rules, cast(Skill, value)
            ends = [people.skill(rules, one, skill) for one in growth.outcomes(self.member, self._choices())]
            end = "-".join(map(str, sorted({min(ends), max(ends)})))
            return f"+{rules.tests.step}; in all, {people.skill(rules, self.member, skill)} → {end}"
        return ""

    def _notes(self) -> list[str]:
        name = self.values[0]
        speciality, limit = lore().specialities[name], count(growth.point_limit(name, self.member.level + 1), "point")
        notes = [speciality.text + f" At this level a skill can have {limit} at most." * (name != people.CRIMINAL)]
        if not self.member.level:
            training = ", ".join(f"{skill} {by:+}" for skill, by in growth.training_due(self.member, name).items())
            notes.append(
                f"After the tests, level 1 adds {growth.FIRST_STAT_POINTS} stat points: to "
                f"{' and '.join(speciality.stats)} by turns, or to others once those are {people.HIGHEST_ROLLED}. "
                f"It also changes training: {training}."
            )
        return [*notes, f"A skill rises with its category's stats, and stops at {people.MOST_LEARNED} plus that bonus."]

    def rows(self, width: int) -> list[Row]:
        rows = []
        for index, (kind, value) in enumerate(zip(self.kinds, self.values, strict=True)):
            line = row(
                Span(f" {kind:<13}", "dim"), Span(f"◂ {value:<20}▸ ", "bold"), Span(self._effect(kind, value), "accent")
            )
            rows.append(layout.choice(line, width, f"choice:{index}", chosen=index == self.index))
        about = [line for note in self._notes() for line in layout.prose(note, width, "dim")]
        shift = self.hub.run.campaign.purse.shift
        warning = layout.prose("A new level ends the windfall, so shop first.", width, "accent") * (shift > 0)
        return [*rows, [], *about, *warning]

    def _confirm(self) -> None:
        self.close()
        self.hub.do(growth.levelling(self.hub.run.campaign, self.member, self._choices()), self.member)

    def about(self) -> About:
        text = (
            "Each row starts on the usual choice. Up and down pick a row, and left and right change it. Nothing is "
            "settled until you roll."
        )
        return About("Gaining a level", text, "campaign")

    def actions(self) -> list[Action]:
        return [
            Action("confirm", "Roll", self._confirm, brief="roll"),
            Action("change", "Change", lambda: self._change(1), brief="change", own_keys=("right",)),
            *super().actions(),
        ]

    def press(self, key: str) -> None:
        if key in parts.MOVES:
            across, down = parts.MOVES[key]
            self.index = (self.index + down) % len(self.kinds)
            if across:
                self._change(across)
            self.redraw()
        else:
            super().press(key)

    def click(self, name: str) -> None:
        if name.startswith("choice:"):
            self.index, name = int(name.partition(":")[2]), "change"
        super().click(name)
