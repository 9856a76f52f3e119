"""A review that goes on behind the viewer, and its graph over the timeline."""

from collections.abc import Callable

from textual.timer import Timer

from game.explain.text import Row, Span, row
from game.model.errors import BadInput
from game.session.review import telling
from game.session.review.reviewer import Reviewer
from game.ui.replay import chance_chart
from game.ui.replay.timeline import MARGIN, Timeline
from game.ui.toolkit import layout
from game.ui.toolkit.lines import in_full_colour
from game.ui.toolkit.panel import Panel

POLL, POLLS_A_FRAME = 0.04, 6
REVIEW_KEY = "r"


class ChanceStrip(Panel):
    """It is hidden until a review is begun, and its workers end when it does."""

    def __init__(self, timeline: Timeline, changed: Callable[[], object]) -> None:
        super().__init__("chances")
        self.timeline, self._changed = timeline, changed
        self.reviewer: Reviewer | None = None
        self.accounts: list[telling.PointAccount] = []
        self.trouble = ""
        self._timer: Timer | None = None
        self._polls, self._news = 0, False
        self._told: object = None
        self._drawn: tuple[object, list[Row]] = (None, [])

    @property
    def working(self) -> bool:
        return self._timer is not None

    def begin(self) -> None:
        """Start or resume the review. If it has finished, go on to twice as many playouts."""
        self.reviewer = self.reviewer or Reviewer(self.timeline.reel)
        if self.reviewer.done:
            self.reviewer.sharpen()
        self.display, self.trouble = True, ""
        self._timer = self._timer or self.set_interval(POLL, self._poll)

    def halt(self) -> None:
        if self._timer and self.reviewer:
            self._timer.stop()
            self.reviewer.stop()
        self._timer = None

    def on_unmount(self) -> None:
        self.halt()

    def _poll(self) -> None:
        if not (self.reviewer and self.working):
            return
        try:
            self._news |= self.reviewer.work()
        except BadInput as error:
            self.trouble = str(error)
        if self.reviewer.done or self.trouble:
            self.halt()
        self._polls += 1
        if not self.working or (self._news and self._polls % POLLS_A_FRAME == 0):
            self._news, self.accounts = False, telling.accounts(self.reviewer)
            self._told = self._polls
            self._changed()

    def state(self) -> Row:
        assert self.reviewer is not None
        if self.working:
            done = self.reviewer.progress
            return row(*layout.bar(round(100 * done), 100, 8, "accent"), Span(f" {done:.0%}", "accent"))
        return [] if self.reviewer.done else row(Span("stopped", "accent"))

    def told_of(self, index: int) -> Row:
        return [Span(f"{one.mark} {one.headline}", "accent") for one in self.accounts[index : index + 1]]

    def draw(self, position: int) -> None:
        """Draw the graph, and the chance at the end of the second that is nearest to this position.

        Just before a turning point, it is the chance from which that began.
        """
        if not self.reviewer or not self.size.width:
            return
        reel, columns, height = self.reviewer.reel, self.timeline.columns, self.size.height - 1
        home, chances = telling.contenders(self.reviewer)[0], self.reviewer.chances
        if self._drawn[0] != (state := (self._told, columns, height)):
            shares = chance_chart.columns_of(chances, home, columns)
            self._drawn = state, chance_chart.chart(shares, height, "friend", tinted=in_full_colour(self))
        rows = [
            [Span(" " * MARGIN), *(cell._replace(action=f"column:{x}") for x, cell in enumerate(cells))]
            for cells in self._drawn[1]
        ]
        second = round(self.timeline.column_of(position) * reel.seconds / (columns - 1))
        if reel.stops[position].steps in self.reviewer.moments:
            second = self.reviewer.moments.index(reel.stops[position].steps)
        second = next((point.second - 1 for point in self.accounts if point.before == position), second)
        now = telling.figure(chances[second], home) if chances[second].runs else ""
        left = row(Span(f"{home} to win ", "friend"), Span(now, "friend bold"))
        right = row(*self.state(), Span(f"  {REVIEW_KEY}", "accent bold"), Span(" review", "dim"))
        self.show([layout.clickable(layout.spread(left, right, self.size.width), "review"), *self._marked(rows)])

    def _marked(self, rows: list[Row]) -> list[Row]:
        """Each turning point's mark goes in the lowest empty cell of its column, or else in the top one."""
        for index, account in enumerate(self.accounts):
            x = 1 + self.timeline.column_of(account.after)
            free = [cells for cells in rows if x < len(cells) and cells[x].text == " "]
            if rows and x < len(cells := free[-1] if free else rows[0]):
                cells[x] = Span(account.mark, "accent bold", f"point:{index}")
        return rows
