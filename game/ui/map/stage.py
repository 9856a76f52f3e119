"""The stage: a world of its own that follows a fight's events at a pace the eye can.

A live fight and a replay are shown the same way, by playing their steps on it.
"""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy

from game.analysis.tells import Tell, Tells
from game.explain.bookmark import Bookmark, Rewinder
from game.explain.narrator import Narrator
from game.model import events as e
from game.model.geometry import Area, Cell
from game.model.log import Header, Step
from game.model.scene import Scene, View
from game.rules.gunfire import blasts
from game.rules.space.lines import line_of_fire
from game.ui.fight.cards import CROWD
from game.ui.map.camera import road_ahead
from game.ui.map.cone_marks import cone_marks, facing_marks, round_marks
from game.ui.map.fogging import Fog
from game.ui.map.job_marks import wave_marks
from game.ui.map.marks import Label, Mark, Marks, layered, stroke, wash
from game.ui.map.role_marks import sign_marks
from game.ui.map.scenery import scene_marks
from game.ui.map.tell_marks import caught_marks, line_marks, zone_marks
from game.world.apply import apply
from game.world.state import World

Frames = Iterator[float]
"""Each value is how many seconds the picture should now stand."""

STRIDE, TRACER, RESULT = 0.025, 0.03, 0.35
UNSEEN_TRACER = 4
"""How many cells of a hidden shooter's tracer show."""

_TRAILS = {"burst": "∙∙", "spray": "∙∙", "lob": "◦", "hurl": "×", "cast": "◊", "cast on": "◊"}
_WORDS = {
    "dives": "pinned",
    "flinches": "flinches",
    "breaks": "BREAKS",
    "wakes": "!",
    "suspects": "?",
    "calls a search": "??",
    "raises the alarm": "ALARM",
    "skids": "skid",
    "crashes": "CRASH",
    "rams": "RAM",
    "burns": "WRECKED",
    "reels": "stunned",
    "is entangled": "held",
    "jams": "jam",
    "is put off": "spoilt",
}


