"""The ways into a campaign and back to it: from the menu, from the command and from a job's fight."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from textual.app import ComposeResult

from game.ai.roster import OPPONENTS
from game.campaign import run as runs
from game.campaign import store
from game.campaign.run import CampaignRun
from game.campaign.state import Campaign
from game.content.entry import printable
from game.content.house_rules import own, rules_in
from game.explain import house_rules
from game.explain.text import Row, Span, count, row
from game.model.errors import BadInput
from game.model.log import Step
from game.model.orders import AnyOrder
from game.model.ruleset import NAMES, STANDARD, Ruleset, shipped
from game.session.fight import Fight
from game.session.plans.steps import Steps
from game.ui.campaign import parts
from game.ui.campaign.hub import Hub
from game.ui.fight.debrief import Debrief
from game.ui.fight.screen import FightScreen
from game.ui.map.stage import Frames
from game.ui.settings import Settings
from game.ui.toolkit import layout
from game.ui.toolkit.dialogs import Chooser
from game.ui.toolkit.forms import attempt
from game.ui.toolkit.host import Host
from game.ui.toolkit.key_bar import KeyBar
from game.ui.toolkit.keys import Action
from game.ui.toolkit.page import About, Page
from game.ui.toolkit.panel import Panel


class JobDebrief(Debrief):
    def __init__(self, fight: Fight, onward: Action) -> None:
        super().__init__(fight)
        self._onward = onward

    def ways_on(self) -> list[Action]:
        """There is no fighting it again."""
        return [self._onward, *(action for action in super().ways_on() if action.name in ("back", "quit"))]


class JobScreen(FightScreen):
    """A job's fight, which is settled as soon as it is over."""

    def __init__(self, run: CampaignRun, fight: Fight) -> None:
        super().__init__(fight)
        self.run = run
        self._homeward = False

    def on_unmount(self) -> None:
        if self._holding and (trouble := self.run.save_again()):
            self.game.lost.append(f"the campaign could not be saved: {trouble}")

    def save(self) -> str | None:
        """Save the fight and the campaign.

        A failure to save the campaign does not stop the player from going to the safe house, which keeps trying.
        """
        loss, trouble = super().save(), self.run.save_again()
        return loss or (None if self._homeward else trouble)

    def _go_home(self) -> None:
        self._homeward = True
        self.game.go_to(Hub(self.run))
        self._homeward = False

    def _gives_way(self) -> bool:
        """If another copy of the game has taken up the job, leave this screen and return True."""
        if stale := self.run.is_stale():
            self.app.call_later(self.game.go_to, Trouble(BadInput(runs.STALE)))
        return stale

    def give(self, order: AnyOrder, steps: Steps = (), then: Callable[[], None] | None = None) -> None:
        if not self._gives_way():
            super().give(order, steps, then)

    def flow(self, first: Step | None = None, then: Callable[[], None] | None = None) -> Frames:
        if not self._gives_way():
            yield from super().flow(first, then)

    def status(self) -> Row:
        return parts.not_saved(self.run.trouble) if self.run.trouble else super().status()

    def debrief(self) -> None:
        self.run.settle(self.fight)
        if self.is_active:
            onward = Action("confirm", "To the safe house", self._go_home, brief="go on")
            self.app.push_screen(JobDebrief(self.fight, onward))


