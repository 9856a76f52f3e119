"""The story so far: each job with its replay, and the dead."""

from game.campaign import people
from game.campaign.lore import lore
from game.campaign.state import Campaign, Chapter, Grave
from game.explain import house_rules
from game.explain.text import Row, Span, count, row
from game.model.ruleset import STANDARD
from game.ui.campaign import parts
from game.ui.campaign.report import OUTCOMES, chapter_rows, grave_rows
from game.ui.campaign.tab import Tab
from game.ui.toolkit import layout
from game.ui.toolkit.keys import Action
from game.ui.toolkit.lettering import banner

LIST_WIDTH = 30


def _story(campaign: Campaign, text: str, width: int) -> list[Row]:
    return layout.prose(text.format(nemesis=campaign.city.factions[campaign.city.nemesis].name), width)


def opening_rows(campaign: Campaign, width: int) -> list[Row]:
    crew = [
        line
        for member in campaign.crew
        for line in layout.wrap(
            row(Span(f"{member.name:<8}", "friend bold"), Span(f"{people.rank(member)}. ", "dim"), member.history),
            width,
            8,
        )
    ]
    return [*_story(campaign, lore().opening, width), [], *crew]


def _headstone(grave: Grave) -> Row:
    return row(Span(f"† {grave.name}", "bold"), Span(f", {grave.rank}", "dim"))


def ending_rows(campaign: Campaign, width: int) -> list[Row]:
    assert campaign.ending is not None
    word, tone = ("VICTORY", "friend") if campaign.ending == "victory" else ("DEFEAT", "foe")
    won = sum(chapter.outcome == "won" for chapter in campaign.chronicle)
    rows = [layout.centred(row(Span(line, tone)), width) for line in banner(word)]
    rows += [[], *_story(campaign, lore().endings[campaign.ending], width), []]
    rows.append(row(Span(f"{won} of {count(campaign.jobs, 'job')} won in {count(campaign.day, 'day')}.", "accent")))
    for member in campaign.crew:
        record = f", {people.rank(member)}: {count(member.jobs, 'job')}, {member.downed} downed"
        rows.append(row(Span(member.name, "friend bold"), Span(record, "dim")))
        rows += [line for deed in member.deeds[-2:] for line in layout.wrap(row("  ", deed), width, 2)]
    for grave in campaign.dead:
        rows += [_headstone(grave), *layout.wrap(row("  ", Span(grave.epitaph, "dim")), width, 2)]
    return rows


class ChronicleTab(Tab):
    """Its list is the opening, the jobs, and then the dead."""

    TITLE = "Chronicle"

    def length(self) -> int:
        return 1 + self.campaign.jobs + len(self.campaign.dead)

    @property
    def chapter(self) -> Chapter | None:
        return self.campaign.chronicle[self.index - 1] if 0 < self.index <= self.campaign.jobs else None

    @property
    def grave(self) -> Grave | None:
        return self.campaign.dead[self.index - 1 - self.campaign.jobs] if self.index > self.campaign.jobs else None

    def pick(self, kind: str, number: int) -> None:
        if kind == "moment" and self.chapter:
            self.hub.replay(self.chapter, self.chapter.moments[number])
        else:
            super().pick(kind, number)

    def rows(self, width: int, height: int) -> list[Row]:
        campaign, broad = self.campaign, width - LIST_WIDTH - 3
        rules = f", {house_rules.name(campaign.rules)}" * (campaign.rules != STANDARD)
        entries = [(row(Span(f"    Seed {campaign.seed}{rules}", "dim")), row())]
        for number, chapter in enumerate(campaign.chronicle, 1):
            outcome = row(Span(chapter.outcome, OUTCOMES[chapter.outcome]))
            entries.append((row(Span(f"{number:>2}  ", "dim"), chapter.title), outcome))
        entries += [(row(" †  ", grave.name, Span(f", {grave.rank}", "dim")), row()) for grave in campaign.dead]

        def draw(index: int, width: int) -> Row:
            return layout.choice(
                layout.spread(*entries[index], width - 1), width, f"row:{index}", chosen=index == self.index
            )

        if self.chapter:
            right = chapter_rows(self.chapter, broad)
        elif self.grave:
            right = [_headstone(self.grave), *grave_rows(self.grave, broad)]
        else:
            right = opening_rows(campaign, broad)
        if len(right) > height:
            right[height - 1 :] = [layout.clickable(row(Span("i", "accent bold"), " the rest"), "briefing")]
        return parts.beside(self.list.rows(draw, LIST_WIDTH, height), right, LIST_WIDTH, height)

    def actions(self) -> list[Action]:
        hub, chapter = self.hub, self.chapter
        if grave := self.grave:
            return [
                Action(name, "Remember them", lambda: hub.mourn(grave), brief="remember" * (name == "confirm"))
                for name in ("confirm", "briefing")
            ]
        if chapter is None:
            return [Action("briefing", "Read the opening", hub.tell_opening)]
        return [
            Action("confirm", "Watch this fight", lambda: hub.replay(chapter), brief="watch"),
            Action("briefing", "Read all of it", lambda: hub.tell_chapter(chapter), brief="read"),
            Action("rolls", "", lambda: hub.tell_chapter(chapter)),
        ]
