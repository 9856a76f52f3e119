"""When an objective is met, and when it never can be."""

from game.model.geometry import Area
from game.model.scene import Scene
from game.model.setup import BRINGING, NOBODY, Objective
from game.rules.core.fallen import bearer_of, is_out
from game.rules.core.morale import standing
from game.rules.space.cover import altitude
from game.rules.space.sight import under_sky


def finished(scene: Scene, who: int) -> bool:
    """Whether a fighter has left the fight, or a machine is wrecked or removed. Cargo goes up with its carrier."""
    if who in scene.chassis and who in scene.seat:
        carrier = scene.hull[scene.seat[who].vehicle]
        return not (scene.hull[who].hp and (carrier.hp or carrier.fuse))
    removed = who in scene.chassis and who not in scene.place and scene.side_of(who) == NOBODY
    return removed or who in scene.out or (who in scene.hull and not scene.hull[who].hp)


def has_escaped(scene: Scene, who: int) -> bool:
    """Whether a fighter has fled or withdrawn."""
    return who in scene.out and scene.out[who].fate == "fled"


def is_defeated(scene: Scene, who: int, side: str) -> bool:
    """A fighter must fall or give up. A machine must be wrecked or captured, which for a vehicle takes its keys."""
    if finished(scene, who):
        return not has_escaped(scene, who)
    captured = who in scene.hull and scene.side_of(who) == side
    return captured and (who not in scene.motion or scene.motion[who].keys == side)


def can_be_carried(scene: Scene, who: int) -> bool:
    """Whether a fighter is out, and could still be brought somewhere."""
    return scene.rules.fallen.drag_percent > 0 and is_out(scene, who)


def is_carried_into(scene: Scene, who: int, area: Area) -> bool:
    """One of the fallen is in an area when it lies there, or its bearer or its vehicle is there."""
    return can_be_carried(scene, who) and _is_brought(scene, who, area)


def _is_brought(scene: Scene, who: int, area: Area) -> bool:
    carrier = scene.seat[who].vehicle if who in scene.seat else bearer_of(scene, who)
    return (who not in scene.seat and scene.at(who) in area) or (carrier is not None and is_in(scene, carrier, area))


def is_in(scene: Scene, who: int, area: Area) -> bool:
    """Whether a unit is in an area.

    A vehicle, with all that it carries, is in an area as soon as any part of it is. An aircraft that is flying over
    a roof is not in the room below.
    """
    whole = scene.seat[who].vehicle if who in scene.seat else who
    if whole not in scene.place or finished(scene, who):
        return False
    return any(cell in area and (altitude(scene, who) <= 0 or under_sky(scene, cell)) for cell in scene.cells(whole))


def _has_arrived(scene: Scene, who: int, side: str, area: Area) -> bool:
    """Whether a unit counts as having reached an area for a side.

    A fighter who is running away does not count. A vehicle counts if it is the side's, and one of the side is rigging
    it or is in the area too.
    """
    if not is_in(scene, who, area) or scene.side_of(who) != side:
        return False
    if who not in scene.chassis:
        return not scene.nerves[who].fleeing
    return any(is_in(scene, scene.vantage(hand), area) for hand in standing(scene, side))


def is_holding(scene: Scene, objective: Objective) -> bool:
    """A side holds an area while it has a fighter there and the enemy has none. With no area, it need only last."""
    area = objective.area
    if area is None:
        return bool(standing(scene, objective.side))
    inside = {side for side in scene.squads for who in standing(scene, side) if is_in(scene, who, area)}
    return objective.side in inside and inside.isdisjoint(scene.foes[objective.side])


def is_taken_alive(scene: Scene, who: int) -> bool:
    """Whether a fighter is on the map, alive and helpless."""
    return who in scene.out and scene.alive(who)


def is_met(scene: Scene, index: int) -> bool:
    objective = scene.objectives[index]
    if objective.kind == "sabotage":
        return scene.progress[index].held > 0
    if objective.prize is not None and objective.area:
        bearer = scene.holdings[objective.prize].by
        return bearer is not None and _has_arrived(scene, bearer, objective.side, objective.area)
    if objective.kind in BRINGING:
        return all(
            is_taken_alive(scene, who)
            and (_is_brought(scene, who, objective.area) if objective.area else who not in scene.bleeding)
            for who in objective.who
        )
    if objective.kind == "hold":
        return scene.progress[index].held >= objective.seconds
    if objective.kind == "steal":
        return all(who in scene.identity and scene.side_of(who) == objective.side for who in objective.who)
    if objective.kind == "defeat":
        if objective.who:
            return all(is_defeated(scene, who, objective.side) for who in objective.who)
        return not any(standing(scene, side) for side in scene.foes[objective.side])
    assert objective.area is not None
    party = objective.who or standing(scene, objective.side)
    arrived = [
        _has_arrived(scene, who, objective.side, objective.area)
        or (objective.kind == "extract" and is_carried_into(scene, who, objective.area))
        for who in party
    ]
    return any(arrived) if objective.kind == "reach" else bool(arrived) and all(arrived)


def outstanding(scene: Scene, side: str) -> list[Objective]:
    """The objectives that a side has still to meet. One that is met binds it no longer."""
    pairs = zip(scene.objectives, scene.progress, strict=True)
    return [objective for objective, progress in pairs if objective.side == side and not progress.met]


def must_spare_lives(scene: Scene, side: str) -> bool:
    """Whether a death would lose a side the fight."""
    return bool(scene.objectives) and any(objective.bloodless for objective in outstanding(scene, side))


def quarry(scene: Scene, side: str) -> list[int]:
    """Those whom a side is to defeat by name."""
    return [who for objective in outstanding(scene, side) if objective.kind == "defeat" for who in objective.who]


def has_failed(scene: Scene, side: str) -> bool:
    """Whether a side has let its quarry get away, lost someone whom it had to bring somewhere, or let someone die."""
    if any(has_escaped(scene, who) for who in quarry(scene, side)):
        return True
    deaths = (out.fate == "dead" and who not in scene.hull for who, out in scene.out.items())
    if must_spare_lives(scene, side) and any(deaths):
        return True
    for objective in outstanding(scene, side):
        if objective.kind in BRINGING and any(who in scene.out and not scene.alive(who) for who in objective.who):
            return True
        if objective.who and objective.kind in ("reach", "extract"):
            lost = [
                finished(scene, who) and not (objective.kind == "extract" and can_be_carried(scene, who))
                for who in objective.who
            ]
            if all(lost) if objective.kind == "reach" else any(lost):
                return True
    return False


def has_work_left(scene: Scene, side: str) -> bool:
    """Whether a side has a job to finish that beating the enemy does not stand in for."""
    return any(objective.required for objective in outstanding(scene, side))


def haul(scene: Scene, side: str) -> int:
    """The value of a side's paydata and of the prizes that it carries.

    If its job ends at a way out and any enemy is left, only the prizes that have reached the way out count.
    """
    last = next((objective for objective in reversed(scene.objectives) if objective.side == side), None)
    leaves = last and last.kind in ("extract", "fetch", *BRINGING) and scene.enemies(side)
    way_out = last.area if last and leaves else None
    copied = (who for who, device in scene.device.items() if scene.side_of(who) == side != scene.side_of(device.node))
    return sum(scene.device[who].worth for who in copied) + sum(
        prize.value
        for prize, holding in zip(scene.prizes, scene.holdings, strict=True)
        if holding.by is not None and holding.side == side and (way_out is None or is_in(scene, holding.by, way_out))
    )