class Stage:
    def __init__(self, header: Header, side: str | None, yours: str | None = None, world: World | None = None) -> None:
        """`side` is whose view is shown; None shows everything. `yours` is the side that the viewer plays, if any."""
        self.yours = yours
        self.header, self.side, self.home = header, side, side or header.player_side
        self.world = world or World(header.setup)
        self.narrator = Narrator(self.home, yours)
        self.unread: int | None = None
        """The first line of the log since the player's last order."""
        self.ordered_to = 0
        """The line after those that tell of that order itself."""
        self.labels: list[Label] = []
        self.focus: list[Cell] = []
        """Where the camera should look, while something is happening."""
        self.batching = False
        """Whether the turns of a crowd are held back and shown together. If so, play `gathered` before any pause."""
        self.last_focus: list[Cell] = []
        """Where it looked last since the player's turn. While the clock runs, it waits there for the next event."""
        self._lead: tuple[int | None, int] = (None, 0)
        """Whose moves the camera goes with, and the second in which that one last moved or was given an order."""
        self._strides: dict[int, list[Cell]] = {}
        self._effects: Marks = {}
        self.kept_tells = Tells()
        self.fog = Fog()
        self._sliding: dict[int, Cell] = {}

    @property
    def scene(self) -> Scene:
        return self.world.views[self.side] if self.side else self.world.truth

    def seen(self) -> frozenset[Cell] | None:
        return self.fog.lifted(self.scene) if isinstance(self.scene, View) else None

    def tells(self) -> list[Tell]:
        """What is set up, as far as the side shown perceives it."""
        return self.kept_tells.of(self.scene)

    def marks(self) -> Marks:
        return layered(scene_marks(self.scene, self.home, self._sliding), self._effects)

    def picture(self, window: Area, cell_width: int, under: Sequence[Marks] = (), over: Sequence[Marks] = ()) -> Marks:
        """All that lies on the ground, for a screen or an export, whose own marks go `under` and `over` the rest."""
        scene, tells = self.scene, self.tells()
        lines = line_marks(scene, tells, self.home, window, cell_width)
        waves = wave_marks(self.header.setup, scene, self.home)
        facings, rounds, drawn = facing_marks(scene) if cell_width == 1 else {}, round_marks(scene), self.marks()
        taken = {*facings, *rounds, *lines, *waves}
        return layered(
            cone_marks(scene),
            zone_marks(scene, tells, self.home),
            *under,
            facings,
            rounds,
            lines,
            waves,
            sign_marks(scene, self.home, drawn, taken, window, cell_width),
            drawn,
            caught_marks(scene, tells, self.home, self._sliding),
            *over,
        )

    def knows(self, who: int) -> bool:
        return not isinstance(self.scene, View) or self.scene.perceives(who)

    def shows(self, who: int | None) -> bool:
        """Whether an entity is on the map and in sight."""
        return who is not None and who in self.scene.place and self.knows(who)

    def jump(self, steps: Iterable[Step]) -> None:
        """Take steps at once, with no animation."""
        for step in steps:
            for event in step.events:
                self._take(event)

    def ahead(self, events: Iterable[e.AnyEvent]) -> "Stage":
        """Another stage, with the first part of a step played on it. This one stays as it is."""
        twin = copy(self)
        twin.world, twin.narrator = self.world.copy(), Rewinder().resume(Bookmark(self.narrator))
        twin.jump([Step(tuple(events))])
        return twin

    def _in_crowd(self, who: int | None) -> bool:
        squads = self.world.truth.squads
        return self.batching and who is not None and len(squads.get(self.world.truth.side_of(who), ())) > CROWD

    def play(self, step: Step, *, animated: bool = True) -> Frames:
        if not animated:
            self.jump([step])
            return
        crowd = self._in_crowd(self.world.truth.clock.actor)
        if not crowd and step.decision:
            yield from self.gathered()
        for event in step.events:
            if crowd and isinstance(event, e.Moved) and self.shows(event.who):
                self._sliding.setdefault(event.who, self.scene.at(event.who))
                self._strides.setdefault(event.who, []).extend(event.path)
            self._take(event)
            if isinstance(event, e.Moved) and not crowd:
                yield from self._slide(event)
            elif isinstance(event, e.Fired) and not (crowd and self._in_crowd(event.who)):
                yield from self._tracer(event)
            elif isinstance(event, e.Blasted):
                yield from self._blast(event)
            else:
                self._label(event)
        if not (crowd or (self._strides and step.decision is None)):
            yield from self.gathered()

    def gathered(self) -> Frames:
        """Show the moves that have been held back, all at once, and then what has come of everything."""
        for stride in range(max(map(len, self._strides.values()), default=0)):
            self._sliding = {who: path[min(stride, len(path) - 1)] for who, path in self._strides.items()}
            yield 2 * STRIDE
        self._strides, self._sliding = {}, {}
        if self.labels:
            self._look_at(*(self.focus or (label.at for label in self.labels)))
            yield RESULT
        self.labels, self.focus, self._effects = [], [], {}

    def _take(self, event: e.Event) -> None:
        apply(self.world, event)
        self.narrator.tell(self.scene, event)

    def _chase(self) -> list[Cell]:
        """While the whole side rides in one moving vehicle, the camera rides with it."""
        scene = self.scene
        rides = {scene.seat[who].vehicle if who in scene.seat else None for who in scene.squads.get(self.home, ())}
        vehicle = rides.pop() if len(rides) == 1 else None
        if vehicle is None or not self.shows(vehicle) or not scene.motion[vehicle].speed:
            return []
        return road_ahead(scene, vehicle, self._sliding.get(vehicle))

    def _look_at(self, *cells: Cell) -> None:
        self.focus = self.last_focus = self._chase() or list(cells)

    def rest(self) -> None:
        """The clock has stopped. When it runs again, the camera goes with the one whose turn this is."""
        scene, actor = self.scene, self.scene.clock.actor
        mount = None if actor is None else scene.mount(actor)
        self._lead, self.last_focus = (mount.vehicle if mount else actor, scene.clock.second), []

    def _follow(self, who: int, cell: Cell) -> None:
        """In a live fight the camera keeps to one mover until it stops, and shows others only if they fit with it."""
        scene, (lead, since) = self.scene, self._lead
        ours = self.side in (None, scene.side_of(who))
        idle = ours and scene.clock.second > since + 1
        if lead is None or who == lead or idle or not (self.batching and self.shows(lead)):
            lead, self._lead = who, (who, scene.clock.second)
        at = cell if who == lead else scene.at(lead)
        driven = lead in scene.motion and scene.motion[lead].speed
        self._look_at(*(road_ahead(scene, lead, at) if driven else [at, cell]))

    def _slide(self, move: e.Moved) -> Frames:
        if self.shows(move.who):
            for cell in move.path[:-1]:
                self._sliding[move.who] = cell
                self._follow(move.who, cell)
                yield STRIDE / 2 if move.who in self.scene.chassis else STRIDE
            self._sliding.pop(move.who, None)
            self._follow(move.who, self.scene.at(move.who))

    def _blast(self, blast: e.Blasted) -> Frames:
        seen = self.seen()
        if seen is None or blast.at in seen or self.shows(blast.who):
            self._look_at(blast.at)
            for third, tone in enumerate(("lamp", "accent", "bad"), 1):
                self._effects = wash(blasts.zone(self.scene, blast.at, -(-blast.radius * third // 3)), tone, 55, "☼")
                yield 2 * TRACER

    def _tracer(self, shot: e.Fired) -> Frames:
        shooter = self.world.truth.vantage(shot.who)
        origin = self.world.truth.at(shooter)
        if not (self.shows(shooter) or self.shows(shot.target)):
            return
        cells = line_of_fire(self.world.truth.ground, origin, shot.at)[1:-1]
        if not self.shows(shooter):
            cells = cells[-UNSEEN_TRACER:]
        self._look_at(shot.at, *[origin] * self.shows(shooter))
        glyph = _TRAILS.get(shot.mode) or stroke(origin, shot.at)
        tone = "accent" if self.world.truth.side_of(shot.who) == self.home else "bad"
        for third in (1, 2, 3):
            self._effects = dict.fromkeys(
                cells[: len(cells) * third // 3], Mark(glyph, tone, tone, 14, "bold", faint=True)
            )
            yield TRACER

    def _label(self, event: e.Event) -> None:
        match event:
            case e.Rolled(test="attack", success=False, target=int(who)):
                self._float(who, "miss", "dim", weak=True)
            case e.Shielded(who=who):
                self._float(who, "cover", "stone", weak=True)
            case e.Damaged(who=who, amount=0):
                self._float(who, "armour", "stone", weak=True)
            case e.Damaged(who=who, amount=amount):
                self._float(who, f"-{amount}", "bad")
            case e.Rolled(test="dodge" | "parry" as test, success=True, who=who):
                self._float(who, test, "stone", weak=True)
            case e.Did(who=who, deed=deed) if deed in _WORDS:
                self._float(who, _WORDS[deed], "accent")
            case e.Carried(by=int(who)):
                self._float(who, "got it", "good")
            case e.Fell(who=who, fate=fate):
                self._float(who, fate.upper(), "foe")

    def _float(self, who: int, word: str, tone: str, *, weak: bool = False) -> None:
        """Put a word over a fighter. Weak words, such as "miss", give way to any other."""
        if not self.shows(who):
            return
        at = self.scene.at(who)
        before = next((label for label in self.labels if label.at == at), None)
        if before and before.tone not in ("dim", "stone"):
            if weak:
                return
            word = f"{before.text.strip()} {word}"
        self.labels = [*(label for label in self.labels if label is not before), Label(at, f" {word} ", tone)]
