"""Raising a site's rooms, and joining them so that there is more than one way round."""

from itertools import combinations

from game.content.generator.brief import Toml
from game.content.generator.plot import OPEN, Plot, Room, edge, inset, party_wall, size
from game.model.geometry import Area, neighbours

LOOPS = 60
"""The chance in a hundred that a dead end gets a second door, unless the site has its own."""
HOLLOW = "?"
"""Marks what has been cut out, until the rock round it is whole."""


def _choose_links(plot: Plot, loops: int) -> None:
    """Hubs run together, rooms open onto hubs, whatever is left over is joined on, and dead ends are opened up."""
    rolls = plot.rolls
    pairs = rolls.shuffled(pair for pair in combinations(plot.rooms, 2) if len(party_wall(*pair)) > 1)
    groups = {room: index for index, room in enumerate(plot.rooms)}

    def link(one: Room, other: Room) -> None:
        plot.links.append((one, other))
        groups.update({room: groups[one] for room, group in groups.items() if group == groups[other]})

    def strangers(room: Room) -> list[Room]:
        near, known = (a if b == room else b for a, b in pairs if room in (a, b)), plot.neighbours(room)
        return [other for other in near if other not in known and other != plot.prize]

    for one, other in pairs:
        if (one.hub and other.hub) or not (one.walled or other.walled):
            link(one, other)
    for room in plot.rooms:
        off = room.kind.get("off")
        onto = [other for other in strangers(room) if (other.purpose == off if off else other.hub)]
        if onto and not room.hub:
            link(room, onto[0])
    for one, other in sorted(pairs, key=lambda pair: plot.prize in pair):
        if groups[one] != groups[other]:
            link(one, other)
    for room in plot.rooms:
        if len(plot.neighbours(room)) < 2 and strangers(room) and (room == plot.prize or rolls.chance(loops)):
            link(room, strangers(room)[0])


def _doorway(plot: Plot, style: Toml, one: Room, other: Room) -> None:
    wall, rolls = party_wall(one, other), plot.rolls
    if one.hub and other.hub and one.walled and other.walled:
        gap = len(wall) if one.purpose == other.purpose else min(len(wall), 3)
        plot.let_in(wall, ":" * gap)
    elif plot.prize in (one, other):
        plot.put(rolls.pick(wall[1:-1] or wall), "+")
    elif other.hub and "front" in one.kind:
        plot.let_in(wall, one.kind["front"])
    else:
        picture = rolls.pick(style.get("doors", ["+"]))
        first = rolls.between(0, len(wall) - len(picture))
        plot.let_in(wall[first : first + len(picture)], picture)


def _lay_floor(plot: Plot, room: Room) -> None:
    if floor := room.kind.get("floor", ":" * room.walled):
        plot.fill(room.area if room.walled else inset(room.area, -1), floor)


def _lay_patch(plot: Plot, room: Room) -> None:
    if patch := room.kind.get("patch"):
        plot.blob(inset(room.area) if min(size(room.area)) > 3 else room.area, patch, OPEN)


def _hew(plot: Plot, bore: int) -> None:
    """Rock round every room, a rounded hollow in each, and passages between them."""
    for room in plot.rooms:
        plot.blob(inset(room.area, -plot.rolls.between(1, 2)), "#")
    for room in plot.rooms:
        plot.blob(room.area, HOLLOW)
    for one, other in plot.links:
        plot.wander(one.area.centre, other.area.centre, HOLLOW, plot.rolls.between(2, bore))
    hollow = [cell for cell, char in plot.cells.items() if char == HOLLOW]
    for near in {near for cell in hollow for near in neighbours(cell)}:
        plot.put(near, "#")
    plot.cells.update(dict.fromkeys(hollow, "."))


def build(plot: Plot, style: Toml) -> None:
    _choose_links(plot, style.get("loops", LOOPS))
    if "hewn" in style:
        _hew(plot, style["hewn"])
    else:
        for room in sorted(plot.rooms, key=lambda room: room.walled):
            _lay_floor(plot, room)
            if room.walled:
                plot.outline(inset(room.area, -1))
        for one, other in plot.links:
            if one.walled or other.walled:
                _doorway(plot, style, one, other)
            elif "paths" in style and plot.rolls.chance(60):
                plot.wander(one.area.centre, other.area.centre, style["paths"], 1 + (style["paths"] in OPEN), OPEN)
    for room in plot.rooms:
        _lay_patch(plot, room)


def pull_down(plot: Plot, room: Room, fallen: int, sides: str = "nesw") -> None:
    """Bring down so many in a hundred of a room's walls, but none of the prize's unless it is the prize."""
    spared = inset(plot.prize.area, -1) if room != plot.prize else Area(0, 0, 0, 0)
    for side in sides:
        cells = list(edge(inset(room.area, -1), side).cells())
        gap = max(2, len(cells) * fallen // 100)
        first = plot.rolls.between(0, max(0, len(cells) - gap))
        for index, cell in enumerate(cells[first : first + gap]):
            if cell not in plot.kept and cell not in spared:
                plot.put(cell, "=" if index == 0 and gap > 2 else plot.rolls.pick(",,."))
