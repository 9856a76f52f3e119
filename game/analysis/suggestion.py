"""What Enter does for a fighter who has no shot. It is worked out from the side's view, and named first."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from game.analysis import answers, attacks, flanking, held_aims, tells
from game.analysis.journey import Journey
from game.analysis.risks import Risks
from game.analysis.supposing import supposing
from game.analysis.threat import Exposure, known_enemies
from game.analysis.ways import Path, Ways, leads
from game.model import orders as o
from game.model.chance import Die
from game.model.components import Place
from game.model.geometry import METRE, Cell, distance, touching
from game.model.refusal import Refusal
from game.model.scene import View
from game.rules import check
from game.rules.core import objectives
from game.rules.gunfire import blasts, shooting, wear
from game.rules.space import movement, paths, sight
from game.rules.space.cover import cover_from, shelters
from game.rules.vehicles import riding

DUCKING = 8
"""The seconds for which an enemy that has dropped out of sight is expected up again."""
BEHIND_COVER = 60 * METRE
"""How much a flank is preferred to a place from which the enemy has cover, in the prices of `Ways`."""
RECKLESS = 0.5
"""The risk of a wound at which a fighter does not set out on a move, unless it is in much the same danger here."""
MUCH_THE_SAME = 0.15
WORTH_RUNNING = 0.25
"""How much a move out of a blast, or into cover, must take off the risk of a wound."""
DIRE = 0.75
"""The risk of a wound at which a fighter with no shot takes cover, and does not stand and watch."""
_USELESS = (Refusal.WRECKED, Refusal.IN_HULL)
"""Why a gun could not be fired however well it were kept."""


class Suggestion(NamedTuple):
    verb: str
    """It follows the name of the key, and comes before that of the enemy or the weapon."""
    order: o.AnyOrder
    then: Literal["hold", "lie low", "watch", "finish", "finish and watch", "advance", "go"] | None = None
    """How it carries on in the turns after."""
    path: Path = ()
    enemy: int | None = None
    attack: attacks.AttackOption | None = None


class LastMove(NamedTuple):
    start: Cell
    goal: Cell

    def is_undone_by(self, here: Cell, path: Path) -> bool:
        """Whether a path leads more than half of the way back."""
        return any(2 * distance(cell, self.start) < distance(here, self.start) for cell in path)


END_TURN = Suggestion("ends the turn", o.Wait())


def suggest(view: View, who: int, moved: LastMove | None = None) -> Suggestion | None:
    """What to do with no shot: see to the gun, get up, move to a shot, or watch.

    It makes no move among enemies who have noticed nothing. It gives None if the fighter knows of no enemy and is free
    to move, so that the turn can be spent on the objective.
    """
    held = bool(view.mount(who) or who in view.hull or view.nerves[who].pinned)
    enemies = {} if held else leads(view, who)
    if any(enemy in view.body and view.nerves[enemy].unaware for enemy in enemies):
        enemies = {}
    on_guard = not held and holds_ground(view, who)
    waits, down = on_guard or _worth_waiting(view, who, enemies), view.stance[who].down
    if upkeep := see_to_gun(view, who, then_watch=waits and not down):
        return upkeep
    if not (enemies or on_guard):
        return END_TURN if held else None
    if check.refusal(view, who, o.Watch()):
        return Suggestion("holds here", o.Wait(), "hold") if on_guard else _close_in(view, who, enemies)
    if check.refusal(view, who, o.Rise()) is None:
        return Suggestion("gets up", o.Rise(), "watch" if waits else None)
    move = None
    if not (down or check.hindrance(view, who, o.Go)):
        ways = Ways(view, who)
        move = _first_sound(ways, _moves(ways, enemies, advancing=not waits), moved)
        if not (move and move.path) and enemies and not on_guard:
            move = _take_cover(ways) or move
    if watches_blind(view, who):
        return END_TURN
    return move or Suggestion("keeps watching", attacks.best_watch(view, who), "watch")


def out_of_the_blast(view: View, who: int) -> Suggestion | None:
    """The way out of a burning wreck, or clear of a blast that is due, if that is plainly safer than staying.

    The blast is a wreck's, or that of a grenade which is live or is being cooked by an enemy.
    """
    if escape := out_of_the_fire(view, who):
        return Suggestion("bails out" if _bailing_die(view, who) else "gets out", escape)
    cooks = [one for one in view.poised if blasts.is_cooking(view, one) and view.hostile(view.side, one)]
    if not (view.fuse or cooks or tells.burning(view)) or view.mount(who) or who in view.hull:
        return None
    live = [source for source, blast in tells.live_grenades(view).items() if view.at(who) in blast.cells]
    found = tells.against(tells.tells(view), who) if live or cooks else []
    threats = [tell for tell in found if tell.who in live or (tell.who in cooks and tell.act == "cook")]
    if not threats:
        return None
    staying, rises = Risks(Exposure(view, who)), held_aims.is_free_to_rise(view, who)
    risks = Risks(Exposure(held_aims.risen(view, who), who)) if rises else staying
    if (way := answers.way_out(risks.exposure, threats)) is None:
        return None
    journey = Journey(risks.view, who, way.at, rises=rises)
    if not journey.path or risks.of_move(journey).hurt > staying.at().hurt - WORTH_RUNNING:
        return None
    if rises:
        return Suggestion("gets up to run clear", o.Rise())
    return Suggestion("gets clear of the blast", o.Go(journey.path), path=journey.path)


def _bailing_die(view: View, who: int) -> Die | None:
    return riding.bailing_die(view.rules, view.motion[view.seat[who].vehicle].speed)


def out_of_the_fire(view: View, who: int) -> o.Alight | None:
    """The way out of a burning wreck, once the jump is no worse than this second in it."""
    if not riding.is_in_flames(view, who):
        return None
    last = view.hull[view.seat[who].vehicle].fuse <= view.clock.second
    jump, staying = _bailing_die(view, who), view.rules.crashes.explosion if last else view.rules.crashes.fire
    if jump and jump.highest > staying.highest:
        return None
    exits = map(o.Alight, riding.exits(view, who))
    return next((order for order in exits if check.refusal(view, who, order) is None), None)


def watches_blind(view: View, who: int) -> bool:
    """Whether a fighter lies behind cover that hides from it every enemy it knows of, or all that lies that way."""
    here = view.at(who)
    if not view.stance[who].down or view.mount(who) or not shelters(view, here):
        return False
    enemies = known_enemies(view).values()
    hidden = [at for at in enemies if cover_from(view, here, at)]
    return not enemies or (bool(hidden) and not any(sight.exposed(view, here, at, a_down=True) for at in enemies))


def holds_ground(view: View, who: int) -> bool:
    """Whether the fighter stands in a place that its side has to hold, and that no known enemy has entered."""
    current = view.objective(view.side)
    if current is None or current[1].kind != "hold" or current[1].area is None:
        return False
    return view.at(who) in current[1].area and objectives.is_holding(view, current[1])


def _close_in(view: View, who: int, enemies: dict[int, Cell]) -> Suggestion | None:
    """A run at the nearest enemy, for one with a blade or a club. It is for one second, as the enemy moves too."""
    weapon = view.weapon(who)
    if weapon is None or weapon.gun or check.hindrance(view, who, o.Go):
        return None
    if check.refusal(view, who, o.Rise()) is None:
        return Suggestion("gets up", o.Rise())
    enemy, at = next(iter(enemies.items()))
    path = movement.affordable(movement.hops(view, who, Ways(view, who).to(at)), movement.run_left(view, who))
    if not path or check.refusal(view, who, o.Go(path)):
        return None
    return Suggestion("closes on", o.Go(path), path=path, enemy=enemy)


def runs_low(view: View, who: int) -> bool:
    """Whether a reload is worth its time: the gun is empty, or down to its last third. A belt is used to its end."""
    weapon = view.weapon(who)
    if weapon is None or check.refusal(view, who, o.Reload()) or shooting.check_gun(view, who) in _USELESS:
        return False
    return bool(shooting.check_gun(view, who)) or not (weapon.rotary or 3 * view.load(who).rounds > weapon.magazine)


def see_to_gun(view: View, who: int, *, then_watch: bool) -> Suggestion | None:
    """Clearing a jam, reloading a gun that runs low, or taking up another in place of an empty one."""
    if check.refusal(view, who, o.Unjam()) is None and shooting.check_gun(view, who) not in _USELESS:
        return Suggestion("clears the jam", o.Unjam())
    if not runs_low(view, who):
        return spare_gun(view, who) if shooting.check_gun(view, who) is Refusal.EMPTY else None
    reload = o.Reload()
    if then_watch:
        return Suggestion("reloads, then watches", reload, "finish and watch")
    return Suggestion("reloads", reload, "finish")


def spare_gun(view: View, who: int) -> Suggestion | None:
    for index, (weapon, load) in enumerate(zip(view.kit[who].weapons, view.arms[who].loads, strict=True)):
        if weapon.gun and load.rounds and check.refusal(view, who, order := o.Ready(index)) is None:
            return Suggestion("takes up", order, "finish")
    return None


def _worth_waiting(view: View, who: int, enemies: dict[int, Cell]) -> bool:
    """Whether an enemy in the fighter's line has lately ducked, and may be up again soon.

    One that could be shot at now, but only hopelessly, is not waited for.
    """
    return any(
        (enemy in view.sighted or view.clock.second - view.contacts[enemy].second < DUCKING)
        and sight.clear(view, view.at(who), at)
        and not (enemy in view.sighted and shooting.check_target(view, who, enemy) is None)
        for enemy, at in enemies.items()
    )


def _moves(ways: Ways, enemies: dict[int, Cell], *, advancing: bool) -> Iterator[Suggestion]:
    """The walks that give a shot in this same turn, or else the advance.

    A walk to a new line ends with cover from every enemy. One that gets a friend out of the line loses no cover.
    """
    view, who, enemy = ways.view, ways.who, None
    reach = paths.Reach(view, who, movement.walk_left(view, who))
    seen = {one: at for one, at in enemies.items() if one in view.sighted}
    barred = [one for one in seen if shooting.check_target(view, who, one) is None and _is_barred(view, who, one)]
    for cell in sorted(list(reach.costs)[1:], key=ways.danger):
        covered = not any(flanking.bare(view, cell, at) for at in enemies.values())
        lined = [one for one, at in seen.items() if covered and _opens_line(view, who, cell, one, at)]
        if barred and ways.danger(cell) <= ways.danger(view.at(who)):
            there = supposing(view, who, Place(cell))
            lined += (
                one for one in barred if not (shooting.check_target(there, who, one) or _is_barred(there, who, one))
            )
        if lined:
            path, enemy = reach.path_to(cell), lined[0]
            yield Suggestion("steps out on", o.Go(path), path=path, enemy=enemy)
    if advancing and enemy is None and (move := _advance(ways, enemies)):
        yield move


def _first_sound(ways: Ways, moves: Iterable[Suggestion], moved: LastMove | None) -> Suggestion | None:
    """The first move that is not reckless and does not undo the last, which is carried on with instead.

    A walk to a shot in a later turn undoes nothing. If none of the moves will do, the fighter watches for this turn.
    """
    view, who, here = ways.view, ways.who, ways.view.at(ways.who)
    risks, fallback = Risks(Exposure(view, who)), None
    for move in moves:
        fresh_shot = move.then is None and not view.stance[who].spent
        if moved and not fresh_shot and moved.is_undone_by(here, move.path):
            path = () if touching(here, moved.goal) else ways.to(moved.goal)
            move = Suggestion("carries on", o.Go(path), "go", path)
        if move.path and not _is_reckless(risks, move.path):
            return move
        fallback = fallback or Suggestion("watches", attacks.best_watch(view, who))
    return fallback


def _take_cover(ways: Ways) -> Suggestion | None:
    """A move out of a dire place, unless the fighter has been moved there in this same turn."""
    view, who = ways.view, ways.who
    risks = Risks(Exposure(view, who))
    if view.stance[who].spent or (staying := risks.at().hurt) < DIRE:
        return None
    reach = paths.Reach(view, who, movement.run_left(view, who))
    path = reach.path_to(min(reach.costs, key=ways.danger))
    safer = path and risks.of_move(Journey(view, who, path[-1], path)).hurt <= staying - WORTH_RUNNING
    return Suggestion("takes cover", o.Go(path), path=path) if safer else None


def _is_barred(view: View, who: int, enemy: int) -> bool:
    """Whether a round that missed an enemy could hit a friend."""
    behind = wear.in_the_way(view, who, view.at(enemy))
    return behind is not None and view.spares(view.side, behind)


def _is_reckless(risks: Risks, path: Path) -> bool:
    going = risks.of_move(Journey(risks.view, risks.who, path[-1], path)).hurt
    return going >= RECKLESS and going >= risks.at().hurt + MUCH_THE_SAME


def _opens_line(view: View, who: int, cell: Cell, enemy: int, at: Cell) -> bool:
    """Whether a step would give a line to an enemy where there is none. The dark is ignored, as no step mends it."""
    down = view.stance[enemy].down
    return sight.exposed(view, cell, at, b_down=down) and not sight.exposed(view, view.at(who), at, b_down=down)


def _advance(ways: Ways, enemies: dict[int, Cell]) -> Suggestion | None:
    """A move to a place with a shot, or else towards the nearest enemy.

    An enemy who lies low in the fighter's line can only be flanked. One who should show and does not is looked for.
    """
    view, who, here = ways.view, ways.who, ways.view.at(ways.who)
    hidden = {enemy: at for enemy, at in enemies.items() if not flanking.bare(view, at, here)}
    lying_low = any(cover_from(view, at, here) and sight.clear(view, here, at) for at in hidden.values())
    post = flanking.best_post(ways, hidden, covered=None if lying_low else BEHIND_COVER)
    if post and (path := ways.to(post.at)):
        verb = "flanks" if post.enemy in flanking.flanked_from(view, who, post.at) else "moves on"
        return Suggestion(verb, o.Go(path), "advance", path, post.enemy)
    enemy, at = next(iter(enemies.items()))
    if enemy not in view.sighted and (path := ways.to(at)):
        return Suggestion("looks for", o.Go(path), "go", path, enemy)
    if enemy in view.sighted and shooting.check_target(view, who, enemy) is None:
        path = movement.affordable(movement.hops(view, who, ways.to(at)), movement.walk_left(view, who))
        if path and check.refusal(view, who, o.Go(path)) is None:
            return Suggestion("closes on", o.Go(path), path=path, enemy=enemy)
    return None
