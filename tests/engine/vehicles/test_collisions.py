"""Seeded runs through clutter: nothing is passed through, and the preview is what happens."""

from random import Random

import pytest

from game.model.components import Motion
from game.model.events import Changed, Damaged, Did, Moved
from game.model.footprint import footprint
from game.model.geometry import COMPASS, DIRECTIONS, neighbours
from game.model.orders import Drive
from game.model.ruleset import STANDARD
from game.rules.space import movement, paths
from game.rules.vehicles import course, driving
from tests.kit import Bout, crew, every, foe
from tests.worlds import aboard

SIDE, MIDDLE = 41, (20, 20)
SHAPES = [(1, 1), (1, 2), (2, 4), (3, 6)]


def mover(width, length, heading, speed):
    shape = {"width": width, "length": length, "heading": COMPASS[heading], "speed": speed}
    return {"name": "Car", "at": MIDDLE, "hp": 200, "might": 100, "mph": 600, **shape}


def drawn(walls):
    return " ".join("".join(".#"[(x, y) in walls] for x in range(SIDE)) for y in range(SIDE))


def cluttered(dice):
    (width, length), heading = dice.choice(SHAPES), dice.randrange(8)
    body = footprint(MIDDLE, width, length, heading)
    free = dice.sample([(x, y) for x in range(8, 33) for y in range(8, 33) if (x, y) not in body], 46)
    post = {"width": 1, "length": 1, "seats": 0}
    return Bout(
        aboard(crew(skills={"drive": 200}, stats={"DEX": 20}), "Car"),
        *(foe(f"Walker {index}", at) for index, at in enumerate(free[:24])),
        map=drawn(set(free[30:])),
        vehicle=[
            mover(width, length, heading, dice.choice([0, 3, 5, 9, 17, 40, 250])),
            *({"name": f"Post {index}", "at": at, **post} for index, at in enumerate(free[24:30])),
        ],
    )


def poses(events, car, heading):
    """Each anchor and heading that a vehicle took, from the events alone."""
    at = MIDDLE
    for event in events:
        if isinstance(event, Moved) and event.who == car:
            for cell in event.path:
                assert cell in neighbours(at)
                yield (at := cell), heading
        elif isinstance(event, Changed) and event.who == car:
            for part in event.parts:
                if isinstance(part, Motion):
                    yield at, (heading := part.heading)


def test_nothing_is_passed_through_unnoticed_and_the_preview_is_true():
    dice, met, stopped = Random(1), 0, 0
    for _ in range(40):
        bout = cluttered(dice)
        scene, car = bout.scene, bout["Car"]
        chassis, heading = scene.chassis[car], scene.motion[car].heading
        speed = dice.choice(driving.speeds(scene, car)[:12])
        most = driving.most_turn(STANDARD, chassis, speed) * (speed < 60)
        order = Drive(speed, dice.randint(-most, most), dice.randrange(4))
        people, others = dict(scene.occupant), {cell for cell, who in scene.hulls.items() if who != car}
        run = course.trace(scene, car, order)
        events = bout.do("Ada", order, drive=2, dodge=dice.choice([1, 99]))
        noticed = {
            e.target if e.who == car else e.who for e in every(events, Did) if e.deed in ("runs down", "sidesteps")
        }
        for at, facing in poses(events, car, heading):
            for cell in footprint(at, chassis.width, chassis.length, facing):
                assert not scene.ground[cell].wall and cell not in others
                assert cell not in people or people[cell] in noticed
        assert (scene.at(car), scene.motion[car].heading, noticed) == (run.at, run.heading, set(run.people))
        assert scene.hulls.keys().isdisjoint(scene.occupant)
        met, stopped = met + bool(noticed), stopped + bool(run.barrier)
    assert met > 10 and stopped > 10


@pytest.mark.parametrize("heading", range(8))
@pytest.mark.parametrize(("width", "length"), SHAPES)
def test_no_speed_slips_through_a_wall_one_cell_thick(width, length, heading):
    """A diamond of cells that touch only at their corners is the thinnest wall there is."""
    walls = {(x, y) for x in range(SIDE) for y in range(SIDE) if abs(x - 20) + abs(y - 20) == 13 + width % 2}
    bout = Bout(aboard(crew(), "Car"), foe(at=(0, 0)), map=drawn(walls), vehicle=mover(width, length, heading, 250))
    for order in (Drive(250), Drive(250, 1, 5), Drive(250, -1, 8), Drive(-30)):
        run = course.trace(bout.scene, 2, order)
        assert run.barrier and all(abs(x - 20) + abs(y - 20) < 13 + width % 2 for x, y in run.cells)


@pytest.mark.parametrize("heading", range(8))
@pytest.mark.parametrize(("width", "length"), SHAPES[1:])
def test_no_one_walks_through_a_vehicle(width, length, heading):
    bout = Bout(crew(at=(12, 20)), foe(at=(0, 0)), map=drawn(()), vehicle=mover(width, length, heading, 0))
    scene = bout.scene
    body = set(scene.cells(2))
    for x, y in {cell for part in body for cell in neighbours(part)} - body:
        for dx, dy in DIRECTIONS:
            if (x + dx, y + dy) in body or {(x + dx, y), (x, y + dy)} <= body:
                assert (x + dx, y + dy) not in movement.steps(scene)[x, y]
    path = paths.route(scene, 0, (30, 20))
    assert path[-1] == (30, 20) and body.isdisjoint(path)


@pytest.mark.parametrize(
    ("kind", "at", "aloft", "harmed"),
    [("sedan", (30, 4), False, True), ("transport helicopter", (27, 4), True, False), ("drone", (2, 8), False, False)],
)
def test_the_dice_of_a_crash_are_those_of_its_preview(kind, at, aloft, harmed):
    """A car and a helicopter meet the map's edge, and a drone meets someone on foot."""
    shape = {"size": 0, "armour": 0, "width": 1, "length": 1, "medium": "hover", "mph": 50}
    car = {"name": "Car", "at": at, "speed": 9, **(shape if kind == "drone" else {"type": kind, "aloft": aloft})}
    bout = Bout(aboard(crew(), "Car"), foe(at=(6, 8)), map=drawn(()), vehicle=[car])
    run = course.trace(bout.view(), bout["Car"], Drive(9))
    events = bout.do("Ada", Drive(9))
    assert run.barrier and bool(every(events, Damaged)) == harmed
    assert bool(driving.crash_die(bout.view(), bout["Car"], run.barrier, run.closing)) == harmed


def test_a_skid_in_reverse_slows_the_vehicle_as_any_other_does():
    rules = {"driving": {"reverse": 10, "sharp_turn_speed": 2, "safe_turn_speed": 2, "acceleration_divisor": 1}}
    car = {"name": "Car", "type": "sedan", "at": MIDDLE}
    bout = Bout(aboard(crew(), "Car"), foe(), map=drawn(()), vehicle=[car], rules=rules)
    bout.do("Ada", Drive(-10, 1), drive=99)
    assert bout.scene.motion[bout["Car"]].speed == -10 + STANDARD.driving.skid_loss
