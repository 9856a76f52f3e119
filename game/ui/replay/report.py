"""How a fight ended, with charts of what each fighter did and of its luck."""

from functools import cached_property

from rich.cells import cell_len

from game.explain.deciding import Demise, Inquest, decision_of
from game.explain.names import is_won_by, side_name, tone_of_side
from game.explain.narrator import story
from game.explain.tally import Party, Record, Tally, parties
from game.explain.text import Line, Row, Span, clock, row
from game.explain.verdict import verdict
from game.model.events import Ended
from game.model.setup import MOST_RECRUITS
from game.ui.fight.cards import CROWD
from game.ui.fight.ticker import ticker_rows
from game.ui.replay import sparklines
from game.ui.teaching.why import LogBook, Why
from game.ui.toolkit import keys, layout
from game.ui.toolkit.dialogs import Dialog
from game.ui.toolkit.keys import Action
from game.ui.toolkit.lettering import banner
from game.ui.toolkit.page import About

_COLUMNS = (
    ("shots", "rounds", "stone"),
    ("hits", "hits", "cyan"),
    ("pins", "pins", "accent"),
    ("damage", "damage", "bad"),
)
_FATE, _FIGURE, _LUCK = 9, 4, 16
_LAST_ROWS = 4
_LUCK_IS = "Luck is rolls made, against the number that their chances led one to expect."


