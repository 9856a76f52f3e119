"""A planned order keeps to its weapon when the kit loses another."""

from typing import get_args

import msgspec

from game.model import orders as o
from game.model.base import replace
from game.session.plans import steps as s
from game.session.plans.planner import Planner
from game.session.plans.renumbering import renumbered
from game.session.plans.timetable import Timetable
from game.ui.fight.plan_words import words
from tests.kit import Bout, crew, foe
from tests.worlds import FRAG, KNIFE, SMOKE

SPOT = (8, 0)


def planned(*orders, weapons=("Pistol", SMOKE, FRAG)):
    bout, planner = Bout(crew(weapons=list(weapons)), foe(at=(5, 0), traits=["dummy"])), Planner()
    bout.turn("Ada")
    assert planner.next(bout.view(), bout["Ada"]) is None
    planner.draw(bout["Ada"], tuple(map(s.Perform, orders)))
    return bout, planner


def by_hand(bout, planner, order, steps=()):
    bout.do("Ada", order)
    planner.note(bout.view(), bout["Ada"], order, steps)
    return planner.steps(bout["Ada"])


def test_smoke_is_still_what_is_thrown_after_the_gun_is_discarded_by_hand():
    bout, planner = planned(o.Lob(1, SPOT), o.Lob(2, SPOT))
    steps = by_hand(bout, planner, o.Discard())
    slots = Timetable(bout.view(), bout["Ada"], steps).slots
    assert [words(bout.view(), bout["Ada"], slot) for slot in slots] == ["throw Smoke", "throw Frag"]


def test_the_same_holds_when_the_plan_discards_it():
    bout, planner = planned(o.Discard(), o.Lob(2, SPOT))
    planner.run()
    bout.do("Ada", planner.next(bout.view(), bout["Ada"]))
    assert len(Timetable(bout.view(), bout["Ada"], planner.steps(bout["Ada"])).slots) == 1
    bout.turn("Ada")
    assert planner.next(bout.view(), bout["Ada"]) == o.Lob(1, SPOT)


def test_a_step_goes_with_its_weapon():
    bout, planner = planned(o.Ready(0), o.Lob(1, SPOT))
    assert by_hand(bout, planner, o.Discard()) == (s.Perform(o.Lob(0, SPOT)),)


def test_keeping_at_it_does_not_throw_the_next_weapon():
    bout, planner = planned(weapons=("Pistol", KNIFE, KNIFE | {"name": "Heirloom"}))
    hurl = o.Hurl(1, bout["Bo"])
    assert by_hand(bout, planner, hurl, (s.Repeat(hurl),)) == ()


class Polish(msgspec.Struct, frozen=True):
    """Shaped like an order. As a real one, it would count among the game's own."""

    weapon: int


def test_a_new_order_keeps_to_its_weapon_and_one_from_another_kit_follows_that_kit():
    bout, _ = planned()
    kit = bout.view().kit[bout["Ada"]]
    before, now = {0: kit, 1: kit}, {0: replace(kit, weapons=kit.weapons[1:]), 1: replace(kit, weapons=kit.weapons[2:])}
    steps = (s.Perform(Polish(2)), s.Perform(o.Take(1, 2)))
    assert renumbered(0, steps, before, now) == (s.Perform(Polish(1)), s.Perform(o.Take(1, 0)))


def test_no_order_holds_a_place_in_a_kit_under_another_name():
    """If a new number fails here, call it `weapon` if it is a place in a kit, and list it here if it is not."""
    entities = {"target", "source", "vehicle", "carrier", "node", "device", "panel"}
    amounts = {"after", "force", "improvise", "rounds", "speed", "turn"}
    parts_of_a_vehicle = {"gun", "seat"}
    fields = [field for order in get_args(o.AnyOrder) for field in msgspec.structs.fields(order)]
    numbers = {field.name for field in fields if field.type in (int, int | None)}
    assert numbers - entities - amounts - parts_of_a_vehicle == {"weapon"}