class Trouble(Page):
    """Says why a campaign cannot be opened, and offers what can be done."""

    def __init__(
        self, error: BadInput, damaged: Path | None = None, seed: int | None = None, rules: Ruleset | None = None
    ) -> None:
        """`seed` and `rules` are for a new campaign in its place."""
        super().__init__()
        self._body, self._keys = Panel("menu", "ground"), KeyBar()
        self._error, self._damaged, self._seed, self._good = error, damaged, seed, ""
        self._rules = rules
        if damaged:
            try:
                good = store.last_good(damaged)
                self._good = f"day {good.day}, after {count(good.jobs, 'job')}"
            except BadInput:
                self._damaged = None

    def contents(self) -> ComposeResult:
        yield self._body
        yield self._keys

    def _recover(self) -> None:
        assert self._damaged is not None
        self.game.go_to(page_for(CampaignRun.recover(self._damaged)))

    def about(self) -> About:
        text = (
            "The file is never changed or deleted. Go on from its last good state if it has one, or start another "
            "campaign."
        )
        return About("A damaged campaign", text)

    def actions(self) -> list[Action]:
        return [
            Action(
                "confirm",
                "Open the last good state",
                partial(attempt, self, self._recover),
                None if self._damaged else "there is none",
                "open the last good state",
            ),
            Action(
                "campaigns",
                "A new campaign",
                partial(choose_campaign, self.game, self._seed, self._rules),
                None,
                "new campaign",
                ("N",),
            ),
            Action("quit", "Back to the menu", self.game.to_menu, brief="menu"),
            Action("back", "", self.game.to_menu),
            *self.game.common_actions(),
        ]

    def redraw(self) -> None:
        width = max(20, self._body.size.width - 8)
        rows = [[], row(Span("The campaign cannot be opened", "foe bold")), [], *layout.prose(str(self._error), width)]
        good = f" Its last good state is {self._good}, and can go on in a new file." * bool(self._good)
        rows += [[], *layout.prose(f"The file has been left as it is.{good}", width, "dim")]
        self._body.show([[Span("    "), *line] for line in rows])
        self._keys.offer(self.actions())


def page_for(run: CampaignRun) -> Page:
    """The screen for wherever a campaign stands.

    If its job's fight has ended, here or elsewhere, the job is settled first.
    """
    if run.campaign.underway is None:
        return Hub(run)
    try:
        fight = run.fight(OPPONENTS[Settings.load().difficulty])
    except BadInput as error:
        return Trouble(error)
    if fight.over:
        run.settle(fight)
        return Hub(run)
    return JobScreen(run, fight)


def first_page(seed: int | None = None, rules: Ruleset | None = None) -> Page:
    """The campaign last played or, given a seed or rules, the unfinished one that has them; failing that, a new one."""
    for path in store.saved()[:1]:
        try:
            latest = CampaignRun.open(path)
        except BadInput as error:
            return Trouble(error, path, seed, rules)
        if seed is None and rules is None:
            return page_for(latest)
    fitting = (run for run in runs.unfinished(seed) if rules in (None, run.campaign.rules))
    return page_for(next(fitting, None) or CampaignRun.start(seed, rules or STANDARD))


def open_campaign(app: Host) -> None:
    app.go_to(first_page())


def choose_campaign(app: Host, seed: int | None = None, rules: Ruleset | None = None) -> None:
    def label(campaign: Campaign) -> str:
        named = f" ({house_rules.name(campaign.rules)})" * (campaign.rules != STANDARD)
        return f"Seed {campaign.seed}, day {campaign.day}{named}: {', '.join(member.name for member in campaign.crew)}"

    def under(name: str) -> CampaignRun:
        return CampaignRun.start(seed, shipped(name) if name in NAMES else rules_in(own()[name]))

    def entry(text: str, opening: Callable[[], CampaignRun]) -> Action:
        def choose() -> None:
            try:
                app.go_to(page_for(opening()))
            except BadInput as error:
                app.complain(error)

        return Action("", text, partial(app.leave, choose))

    entries = [entry("A new campaign; the others are kept", partial(CampaignRun.start, seed, rules or STANDARD))]
    entries += [
        entry(label(run.campaign), partial(CampaignRun.open, run.keeper.path))
        for run in runs.unfinished()
        if run.keeper
    ]
    entries += [
        entry(f"From a spare copy. {label(campaign)}", partial(CampaignRun.recover, path))
        for path, campaign in runs.recoverable()
    ]
    entries += [
        entry(f"A new campaign under the rules '{printable(name)}'", partial(under, name))
        for name in dict.fromkeys((*NAMES, *own()))
        if name != STANDARD.base or rules
    ]
    app.push_screen(Chooser("Campaigns", entries))
