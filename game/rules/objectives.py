"""When an objective is met, and when it never can be."""

from game.model.geometry import Area
from game.model.scene import Scene
from game.model.setup import Objective, Recruit
from game.rules.cover import altitude
from game.rules.morale import standing
from game.rules.sight import under_sky


def finished(scene: Scene, who: int) -> bool:
    """Whether a fighter is out, or a machine wrecked."""
    return who in scene.out or (who in scene.hull and not scene.hull[who].hp)


def is_in(scene: Scene, who: int, area: Area) -> bool:
    """A vehicle, with all aboard, is in an area as soon as any of it is. Over a roof is not under it."""
    if who not in scene.place or finished(scene, who):
        return False
    cells = scene.cells(scene.seat[who].vehicle if who in scene.seat else who)
    return any(cell in area and (altitude(scene, who) <= 0 or under_sky(scene, cell)) for cell in cells)


def is_holding(scene: Scene, objective: Objective) -> bool:
    """A side holds an area while it has a fighter there and the enemy has none. With no area, it need only last."""
    area = objective.area
    if area is None:
        return True
    inside = {side for side in scene.squads for who in standing(scene, side) if is_in(scene, who, area)}
    return inside == {objective.side}


def is_met(scene: Scene, index: int, objective: Objective) -> bool:
    if objective.kind == "hold":
        return scene.progress[index].held >= objective.seconds
    if objective.kind == "steal":
        return all(who in scene.identity and scene.side_of(who) == objective.side for who in objective.who)
    if objective.kind == "defeat":
        if objective.who:
            return all(finished(scene, who) for who in objective.who)
        return not any(standing(scene, side) for side in scene.squads if side != objective.side)
    assert objective.area is not None
    party = objective.who or standing(scene, objective.side)
    arrived = [is_in(scene, who, objective.area) for who in party]
    return any(arrived) if objective.kind == "reach" else bool(arrived) and all(arrived)


def has_failed(scene: Scene, side: str) -> bool:
    """Whether a side has lost someone whom it had still to bring somewhere, or let someone die who was not to."""
    for objective, progress in zip(scene.objectives, scene.progress, strict=True):
        if objective.side != side or progress.met:
            continue
        if objective.bloodless and any(out.fate == "dead" and who not in scene.hull for who, out in scene.out.items()):
            return True
        if objective.who and objective.kind in ("reach", "extract"):
            lost = [finished(scene, who) for who in objective.who]
            if all(lost) if objective.kind == "reach" else any(lost):
                return True
    return False


def arrival(scene: Scene, recruit: Recruit) -> int:
    """The second in which a recruit is due. One who waits on an alarm that is silent is due after the fight's end."""
    if not recruit.alarm:
        return recruit.arrives
    sounding = (device.since for device in scene.device.values() if device.kind == "alarm" and device.on)
    return min(sounding, default=scene.limit) + recruit.arrives
