"""Makes a fight from a seed: a site, a mission, and someone in the way."""

from game.content.generator.brief import DIFFICULTIES, ENTRIES, FACTIONS, HEISTS, MISSIONS, SITES, SIZES, TWISTS, Brief
from game.content.generator.missions import generate
from game.content.generator.squads import place_squad

__all__ = [
    "DIFFICULTIES",
    "ENTRIES",
    "FACTIONS",
    "HEISTS",
    "MISSIONS",
    "SITES",
    "SIZES",
    "TWISTS",
    "Brief",
    "generate",
    "place_squad",
]
