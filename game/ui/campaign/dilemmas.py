"""The choices that come up by themselves: a perk for a new level, and an episode from someone's past."""

from collections.abc import Sequence
from typing import NamedTuple

from game.campaign import episodes, people, talents
from game.campaign.lore import Answer, History
from game.campaign.state import Campaign, Errand, Member
from game.explain.text import Row, Span, row, sentence
from game.ui.campaign.tab import TabHost
from game.ui.toolkit import layout
from game.ui.toolkit.dialogs import Dialog
from game.ui.toolkit.keys import Action
from game.ui.toolkit.page import About


class DilemmaOption(NamedTuple):
    title: str
    detail: str
    errand: Errand


class Dilemma(Dialog):
    """Some words, and a few things to choose between, each with all that it does."""

    NEWS = True
    WHEEL = 1

    def __init__(self, hub: TabHost, title: str, words: Sequence[Span], options: Sequence[DilemmaOption]) -> None:
        super().__init__(title)
        self.hub, self.words, self.options = hub, words, options
        self.index = next((at for at, option in enumerate(options) if option.errand.refusal is None), 0)

    def rows(self, width: int) -> list[Row]:
        rows = [line for span in self.words for line in layout.prose(span.text, width, span.tone)]
        for index, (title, detail, errand) in enumerate(self.options):
            odds = Span(errand.refusal, "bad") if errand.refusal else Span(errand.odds, "accent")
            top = layout.spread(row(Span(f"{index + 1} ", "accent bold"), Span(title, "bold")), [odds], width - 1)
            lines = [top, *layout.wrap(row("  ", Span(detail, "dim" if errand.refusal else "")), width - 2, 2)]
            chosen = index == self.index
            rows += [
                [],
                *(layout.choice(line, width, f"option:{index}", chosen=chosen and line is top) for line in lines),
            ]
        return rows

    def _choose(self) -> None:
        self.close()
        self.hub.decide(self.options[self.index].errand)

    def about(self) -> About:
        text = "Up and down, or a digit, pick one, and Enter takes it. Close the box to decide later, on the Crew tab."
        return About("A choice", text, "campaign")

    def actions(self) -> list[Action]:
        return [
            Action("confirm", "Choose", self._choose, self.options[self.index].errand.refusal, "choose"),
            Action("back", "Later", self.close, brief="later"),
            Action("quit", "Later", self.close),
        ]

    def scroll_by(self, rows: int) -> None:
        self.index = max(0, min(len(self.options) - 1, self.index + rows))
        self.redraw()

    def press(self, key: str) -> None:
        if key in [str(number + 1) for number in range(len(self.options))]:
            self.scroll_by(int(key) - 1 - self.index)
        else:
            super().press(key)

    def click(self, name: str) -> None:
        """A click picks one, and another takes it."""
        if not name.startswith("option:"):
            super().click(name)
        elif (index := int(name.partition(":")[2])) == self.index:
            super().click("confirm")
        else:
            self.scroll_by(index - self.index)


def perk_choice(hub: TabHost, member: Member) -> Dilemma:
    campaign = hub.run.campaign
    options = [
        DilemmaOption(
            perk.capitalize(),
            f"{sentence(talents.describe(campaign.rules, perk))}.",
            talents.learning(campaign, member, perk),
        )
        for perk in talents.offered(campaign, member)
    ]
    arms = [f"{gun.name} ({gun.text})" for gun in people.guns(campaign.rules, member)]
    words = [Span(f"{sentence(people.rank(member))}. Carries {'; '.join(arms) or 'no gun'}.", "dim")]
    words += [Span(f"Has {', '.join(member.perks)}.", "violet")] * bool(member.perks)
    return Dilemma(hub, f"A perk for {member.name}", words, options)


def _option(campaign: Campaign, member: Member, answer: Answer) -> DilemmaOption:
    errand, detail = episodes.answering(campaign, member, answer), episodes.stakes(campaign, member, answer)
    if answer.failure:
        detail += f". If it fails: {episodes.stakes(campaign, member, answer.failure)}"
    return DilemmaOption(errand.label, f"{sentence(detail)}.", errand)


def episode(hub: TabHost, member: Member, history: History) -> Dilemma:
    campaign = hub.run.campaign
    words = [Span(member.history, "dim italic"), Span(episodes.worded(campaign, member, history.episode))]
    return Dilemma(hub, f"{member.name}'s past", words, [_option(campaign, member, one) for one in history.answers])
