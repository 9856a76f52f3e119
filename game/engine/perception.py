"""Keeps each side's view honest: who comes into sight and leaves it, what is heard, and who wakes."""

from game.engine.table import Table
from game.model.events import Forgot, Heard, Lost, Moved, Reshaped, Sighted
from game.model.geometry import Cell, within
from game.model.scene import Scene, View
from game.rules import sight

CONTACT_SECONDS = 30
"""How long a side keeps a marker for an enemy that it has lost."""
SEARCHED = 3
"""Coming this close to a marker, with a line to it, shows that no one is there."""


def _seen_by(scene: Scene, lookers: list[int], who: int, at: Cell | None = None) -> bool:
    return any(sight.sees(scene, looker, who, at) for looker in lookers)


def step(table: Table, who: int, cells: tuple[Cell, ...]) -> None:
    """Move an entity on to the last of these cells.

    Those who lose sight of it do so first, so that their marker stays on the last cell in which they saw it.
    """
    scene = table.scene
    party = [who, *scene.riders(who)] if who in scene.chassis else [who]
    gained = []
    for side, view in table.world.views.items():
        foreign = [member for member in party if scene.side_of(member) != side]
        seen = bool(foreign) and _seen_by(scene, sight.eyes(scene, side), who, cells[-1])
        for member in foreign:
            if seen and member not in view.sighted:
                gained.append(Sighted(side, member))
            elif not seen and member in view.sighted:
                table.emit(Lost(side, member))
    table.emit(Moved(who, cells))
    for event in gained:
        table.emit(event)
    if lookers := [member for member in party if sight.is_eye(scene, member)]:
        _look(table, table.world.view_of(lookers[0]), lookers)


def _look(table: Table, view: View, lookers: list[int]) -> None:
    """Show a side whatever these eyes see that it did not."""
    scene = table.scene
    found = [who for who in scene.place if not view.perceives(who) and _seen_by(scene, lookers, who)]
    for who in sorted(found, key=lambda who: (who in scene.seat, who)):
        table.emit(Sighted(view.side, who))
    if view.ground != scene.ground:
        stale = sorted(cell for cell in table.world.reshaped if view.ground[cell] != scene.ground[cell])
        places = [scene.at(looker) for looker in lookers]
        noticed = [cell for cell in stale if any(sight.clear(scene, place, cell) for place in places)]
        if noticed:
            table.emit(Reshaped(tuple((cell, scene.ground[cell].char) for cell in noticed), view.side))


def _look_away(table: Table, view: View) -> None:
    lookers = sight.eyes(table.scene, view.side)
    for who in sorted(view.sighted):
        if who in table.scene.place and not _seen_by(table.scene, lookers, who):
            table.emit(Lost(view.side, who))
    moved = (who for who, place in view.place.items() if table.scene.place.get(who) != place)
    for who in sorted(who for who in moved if any(sight.sees(view, looker, who) for looker in lookers)):
        table.emit(Forgot(view.side, who))


def halt(table: Table, who: int) -> None:
    """A mover has stopped: its side loses what only it could see, and drops the markers that it has walked up to."""
    scene, view = table.scene, table.world.view_of(who)
    _look_away(table, view)
    if sight.is_eye(scene, who):
        here = scene.at(who)
        for enemy, contact in sorted(view.contacts.items()):
            if within(here, contact.at, SEARCHED) and sight.exposed(scene, here, contact.at, b_down=True):
                table.emit(Forgot(view.side, enemy))


def reconsider(table: Table, who: int) -> None:
    """A fighter has changed where it stands: risen, dropped, fallen, woken, or lit up by its own gun."""
    scene, side = table.scene, table.scene.side_of(who)
    if who in scene.seat:
        refresh(table)
        return
    for other, view in table.world.views.items():
        if other == side:
            _look(table, view, [who] if sight.is_eye(scene, who) else [])
            _look_away(table, view)
        elif who in scene.place and _seen_by(scene, sight.eyes(scene, other), who) != (who in view.sighted):
            table.emit(Lost(other, who) if who in view.sighted else Sighted(other, who))


def refresh(table: Table) -> None:
    """Look again from every eye, after a change that may concern anyone."""
    for side, view in table.world.views.items():
        _look(table, view, sight.eyes(table.scene, side))
        _look_away(table, view)


def unveil(table: Table, who: int) -> None:
    if who in table.scene.charm and table.scene.charm[who].veiled:
        table.amend(who, table.scene.charm, veiled=0)
        reconsider(table, who)


def reshape(table: Table, *tiles: tuple[Cell, str]) -> None:
    table.emit(Reshaped(tiles))
    refresh(table)


def forget(table: Table) -> None:
    for side, view in table.world.views.items():
        for who, contact in sorted(view.contacts.items()):
            if view.clock.second - contact.second >= CONTACT_SECONDS:
                table.emit(Forgot(side, who))


def wake(table: Table, who: int, cause: str) -> None:
    if table.scene.fighting(who) and table.scene.nerves[who].unaware:
        table.amend(who, table.scene.nerves, unaware=False, alarmed=True)
        table.tell(who, "wakes", detail=cause)
        reconsider(table, who)


def noise(table: Table, who: int, metres: int, cause: str) -> None:
    """Everyone in earshot wakes, and a side that cannot see the source gets a rough position for it."""
    scene, source = table.scene, table.scene.at(who)
    for side, view in table.world.views.items():
        hearers = [other for other in scene.squads[side] if within(source, scene.at(other), metres)]
        for hearer in hearers:
            wake(table, hearer, cause)
        if hearers and not view.perceives(who):
            table.emit(Heard(side, who, _roughly(table, who, source)))


def bang(table: Table, at: Cell, metres: int) -> None:
    """A noise that wakes, but gives no one away."""
    for who in [
        who for squad in table.scene.squads.values() for who in squad if within(at, table.scene.at(who), metres)
    ]:
        wake(table, who, "a bang")


def _roughly(table: Table, who: int, source: Cell) -> Cell:
    error = sight.ROUGH_POSITION
    x, y = (axis + table.die(2 * error + 1, who, "heard") - error - 1 for axis in source)
    return source if table.scene.ground[x, y].solid else (x, y)


def notice(table: Table, who: int) -> None:
    """An unaware fighter's one chance this turn: a fallen friend in sight, or Spot against the plainest intruder."""
    scene, side = table.scene, table.scene.side_of(who)
    fallen = (other for other in scene.out if other in scene.place and scene.side_of(other) == side)
    if any(sight.sees(scene, who, other) for other in fallen):
        wake(table, who, "a body")
        return
    chances = {
        enemy: sight.spot_chance(scene, who, enemy) for enemy in scene.enemies(side) if sight.sees(scene, who, enemy)
    }
    if chances:
        plainest = max(chances, key=lambda enemy: chances[enemy].total)
        if table.test(who, "spot", chances[plainest], plainest).success:
            wake(table, who, "an intruder")


def shout(table: Table, who: int) -> None:
    table.amend(who, table.scene.nerves, alarmed=False)
    if any(table.scene.nerves[friend].unaware for friend in table.scene.squads[table.scene.side_of(who)]):
        table.tell(who, "shouts")
        noise(table, who, sight.SHOUT_HEARD, "a shout")
