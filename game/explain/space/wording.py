"""The words for movement and sight: how its orders are offered, and how the log tells and explains them."""

from collections.abc import Iterator

from game.explain.chores import Chore, Offers
from game.explain.wording import Phrase, Wording
from game.model import orders as o
from game.model.events import Deed
from game.model.geometry import COMPASS, neighbours
from game.model.scene import View


def _doors(view: View, who: int) -> Iterator[Chore]:
    if view.mount(who):
        return
    for compass, cell in zip(COMPASS, neighbours(view.at(who)), strict=True):
        terrain = view.ground[cell]
        if not terrain.locked and (terrain.opens_to or terrain.shuts_to):
            verb = "open" if terrain.opens_to else "shut"
            yield Chore(f"{verb.capitalize()} the door to the {compass}", o.Door(cell), verb)


OFFERS: Offers = {"use": _doors}

TERMS = {
    "darkness": "too dark to see well",
}

DEEDS: dict[Deed, Phrase] = {
    "drops": Phrase("gets down", minor=True),
    "rises": Phrase("gets up", minor=True),
    "opens": Phrase("opens a door", minor=True),
    "shuts": Phrase("shuts a door", minor=True),
    "bumps": Phrase("finds the way blocked"),
}

NOTES = {
    "second": {
        "drops, rises": "Getting down or up is free, so long as the fighter has not yet acted.",
        "opens, shuts": "A door costs {{ movement.door }} m of movement, and stays as it is left.",
        "bumps": "Running into something unseen ends the turn.",
    },
}

WORDING = Wording(offers=OFFERS, terms=TERMS, deeds=DEEDS, notes=NOTES)
