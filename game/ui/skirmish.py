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
        dials = (
            dial(name.capitalize(), note, self.chosen[name], partial(self._turn, name)) for name, note in _NOTES.items()
        )
        fight = Item("Fight", "Whatever is left as 'any' is rolled.", partial(self._fight, menu))
        return [fight, *dials, self.squad.dial(), self.rules.dial(), preferences.choice(menu, "difficulty")]
