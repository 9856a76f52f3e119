"""What to call a weapon, an order or a side in a sentence, and how a side stands to the reader."""

import re
from functools import cache

from game.model.assets import asset
from game.model.events import Ended
from game.model.orders import Order
from game.model.scene import Scene, View
from game.model.setup import Setup
from game.rules.magic import spells
from game.rules.melee import striking

_COLOURS = frozenset({"red", "blue", "green", "yellow", "orange", "purple", "pink", "black", "white"})


@cache
def _carried() -> frozenset[str]:
    listed = (table["name"] for table in asset("weapons.toml")["weapon"])
    return frozenset({*listed, striking.FISTS.name, striking.BAYONET.name, *map(str.capitalize, spells.SPELLS)})


@cache
def _mounted() -> frozenset[str]:
    weapons = (weapon for vehicle in asset("vehicles.toml")["vehicle"] for weapon in vehicle.get("weapons", ()))
    return frozenset(weapon["name"] for weapon in weapons if isinstance(weapon, dict))


def _is_common_noun(name: str) -> bool:
    """Whether the game itself gives this name to something that a fighter attacks with."""
    return name in _carried() or name in _mounted()


def lowered(name: str) -> str:
    """The shipped "Service pistol" loses its capital. "SMG" does not, and nor does any name that a user has made up."""
    return name[0].lower() + name[1:] if name[1:2].islower() and _is_common_noun(name) else name


def bare(name: str) -> str:
    """A name as it stands after an article or a possessive: lowered, and without any article of its own."""
    return re.sub(r"^(?:the|an?) (?=\S)", "", lowered(name), flags=re.IGNORECASE)


def tone_of_side(scene: Scene, side: str, home: str) -> str:
    """The colour of the home side, an enemy, a neutral, an ally, or no one."""
    if side == home:
        return "friend"
    if side not in scene.squads:
        return "stone"
    if side in scene.neutrals:
        return "violet"
    return "foe" if side in scene.foes[home] or home in scene.neutrals else "good"


def side_name(scene: Scene, side: str, yours: str | None) -> str:
    """`yours` is the one side that the reader plays. For a referee or an onlooker it is None, and names stand.

    A player's colours mean friend and foe, so a side that is named for a colour goes by its part instead.
    Only one of several enemies needs its name as well.
    """
    if yours is None or side.lower() not in _COLOURS:
        return side
    tone = tone_of_side(scene, side, yours)
    if tone not in ("friend", "foe"):
        return side
    return "your side" if tone == "friend" else "the enemy" if len(scene.foes[yours]) == 1 else f"enemy ({side})"


def side_tone(scene: Scene, who: int, home: str) -> str:
    return tone_of_side(scene, scene.side_of(who), home)


def is_won_by(setup: Setup, ended: Ended, side: str) -> bool:
    """Allies win together, though an ending names only the first of them."""
    return ended.winner == side or any(camp.side == side and ended.winner in camp.allies for camp in setup.camps)


def order_name(order: Order) -> str:
    """The name of an order's class, in lower case and with spaces between its words."""
    return re.sub(r"(?<=.)(?=[A-Z])", " ", type(order).__name__).lower()


def whose(view: View, grenade: int) -> str:
    return "an enemy's" if view.hostile(view.side, grenade) else "a friend's"
