"""When an objective is met, and when it never can be."""

from game.model.scene import Scene
from game.model.setup import Objective
from game.rules.morale import standing


def is_holding(scene: Scene, objective: Objective) -> bool:
    """A side holds an area while it has a fighter there and the enemy has none. With no area, it need only last."""
    area = objective.area
    if area is None:
        return True
    inside = {side for side in scene.squads for who in standing(scene, side) if scene.at(who) in area}
    return inside == {objective.side}


def is_met(scene: Scene, index: int, objective: Objective) -> bool:
    if objective.kind == "hold":
        return scene.progress[index].held >= objective.seconds
    if objective.kind == "defeat":
        if objective.who:
            return all(who in scene.out for who in objective.who)
        return not any(standing(scene, side) for side in scene.squads if side != objective.side)
    assert objective.area is not None
    party = objective.who or standing(scene, objective.side)
    arrived = [scene.fighting(who) and scene.at(who) in objective.area for who in party]
    return any(arrived) if objective.kind == "reach" else bool(arrived) and all(arrived)


def has_failed(scene: Scene, side: str) -> bool:
    """Whether a side has lost someone whom it had still to bring somewhere."""
    for objective, progress in zip(scene.objectives, scene.progress, strict=True):
        if objective.side == side and objective.who and objective.kind != "defeat" and not progress.met:
            lost = [who in scene.out for who in objective.who]
            if all(lost) if objective.kind == "reach" else any(lost):
                return True
    return False
