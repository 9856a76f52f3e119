"""Names in mid-sentence."""

import tomllib
from functools import cache
from importlib.resources import files

from game.model.scene import Scene
from game.rules.magic import spells
from game.rules.melee import striking


@cache
def _common_nouns() -> frozenset[str]:
    """The names that the game itself gives to what a fighter attacks with."""
    weapons, vehicles = (
        tomllib.loads(files("game.assets").joinpath(f"{kind}s.toml").read_text(encoding="utf-8"))[kind]
        for kind in ("weapon", "vehicle")
    )
    mounted = (weapon for vehicle in vehicles for weapon in vehicle.get("weapons", ()) if isinstance(weapon, dict))
    listed = (table["name"] for table in (*weapons, *mounted))
    return frozenset({*listed, striking.FISTS.name, striking.BAYONET.name, *map(str.capitalize, spells.SPELLS)})


def lowered(name: str) -> str:
    """The shipped "Service pistol" loses its capital. "SMG" does not, and nor does any name that a user has made up."""
    return name[0].lower() + name[1:] if name[1:2].islower() and name in _common_nouns() else name


def tone_of_side(scene: Scene, side: str, home: str) -> str:
    """The colour of the home side, an enemy, a neutral, an ally, or no one."""
    if side == home:
        return "friend"
    if side not in scene.squads:
        return "stone"
    if side in scene.neutrals:
        return "violet"
    return "foe" if side in scene.foes[home] or home in scene.neutrals else "good"


def side_tone(scene: Scene, who: int, home: str) -> str:
    return tone_of_side(scene, scene.side_of(who), home)
