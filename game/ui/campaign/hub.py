"""Between fights: the safe house, with a tab for each of the crew's concerns."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.app import ComposeResult

from game.campaign import contacts, days, episodes, offers, talents, turf, wealth
from game.campaign.run import STALE, CampaignRun, replay_of
from game.campaign.state import Chapter, Errand, Grave, Happening, Incident, Member
from game.explain.text import Row, Span, row, sentence
from game.model.errors import BadInput
from game.model.ruleset import Ruleset
from game.record.reader import Save
from game.ui.campaign import chronicle, dilemmas, parts
from game.ui.campaign.briefing import Briefing
from game.ui.campaign.crew import CrewTab
from game.ui.campaign.factions import FactionsTab
from game.ui.campaign.jobs import JobsTab
from game.ui.campaign.nemesis import NemesisTab
from game.ui.campaign.preparing import Preparing
from game.ui.campaign.report import JobReport, Memorial, MomentScreen
from game.ui.campaign.shop import ShopTab
from game.ui.campaign.tab import Tab
from game.ui.replay.screen import ReplayScreen
from game.ui.toolkit import layout
from game.ui.toolkit.dialogs import Chooser, Reader
from game.ui.toolkit.key_bar import KeyBar
from game.ui.toolkit.keys import Action
from game.ui.toolkit.page import About, Page
from game.ui.toolkit.panel import Panel

MOST_NEWS = 3
"""The rows of news that are shown under the tab. More open a box."""


class Bulletin(Reader):
    """News in a box. `then` is called once it has been closed."""

    def __init__(self, title: str, notes: list[Happening], then: Callable[[], None]) -> None:
        super().__init__(title, partial(parts.note_rows, notes))
        self._then = then

    def close(self) -> None:
        if self.is_active:
            super().close()
            self._then()


class Hub(Page):
    def __init__(self, run: CampaignRun) -> None:
        super().__init__()
        self.run = run
        self._top, self._body, self._keys = Panel("top", "raised"), Panel("menu"), KeyBar()
        self.jobs, self.crew, self.shop, self.factions = JobsTab(self), CrewTab(self), ShopTab(self), FactionsTab(self)
        self.story, self.nemesis = chronicle.ChronicleTab(self), NemesisTab(self)
        every: list[Tab] = [self.jobs, self.crew, self.shop, self.factions, self.story, self.nemesis]
        self.tabs: list[Tab] = [self.story] if run.campaign.ending else every
        self.tab = self.tabs[0]
        self.story.select(run.campaign.jobs)
        self.news: list[Happening] = []
        self._left = False
        self._asked: Member | None = None
        if self.shop in self.tabs:
            self.shop.suggest()

    def own_rules(self) -> Ruleset:
        return self.run.campaign.rules

    def contents(self) -> ComposeResult:
        yield self._top
        yield self._body
        yield self._keys

    def on_mount(self) -> None:
        campaign = self.run.campaign
        if campaign.debriefed:
            return
        if campaign.ending:
            self._tell_ending()
        elif found := episodes.pending(campaign):
            self.ask(found[0])
        if campaign.chronicle:
            self.tell_chapter(campaign.chronicle[-1])
        else:
            self.tell_opening()
        for grave in reversed(campaign.dead):
            if (grave.after or grave.job) == campaign.jobs > 0:
                self.mourn(grave)

    def on_screen_resume(self) -> None:
        """The debrief counts as read once it has been closed."""
        if self.is_active and self._body.rows and not self.run.campaign.debriefed:
            self.run.campaign.debriefed = True
            self.run.save()
        self.redraw()

    def on_unmount(self) -> None:
        if trouble := self.save():
            self.game.lost.append(f"the campaign could not be saved: {trouble}")

    def save(self) -> str | None:
        """A failure to save does not stop the crew from setting out, because the job's screen keeps trying."""
        return None if self._left or self.run.campaign.underway else self.run.save_again()

    def let_go(self) -> None:
        self._left = True

    # What the tabs and boxes ask of it

    def carry_out(self, errand: Errand) -> list[Happening]:
        """Do an errand and return its news, for a box that shows the news itself."""
        offer, buried = self.jobs.offer, len(self.run.campaign.dead)
        notes = self.run.do(errand)
        self.jobs.keep(offer)
        for grave in self.run.campaign.dead[buried:]:
            self.mourn(grave)
        self.redraw()
        return notes

    def do(self, errand: Errand, chooser: Member | None = None) -> None:
        """Do an errand and show its news. If that leaves `chooser` with a choice to make, it is asked afterwards."""
        notes = self.carry_out(errand)

        def go_on() -> None:
            if chooser:
                self.ask(chooser)

        if len(parts.note_rows(notes, self.app.size.width - 2)) > MOST_NEWS:
            self.app.push_screen(Bulletin(f"Day {self.run.campaign.day}", notes, go_on))
        else:
            self.news = notes
            self.redraw()
            go_on()

    def action(self, name: str, errand: Errand, brief: str = "", *keys: str) -> Action:
        label = errand.label + f": {errand.odds}" * bool(errand.odds and not errand.refusal)
        return Action(name, label, partial(self.do, errand), errand.refusal, brief, keys)

    def choose(self, title: str, errands: Sequence[Errand]) -> None:
        if errands:
            self.app.push_screen(Chooser(title, [self.action("", errand) for errand in errands], self.perform))

    def show_member(self, index: int) -> None:
        self.tab = self.crew
        self.crew.select(index)

    def show_holder(self, site: int) -> None:
        self.tab = self.factions
        self.factions.pick("site", site)

    def show_offer(self, index: int) -> None:
        self.tab = self.jobs
        self.jobs.select(index)

    def show_lieutenant(self, index: int) -> None:
        self.tab = self.nemesis
        self.nemesis.select(index)

    def shop_for(self, index: int) -> None:
        self.tab, self.shop.buyer = self.shop, index
        self.shop.suggest()

    def tell_opening(self) -> None:
        self.app.push_screen(Reader("The campaign", partial(chronicle.opening_rows, self.run.campaign), self._onward()))

    def tell_chapter(self, chapter: Chapter) -> None:
        self.app.push_screen(JobReport(self, chapter))

    def mourn(self, grave: Grave) -> None:
        self.app.push_screen(Memorial(self, grave))

    def ask(self, member: Member | None = None) -> None:
        """Put the next choice that waits on a member or, with none named, the next perk that is due."""
        campaign, self._asked = self.run.campaign, member
        found = episodes.pending(campaign)
        due = (one for one in campaign.crew if member in (None, one) and talents.is_due(campaign.rules, one))
        if found and member is found[0]:
            self.app.push_screen(dilemmas.episode(self, *found))
        elif learner := next(due, None):
            self.app.push_screen(dilemmas.perk_choice(self, learner))

    def decide(self, errand: Errand) -> None:
        """Do what was chosen, and put any further choice. What comes of an episode is told in a box."""
        past = self.run.campaign.episode
        notes = self.carry_out(errand)
        if not self.run.is_stale():
            self.ask(self._asked)
        if past != self.run.campaign.episode:
            self.app.push_screen(Reader(errand.label, partial(parts.note_rows, notes), self._onward()))
        else:
            self.news = notes

    def _tell_ending(self) -> None:
        self.app.push_screen(Reader("The end", partial(chronicle.ending_rows, self.run.campaign), self._onward()))

    def _onward(self) -> Action:
        return Action("confirm", "Go on", self.app.pop_screen, brief="go on")

    def brief(self) -> None:
        self.app.push_screen(Briefing(self, self.jobs.offer))

    def set_out(self, errand: Errand) -> None:
        if self.run.is_stale():
            self.redraw()
            self.game.complain(STALE)
        else:
            self.run.do(errand)
            self.game.to_campaign(self.run)

    def replay(self, chapter: Chapter, moment: Incident | None = None) -> None:
        try:
            save = Save(replay_of(self.run.campaign, chapter))
        except BadInput as error:
            self.game.complain(error)
            return
        leave = self.app.pop_screen
        self.app.push_screen(
            MomentScreen(save, moment, leave) if moment else ReplayScreen(save.header, save, leave=leave)
        )

    # Input

    def _prepare(self) -> None:
        offer = self.jobs.offer

        def then() -> None:
            self.jobs.keep(offer)
            self.brief()

        self.app.push_screen(Preparing(self, offer, then))

    def _contacts(self) -> None:
        self.choose("Contacts: one call between jobs", contacts.every_call(self.run.campaign, self.jobs.offer))

    def _between_jobs(self) -> list[Action]:
        campaign, offer, here = self.run.campaign, self.jobs.offer, self.tab is self.jobs
        called = "the one call has been made" if campaign.callers else None
        return [
            Action("prepare", f"Get ready for {offer.title}", self._prepare, None, "prepare" * here, ("p",)),
            self.action("rest", days.resting(campaign, campaign.crew, offer), "rest" * here, "r"),
            self.action("wait", days.waiting(campaign), "wait" * here, "w"),
            Action("contacts", "Make the one call", self._contacts, called, "contacts" * here, ("c",)),
            self.action("favour", turf.calling_in(campaign, offer), "favour" * here, "F"),
            self.action("advance", offers.advancing(campaign, offer), "", "a"),
        ]

    def about(self) -> About:
        text = (
            "Pick a job with the arrows, get ready for it, and set out. The digits turn to the other tabs. Pressure "
            "grows with each job and with time, and the opposition grows with it. A job marked ! has a deadline that "
            "costs you something if it passes."
        )
        return About("The safe house", text, "campaign")

    def actions(self) -> list[Action]:
        ending = [Action("ending", "The ending", self._tell_ending, None, "ending", ("e",))]
        over = self.run.campaign.ending is not None
        return [
            *self.tab.actions(),
            *(ending if over else self._between_jobs()),
            *(
                Action(f"tab {tab.TITLE}", "", partial(self._turn_to, tab), own_keys=(str(number),))
                for number, tab in enumerate(self.tabs, 1)
            ),
            Action("next", "Next tab", partial(self._turn, 1)),
            Action("previous", "", partial(self._turn, -1)),
            Action("back", "", partial(self._turn_to, self.tabs[0])),
            Action(
                "campaigns",
                "A new campaign, or another",
                self.game.choose_campaign,
                None,
                "new campaign" * over,
                ("N",),
            ),
            Action("quit", "Back to the menu", self.game.to_menu, brief="menu"),
            Action("more", "", self._list_actions, brief="more"),
            *self.game.common_actions(),
        ]

    def _turn_to(self, tab: Tab) -> None:
        self.tab = tab

    def _turn(self, by: int) -> None:
        self.tab = self.tabs[(self.tabs.index(self.tab) + by) % len(self.tabs)]

    def _list_actions(self) -> None:
        self.app.push_screen(
            Chooser("Between jobs", [action for action in self.actions() if action.label], self.perform)
        )

    def perform(self, action: Action) -> None:
        self.news = [Happening(f"{sentence(action.refusal)}.", "accent")] if action.refusal else []
        super().perform(action)

    def _move(self, across: int, down: int) -> None:
        self.news = []
        self.tab.move(across, down)
        self.redraw()

    def press(self, key: str) -> None:
        if key in parts.MOVES:
            self._move(*parts.MOVES[key])
        else:
            super().press(key)

    def click(self, name: str) -> None:
        kind, _, number = name.partition(":")
        if number:
            self.news = []
            self.tab.pick(kind, int(number))
            self.redraw()
        else:
            super().click(name)

    def scroll_by(self, rows: int) -> None:
        self._move(0, rows)

    # Drawing

    def _status(self, width: int) -> Row:
        campaign = self.run.campaign
        if self.run.trouble:
            return parts.not_saved(self.run.trouble)
        purse, pressure = campaign.purse, campaign.pressure
        now, level = wealth.wealth(purse), wealth.level(purse)
        left = row(
            Span(f"Day {campaign.day}", "bold"), Span(f"  job {campaign.jobs + (not campaign.ending)}   ", "dim")
        )
        left += row(
            "Wealth ", Span(str(now), "good bold"), Span(f" ({level}{now - level:+})" * (now != level), "accent")
        )
        left += row(Span(f"  budget {wealth.dollars(wealth.budget(now))}", "dim"))
        left += row(
            Span(
                f"  next level in {wealth.dollars(wealth.next_level_at(purse) - purse.takings)}" * (width > 100), "dim"
            )
        )
        tone = "foe" if pressure >= 75 else "bad" if pressure >= 45 else "accent"
        gauge = layout.bar(pressure, offers.BREAKING_POINT, 10 if width < 100 else 20, tone)
        return layout.spread(left, row("Pressure ", *gauge, Span(f" {pressure}", f"{tone} bold")), width)

    def _tab_row(self) -> Row:
        spans: Row = []
        for number, tab in enumerate(self.tabs, 1):
            tones = ("ground bold on friend",) * 2 if tab is self.tab else ("accent bold", "dim")
            spans += layout.clickable(
                row(Span(f" {number}", tones[0]), Span(f" {tab.TITLE} ", tones[1]), " "), f"tab {tab.TITLE}"
            )
        return spans

    def redraw(self) -> None:
        width, height = self._body.size.width - 2, self._body.size.height - 1
        if self.cramped or width <= 0 or self.run.campaign.underway:
            return
        news = parts.note_rows(self.news, width)
        rows = self.tab.rows(width, height - len(news))[: height - len(news)]
        rows += [[]] * (height - len(news) - len(rows)) + [layout.highlighted(line, width) for line in news]
        self._top.show([self._status(width)])
        self._body.show([[Span(" "), *line] for line in (self._tab_row(), *rows)])
        self._keys.offer(self.actions())
