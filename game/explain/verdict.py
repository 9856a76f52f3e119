"""The first line of a debrief: who won, and if the losers were routed, what became of those who were still up."""

from game.explain import phrases
from game.explain.names import side_name
from game.model.base import replace
from game.model.events import Ended
from game.model.scene import Scene
from game.rules.core import morale


def _rout(scene: Scene, winner: str) -> str:
    """What became of the losers who broke. It is empty if any of them was still fighting, or if none had broken."""
    if any(morale.standing(scene, side) for side in scene.foes[winner]):
        return ""
    losers = [who for who in scene.body if who not in scene.hull and scene.hostile(winner, who)]
    fates = [scene.out[who].fate if who in scene.out else "running" for who in losers]
    words = {"running": "on the run", "fled": "already fled", "surrendered": "surrendered"}
    return ", ".join(f"{fates.count(fate)} {word}" for fate, word in words.items() if fate in fates)


def verdict(scene: Scene, ended: Ended, yours: str | None) -> str:
    """Who won and why. `scene` is the truth of a finished fight."""
    if ended.winner is None:
        return phrases.ending(ended)
    named, jobs = replace(ended, winner=side_name(scene, ended.winner, yours)), scene.objectives
    own = [job.kind for job in jobs if job.side in scene.team(ended.winner)]
    by_arms = ended.reason == "broken" or (ended.reason == "objective" and own[-1:] == ["defeat"])
    if by_arms and (rout := _rout(scene, ended.winner)):
        return phrases.ending(replace(named, reason=f"the other side is routed, with {rout}"))
    return phrases.ending(named)
