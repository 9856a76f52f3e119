"""What a guard does until it fights: walks its round, goes to look, or searches. It is all by rule, so its next
seconds can be shown."""

from game.model.base import replace
from game.model.components import Beat, Post, Vigil
from game.model.geometry import DIRECTIONS, METRE, Cell, bearing, distance, touching
from game.model.scene import Scene
from game.model.terrain import Ground
from game.rules.space import movement, paths
from game.rules.space.caches import shared
from game.rules.space.lines import sightlines

NEAR = 32 * METRE
"""A way is first looked for this far, and then twice as far each time."""
LOOK_ROUND = (0, 0, 0, 2, 4)
"""The eighths of a circle by which a guard turns, in each second that it spends at what it came to look at."""
CAST = 6
"""The metres between the places in which a searcher looks."""
_OUTLOOK = 12


def _contours(scene: Scene, goal: Cell, start: Cell) -> paths.Contours | None:
    """The distances to a goal, right as far as the start; None if no way joins the two."""
    ground, rules, most = paths.footway(scene), scene.rules, NEAR
    farthest = ground.width * ground.height * rules.movement.climb * METRE
    while most <= distance(goal, start):
        most *= 2
    while True:
        key = _contours, rules, paths.floor_plan(ground, doors_open=True), goal, most
        field = shared(
            ground,
            key,
            lambda: paths.Contours(rules, ground, (goal,), most, doors_open=True),  # noqa: B023 - called at once
            lambda found: found.values.nbytes,
        )
        if field[start] < most:
            return field
        if most > farthest:
            return None
        most = 2 * most if most < 8 * NEAR else farthest + 1


def _target(post: Post, vigil: Vigil) -> Cell:
    return vigil.goal or post.route[vigil.stop % len(post.route)]


def _way(scene: Scene, who: int, post: Post, vigil: Vigil, start: Cell, *, crowded: bool) -> tuple[Cell, ...]:
    """One second's stroll. With `crowded`, it does not end where a friend is standing."""
    goal = _target(post, vigil)
    arrived = touching(start, goal) if vigil.goal else start == goal
    if arrived or vigil.paused or who in scene.lens or who in scene.seat or not movement.full_move(scene, who):
        return ()
    if scene.ground[goal].solid or (field := _contours(scene, goal, start)) is None:
        return ()
    steps, way, cost, stride = movement.steps(scene), [start], 0, scene.rules.stealth.stroll * METRE

    def is_taken(cell: Cell) -> bool:
        return crowded and scene.occupant.get(cell, who) != who

    while cost + METRE // 2 < stride or is_taken(way[-1]):
        here = way[-1]
        downhill = [(field[cell] + step, step, cell) for cell, step in steps[here].items() if field[cell] < field[here]]
        if not downhill or (vigil.goal and touching(here, goal)):
            break
        _, step, cell = min(downhill)
        way.append(cell)
        cost += step
    while is_taken(way[-1]):
        way.pop()
    return tuple(way[1:])


def stride(scene: Scene, who: int) -> tuple[Cell, ...]:
    """The cells that a guard walks this turn."""
    return _way(scene, who, scene.post[who], scene.vigil[who], scene.at(who), crowded=True)


def _cast_about(ground: Ground, at: Cell, number: int) -> Cell:
    """The next place to search: as far as one can walk straight, in a direction that changes each time."""
    for turn in range(len(DIRECTIONS)):
        (dx, dy), cell = DIRECTIONS[(3 * number + turn) % len(DIRECTIONS)], at
        for _ in range(CAST):
            if ground[onward := (cell[0] + dx, cell[1] + dy)].cover:
                break
            cell = onward
        if distance(at, cell) >= CAST * METRE // 2:
            return cell
    return at


def settled(vigil: Vigil) -> Vigil:
    return replace(vigil, mood="calm", suspicion=0, goal=None, until=0, paused=0)


def after(scene: Scene, who: int, post: Post, vigil: Vigil, start: Cell, end: Cell, second: int) -> Vigil:
    """A guard's state once it has taken its turn in a second, and gone from one cell to another."""
    if vigil.mood == "searching" and second >= vigil.until:
        vigil = settled(vigil)
    if end != start:
        return replace(vigil, facing=bearing(start, end), paused=0)
    pause, paused = scene.rules.stealth.pause, vigil.paused
    if vigil.goal is None:
        facing = post.looks[second // pause % len(post.looks)] if post.looks else vigil.facing
        if len(post.route) == 1:
            return vigil if facing == vigil.facing else replace(vigil, facing=facing)
        if paused + 1 < pause:
            return replace(vigil, facing=facing, paused=paused + 1)
        return replace(vigil, facing=facing, paused=0, stop=(vigil.stop + 1) % len(post.route))
    if paused <= 0:
        facing = vigil.facing if end == vigil.goal else bearing(end, vigil.goal)
        return replace(vigil, facing=facing, paused=paused + 1)
    if vigil.mood == "searching":
        goal = _cast_about(scene.ground, end, who + second)
        return replace(vigil, facing=(vigil.facing + 2) % len(DIRECTIONS), goal=goal, paused=0)
    if paused >= len(LOOK_ROUND):
        return settled(vigil)
    return replace(vigil, facing=(vigil.facing + LOOK_ROUND[paused]) % len(DIRECTIONS), paused=paused + 1)


def foreseen(scene: Scene, who: int, post: Post, vigil: Vigil) -> tuple[Beat, ...]:
    """Where a guard will be, and which way it will face, after each of its next turns, if nothing disturbs it."""
    at, beats = scene.at(who), []
    for second in range(vigil.second + 1, vigil.second + 1 + scene.rules.stealth.foresight):
        end = (at, *_way(scene, who, post, vigil, at, crowded=False))[-1]
        vigil, at = after(scene, who, post, vigil, at, end, second), end
        beats.append(Beat(at, vigil.facing))
    return tuple(beats)


def outlook(ground: Ground, at: Cell) -> int:
    """The way that a guard faces when it is given none: towards the most floor, with doors counting for more."""
    lines, worth = sightlines(ground), [0] * len(DIRECTIONS)
    area = lines.around(at, _OUTLOOK)
    for y, x in zip(*(axis.tolist() for axis in lines.view(at, area).nonzero()), strict=True):
        terrain = ground[cell := (area.left + x, area.top + y)]
        if cell != at and not terrain.solid:
            worth[bearing(at, cell)] += 5 if terrain.opens_to or terrain.shuts_to else 1
    return max(range(len(worth)), key=lambda way: 2 * worth[way] + worth[way - 1] + worth[(way + 1) % len(worth)])


def alarm_point(scene: Scene, who: int) -> Cell | None:
    """The nearest place within a guard's run at which it could sound an alarm that its side holds."""
    side, here, found = scene.side_of(who), scene.at(who), []
    bells = [bell for bell, device in scene.device.items() if device.kind == "alarm" and scene.side_of(bell) == side]
    places = [cell for bell in bells for cell in scene.device[bell].cells]
    places += [scene.at(box) for box, panel in scene.panel.items() if panel.device in bells and box in scene.place]
    for cell in places if who not in scene.seat and movement.full_move(scene, who) else ():
        field = None if scene.ground[cell].solid else _contours(scene, cell, here)
        if field and field[here] <= scene.rules.stealth.alarm_run * METRE:
            found.append((field[here], cell))
    return min(found)[1] if found else None
