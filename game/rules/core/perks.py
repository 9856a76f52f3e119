"""What sets one fighter apart from another: the perks that bend a rule, the quirks that move a test, and bonds.

Each perk takes effect in the rule that it bends, which asks `Scene.knows`.
"""

from typing import NamedTuple

from game.model.chance import Terms
from game.model.geometry import within
from game.model.scene import Scene
from game.model.words import Perk, Quirk

GRIP = 10
"""What an iron grip adds to control."""
BRUTAL = 2
"""What an ambusher or a charger adds to damage."""
NEAR = 6
"""The metres within which a room clearer, a follow-through and a bond count."""
VOICE = 12
"""The metres that a steady voice carries."""
WIND = 4
"""The boxes that a second wind clears."""

PERKS: dict[Perk, str] = {
    "run and gun": "walks and fires with no penalty",
    "iron grip": f"has {GRIP} more control, so its bursts stay on target",
    "withering fire": "puts Nerve under its bursts and sprays at -{{ 2 * step }}",
    "deadeye": "gets two seconds' worth of aim from each second",
    "long shot": "ignores one step of range, and a target's running",
    "room clearer": f"shoots at +{{{{ step }}}} within {NEAR} m",
    "hair trigger": "fires one extra time on watch, even at the same enemy",
    "ambusher": f"does {BRUTAL} more with each bullet fired at one who is pinned or unaware",
    "speed loader": "reloads in one second",
    "quick draw": "changes weapon without ending its turn",
    "follow through": f"acts again after putting an enemy out within {NEAR} m",
    "charger": f"charges with no penalty, and for {BRUTAL} more damage",
    "short fuse": "throws grenades that go off as they land",
    "weaver": "is at a further -{{ step }} to be shot after it has run",
    "cool head": "is not dazed by a dive, and keeps its aim or watch when wounded",
    "second wind": f"once a fight, without ending its turn, clears {WIND} boxes and any pin or daze",
    "steady voice": f"can act to free its friends within {VOICE} m of a pin or daze",
    "spotter": "can act to point out an enemy, whom its friends attack at +{{ 2 * step }} for a second",
    "field surgeon": "gives first aid in one second, and it clears the most that it can",
    "stretcher bearer": "drags the fallen at its full Move, and staunches at +{{ step }}",
    "soft step": "is at -{{ 2 * step }} to be spotted, and picks a lock in one second",
    "overclock": "has 1 more Edge in the net",
    "wheelman": "drives at +{{ 2 * step }}, and fires from a moving vehicle with no penalty",
    "deep well": "saves against drain at +{{ 2 * step }}",
}

_GUNS = ("pistol", "rifle", "heavy")
_CONTACTS = ("legitimate contacts", "criminal contacts")


class Bearing(NamedTuple):
    """How a quirk bears on a fighter."""

    points: int
    tests: tuple[str, ...]
    """Skills, stats, "nerve" or "luck"."""
    pace: int = 100
    """The percent of its Move that is left."""

    @property
    def text(self) -> str:
        listed = ", ".join(self.tests).replace(", ".join(_GUNS), "guns").replace(", ".join(_CONTACTS), "contacts")
        names = " and ".join(listed.rsplit(", ", 1))
        parts = [f"{self.points:+} to {names}"] * bool(self.tests) + [f"{self.pace}% of Move"] * (self.pace < 100)
        return ", ".join(parts)


QUIRKS: dict[Quirk, Bearing] = {
    "green": Bearing(-15, ("nerve",)),
    "overloaded": Bearing(-15, ("dodge",), 75),
    "killer": Bearing(5, _GUNS),
    "sharp eyed": Bearing(10, ("rifle", "spot")),
    "brawler": Bearing(15, ("melee",)),
    "bomber": Bearing(15, ("throw",)),
    "lifesaver": Bearing(15, ("first aid",)),
    "net legend": Bearing(10, ("software",)),
    "hard as nails": Bearing(15, ("nerve", "CON")),
    "lucky": Bearing(15, ("luck", "dodge")),
    "well connected": Bearing(15, _CONTACTS),
    "gun-shy": Bearing(-15, ("nerve",)),
    "haunted": Bearing(-10, ("nerve", "luck")),
    "bad eye": Bearing(-10, (*_GUNS, "spot")),
    "shaky hand": Bearing(-10, (*_GUNS, "melee", "throw")),
    "bad lung": Bearing(-15, ("CON", "dodge"), 90),
    "old gut wound": Bearing(-15, ("nerve", "STR")),
    "limp": Bearing(0, (), 75),
    "uncanny": Bearing(-15, _CONTACTS),
    "muscle-bound": Bearing(-15, ("dodge", "larceny")),
    "tunnel vision": Bearing(-15, ("spot", "dodge")),
    "twitchy": Bearing(-15, ("nerve",)),
    "numb": Bearing(-15, ("first aid", "larceny", "sorcery")),
    "heavy metal": Bearing(0, (), 90),
}


def term(scene: Scene, who: int, perk: Perk, steps: int = 1) -> Terms:
    """A term of so many steps, named after a perk. It is empty for a fighter who lacks the perk."""
    return {perk: steps * scene.rules.tests.step} if scene.knows(who, perk) else {}


def quirk_terms(scene: Scene, who: int, test: str) -> Terms:
    quirks = scene.sheet[who].quirks
    if not (quirks and scene.rules.roles.perks):
        return {}
    return {quirk: QUIRKS[quirk].points for quirk in quirks if quirk in QUIRKS and test in QUIRKS[quirk].tests}


def slowed(scene: Scene, who: int, move: int) -> int:
    for quirk in scene.sheet[who].quirks:
        if quirk in QUIRKS and scene.rules.roles.perks:
            move = move * QUIRKS[quirk].pace // 100
    return move


def _partners(scene: Scene, who: int) -> list[int]:
    """Those on the map, and of its side, with whom a fighter has a bond."""
    names = scene.sheet[who].bonds
    if not (names and scene.rules.roles.perks and who in scene.place):
        return []
    named = (other for other in scene.body if other != who and scene.identity[other].name in names)
    return [other for other in named if other in scene.place and scene.side_of(other) == scene.side_of(who)]


def bond_term(scene: Scene, who: int) -> Terms:
    """The bonus to Nerve for having a partner who is near and still in the fight."""
    near = (other for other in _partners(scene, who) if within(scene.at(who), scene.at(other), NEAR))
    return {"bond": scene.rules.tests.step} if any(map(scene.fighting, near)) else {}


def attack_terms(scene: Scene, who: int, target: int) -> Terms:
    """What friends add to any attack: a spotter by pointing, and a partner by having fallen."""
    terms, step = {}, scene.rules.tests.step
    for other in scene.poised:
        pointing = scene.trigger[other].pointing == target and other != who
        if pointing and scene.fighting(other) and scene.side_of(other) == scene.side_of(who):
            terms["spotter"] = 2 * step
    if scene.sheet[who].bonds and any(other in scene.out for other in _partners(scene, who)):
        terms["avenging"] = step
    return terms


def seconds(scene: Scene, who: int, perk: Perk, usual: int) -> int:
    """How long a task takes: one second for a fighter with this perk, and otherwise the usual time."""
    return 1 if scene.knows(who, perk) else usual
