"""Moving about in a reel: where the viewer stands, from whose side, and playing on from there."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import Self

from game.explain.knowledge import viewpoint
from game.explain.text import Row, Span, row
from game.session.reel import Reel, Viewpoint
from game.ui.fight.board import BoardPage
from game.ui.map.stage import Frames, Stage

SPEEDS = (0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0)
UNANIMATED = 8.0
"""From this speed the fight goes by a second at a time."""
BEAT, SECOND = 0.15, 1.2
"""The pause after a turn that adds to the log, and after an unanimated second."""
LETTERS_A_SECOND = 18
"""The pace of reading that a note allows for, up to the usual speed."""
SHORTEST_FRAME = 0.05
"""Above the usual speed, briefer pictures are not drawn, since drawing them all would hold the fight back."""
FIRST_STEPS, STEPS_A_SLICE = 600, 200
"""How many steps are read before the first frame, and how many are then read at a time, between which keys are handled.
"""


def stage_at(reel: Reel, stop: int, side: Viewpoint) -> Stage:
    world, narrator, steps = reel.wound_to(stop, side)
    stage = Stage(reel.header, side, world=world)
    stage.narrator = narrator
    stage.jump(steps)
    return stage


class Projector(BoardPage):
    def __init__(self, reel: Reel, side: Viewpoint = None) -> None:
        reel.wind(FIRST_STEPS)
        super().__init__(stage_at(reel, 0, viewpoint(reel.header, side, finished=reel.finished)))
        self.reel = reel
        self.position = 0
        self.playing = False
        self.following: int | None = None
        self.held = False
        """Whether playback is waiting on a note."""

    def on_mount(self) -> None:
        self.set_timer(0.05, self._read_on)

    def on_unmount(self) -> None:
        self.stop()

    def _read_on(self) -> None:
        reel = self.reel
        reel.wind(STEPS_A_SLICE)
        if not reel.complete:
            self.set_timer(0.001, self._read_on)
        elif reel.save and (trouble := reel.save.damage or reel.save.notice):
            self.say(trouble)
        if reel.complete or len(reel.steps) % (10 * STEPS_A_SLICE) < STEPS_A_SLICE:
            self.redraw()

    def say(self, text: str) -> None:
        self.message: Row = row(Span(text, "accent"))

    # Seeking

    def seek(self, stop: int) -> None:
        self._show(stop, self.stage.side)

    def _show(self, stop: int, side: Viewpoint) -> None:
        self.stop()
        self.held = False
        self.playing, self.position = False, max(0, min(len(self.reel.stops) - 1, stop))
        older, self.stage = self.stage, stage_at(self.reel, self.position, side)
        self.stage.fog = older.fog

    def opened_at(self, second: int) -> Self:
        """Move to the start of this second, or to the end if the fight is shorter."""
        if second > 1:
            self.reel.reach(second)
            self.seek(self.reel.start_of(second))
        return self

    def to_the_end(self) -> None:
        self.reel.finish()
        self.seek(len(self.reel.stops))

    def change_view(self) -> None:
        views = list(self.reel.angles)
        self._show(self.position, views[(views.index(self.stage.side) + 1) % len(views)])

    def stops_from(self, way: int, who: int | None = None) -> Iterator[int]:
        """The stops that have something to show from this side: those ahead if `way` is 1, and those behind if it is
        -1.

        With `who`, only that fighter's turns count.
        """
        reel = self.reel
        seen = reel.angles[self.stage.side].stops
        index = bisect_right(seen, self.position) if way > 0 else bisect_left(seen, self.position) - 1
        while index >= 0 and (index < len(seen) or not reel.complete):
            if index == len(seen):
                reel.wind(STEPS_A_SLICE)
                continue
            if who is None or reel.stops[seen[index]].actor == who:
                yield seen[index]
            index += way

    def _next_stop(self, way: int, who: int | None = None) -> int | None:
        """The next stop in this direction. A stop that has a note is never skipped."""
        stop = next(self.stops_from(way, who), None)
        if stop is None and who is not None:
            stop = next(self.stops_from(way), None)
        noted = (other for other in self.reel.noted_stops() if (other - self.position) * way > 0)
        return None if stop is None else min([stop, *noted], key=lambda other: other * way)

    def step(self) -> None:
        self.pause()
        if (stop := self._next_stop(1, self.following)) is not None:
            if self.following is not None:
                self.seek(stop - 1)
            self.start(self._play_to(stop))

    def step_back(self) -> None:
        self.seek(self._next_stop(-1, self.following) or 0)

    def _end_of_next_second(self) -> int:
        reel = self.reel
        reel.reach(reel.stops[self.position].second + 1)
        return reel.start_of(reel.stops[min(self.position + 1, len(reel.stops) - 1)].second + 1)

    def second_on(self) -> None:
        self.seek(self._end_of_next_second())

    def second_back(self) -> None:
        self.seek(self.reel.start_of(self.reel.stops[self.position].second))

    def jump(self, way: int, *, notes_only: bool = False) -> None:
        """Go to the next mark on the timeline, or to the previous one if `way` is -1."""
        reel, last = self.reel, 0
        highlights = [] if notes_only else reel.angles[self.stage.side].highlights
        if notes_only or not highlights or not self.position < highlights[-1].stop < len(reel.stops):
            reel.finish()
            last = len(reel.stops)
        stops = [*reel.noted_stops(), *(found.stop for found in highlights)]
        beyond = [stop for stop in stops if (stop - self.position) * way > 0]
        self.seek(min(beyond, default=last) if way > 0 else max(beyond, default=0))

    # Playing

    @property
    def note(self) -> str:
        return self.reel.notes.get(self.reel.noted_stops().get(self.position, -1), "")

    def _play_to(self, stop: int, *, animated: bool = True) -> Frames:
        reel = self.reel
        steps = reel.steps[reel.stops[self.position].steps : reel.stops[stop].steps]
        self.position, self.stage.batching = stop, self.playing
        if animated:
            for step in steps:
                yield from self.stage.play(step)
        else:
            self.stage.jump(steps)

    def _play_on(self) -> Frames:
        lines = self.stage.narrator.lines
        while (stop := self._next_stop(1)) is not None:
            told, animated = len(lines), self.speed < UNANIMATED
            if not animated:
                noted = (other for other in self.reel.noted_stops() if other > self.position)
                stop = min([self._end_of_next_second(), *noted])
            yield from self._play_to(stop, animated=animated)
            if self.note or not animated:
                yield from self.stage.gathered()
            if self.note and not self.stage.world.ended:
                self.held = True
                yield (1 + len(self.note) / LETTERS_A_SECOND) * min(1, self.speed)
                self.held = False
            else:
                yield BEAT * any(not line.minor for line in lines[told:]) if animated else SECOND
        yield from self.stage.gathered()
        self.playing = False

    def _thinned(self, frames: Frames) -> Frames:
        owed = 0.0
        for seconds in frames:
            owed += seconds
            if self.speed <= 1 or self.held or owed >= SHORTEST_FRAME * self.speed:
                yield owed
                owed = 0
            else:
                yield 0

    def play_on(self) -> None:
        self.playing, self.held = True, False
        self.start(self._thinned(self._play_on()))

    def pause(self) -> None:
        if self.busy:
            self.seek(self.position)

    def toggle(self) -> None:
        if self.playing:
            self.pause()
        else:
            self.seek(0 if self._next_stop(1) is None else self.position)
            self.play_on()

    def change_speed(self, by: int) -> None:
        self.speed = SPEEDS[max(0, min(len(SPEEDS) - 1, SPEEDS.index(self.speed) + by))]
