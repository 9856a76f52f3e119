"""The story so far: each job with its replay, and the dead."""

from game.campaign import people
from game.campaign.lore import lore
from game.campaign.state import Campaign, Chapter, Grave
from game.explain import house_rules
from game.explain.text import Row, Span, count, row
from game.model.ruleset import STANDARD
from game.ui.campaign import parts
from game.ui.campaign.tab import Tab
from game.ui.toolkit import layout
from game.ui.toolkit.keys import Action
from game.ui.toolkit.lettering import banner

OUTCOMES = {"won": "good", "lost": "foe", "withdrew": "accent"}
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


def chapter_rows(chapter: Chapter, width: int) -> list[Row]:
    word = Span(f" {chapter.outcome.upper()} ", f"ground bold on {OUTCOMES[chapter.outcome]}")
    top = layout.wrap(row(word, Span(f" Day {chapter.day}: {', '.join(chapter.squad)}", "dim")), width)
    return [*top, *layout.prose(chapter.pitch, width, "italic"), *parts.note_rows(chapter.notes, width)]


def grave_rows(grave: Grave, width: int) -> list[Row]:
    title = row(Span(f"† {grave.name}", "bold"), Span(f", {grave.rank}", "dim"))
    return [title, *layout.prose(grave.history, width, "italic"), *layout.prose(grave.epitaph, width, "dim")]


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
    return rows + [line for grave in campaign.dead for line in grave_rows(grave, width)]


class ChronicleTab(Tab):
    """Its list is the opening, the jobs, and then the dead."""

    TITLE = "Chronicle"

    def length(self) -> int:
        return 1 + self.campaign.jobs + len(self.campaign.dead)

    @property
    def chapter(self) -> Chapter | None:
        return self.campaign.chronicle[self.index - 1] if 0 < self.index <= self.campaign.jobs else None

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
        elif self.index:
            right = grave_rows(campaign.dead[self.index - 1 - campaign.jobs], broad)
        else:
            right = opening_rows(campaign, broad)
        if len(right) > height:
            right[height - 1 :] = [layout.clickable(row(Span("i", "accent bold"), " the rest"), "briefing")]
        return parts.beside(self.list.rows(draw, LIST_WIDTH, height), right, LIST_WIDTH, height)

    def actions(self) -> list[Action]:
        hub, chapter = self.hub, self.chapter
        if chapter is None:
            return [Action("briefing", "Read the opening", hub.tell_opening)]
        return [
            Action("confirm", "Watch this fight", lambda: hub.replay(chapter), brief="watch"),
            Action("briefing", "Read all of it", lambda: hub.tell_chapter(chapter), brief="read"),
        ]
