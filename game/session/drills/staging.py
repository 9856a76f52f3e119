"""A bare lane with two fighters, on which the rules can be asked for a chance and a hit can be landed."""

from collections.abc import Mapping, Sequence

from game.content import scenario
from game.engine.core.damage import Harm
from game.engine.core.dice import SeededDice
from game.engine.core.typed_dice import TypedResolver
from game.model.events import Damaged
from game.model.gear import Weapon
from game.model.ruleset import Ruleset
from game.model.scene import Scene
from game.rules.core.damage import Blow
from game.session.fight import Fight
from game.world.state import World

ADA, BO, VEHICLE = 0, 1, 2
Unit = Mapping[str, object]


def lane(rules: Ruleset, ada: Unit, bo: Unit | None = None, metres: int = 10, **more: object) -> World:
    """The lane as its first second begins.

    `ada` and `bo` are units' tables from a scenario, and `more` holds any other keys of that scenario.
    """
    units = [
        {"name": "Ada", "side": "crew", "at": [0, 0], **ada},
        {"name": "Bo", "side": "foes", "at": [metres, 0], **(bo or {})},
    ]
    table = {"map": "\n".join(["." * (metres + 12)] * 6), "unit": units, **more}
    fight = Fight.start(scenario.from_table(table, "drill", rules=rules), 0, {})
    fight.step()
    return fight.world


def held(scene: Scene) -> Weapon:
    weapon = scene.weapon(ADA)
    assert weapon is not None
    return weapon


def landed(world: World, who: int, blow: Blow, dice: int, faces: Sequence[int] = ()) -> Damaged:
    """A hit on the chest, whose dice came to so much. `faces` are those of the armour."""
    resolver = TypedResolver(world.copy(), SeededDice(0), (), faces)
    Harm(resolver, ADA, who).land(blow._replace(location="chest"), dice)
    return next(event for event in resolver.events if isinstance(event, Damaged))
