"""The words of an ending say whose job it was."""

from game.explain.deciding import what_decided
from game.explain.phrases import ending
from game.model.orders import Fire
from tests.kit import Bout, crew, east, foe

JOBS = [
    {"kind": "defeat", "who": "Bo", "text": "Stop the courier"},
    {"side": "foes", "kind": "reach", "who": "Bo", "area": (12, 0, 13, 1), "text": "Reach the gate."},
]


def race():
    return Bout(crew(weapon="Pistol"), foe(), foe("Cy", (20, 5)), objective=JOBS)


def told(bout):
    return ending(bout.fight.world.ended), what_decided(bout.fight.header, bout.fight.steps)


def test_a_deed_that_does_one_job_and_foils_another_is_told_as_the_job_done():
    bout = race()
    bout.do("Ada", Fire(bout["Bo"]), attack=20, damage=8)
    assert bout.ended == ("crew", "objective failed")
    verdict, why = told(bout)
    assert verdict == "Victory to crew: it has stopped the other side."
    assert why.startswith('At 0:01, crew met its objective: "Stop the courier".')


def test_a_defeat_names_the_enemy_and_its_job():
    bout = race()
    bout.do("Bo", east((10, 0), 2))
    assert told(bout) == (
        "Victory to foes: its objective is met.",
        'At 0:01, foes met its objective: "Reach the gate".',
    )
