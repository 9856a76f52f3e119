"""A fighter's perks, quirks and bonds in words, and the actions that its perks offer."""

from collections.abc import Iterator

from game.explain.chores import Chore
from game.model import orders as o
from game.model.components import Sheet
from game.model.scene import View
from game.rules.core import knacks, perks
from game.rules.gunfire.shooting import check_target


def particulars(sheet: Sheet) -> list[str]:
    return [*sheet.perks, *sheet.quirks, *(f"bond: {name}" for name in sheet.bonds)]


def offered(view: View, who: int) -> Iterator[Chore]:
    if view.knows(who, "second wind"):
        label = f"Second wind: clear {perks.WIND} boxes and any pin or daze, and still act"
        yield Chore(label, o.SecondWind(), "second wind")
    if view.knows(who, "steady voice"):
        names = ", ".join(view.identity[friend].name for friend in knacks.heartened(view, who))
        yield Chore(f"Steady voice: free {names or 'friends'} of a pin or daze", o.Hearten(), "steady them")
    for enemy in view.enemies(view.side) if view.knows(who, "spotter") else ():
        if check_target(view, who, enemy) is None:
            label = f"Point out {view.identity[enemy].name}: friends attack at +{2 * view.rules.tests.step}"
            yield Chore(label, o.PointOut(enemy), "point out")