class Report(Dialog):
    WIDTH = 110
    NEWS = True

    def __init__(self, record: Record, yours: str | None = None) -> None:
        """`yours` is the side that the reader has just played. Without one, the report takes no side."""
        super().__init__(f"{record.header.setup.title}, {clock(record.world.truth.clock.second)}")
        self.record, self._yours = record, yours
        inquest = Inquest(record.header, record.steps, yours)
        scene, self._decided = inquest.scene, decision_of(inquest, record.header)
        self._tallies = inquest.tallies
        ours = (who for who in inquest.demises if who in scene.out and inquest.side_of(who) == yours)
        self._fallen = {who: inquest.demises[who] for who in ours if who not in scene.hull}
        self._everyone = self._folded = False
        told = story(record.header, record.steps, yours=yours)
        self._log: list[Line] = [line for line in told if not isinstance(line.events[0], Ended)]

    def about(self) -> About:
        text = (
            "Shots are rounds fired, and hits are those that landed. A grenade adds only to damage. Pins are enemies "
            "made to dive. Luck sets the rolls that a fighter made against the number that its chances led one to "
            "expect. A machine's deeds and wounds go to the side that held it at the time. The chart shows when each "
            "side was hurt. Click a loss for the working of the hit."
        )
        return About("The debrief", text)

    def actions(self) -> list[Action]:
        refusal = None if self._folded or self._everyone else "everyone is shown"
        brief = "fewer" if self._everyone else "everyone"
        return [
            Action("next", "Everyone, or as many as fit", self._toggle, refusal, brief),
            *self.ways_on(),
            Action("log", "The whole log", self._show_log),
        ]

    def on_screen_suspend(self) -> None:
        """Hide this box behind any that opens over it.

        It is the biggest, so its edge and its keys would otherwise show.
        """
        if self in self.app.screen_stack[:-1]:
            self.app.screen.add_class("opaque")

    def _show_log(self) -> None:
        self.app.push_screen(LogBook(self.record.world.truth.rules, self._log))

    def click(self, name: str) -> None:
        kind, _, number = name.partition(":")
        if kind != "why":
            super().click(name)
        elif not self.guard.stray():
            self.app.push_screen(Why(self.record.world.truth.rules, self._log, int(number)))

    def ways_on(self) -> list[Action]:
        return super().actions()

    def _toggle(self) -> None:
        self._everyone, self.top = not self._everyone, 0

    def _called(self, side: str) -> str:
        return side_name(self.record.world.truth, side, self._yours)

    def _tone(self, side: str) -> str:
        return tone_of_side(self.record.world.truth, side, self.record.header.player_side)

    def rows(self, width: int) -> list[Row]:
        """If room is short, these are dropped in order: the gaps, the chart of damage over time, the banner, and each
        fighter's own row.

        The reader's fighters come first, and keep their rows even if the end of the log must give way.
        """
        scene = self.record.world.truth
        sides = sorted(scene.squads, key=lambda side: side != self._yours)
        sizes = [len(self._tallies.members(scene, side)) for side in sides]
        own = sizes[:1] if sides[0] == self._yours and sizes[0] <= CROWD else []
        last = self._last_moments(width, _LAST_ROWS)
        free = self.app.size.height - 4 - len(last) - len(sides) - 1
        rows = self._verdict(width, lettered=True)
        if free - len(rows) < sum(sizes):
            rows = self._verdict(width, lettered=False)
        room, least = free - len(rows), sum(own) + len(sides) - len(own)
        explained = room > least and room != sum(sizes)
        if room < least:
            most = len(last) - 1 - (least - room)
            last = [] if most < 1 and self._fallen else self._last_moments(width, max(1, most))
        room, rows = room - explained, rows + last
        shares = own + sparklines.share_rows(sizes[len(own) :], room - sum(own))
        shares = [MOST_RECRUITS] * len(sides) if self._everyone else shares
        groups = [parties(scene, self._tallies, side, share) for side, share in zip(sides, shares, strict=True)]
        self._folded = sum(map(len, groups)) < sum(sizes)
        spare = room - sum(map(len, groups))
        gap: list[Row] = [[]] * (spare >= 2 * len(sides) + 3)
        longest = max((cell_len(party.name) for group in groups for party in group), default=0)
        done = [
            [party.did(self._tallies.under(side)) for party in group] for side, group in zip(sides, groups, strict=True)
        ]
        table = _BarChart([did for group in done for did in group], width, longest)
        rows += [*gap, table.headings()]
        for side, group, figures in zip(sides, groups, done, strict=True):
            whole = self._tallies.of_side(side)
            luck = row(Span(f"put out {whole.downed}, luck ", "dim"), _signed(whole.luck))
            rows.append(layout.heading(Span(self._called(side), f"{self._tone(side)} bold"), width, luck))
            names = (self._who(party, side, table.name) for party in group)
            rows += [*map(table.line, names, figures), *gap]
        if spare > len(sides):
            rows += self._over_time(width, table.name)
        legend = layout.centred(layout.clip(row(Span(_LUCK_IS, "dim")), width), width)
        return rows + [legend] * explained

    def _last_moments(self, width: int, most: int) -> list[Row]:
        """The end of the log, which this box may have covered before it was read."""
        rows = ticker_rows(self._log, None, "brief", [], (width, most))
        return [layout.heading("How it ended", width, row(*keys.button("log", "log", "dim"))), *rows] if rows else []

    def _verdict(self, width: int, *, lettered: bool) -> list[Row]:
        scene, ended, yours = self.record.world.truth, self.record.world.ended, self._yours
        assert ended is not None
        ending = told = verdict(scene, ended, yours)
        if ended.winner and (yours is None or is_won_by(self.record.header.setup, ended, yours)):
            word, tone = ("VICTORY", "friend") if yours else ("FIGHT OVER", "accent")
        else:
            word, tone = ("DEFEAT", "foe") if ended.winner else ("DRAW", "accent")
            ending = f"{word.capitalize()}. {told}"
        if lettered:
            lines = [*(row(Span(line, tone)) for line in banner(word)), *layout.prose(ending, width)]
        else:
            told = told.replace("Victory to", "for", 1) if word == "VICTORY" else told
            lines = layout.wrap(row(Span(f" {word} ", f"ground bold on {tone}"), " ", told), width)
        lines += layout.prose(self._decided, width, "accent") if self._decided else []
        return [*(layout.centred(line, width) for line in lines), *self._losses(width)]

    def _losses(self, width: int) -> list[Row]:
        """How each of the reader's fighters fell."""
        if not self._fallen:
            return []
        shown = list(self._fallen.items())[: None if self._everyone else CROWD]
        rows = [layout.heading("Your losses", width)]
        for who, demise in shown:
            rows += layout.wrap(self._loss(who, demise), width, len(clock(demise.second)) + 1)
        more = len(self._fallen) - len(shown)
        rows += layout.prose(f"And {more} more.", width, "dim") if more else []
        return rows + (layout.prose(self._left_behind, width, "foe bold") if self._left_behind else [])

    def _loss(self, who: int, demise: Demise) -> Row:
        """A click on it opens the working of the hit."""
        scene, undoing = self.record.world.truth, demise.undoing
        name, fate = Span(scene.identity[who].name, "friend"), Span(f" {scene.out[who].fate}", "bad bold")
        words = row(Span(f"{clock(demise.second)} ", "dim"), name, fate, f": {undoing.words}" if undoing else "")
        words += [Span(f"; {demise.sequel}", "bad")] * bool(demise.sequel)
        line = self._lines.get(id(undoing.event)) if undoing else None
        return words if line is None else layout.clickable(words, f"why:{line}")

    @cached_property
    def _lines(self) -> dict[int, int]:
        """The index of the log's line for each event, by the event's id."""
        return {id(event): index for index, line in enumerate(self._log) for event in line.events}

    @cached_property
    def _left_behind(self) -> str:
        """A sentence to follow the losses. Only the report of a fight that was just played has one."""
        return ""

    def _who(self, party: Party, side: str, width: int) -> Row:
        fate = party.fate(self.record.world.truth, self._tallies.under(side)).replace("surrendered", "gave up")
        name = Span(layout.fit(party.name, width - _FATE), self._tone(side))
        return row(name, Span(layout.fit(f" {fate}", _FATE), sparklines.FATE_TONES.get(fate, "dim")))

    def _over_time(self, width: int, margin: int) -> list[Row]:
        seconds = max(1, self.record.world.truth.clock.second)
        taken = {side: self._tallies.harm_by_second(side, seconds) for side in self.record.world.truth.squads}
        columns = {side: sparklines.binned(harm, width - margin, seconds) for side, harm in taken.items()}
        most = max(value or 0 for line in columns.values() for value in line)
        rows = [layout.heading("Damage taken", width, row(Span(f"0:00 to {clock(seconds)}", "dim")))]
        for side, line in columns.items():
            label = layout.spread(row(Span(self._called(side), self._tone(side))), row(f"{sum(taken[side])} "), margin)
            rows.append(label + sparklines.skyline(line, most, self._tone(side)))
        return rows


