"""The quick skirmish menu: choose as much or as little as you like, and fight."""

import random
from functools import partial

from game.ui import preferences
from game.ui.toolkit.menu import Item, Menu, dial
from game.ui.workshop.choosing import SquadChoice
from game.ui.workshop.rulesets import RulesChoice

ANY = "any"
_NOTES = {
    "site": "Where the fight is.",
    "mission": "What the crew has come to do.",
    "faction": "Who is in the way.",
    "size": "How big the site is.",
}
MISSIONS = {
    "assault": "Take a room and hold it.",
    "extraction": "Get a locked-up prize out.",
    "data theft": "Plant a tap, and steal files.",
    "hold out": "Keep a room against three waves.",
    "chase": "Get away from pursuers.",
    "hunt": "Take down their leader.",
    "rescue": "Bring out a hostage.",
    "capture": "Take someone alive.",
    "sabotage": "Plant a charge, and leave.",
}
_QUIET = "As in any heist, you start outside, unseen: sneak in, or shoot your way in."
_LOUD = "The enemy comes for you at once."


def _foretold(mission: str) -> str:
    """What a mission asks, and how it begins."""
    if mission == ANY:
        return "Most missions start outside a guarded site, unseen. For shooting at once, choose hold out."
    from game.content.generator.brief import FEWER_TWISTS

    return f"{MISSIONS[mission]} {_LOUD if mission in FEWER_TWISTS else _QUIET}"


class Skirmish:
    def __init__(self) -> None:
        self.chosen = dict.fromkeys(_NOTES, ANY)
        self.squad, self.rules = SquadChoice(), RulesChoice()

    def _turn(self, name: str, by: int) -> None:
        from game.content import generator

        lists = (generator.SITES, generator.MISSIONS, generator.FACTIONS, generator.SIZES)
        choices = (ANY, *dict(zip(_NOTES, lists, strict=True))[name])
        self.chosen[name] = choices[(choices.index(self.chosen[name]) + by) % len(choices)]

    def _fight(self, menu: Menu) -> None:
        from game.content import generator, scenario, writing

        seed = random.randrange(1_000_000)
        site, mission, faction, size = (None if choice == ANY else choice for choice in self.chosen.values())
        squad, difficulty = self.squad.squad(), menu.game.settings.difficulty
        units = squad.units if squad else None
        brief = generator.Brief(seed, site, mission, faction, difficulty, squad=units, size=size)
        menu.game.play(scenario.from_text(writing.to_toml(generator.generate(brief)), rules=self.rules.rules()), seed)

    def items(self, menu: Menu) -> list[Item]:
        mission = _foretold(self.chosen["mission"])
        notes = _NOTES | {"mission": mission}
        dials = (
            dial(name.capitalize(), note, self.chosen[name], partial(self._turn, name)) for name, note in notes.items()
        )
        fight = Item("Fight", f"{mission}\n\nWhatever is left as 'any' is rolled.", partial(self._fight, menu))
        return [fight, *dials, self.squad.dial(), self.rules.dial(), preferences.choice(menu, "difficulty")]
