"""A recorded fight, indexed so that any moment of it, from any side, can be had at once.

The index grows as the steps are read, so a long fight can be watched before it has all been read.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Literal, NamedTuple

from game.explain.bookmark import Bookmark, Rewinder
from game.explain.names import bare
from game.explain.narrator import Narrator
from game.model import events as e
from game.model.log import Header, Step
from game.model.rulings import AnyRuling
from game.model.scene import Scene
from game.record.glance import glance
from game.record.reader import Save
from game.world.apply import apply
from game.world.state import World

Viewpoint = str | None
"""A side, or None for everything."""
Kind = Literal["contact", "wound", "fall", "wreck", "job", "note"]

STEPS_A_KEYFRAME = 16
"""The least number of steps between keyframes.

A fight with more entities than this has one step for each, since a bigger world costs more to copy.
"""
_WRECKS = ("burns", "is wrecked", "falls", "is destroyed")


class Stop(NamedTuple):
    """Somewhere the viewer can stand: the start, the end of a turn, or the last step."""

    steps: int
    """How many have been played."""
    second: int
    actor: int | None
    """Whose turn has just ended."""


class Highlight(NamedTuple):
    stop: int
    kind: Kind
    text: str


class Keyframe(NamedTuple):
    steps: int
    world: World
    bookmarks: dict[Viewpoint, Bookmark]


class SideReel:
    """The fight from one viewpoint."""

    def __init__(self, home: str) -> None:
        self.narrator, self.rewinder = Narrator(home), Rewinder()
        self.stops: list[int] = []
        """The stops at which this viewpoint has something to see."""
        self.highlights: list[Highlight] = []
        self.met: set[int] = set()
        self.told = 0


def _milestone(scene: Scene, event: e.Alerted | e.Carried | e.Sealed) -> str | None:
    """The turns of a job that every side knows of."""
    if isinstance(event, e.Carried):
        return f"the {bare(scene.prizes[event.prize].name)} is {'dropped' if event.by is None else 'taken'}"
    return "lockdown" if isinstance(event, e.Sealed) else "the alarm is raised" if event.level == "alarm" else None


class Reel:
    def __init__(self, header: Header, source: Sequence[Step] | Save) -> None:
        """A save must not have been unfolded yet."""
        self.header = header
        self.save = source if isinstance(source, Save) else None
        self.steps: list[Step] = []
        self.rulings: dict[int, AnyRuling] = {}
        self.stops: list[Stop] = []
        self.angles = {side: SideReel(side or header.player_side) for side in (None, *header.setup.sides)}
        self.complete = False
        self._world = self.save.world if self.save else World(header.setup)
        self._scenes = [(angle, self._world.views.get(side or "")) for side, angle in self.angles.items()]
        self._keyframes: list[Keyframe] = []
        self._actor: int | None = None
        self._onlookers: list[SideReel] = []
        self._turn_over = False
        self._spacing = max(STEPS_A_KEYFRAME, len(header.setup.recruits))
        if isinstance(source, Save):
            found = glance(source.path)
            self.finished, self.seconds = (found.finished, found.seconds) if found else (False, 0)
            self._feed = source.unfold(self._witness)
        else:
            self.finished = bool(source) and any(isinstance(event, e.Ended) for event in source[-1].events)
            seconds = (event for step in reversed(source) for event in step.events if isinstance(event, e.Second))
            self.seconds = next((event.second for event in seconds), 0)
            self._feed = self._replayed(source)
        self.notes = self.save.notes if self.save else {}
        self._keep_frame()
        self.wind(1)

    # Indexing

    def wind(self, steps: int) -> None:
        """Read this many more steps."""
        wanted = len(self.steps) + steps
        for step in islice(self._feed, steps):
            if step.ruling:
                self.rulings[len(self.steps)] = step.ruling
            self.steps.append(step)
            if self._turn_over or not self.stops:
                self._add_stop()
            if self._turn_over and len(self.steps) - self._keyframes[-1].steps >= self._spacing:
                self._keep_frame()
            self._turn_over = False
        if len(self.steps) < wanted and not self.complete:
            self._close()

    def finish(self) -> None:
        while not self.complete:
            self.wind(1000)

    def reach(self, second: int) -> None:
        """Read at least to the end of this second."""
        while not self.complete and self.stops[-1].second <= second:
            self.wind(50)

    def _replayed(self, steps: Sequence[Step]) -> Iterator[Step]:
        for step in steps:
            for event in step.events:
                apply(self._world, event)
                self._witness(event)
            yield step

    def _witness(self, event: e.Event) -> None:
        kind, truth = type(event), self._world.truth
        if isinstance(event, e.Changed) and event.who not in truth.fuse:
            return  # The commonest by far. It tells no story, except of who lit a fuse.
        for angle, view in self._scenes:
            angle.narrator.tell(view or truth, event)
        if kind is e.Turn:
            self._actor = actor = truth.clock.actor
            assert actor is not None
            self._onlookers = [angle for angle, view in self._scenes if view is None or view.perceives(actor)]
        elif kind is e.Done:
            self._turn_over = True
        elif isinstance(event, (e.Alerted, e.Carried, e.Sealed)) and (text := _milestone(truth, event)):
            for angle, _ in self._scenes:
                angle.highlights.append(Highlight(len(self.stops), "job", text))
        elif isinstance(event, (e.Sighted, e.Damaged, e.Fell, e.Did)) and (found := self._highlight(event)):
            for angle, view in self._scenes:
                known = view is None or view.perceives(event.who)
                if isinstance(event, e.Sighted):
                    known = event.who not in angle.met and (view is None or view.side == event.side)
                    angle.met |= {event.who} if known else set()
                if known:
                    angle.highlights.append(found)

    def _highlight(self, event: e.Sighted | e.Damaged | e.Fell | e.Did) -> Highlight | None:
        truth, stop = self._world.truth, len(self.stops)
        name = truth.identity[event.who].name
        match event:
            case e.Sighted() if truth.fighting(event.who):
                return Highlight(stop, "contact", f"{name} is seen")
            case e.Damaged() if event.amount:
                return Highlight(stop, "wound", f"{name} takes {event.amount}")
            case e.Fell():
                return Highlight(stop, "fall", f"{name}: {event.fate}")
            case e.Did() if event.deed in _WRECKS:
                return Highlight(stop, "wreck", f"{name} {event.deed}")
        return None

    def _add_stop(self, *, last: bool = False) -> None:
        for angle, _ in self._scenes:
            told = len(angle.narrator.lines)
            if last or not self.stops or told > angle.told or angle in self._onlookers:
                angle.stops.append(len(self.stops))
            angle.told = told
        actor = self._actor if self.stops or self._turn_over else None
        self.stops.append(Stop(len(self.steps), self._world.truth.clock.second, actor))

    def _keep_frame(self) -> None:
        bookmarks = {side: Bookmark(angle.narrator) for side, angle in self.angles.items()}
        self._keyframes.append(Keyframe(len(self.steps), self._world.copy(), bookmarks))

    def _close(self) -> None:
        self.complete = True
        if self.save:
            self._world = self.save.world
        if not self.stops or self.stops[-1].steps < len(self.steps):
            self._add_stop(last=True)
        last, self.seconds = len(self.stops) - 1, self.stops[-1].second
        for angle in self.angles.values():
            angle.stops += [last] * (angle.stops[-1] != last)
            angle.highlights = [found for found in angle.highlights if found.stop <= last]

    # Seeking

    @property
    def world(self) -> World:
        """The world after the last step. Asking for it reads the whole fight."""
        self.finish()
        return self._world

    def stop_of(self, steps: int) -> int:
        """The first stop at which this many steps have been played."""
        return min(len(self.stops) - 1, bisect_left(self.stops, steps, key=lambda stop: stop.steps))

    def start_of(self, second: int) -> int:
        """The stop at which the second before this one has been played out."""
        return max(0, bisect_left(self.stops, second, key=lambda stop: stop.second) - 1)

    def _keyframe(self, steps: int) -> Keyframe:
        return self._keyframes[bisect_right(self._keyframes, steps, key=lambda frame: frame.steps) - 1]

    def world_at(self, steps: int) -> World:
        frame = self._keyframe(steps)
        world = frame.world.copy()
        for step in self.steps[frame.steps : steps]:
            for event in step.events:
                apply(world, event)
        return world

    def wound_to(self, stop: int, side: Viewpoint) -> tuple[World, Narrator, list[Step]]:
        """The world and the log at the keyframe before a stop, and the steps that lead from there to the stop."""
        steps = self.stops[stop].steps
        frame = self._keyframe(steps)
        narrator = self.angles[side].rewinder.resume(frame.bookmarks[side])
        return frame.world.copy(), narrator, list(self.steps[frame.steps : steps])

    def noted_stops(self) -> dict[int, int]:
        """For each stop that has a note, the key of that note in `notes`."""
        return {self.stop_of(at): at for at in sorted(self.notes)}
