"""The review at full size: the graph, and the turning points with the ways to them."""

from collections.abc import Callable
from functools import partial

from game.explain.text import Row, Span, clock, row
from game.session.review import telling
from game.session.review.reviewer import MOST_POINTS, MOST_RUNS, Reviewer
from game.ui.replay import chance_chart
from game.ui.replay.highlights import side_tones
from game.ui.replay.reviewing import REVIEW_KEY, ChanceStrip
from game.ui.toolkit import layout
from game.ui.toolkit.dialogs import Dialog
from game.ui.toolkit.keys import Action
from game.ui.toolkit.lines import in_full_colour
from game.ui.toolkit.page import About

_SCALE = 5
LOWEST, TALLEST, OTHER_ROWS = 2, 16, 4


class ReviewBox(Dialog):
    WIDTH = 110

    def __init__(
        self, strip: ChanceStrip, reviewer: Reviewer, watch: Callable[[int], object], take_over: Callable[[int], object]
    ) -> None:
        """`watch` and `take_over` are given a stop."""
        super().__init__(f"Review: {reviewer.reel.header.setup.title}")
        self.strip, self.reviewer, self._watch, self._take_over = strip, reviewer, watch, take_over
        self._tones = side_tones(telling.contenders(reviewer))
        self.side = next(iter(self._tones))
        self._second: int | None = None

    def about(self) -> About:
        marks = "; ".join(f"{mark} {words}" for mark, words in telling.MOVERS.values())
        text = (
            f"{telling.METHOD} The shading is the margin.\nA turning point is a second in which a chance moved far. "
            "The turn that moved it most is played out from before its orders, from after them with fresh dice, and "
            f"from after the real dice. A swing that fresh playouts do not bear out is left out as noise.\n"
            f"What moved it: {marks}."
        )
        return About("The review", text)

    @property
    def second(self) -> int:
        """The second that is selected. At first it is that of the first turning point."""
        return next(iter(self._accounts()), 0) if self._second is None else self._second

    @property
    def _account(self) -> telling.PointAccount | None:
        return self._accounts().get(self.second)

    def _accounts(self) -> dict[int, telling.PointAccount]:
        return {account.second: account for account in self.strip.accounts}

    # Input

    def actions(self) -> list[Action]:
        strip, reviewer = self.strip, self.reviewer
        if strip.working:
            work = Action("work", "Stop the playouts", strip.halt, brief="stop")
        elif reviewer.done:
            most = "it has all that it can" if reviewer.runs == MOST_RUNS else None
            work = Action("work", "Sharpen it with twice the playouts", strip.begin, most, "sharpen")
        else:
            work = Action("work", "Carry on with the playouts", strip.begin, brief="go on")
        return [
            Action("confirm", "Watch from here", partial(self._go, self._watch), brief="watch"),
            Action("take over", "Take over here", partial(self._go, self._take_over), None, "take over", ("t",)),
            work._replace(own_keys=("s",)),
            Action("next", "The next side's graph", self._next_side, brief="side"),
            Action("step back", "A second back", partial(self._move, -1)),
            Action("step", "A second on", partial(self._move, 1)),
            Action("point back", "The turning point before", partial(self.scroll_by, -1), own_keys=("up",)),
            Action("point", "The next turning point", partial(self.scroll_by, 1), own_keys=("down",)),
            *super().actions(),
            Action("review", "", self.close, own_keys=(REVIEW_KEY,)),
        ]

    def scroll_by(self, rows: int) -> None:
        beyond = [second for second in self._accounts() if (second - self.second) * rows > 0]
        self._second = min(beyond, key=lambda second: second * rows, default=self._second)
        self.redraw()

    def click(self, name: str) -> None:
        kind, _, value = name.partition(":")
        if kind == "second":
            self._second = int(value)
        elif kind == "side":
            self.side = value
        else:
            super().click(name)
            return
        self.redraw()

    def _move(self, by: int) -> None:
        self._second = max(0, min(self.reviewer.reel.seconds, self.second + by))

    def _next_side(self) -> None:
        sides = list(self._tones)
        self.side = sides[(sides.index(self.side) + 1) % len(sides)]

    def _go(self, way: Callable[[int], object]) -> None:
        """Close the box and go to the selected second: to just before the turn if it has a turning point, and otherwise
        to its end.
        """
        account, reviewer = self._account, self.reviewer
        self.close()
        way(account.before if account else reviewer.reel.stop_of(reviewer.moments[self.second]))

    # Drawing

    def rows(self, width: int) -> list[Row]:
        """The box keeps its height as the findings come in. The chart gives up the rows that the longest one needs."""
        room = min(self.app.size.height - 4, TALLEST + 14)
        needed = max(len(self._turning_points(width, one)) for one in (None, *self.strip.accounts))
        below = min(max(needed, MOST_POINTS + (4 if room < 24 else 6)), room - OTHER_ROWS - LOWEST)
        height = room - below - OTHER_ROWS
        work = row(Span(f"{telling.depth(self.reviewer)} ", "dim"), *self.strip.state())
        rows = [self._figures(width), *self._chart(width, height), layout.heading("Turning points", width, work)]
        return [*rows, *(self._turning_points(width, self._account) + [[]] * below)[:below]]

    def _figures(self, width: int) -> Row:
        now, figures = self.reviewer.chances[self.second], row(Span(f"To win, at {clock(self.second)} ", "dim"))
        for side, tone in self._tones.items():
            text = f" {side} {telling.figure(now, side) if now.runs else '…'} "
            figures.append(Span(text, f"{tone} bold underline" if side == self.side else tone, f"side:{side}"))
        return layout.clip(figures, width)

    def _chart(self, width: int, height: int) -> list[Row]:
        columns, seconds = width - _SCALE, max(1, self.reviewer.reel.seconds)
        shares = chance_chart.columns_of(self.reviewer.chances, self.side, columns)
        lines = chance_chart.chart(shares, height, self._tones[self.side], tinted=in_full_colour(self))
        axis, times = [Span("─", "line")] * columns, [Span(" ")] * columns

        def place(second: int) -> int:
            return round(second * (columns - 1) / seconds)

        every = next((step for step in (1, 2, 5, 10, 15, 30, 60, 120, 300) if place(step) >= 8), 600)
        for second in range(0, seconds + 1, every):
            label, x = clock(second), place(second)
            start = max(0, min(columns - len(label), x - 1))
            axis[x], times[start : start + len(label)] = Span("┬", "line"), [Span(char, "dim") for char in label]
        axis[place(self.second)] = Span("▲", "accent bold")
        for second, account in self._accounts().items():
            axis[place(second)] = Span(
                account.mark, "accent bold underline" if second == self.second else "accent bold"
            )
        for cells in lines if shares else ():
            if cells[place(self.second)].text == " ":
                cells[place(self.second)] = Span("┊", "accent")
        labels = {0: "100%", height - 1: "0%"} | ({height // 2: "50%"} if height % 2 else {})
        return [
            [Span(f"{labels.get(y, ''):>{_SCALE - 1}} ", "dim")]
            + [cell._replace(action=f"second:{round(x * seconds / (columns - 1))}") for x, cell in enumerate(cells)]
            for y, cells in enumerate([*lines, axis, times])
        ]

    def _turning_points(self, width: int, chosen: telling.PointAccount | None) -> list[Row]:
        rows = layout.prose(self.strip.trouble, width, "bad") if self.strip.trouble else []
        accounts = self._accounts()
        if not accounts:
            return rows + layout.prose(telling.no_points(self.reviewer), width, "dim")
        for second, account in accounts.items():
            line = row(Span(f"{account.mark} ", "accent bold"), account.headline)
            rows.append(layout.choice(line, width, f"second:{second}", chosen=second == self.second))
        if chosen:
            rows += [[], *layout.prose(chosen.deed, width), *layout.prose(chosen.working, width, "accent")]
        return rows
