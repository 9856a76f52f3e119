"""Who is in a blast and yet may not be seen to be hurt by it."""

from game.explain.describe import known_as
from game.explain.knowledge import knows
from game.model.geometry import Cell
from game.model.scene import Scene, View
from game.rules.gunfire import blasts
from game.rules.space.cover import altitude


def sheltered(scene: Scene, centre: Cell, radius: int) -> list[int]:
    """Those within its reach who lie behind cover that keeps it off."""
    cells, caught = set(blasts.zone(scene, centre, radius)), blasts.caught(scene, centre, radius)
    there = (who for who in scene.place if scene.at(who) in cells and scene.alive(who) and knows(scene, who))
    return [who for who in there if who not in caught and who not in scene.seat and not altitude(scene, who)]


def unseen(scene: Scene, centre: Cell, radius: int) -> list[int]:
    """Those out of sight whose markers are within its reach."""
    contacts, cells = scene.contacts if isinstance(scene, View) else {}, blasts.zone(scene, centre, radius)
    return [who for who, contact in contacts.items() if contact.at in cells]


def unharmed_words(scene: Scene, centre: Cell, radius: int) -> str:
    """The end of a blast's line in the log. Those whom it is seen to hit have lines of their own."""
    safe, hidden = (
        ", ".join(known_as(scene, who) for who in find(scene, centre, radius)) for find in (sheltered, unseen)
    )
    reasons = [f"cover shields {safe}"] * bool(safe) + [f"any harm to {hidden} is out of sight"] * bool(hidden)
    if not (reasons or any(knows(scene, who) for who in blasts.caught(scene, centre, radius))):
        reasons = ["no one is seen in the blast"]
    return f": {'; '.join(reasons)}" if reasons else ""
