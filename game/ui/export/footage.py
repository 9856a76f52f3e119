"""A fight from one viewpoint as pictures: what the viewer would show, with the whole map in its window."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from game.model.geometry import Area, Cell, neighbours, square
from game.model.terrain import Ground
from game.rules.space import sight
from game.session.reel import Reel, Viewpoint
from game.ui.export.materials import PALETTE
from game.ui.fight.cards import CROWD
from game.ui.map.marks import Label, Marks
from game.ui.map.stage import Stage
from game.ui.map.tiles import GLOW_RADIUS, Tile, Tiles
from game.ui.replay import minds


class Frame(NamedTuple):
    seconds: float
    """How long it stands."""
    changes: dict[Cell, Tile]
    """The tiles that have changed since the frame before."""
    labels: Sequence[Label]


class Clip(NamedTuple):
    """One of the viewer's stops, and the way to it from the moment before."""

    stop: int
    frames: list[Frame]
    """The last is the picture at rest."""
    focus: list[Cell]
    """What a camera should show, the most important first."""
    subject: int | None
    mind: minds.Mind | None


def _reshaped(before: Ground, after: Ground) -> Iterator[Cell]:
    for y, (old, new) in enumerate(zip(before.rows, after.rows, strict=True)):
        if old != new:
            yield from ((x, y) for x in range(len(new)) if old[x] != new[x])


class Footage:
    def __init__(self, reel: Reel, side: Viewpoint, *, reasons: bool = True) -> None:
        """With `reasons`, a picture at rest shows what its bot believed and where it was making for."""
        reel.finish()
        self.reel, self.side, self._reasons = reel, side, reasons
        self.stage = Stage(reel.header, side)
        self.stage.batching = True
        ground = reel.header.setup.ground
        self.whole = Area(0, 0, ground.width - 1, ground.height - 1)
        self._shown: dict[Cell, Tile] = {}
        self._tiles: Tiles | None = None
        self._lit: frozenset[Cell] = frozenset()
        self._seen: frozenset[Cell] | None = None
        self._marks: Marks = {}

    def stops(self, noted: Sequence[int] = ()) -> list[int]:
        """The stops that have something to show. A crowd's consecutive turns within one second are shown as one."""
        reel, truth = self.reel, self.reel.world.truth
        sizes = [truth.side_of(who) for who in truth.body]
        crowds = {side for side in truth.squads if sizes.count(side) > CROWD}

        def crowd(stop: int) -> tuple[int, str] | None:
            _, second, actor = reel.stops[stop]
            side = truth.side_of(actor) if actor is not None and actor in truth.identity else None
            return (second, side) if side in crowds else None

        seen = reel.angles[self.side].stops
        pairs = zip(seen, seen[1:], strict=False)  # noqa: RUF007
        ends = (stop for stop, following in pairs if not crowd(stop) or crowd(stop) != crowd(following))
        return sorted({*ends, seen[-1], *noted})

    def moments(self, stops: Sequence[int], *, animated: bool = True) -> Iterator[Clip]:
        """Yield a clip for each stop, with the stage standing at that stop.

        The first clip has one frame, which holds the whole map.
        """
        stage, played = self.stage, 0
        for index, stop in enumerate(stops):
            steps = self.reel.steps[played : self.reel.stops[stop].steps]
            played += len(steps)
            frames, looks = [], []
            if index and animated:
                for seconds in chain(*map(stage.play, steps), stage.gathered()):
                    frames.append(Frame(seconds, self._changes(), tuple(stage.labels)))
                    looks.append([*stage.focus, *(label.at for label in stage.labels)])
            else:
                stage.jump(steps)
            stage.rest()
            yield self._at_rest(stop, frames, [*chain(*looks[-1:], *looks[:1])])

    def _at_rest(self, stop: int, frames: list[Frame], looks: list[Cell]) -> Clip:
        stage, scene, actor = self.stage, self.stage.scene, self.reel.stops[stop].actor
        who = actor if actor is not None and actor in scene.identity and stage.knows(actor) else None
        ours = who is not None and self.side in (None, scene.side_of(who))
        mind = minds.mind_at(self.reel, stop) if ours and self._reasons else None
        changes = self._changes([minds.mind_marks(mind)] if mind else [], [minds.spotlight(stage, who)])
        framed = (scene.vantage(who),) if who is not None else scene.squads[stage.home] if not stop else ()
        focus = [*(scene.at(one) for one in framed if stage.shows(one)), *looks]
        return Clip(stop, [*frames, Frame(0, changes, ())], list(dict.fromkeys(focus)), who, mind)

    def _changes(self, under: Sequence[Marks] = (), over: Sequence[Marks] = ()) -> dict[Cell, Tile]:
        """Only cells that may have changed are drawn again, so that a frame's cost does not grow with the map."""
        scene, tiles = self.stage.scene, self._tiles
        marks, seen = self.stage.picture(self.whole, 2, under, over), self.stage.seen()
        lit = sight.lit_cells(scene) if scene.dark else frozenset()
        stale = {cell for cell, _ in marks.items() ^ self._marks.items()}
        if tiles is None or tiles.ground != scene.ground or lit != self._lit:
            stale |= lit ^ self._lit if tiles else set(self.whole.cells())
            for cell in _reshaped(tiles.ground, scene.ground) if tiles else ():
                stale.update(square(cell, GLOW_RADIUS).cells())
            tiles = Tiles(self.reel.header.setup, scene.ground, lit, PALETTE, wide=True, rich=True)
        if seen is not None and self._seen is not None and seen is not self._seen:
            turned = seen ^ self._seen
            stale.update(turned, *map(neighbours, turned))
        self._tiles, self._lit, self._seen, self._marks = tiles, lit, seen, marks
        drawn = ((cell, tiles.drawn(cell, seen, marks)) for cell in stale if cell in self.whole)
        changes = {cell: tile for cell, tile in drawn if tile != self._shown.get(cell)}
        self._shown |= changes
        return changes
