"""Picking up a weapon: a gun for one who has run dry, anything for the unarmed, and what a thrower has thrown."""

from collections.abc import Iterator

from game.ai.melee import blows
from game.ai.situation import Situation
from game.model.components import Load
from game.model.gear import Weapon
from game.model.geometry import METRE, distance, touching
from game.model.orders import Decision, Take, Wait
from game.rules.melee import throwing
from game.rules.space import paths, sight

FURTHEST = 12 * METRE
THROWER = 55
"""The Throw skill from which a fighter goes after something to throw."""


def _needs(s: Situation) -> list[str]:
    """What it lacks, the most wanted first."""
    view = s.view
    weapons, skills = view.kit[s.who].weapons, view.sheet[s.who].skills
    unarmed = all(weapon.skill != "melee" and "bayonet" not in weapon.tags for weapon in weapons)
    lacks = {
        "gun": any(weapon.gun for weapon in weapons) or (unarmed and skills["pistol"] >= skills["melee"]),
        "thrown": skills["throw"] >= max(THROWER, skills["melee"]) and not throwing.throwable(view, s.who),
        "melee": unarmed,
    }
    return [need for need, lacking in lacks.items() if lacking]


def _serves(s: Situation, need: str, weapon: Weapon, load: Load) -> bool:
    if need == "gun":
        allowed = "stun" in weapon.tags or not blows.spares_lives(s.view)
        return blows.has_rounds(weapon, load) and not weapon.radius and allowed
    return "thrown" in weapon.tags if need == "thrown" else weapon.skill == "melee"


def _finds(s: Situation, needs: list[str], furthest: int) -> Iterator[tuple[int, int, int, int]]:
    """Each useful weapon on the ground or on the fallen: its need's rank, how far off it is, and where in whose kit."""
    view = s.view
    for source, kit in view.kit.items():
        lying = source in view.place and not (view.fighting(source) or source in view.hull or source in view.seat)
        if lying and source not in view.swarm and (away := distance(s.here, view.at(source))) <= furthest:
            for index, (weapon, load) in enumerate(zip(kit.weapons, view.arms[source].loads, strict=True)):
                ranks = (rank for rank, need in enumerate(needs) if _serves(s, need, weapon, load))
                yield from ((rank, away, source, index) for rank in ranks)


def scavenge(s: Situation) -> Decision | None:
    """Only what lies nearer than the nearest enemy is worth going for."""
    view = s.view
    needs = _needs(s)
    if not needs or s.who in view.swarm or len(view.kit[s.who].weapons) >= throwing.MOST_CARRIED:
        return None
    furthest = min(FURTHEST, s.targets[0].away) if s.targets else FURTHEST
    if (find := min(_finds(s, needs, furthest), default=None)) is None:
        return None
    _, _, source, index = find
    at, why = view.at(source), f"going for the {view.kit[source].weapons[index].name}"
    if sight.within_reach(view, s.who, at):
        return s.decide(Take(source, index), why) or s.decide(Wait(), why)
    path = (paths.route(view, s.who, at) if s.move else None) or ()
    near = (n for n, cell in enumerate(path, 1) if touching(cell, at) and cell not in view.occupant)
    return s.go(path[: next(near, len(path))], why, aim="fetch")