def _signed(luck: float) -> Span:
    return Span(f"{luck:+z.1f}", "good" if luck >= 0.5 else "foe" if luck <= -0.5 else "dim")


class _BarChart:
    """A bar for each figure, on a scale that its column shares."""

    def __init__(self, tallies: list[Tally], width: int, longest: int) -> None:
        """`longest` is the width of the longest name."""
        self.most = {field: max((getattr(did, field) for did in tallies), default=0) for _, field, _ in _COLUMNS}
        self.luck = max([1.0, *(abs(did.luck) for did in tallies)])
        self.figure = max(_FIGURE, *(len(str(most)) + 1 for most in self.most.values()))
        self.rolls = max([_LUCK, *(len(self._rolls(did)) for did in tallies)])
        self.cells = max(2, (width - 4 * self.figure - self.rolls - min(longest, width // 5) - _FATE - 6) // 5)
        self.name = width - 4 * (self.figure + self.cells + 1) - self.rolls - self.cells // 2 * 2 - 2

    @staticmethod
    def _rolls(did: Tally) -> str:
        return f" {did.passed} v {did.expected:.1f}" if did.due else ""

    def headings(self) -> Row:
        column = self.figure + self.cells + 1
        indent = min(self.figure - 2, column - 1 - max(len(name) for name, _, _ in _COLUMNS))
        names = "".join(f"{'':{indent}}{name}".ljust(column) for name, _, _ in _COLUMNS)
        return row(
            Span(f"{'':{self.name}}{names}{'luck':^{self.cells // 2 * 2 + 2}}{'made v expected':>{self.rolls}}", "dim")
        )

    def line(self, who: Row, did: Tally) -> Row:
        for _, field, tone in _COLUMNS:
            value = getattr(did, field)
            who += row(Span(f"{value:{self.figure}} ", "" if value else "line"))
            who.append(sparklines.bar(value, self.most[field], self.cells, tone))
        return [
            *who,
            Span(" "),
            *sparklines.balance(did.luck, self.luck, self.cells // 2),
            Span(self._rolls(did).rjust(self.rolls), "dim"),
        ]
