"""Two outcomes side by side."""

from itertools import takewhile

from game.explain import phrases
from game.explain.names import tone_of_side
from game.explain.tally import Party, Record, parties, tally
from game.explain.text import Row, Span, clock, row
from game.model.errors import BadInput
from game.model.events import Second
from game.record import folder, library
from game.ui.replay import sparklines
from game.ui.toolkit import layout
from game.ui.toolkit.dialogs import Dialog
from game.ui.toolkit.page import About, Page

_LABEL = 16


class _Outcome:
    """How one fight came out. If it is still being played, this holds only what its player knows."""

    def __init__(self, name: str, record: Record) -> None:
        self.name, self.world, self.home = name, record.world, record.header.player_side
        self.scene = self.world.truth if self.world.ended else self.world.views[self.home]
        self.tally = tally(record)

    def ending(self, width: int) -> list[Row]:
        ended = self.world.ended
        return layout.prose(phrases.ending(ended) if ended else "Still being played.", width, "bold")

    def figures(self, side: str) -> Row:
        if not self.world.ended and side != self.home:
            return row(Span("not known yet", "dim"))
        everyone = [who for who in self.scene.body if self.tally.holder(self.scene, who) == side]
        did = self.tally.of_side(side)
        standing = sum(who not in self.scene.out and not self.scene.nerves[who].fleeing for who in everyone)
        return row(Span(f"{standing}/{len(everyone)} up", "bold"), f"  dealt {did.damage}  luck {did.luck:+z.1f}")

    def columns(self, side: str, width: int, seconds: int) -> list[int | None]:
        harm = self.tally.harm_by_second(side, self.scene.clock.second)
        return sparklines.binned(harm if self.world.ended or side == self.home else [], width, seconds)

    def fate(self, party: Party, side: str) -> Row:
        known = (who for who in party.members if who in self.scene.identity)
        lost = frozenset(who for who in known if self.tally.holder(self.scene, who) != side)
        fate = party._replace(lost=lost).fate(self.scene, self.tally.under(side))
        return row(Span(fate, sparklines.FATE_TONES.get(fate, "dim")))


class Comparison(Dialog):
    WIDTH = 96

    def __init__(self, original: Record, fork: Record, name: str) -> None:
        """`fork` was taken over from `original`, which has this name."""
        handover = fork.header.handovers[-1].step
        before = (*fork.steps[:handover], *takewhile(lambda step: step.decision is None, fork.steps[handover:]))
        seconds = [event.second for step in before for event in step.events if isinstance(event, Second)]
        super().__init__(f"{fork.header.setup.title}: two outcomes from {clock(max(seconds, default=0))}")
        self._home = fork.header.player_side
        self._both = (_Outcome(f"As it was: {name}", original), _Outcome(f"Taken over, for {self._home}", fork))

    def about(self) -> About:
        text = (
            "On the left is the fight as it was, and on the right as it went once it was taken over. ▸ marks each "
            "fighter whose fate changed. A fighter who is fleeing does not count as up."
        )
        return About("Two outcomes", text)

    def rows(self, width: int) -> list[Row]:
        half, both = (width - _LABEL) // 2 - 3, self._both

        def line(label: Span, left: Row, right: Row, rule: str = "│") -> Row:
            edge = Span(f" {rule} ", "line" if rule == "│" else "accent bold")
            cells = row(Span(" │ ", "line"), *layout.spread(left, [], half), edge, *layout.clip(right, half))
            return layout.spread([label], [], _LABEL) + cells

        rows = [line(Span(""), row(Span(both[0].name, "accent bold")), row(Span(both[1].name, "accent bold")))]
        was, now = (outcome.ending(half) for outcome in both)
        for y in range(max(len(was), len(now))):
            rows.append(line(Span("outcome" * (not y), "dim"), next(iter(was[y:]), []), next(iter(now[y:]), [])))
        lengths = [outcome.scene.clock.second for outcome in both]
        rows.append(line(Span("length", "dim"), row(clock(lengths[0])), row(clock(lengths[1]))))
        fuller = max(both, key=lambda outcome: len(outcome.scene.body))
        scene, sides = fuller.scene, list(fuller.scene.squads)
        harm = {side: [outcome.columns(side, half, max(1, *lengths)) for outcome in both] for side in sides}
        most = max(value or 0 for pair in harm.values() for columns in pair for value in columns)
        sizes = [len(fuller.tally.members(scene, side)) for side in sides]
        shares = sparklines.share_rows(sizes, self.app.size.height - 4 - len(rows) - 2 * len(sides))
        for side, share in zip(sides, shares, strict=True):
            tone = tone_of_side(scene, side, self._home)
            totals = line(Span(side, f"{tone} bold"), both[0].figures(side), both[1].figures(side))
            taken = (sparklines.skyline(columns, most, tone) for columns in harm[side])
            rows += [layout.highlighted(totals, width), line(Span(" damage taken", "dim"), next(taken), next(taken))]
            for party in parties(scene, fuller.tally, side, share):
                then, since = (outcome.fate(party, side) for outcome in both)
                rows.append(line(Span(f" {party.name}", tone), then, since, "│" if then == since else "▸"))
        return rows


def compare_with_original(page: Page, fork: Record) -> None:
    try:
        original = library.original_of(fork.header, fork.steps)
    except BadInput as error:
        page.game.complain(error)
    else:
        page.app.push_screen(Comparison(original, fork, folder.name_of(original.path)))
