"""Moving walls off the grid, so that a site has bays, recesses and corners, and few long straight lines."""

from itertools import pairwise

from game.content.generator.plot import Room, inset, party_wall, size
from game.content.generator.rolls import Rolls
from game.model.base import replace
from game.model.geometry import Area, Cell

SHIFTS = (-3, -2, -1, 1, 2, 3)
PASSES = 2
"""A wall that cannot move at first may, once its neighbours have."""
DOORWAY = 3
"""The cells of wall that two neighbours keep in common."""
ALCOVE = 2
"""How much broader a passage may be in places."""
STRETCH = 6
"""The shortest part of a passage that has walls of its own."""


def _meet(one: Area, other: Area) -> bool:
    return one.left <= other.right and other.left <= one.right and one.top <= other.bottom and other.top <= one.bottom


def _ends(area: Area, *, upright: bool) -> tuple[int, int]:
    """The lines of its two upright walls, or of its two level ones."""
    return (area.left - 1, area.right + 1) if upright else (area.top - 1, area.bottom + 1)


def _moved(area: Area, line: int, by: int, *, upright: bool) -> Area:
    first = _ends(area, upright=upright)[0] == line
    if upright:
        return replace(area, left=area.left + by) if first else replace(area, right=area.right + by)
    return replace(area, top=area.top + by) if first else replace(area, bottom=area.bottom + by)


def _walls(rooms: list[Room], *, upright: bool) -> list[tuple[int, list[int]]]:
    """Each stretch of wall that can move by itself: its line, and the numbers of the rooms that it bounds."""
    walls: list[tuple[int, list[int]]] = []
    spans = [_ends(room.area, upright=not upright) for room in rooms]
    for line in sorted({end for room in rooms for end in _ends(room.area, upright=upright)}):
        along = (index for index, room in enumerate(rooms) if line in _ends(room.area, upright=upright))
        reached = None
        for index in sorted(along, key=spans.__getitem__):
            start, end = spans[index]
            if reached is None or start >= reached:
                walls.append((line, []))
                reached = end
            walls[-1][1].append(index)
            reached = max(reached, end)
    return walls


def _sound(before: list[Room], after: list[Room], changed: list[int], front: int, least: Cell) -> bool:
    """Whether rooms are still big enough, apart, and beside their neighbours, with the way to the front door clear."""
    for index in changed:
        was, room = before[index], after[index]
        if any(new < min(old, most - 1) for old, new, most in zip(size(was.area), size(room.area), least, strict=True)):
            return False
        if breadth := room.kind.get("breadth"):
            widening = min(size(room.area)) - min(size(was.area))
            if widening and not (room.walled and breadth <= min(size(room.area)) <= breadth + ALCOVE):
                return False
        walls = inset(room.area, -1)
        for old, other in zip(before, after, strict=True):
            if other is not room and (
                _meet(walls, other.area) or len(party_wall(room, other)) < min(DOORWAY, len(party_wall(was, old)))
            ):
                return False
    door = after[front].area
    path = Area(door.centre[0] - 2, -99, door.centre[0] + 2, door.top - 2)
    return not any(room.walled and _meet(path, room.area) for room in after)


def stretches(passage: Room, rooms: list[Room]) -> list[Room]:
    """A passage in parts that end where its neighbours do, so that each can be moved or broadened by itself."""
    width, height = size(passage.area)
    upright = width > height
    start, end = _ends(passage.area, upright=upright)
    near = (room for room in rooms if party_wall(passage, room))
    cuts = [start]
    for line in sorted({line for room in near for line in _ends(room.area, upright=upright)}):
        if cuts[-1] + STRETCH <= line <= end - STRETCH:
            cuts.append(line)
    parts = (
        _moved(_moved(passage.area, end, last - end, upright=upright), start, first - start, upright=upright)
        for first, last in pairwise([*cuts, end])
    )
    return [Room(passage.purpose, part) for part in parts]


def staggered(rolls: Rolls, rooms: list[Room], front: int, least: Cell) -> list[Room]:
    """The same rooms in the same order, with every wall moved that can be. `front` is the first room's number."""
    for upright in rolls.shuffled((True, False)) * PASSES:
        for line, bounded in rolls.shuffled(_walls(rooms, upright=upright)):
            for by in rolls.shuffled(SHIFTS)[:4]:
                trial = list(rooms)
                for index in bounded:
                    trial[index] = Room(rooms[index].purpose, _moved(rooms[index].area, line, by, upright=upright))
                if _sound(rooms, trial, bounded, front, least):
                    rooms = trial
                    break
    return rooms
