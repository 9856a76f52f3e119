"""Who may panic when rushed or outflanked, and where one bolts to."""

from collections.abc import Container, Iterable

from game.model import term_keys
from game.model.chance import Chance, Terms
from game.model.geometry import METRE, Cell, distance, square, touching, within
from game.model.ruleset import Ruleset
from game.model.scene import Scene
from game.rules.core import morale, rolls
from game.rules.core.fighters import is_dazed, nerve
from game.rules.core.wounds import crawling
from game.rules.gunfire import watching
from game.rules.melee import striking
from game.rules.space import paths, sight
from game.rules.space.cover import cover_from
from game.rules.space.movement import full_move


def has_wits_to_lose(scene: Scene, who: int) -> bool:
    """Whether a fighter is a person on foot who could panic this second."""
    nerves = scene.nerves[who]
    if who in scene.hull or who in scene.swarm or who in scene.seat or nerves.rushed == scene.clock.second:
        return False
    return morale.can_break(scene, who) and not (nerves.absent or nerves.stunned or nerves.fleeing)


def can_panic(scene: Scene, who: int) -> bool:
    """Whether a fighter holds a gun that is empty, jammed or being reloaded, and could panic now."""
    weapon = scene.weapon(who)
    if not (scene.rules.morale.panic and weapon and weapon.gun):
        return False
    load, task = scene.load(who), scene.task.get(who)
    useless = not load.rounds or load.jammed or (task is not None and task.name == "reloading")
    return useless and has_wits_to_lose(scene, who)


def is_outflanked(scene: Scene, who: int, start: Cell, end: Cell) -> bool:
    """Whether an enemy's move has taken it round a fighter's cover, close, and where it was not watching."""
    at = scene.at(who)
    if not (scene.rules.morale.outflank and within(at, end, scene.rules.morale.outflank)):
        return False
    turned = cover_from(scene, at, start) and not cover_from(scene, at, end) and not watching.covers(scene, who, end)
    return bool(turned) and has_wits_to_lose(scene, who) and sight.exposed(scene, at, end, sight.is_down(scene, who))


def startled_by(
    scene: Scene, who: int, start: Cell, end: Cell, ready: Container[int] = (), among: Iterable[int] | None = None
) -> dict[int, Chance]:
    """Those who must test Nerve when a fighter's move from one cell ends in another, and each one's chance.

    Only one with a gun in hand can outflank. The `ready` have fired from a watch at this move, and are not outflanked.
    To save time in a crowd, `among` may list the fighters who have a line to the move's end.
    """
    if scene.nerves[who].fleeing or scene.nerves[who].unaware or scene.stance[who].down:
        return {}
    weapon = scene.weapon(who)
    if not (weapon and weapon.gun):
        among = ()
    elif among is None:
        among = scene.on_foot_in(square(end, scene.rules.morale.outflank))
    enemies = [enemy for enemy in scene.enemies_among(scene.side_of(who), among) if enemy not in ready]
    causes = {enemy: term_keys.OUTFLANKED for enemy in enemies if is_outflanked(scene, enemy, start, end)}
    reached = (enemy for enemy in striking.neighbours_of(scene, who, end) if not touching(start, scene.at(enemy)))
    causes |= {enemy: term_keys.RUSHED for enemy in reached if can_panic(scene, enemy)}
    return {enemy: nerve(scene, enemy, _terms(scene, enemy, cause)) for enemy, cause in causes.items()}


def _terms(scene: Scene, who: int, cause: str) -> Terms:
    if cause == term_keys.RUSHED:
        return {cause: 0}
    penalty = -scene.rules.morale.outflank_steps * scene.rules.tests.step
    return {cause: penalty} | rolls.telling({"cowed": penalty * (scene.nerves[who].pinned or is_dazed(scene, who))})


def fails_badly(rules: Ruleset, test: Chance, roll: int) -> bool:
    return roll - test.total >= rules.morale.bolt_margin and not rolls.succeeds(rules, roll, test.total)


def bad_failures(rules: Ruleset, test: Chance) -> int:
    """How many of 10,000 such tests fail badly."""
    return sum(rolls.weight(roll, test.edge) for roll in range(1, 101) if fails_badly(rules, test, roll))


def can_overrun(rules: Ruleset, test: Chance) -> bool:
    """Whether a bad failure in one of these tests breaks a fighter, if its side is one that breaks."""
    return rules.morale.overrun and term_keys.OUTFLANKED in test.terms


def bolt_path(scene: Scene, who: int, threat: Cell) -> tuple[Cell, ...]:
    """The way that gets furthest from a threat, through no shut door. It is empty for one who cannot run."""
    if scene.stance[who].down or crawling(scene.body[who]) or not full_move(scene, who):
        return ()
    reach = paths.Reach(scene, who, scene.rules.morale.bolt * METRE)
    free = (cell for cell in reach.costs if scene.occupant.get(cell, who) == who)
    ways = (reach.path_to(cell) for cell in sorted(free, key=lambda cell: (-distance(threat, cell), cell)))
    return next((way for way in ways if not any(scene.ground[cell].opens_to for cell in way)), ())
